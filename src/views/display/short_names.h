/*
 * short_names.h - the short, distinct names of the strings in some columns of a table.
 */
#ifndef PROFSIFT_VIEWS_DISPLAY_SHORT_NAMES_H
#define PROFSIFT_VIEWS_DISPLAY_SHORT_NAMES_H

#include "table/selection.h"

/* It owns its labels, and serves only the table that it was made for. */
struct short_names {
	uint32_t *places; /* by string id: index in labels, plus 1 */
	struct strings labels;
};

/* The first column's flags say how to shorten. Names after the first `limit` stay whole. */
struct short_names short_names_make(const struct table *table, const struct indexes *columns,
                                    int width, size_t limit);
void short_names_free(struct short_names *names);

/* The cell must hold text, and be in one of those columns. */
const char *short_name_at(const struct short_names *names, const struct table *table, size_t column,
                          size_t row);

/* Adds the column "short_name" if the shaping asks for it. It takes too long to add unasked. */
void offer_short_names(struct table *table, const struct select_options *select);

#endif
