/*
 * pivot.h - one column for each value of another, with the rows meeting on their identity.
 */
#ifndef PROFSIFT_TABLE_PIVOT_H
#define PROFSIFT_TABLE_PIVOT_H

#include "table/sort.h"

enum { PIVOT_COLUMN_LIMIT = 1000, PIVOT_CELL_LIMIT = 50 * 1000 * 1000 };

/* Fails if the pivot would have too many columns. */
bool pivot_fits(const struct table *table, const struct rows *rows, size_t on, struct error *err);

/*
 * The columns that name the rows, then one of `value` for each distinct cell of `on`. Rows that
 * fall in one cell are combined by the value's rule. The caller frees the table.
 */
struct table *table_pivot(const struct table *table, const struct rows *rows, size_t on,
                          size_t value, struct error *err);

/*
 * A row for each value in these rows of a pivot: the columns that name it, `column` and `value`.
 * The pivot must have a column of values. The caller frees the table.
 */
struct table *table_unpivot(const struct table *pivot, const struct rows *rows);

#endif
