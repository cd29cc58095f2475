#include "analysis/timeline/cursor.h"

/* Streams overtake one another, but a launch does not run after this many that were made later. */
enum { MOST_OVERTAKING = 8192 };

/* Of events that are open at one time, as many are looked at. */
enum { MOST_OPEN = 256 };

static int64_t shift_of(const struct timeline *timeline, size_t row)
{
	return run_of_row(timeline, &timeline->rows.items[row])->shift;
}

const struct trace_event *cursor_event(const struct timeline *timeline, struct cursor cursor)
{
	return cursor.is_gap ? NULL : lane_event(&cursor_row(timeline, cursor)->lane, cursor.place);
}

struct period cursor_period(const struct timeline *timeline, struct cursor cursor)
{
	const struct lane *lane = &cursor_row(timeline, cursor)->lane;
	int64_t shift = shift_of(timeline, cursor.row);
	if (!cursor.is_gap)
		return period_shifted(period_of(lane_event(lane, cursor.place)), shift);

	struct period gap = timeline->whole;
	if (cursor.place)
		gap.start = end_of(lane_event(lane, lane_last_to_end(lane, cursor.place))) + shift;
	if (cursor.place < lane->count)
		gap.end = lane_event(lane, cursor.place)->start + shift;
	return gap;
}

/* The event at a place, or the gap before it if that can be seen. */
static struct cursor gap_or_event(const struct timeline *timeline, size_t row, size_t place,
                                  int64_t cell)
{
	struct cursor cursor = {.row = row, .place = place, .is_gap = true};
	cursor.is_gap = period_length(cursor_period(timeline, cursor)) >= cell;
	return cursor;
}

struct cursor cursor_at(const struct timeline *timeline, size_t row, int64_t time, int64_t cell)
{
	const struct lane *lane = &timeline->rows.items[row].lane;
	int64_t own = time - shift_of(timeline, row);
	struct indexes open = {0};
	lane_find_long(lane, (struct period){.start = own, .end = own + 1}, 0, MOST_OPEN, &open);

	struct cursor cursor = {.row = row};
	if (open.count)
		cursor.place = *vec_last(&open);
	else
		cursor = gap_or_event(timeline, row, lane_count_before(lane, own), cell);
	if (!cursor.is_gap)
		cursor.place = MIN(cursor.place, lane->count - 1);
	vec_free(&open);
	return cursor;
}

/* The number of a row's events that start before the cursor's cell, or before the next. */
static size_t count_before_cell(const struct timeline *timeline, struct cursor cursor, int64_t cell,
                                int later)
{
	int64_t start = cursor_period(timeline, cursor).start;
	int64_t edge = start - (start % cell + cell) % cell + later * cell;
	return lane_count_before(&cursor_row(timeline, cursor)->lane,
	                         edge - shift_of(timeline, cursor.row));
}

static bool step_forward(const struct timeline *timeline, struct cursor *cursor, int64_t cell)
{
	const struct lane *lane = &cursor_row(timeline, *cursor)->lane;
	size_t place = cursor->place + !cursor->is_gap;
	if (place >= lane->count)
		return false;
	if (cursor->is_gap) {
		cursor->is_gap = false;
		return true;
	}

	/* Of the events that start in one cell, only a wide one is worth stopping at. */
	size_t beyond = MIN(count_before_cell(timeline, *cursor, cell, 1), lane->count - 1);
	if (cell > 1 && beyond > place && lane_event(lane, place)->duration < cell)
		place = lane_event(lane, beyond - 1)->duration >= cell ? beyond - 1 : beyond;
	*cursor = gap_or_event(timeline, cursor->row, place, cell);
	return true;
}

static bool step_back(const struct timeline *timeline, struct cursor *cursor, int64_t cell)
{
	const struct lane *lane = &cursor_row(timeline, *cursor)->lane;
	size_t place = cursor->place;
	if (!place)
		return false;

	if (!cursor->is_gap) {
		if (cell > 1 && lane_event(lane, place - 1)->duration < cell)
			place = MAX(count_before_cell(timeline, *cursor, cell, 0), 1);
		struct cursor gap = gap_or_event(timeline, cursor->row, place, cell);
		if (gap.is_gap) {
			*cursor = gap;
			return true;
		}
	}
	*cursor = (struct cursor){.row = cursor->row, .place = place - 1};
	return true;
}

bool cursor_step(const struct timeline *timeline, struct cursor *cursor, int direction,
                 int64_t cell)
{
	if (direction < 0)
		return step_back(timeline, cursor, cell);
	return step_forward(timeline, cursor, cell);
}

/* Each event is in exactly one such row. */
static bool is_home_row(const struct timeline_row *row)
{
	return row->kind == ROW_STREAM || row->kind == ROW_THREAD;
}

bool cursor_to_event(const struct timeline *timeline, struct cursor *cursor, size_t run,
                     const struct trace_event *event)
{
	for (size_t i = 0; i < timeline->rows.count; i++) {
		const struct timeline_row *row = &timeline->rows.items[i];
		size_t place = NOT_FOUND;
		if (row->run == run && is_home_row(row))
			place = lane_place_of(&row->lane, event);
		if (place != NOT_FOUND) {
			*cursor = (struct cursor){.row = i, .place = place};
			return true;
		}
	}
	return false;
}

/* The first found event from a place on, or the last before it, going round the ends. */
static size_t find_in_lane(const struct lane *lane, size_t from, int direction)
{
	for (size_t i = 0; i < lane->count; i++) {
		size_t place = direction < 0 ? from + lane->count - 1 - i : from + i;
		if (place >= lane->count)
			place -= lane->count;
		if (lane_covers(lane, place, COVER_FOUND))
			return place;
	}
	return NOT_FOUND;
}

bool cursor_to_found(const struct timeline *timeline, struct cursor *cursor, int direction)
{
	const struct timeline_row *own = cursor_row(timeline, *cursor);
	size_t from = cursor->place + (direction > 0 && !cursor->is_gap);
	size_t place = find_in_lane(&own->lane, from, direction);
	if (place != NOT_FOUND) {
		*cursor = (struct cursor){.row = cursor->row, .place = place};
		return true;
	}

	/* Elsewhere the nearest wins. One that lies the other way, or in another run, is further. */
	double now = (double)cursor_period(timeline, *cursor).start, nearest = INFINITY;
	double lap = (double)period_length(timeline->whole);
	for (size_t i = 0; i < timeline->rows.count; i++) {
		const struct timeline_row *row = &timeline->rows.items[i];
		if (!is_home_row(row))
			continue;
		from = lane_count_before(&row->lane, (int64_t)now - shift_of(timeline, i));
		struct cursor found = {.row = i, .place = find_in_lane(&row->lane, from, direction)};
		if (found.place == NOT_FOUND)
			continue;

		double ahead = (double)cursor_period(timeline, found).start - now;
		double distance = direction < 0 ? -ahead : ahead;
		distance += lap * (distance < 0) + 2 * lap * (row->run != own->run);
		if (distance < nearest) {
			nearest = distance;
			*cursor = found;
		}
	}
	return isfinite(nearest);
}

static bool lies_under(const struct trace *trace, const struct trace_event *event,
                       const struct trace_event *ancestor)
{
	while (event && event != ancestor)
		event = parent_of(trace, event);
	return event;
}

static const struct trace_event *first_launched(const struct lane *lane,
                                                const struct trace_event *host)
{
	/* The clocks of a host and its device differ a little, so work may seem to precede its call. */
	size_t place = lane_count_before(lane, host->start), overtaking = 0;
	for (place -= MIN(place, MOST_OPEN); place < lane->count && overtaking < MOST_OVERTAKING;
	     place++) {
		const struct trace_event *call = parent_of(lane->trace, lane_event(lane, place));
		if (!call || call->start > end_of(host))
			overtaking++;
		else if (call->start >= host->start && lies_under(lane->trace, call, host))
			return lane_event(lane, place);
	}
	return NULL;
}

const struct trace_event *cursor_counterpart(const struct timeline *timeline, struct cursor cursor)
{
	const struct timeline_row *own = cursor_row(timeline, cursor);
	const struct trace_event *event = cursor_event(timeline, cursor), *first = NULL;
	if (!event)
		return NULL;
	if (own->kind != ROW_THREAD)
		return parent_of(own->lane.trace, event);

	vec_each(row, &timeline->rows) {
		if (row->run != own->run || row->kind != ROW_DEVICE)
			continue;
		const struct trace_event *work = first_launched(&row->lane, event);
		if (work && (!first || work->start < first->start))
			first = work;
	}
	return first;
}

static int compare_gaps(const void *a, const void *b)
{
	const struct ranked_gap *x = a, *y = b;
	if (period_length(x->time) != period_length(y->time))
		return COMPARE(period_length(y->time), period_length(x->time));
	if (x->time.start != y->time.start)
		return COMPARE(x->time.start, y->time.start);
	return COMPARE(x->cursor.row, y->cursor.row);
}

struct longest_gaps timeline_longest_gaps(const struct timeline *timeline, size_t limit)
{
	struct longest_gaps gaps = {0};
	int64_t too_short = 0;
	for (size_t row = 0; row < timeline->rows.count; row++) {
		const struct lane *lane = &timeline->rows.items[row].lane;
		if (timeline->rows.items[row].kind != ROW_DEVICE)
			continue;

		int64_t reach = lane_span(lane).start;
		for (size_t place = 0; place < lane->count; place++) {
			const struct trace_event *event = lane_event(lane, place);
			struct period idle = {.start = reach, .end = event->start};
			reach = MAX(reach, end_of(event));
			gaps.total += period_length(idle) > 0;
			if (period_length(idle) <= too_short)
				continue;

			vec_add(&gaps, (struct ranked_gap){{.row = row, .place = place, .is_gap = true},
			                                   period_shifted(idle, shift_of(timeline, row))});
			if (gaps.count == 2 * limit) {
				vec_sort(&gaps, compare_gaps);
				gaps.count = limit;
				too_short = period_length(vec_last(&gaps)->time);
			}
		}
	}

	vec_sort(&gaps, compare_gaps);
	gaps.count = MIN(gaps.count, limit);
	return gaps;
}
