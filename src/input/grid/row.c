#include "input/grid/row.h"

#include "base/text/utf8.h"

#define COUNT_LIMIT INT64_C(1000000000000000)

void row_reset(struct row *row)
{
	row->fault = NULL;
	row->cut_column = NOT_FOUND;
}

void row_fault(struct row *row, const struct field *field, const char *cause)
{
	if (!row->fault) {
		row->fault = cause;
		row->fault_column = field ? field->column : NOT_FOUND;
	}
}

struct span row_name(struct row *row, const struct field *field)
{
	struct span name = row_text(row, field);
	if (!name.len)
		row_fault(row, field, "is empty");
	return name;
}

static long double read_number(struct row *row, const struct field *field, enum number_style style)
{
	struct span text = row_text(row, field);
	long double value;
	enum number_status status =
		text.len ? number_parse(text, style, field->unit.scale, &value) : NUMBER_ABSENT;
	if (status == NUMBER_INVALID && utf8_chop_ellipsis(&text)) {
		row->cut_column = MIN(row->cut_column, field->column);
		return NAN;
	}

	if (status == NUMBER_INVALID) {
		enum quantity quantity;
		status = quantity_parse(text, style, row->sizes, &value, &quantity);
		if (field->unit.quantity != QUANTITY_NUMBER && quantity != field->unit.quantity)
			status = NUMBER_INVALID;
	}

	if (number_fault(status))
		row_fault(row, field, number_fault(status));
	return status == NUMBER_OK ? value : NAN;
}

long double row_number(struct row *row, const struct field *field)
{
	/* Scaled sizes have three decimals, and their mark may differ from that of the times. */
	bool scaled_size = field->unit.quantity == QUANTITY_BYTES && field->unit.scale > 1;
	return read_number(row, field, scaled_size ? STYLE_UNGROUPED : row->style);
}

static long double within_range(struct row *row, const struct field *field, long double value)
{
	if (isless(value, 0) || isgreaterequal(value, 0x1p63L)) {
		row_fault(row, field, value < 0 ? "is negative" : "overflows");
		return NAN;
	}
	return value;
}

long double row_amount(struct row *row, const struct field *field)
{
	return within_range(row, field, row_number(row, field));
}

static int64_t rounded(long double value)
{
	if (isnan(value))
		return -1;
	return llroundl(floorl(value + 0.5L) < 0x1p63L ? value : 0x1p63L - 1);
}

/* Nearly every time in a trace is plain digits in the base unit, which need no more thought. */
static bool is_plain(struct span text, const struct field *field, int64_t *value)
{
	return field->unit.scale == 1 && number_parse_int(text, value) && *value >= 0;
}

int64_t row_whole(struct row *row, const struct field *field)
{
	struct span text = row_text(row, field);
	int64_t plain;
	if (!text.len)
		return -1;
	if (is_plain(text, field, &plain))
		return plain;
	return rounded(row_amount(row, field));
}

int64_t row_timestamp(struct row *row, const struct field *field)
{
	struct span text = row_text(row, field);
	int64_t plain;
	if (is_plain(text, field, &plain))
		return plain;

	if (span_find_caseless(text, "e+") != NOT_FOUND)
		row_fault(row, field, "has lost digits, as a spreadsheet drops them");
	if (field->unit.scale != 1)
		return rounded(row_amount(row, field));

	/* Nanoseconds have no fraction, whatever the mark means in other columns. */
	return rounded(within_range(row, field, read_number(row, field, STYLE_GROUPED)));
}

int64_t row_count(struct row *row, const struct field *field)
{
	int64_t plain;
	if (is_plain(row_text(row, field), field, &plain) && plain <= COUNT_LIMIT && !row->fault)
		return plain;

	/* A count has no fraction, so where nothing else says, its mark groups thousands. */
	bool proven = row->style == STYLE_POINT || row->style == STYLE_COMMA;
	long double value =
		within_range(row, field, read_number(row, field, proven ? row->style : STYLE_GROUPED));
	if (!isnan(value) && (!number_is_integer(value) || value > COUNT_LIMIT))
		row_fault(row, field, value > COUNT_LIMIT ? "overflows" : "is not a whole number");
	return isnan(value) || row->fault ? -1 : (int64_t)value;
}
