#include "readers/events.h"

/* Work that began just before the capture did has a negative start. */
#define EARLIEST_START (-INT64_C(1000000000000000))

const char *event_set_times(struct event *event, int64_t start, int64_t end)
{
	if (start == UNKNOWN || end == UNKNOWN)
		return "a timestamp is missing";
	if (start < EARLIEST_START || (start < 0 && end > INT64_MAX + start))
		return "its duration overflows";
	if (start == 0 && end == 0)
		return "both its timestamps are zero";
	if (end < start)
		return "it ends before it starts";
	event->start = start;
	event->duration = end - start;
	return NULL;
}

static int64_t read_start(struct row *row, const struct field *start)
{
	long double early = span_first(row_text(row, start)) == '-' ? row_number(row, start) : 0;
	return early < 0 && early > EARLIEST_START ? llroundl(early) : row_whole(row, start);
}

void row_start_and_duration(struct row *row, const struct field *start,
                            const struct field *duration, struct event *event)
{
	event->start = read_start(row, start);
	event->duration = row_whole(row, duration);
	if (event->start == 0 && event->duration == 0)
		row_fault(row, NULL, "both its timestamps are zero");
	else if (event->duration > 0 && event->start > INT64_MAX - event->duration)
		row_fault(row, duration, "overflows");
}

void row_start_and_end(struct row *row, const struct field *start, const struct field *end,
                       struct event *event)
{
	int64_t from = row_timestamp(row, start);
	const char *fault = event_set_times(event, from, row_timestamp(row, end));
	if (fault)
		row_fault(row, NULL, fault);
}

int64_t row_detail(struct row *row, const struct field *field)
{
	int64_t value;
	if (number_parse_int(row_text(row, field), &value) && value >= 0 && value <= UINT32_MAX &&
	    field->unit.scale == 1)
		return value;
	struct row before = *row;
	value = row_count(row, field);
	*row = before;
	return value;
}

void row_axes(struct row *row, const struct field *first, uint32_t axes[3])
{
	for (size_t i = 0; i < 3; i++)
		axes[i] = axis_of(row_detail(row, &first[i]));
}

static bool is_not_digit(char c)
{
	return !is_digit(c);
}

void parse_axes(struct span text, uint32_t axes[3])
{
	for (size_t i = 0; i < 3; i++) {
		int64_t size;
		span_take_while(&text, is_not_digit);
		axes[i] = number_parse_int(span_take_while(&text, is_digit), &size) ? axis_of(size) : 0;
	}
}

bool cursor_times(struct cursor *cursor, struct event *event)
{
	const char *fault =
		event_set_times(event, cursor_integer(cursor, 0), cursor_integer(cursor, 1));
	if (fault)
		cursor_reject(cursor, fault);
	return !fault;
}

struct shape cursor_shape(struct cursor *cursor, int first)
{
	struct shape shape;
	for (int axis = 0; axis < 3; axis++) {
		shape.grid[axis] = axis_of(cursor_integer(cursor, first + axis));
		shape.block[axis] = axis_of(cursor_integer(cursor, first + 3 + axis));
	}
	return shape;
}

enum paging cursor_paging(struct cursor *cursor, int first, int64_t pageable, int64_t unknown)
{
	enum paging paging = PAGING_NONE;
	for (int side = 0; side < 2; side++) {
		int64_t kind = cursor_integer(cursor, first + side);
		if (kind == pageable)
			return PAGING_PAGEABLE;
		if (kind == unknown || kind == UNKNOWN)
			paging = PAGING_UNKNOWN;
	}
	return paging;
}

enum paging row_paging(struct row *row, const struct field *first)
{
	enum paging paging = PAGING_NONE;
	for (int side = 0; side < 2; side++) {
		struct span kind = row_text(row, first + side);
		if (span_is(kind, "Pageable"))
			return PAGING_PAGEABLE;
		if (!is_letter(span_first(kind)) || span_is(kind, "Unknown") || span_is(kind, "None"))
			paging = PAGING_UNKNOWN;
	}
	return paging;
}
