/*
 * extract.h - further columns on request: cut from a text, or offered by the table itself.
 */
#ifndef PROFSIFT_TABLE_EXTRACT_H
#define PROFSIFT_TABLE_EXTRACT_H

#include "table/selection.h"

/*
 * Appends a column of these texts, one for each row and empty where missing. It holds numbers if
 * all are numbers with one kind of unit, and whole numbers without one are never rounded.
 */
size_t table_add_typed_column(struct table *table, struct column_spec spec,
                              const struct span *texts);

/* Adds what --extract asks for, and what the table offers of the other columns that are named. */
bool table_add_requested(struct table *table, const struct select_options *select,
                         struct error *err);

#endif
