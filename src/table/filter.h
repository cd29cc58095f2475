/*
 * filter.h - keeping the rows that pass a test.
 *
 * After an error the rows are in no useful state.
 */
#ifndef PROFSIFT_TABLE_FILTER_H
#define PROFSIFT_TABLE_FILTER_H

#include "table/sort.h"

/*
 * Keeps the rows whose name matches any of the patterns, or with `wanted` false, none of them.
 * A row's name is in its key columns and kernel names.
 */
bool filter_by_name(const struct table *table, struct rows *rows, const struct strings *patterns,
                    bool wanted, const struct progress *progress, struct error *err);

/* Keeps the rows for which 'COLUMN OP VALUE' holds. A missing cell passes only 'COLUMN='. */
bool filter_by_condition(const struct table *table, struct rows *rows, const char *condition,
                         const struct progress *progress, struct error *err);

/* Whether text starts with one of the table's columns and an operator. */
bool filter_is_condition(const struct table *table, const char *text);

#endif
