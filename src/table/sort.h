/*
 * sort.h - rows in the order of one column.
 *
 * The sort is stable. Missing cells come last in both directions, and in a column that mixes
 * numbers with text, the text follows the numbers.
 */
#ifndef PROFSIFT_TABLE_SORT_H
#define PROFSIFT_TABLE_SORT_H

#include "base/progress.h"
#include "table/table.h"

struct rows {
	VEC_FIELDS(uint32_t);
};

/* If it is cancelled, the rows are left in no useful order. */
void sort_rows(const struct table *table, struct rows *rows, size_t column, bool descending,
               const struct progress *progress);

/* Numbers sort from the largest unless asked otherwise, and text from A. */
bool sorts_descending_first(const struct table *table, size_t column);

#endif
