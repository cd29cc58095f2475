/*
 * row.h - typed values from the cells of one table row.
 *
 * Reading never fails on the spot. The first fault is kept in the row, for the reader to check
 * once when it has all its values.
 */
#ifndef PROFSIFT_INPUT_GRID_ROW_H
#define PROFSIFT_INPUT_GRID_ROW_H

#include "base/text/units.h"
#include "input/grid/cells.h"

/* Where a role is found in a table, and in what unit. */
struct field {
	size_t column; /* NOT_FOUND if the table lacks it */
	struct unit unit;
	bool unit_stated;
};

struct row {
	struct cells cells;
	enum number_style style;
	enum size_base sizes;
	const char *fault; /* static; NULL while all is well */
	size_t fault_column;
	size_t cut_column; /* of a number that the tool cut short, or NOT_FOUND */
};

static inline bool field_present(const struct field *field)
{
	return field->column != NOT_FOUND;
}

/* Readies a row for new cells. */
void row_reset(struct row *row);

/* The field is NULL for a fault of the whole row. */
void row_fault(struct row *row, const struct field *field, const char *cause);

/* Empty if the field is absent. */
static inline struct span row_text(const struct row *row, const struct field *field)
{
	return span_trim(cell_at(&row->cells, field->column));
}

/* The same, but empty is a fault. */
struct span row_name(struct row *row, const struct field *field);

/* In base units, by the cell's own unit or else the field's. NAN if there is no value. */
long double row_number(struct row *row, const struct field *field);

/* A time or size: neither negative nor beyond 64 bits. */
long double row_amount(struct row *row, const struct field *field);

/* The same, rounded to a whole number, or -1 if there is no value. */
int64_t row_whole(struct row *row, const struct field *field);

/* The same, for a time on a clock, which is useless once rounded. */
int64_t row_timestamp(struct row *row, const struct field *field);

/* A number of calls, which must be whole to begin with. */
int64_t row_count(struct row *row, const struct field *field);

#endif
