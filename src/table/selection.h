/*
 * selection.h - the rows and columns of a table that were asked for, in order.
 */
#ifndef PROFSIFT_TABLE_SELECTION_H
#define PROFSIFT_TABLE_SELECTION_H

#include "base/progress.h"
#include "table/sort.h"

/* What to select, as the command line says it. It owns its strings; a zeroed one selects all. */
struct select_options {
	struct strings match;
	struct strings exclude;
	struct strings where;
	struct strings columns;
	char *sort; /* COLUMN[:asc|:desc] */
	char *rows; /* positions after sorting, from 1, as "2,5-7" */
	size_t top;
	struct progress *progress; /* borrowed, and not copied: set it to make selecting cancellable */
};

void select_options_copy(struct select_options *to, const struct select_options *from);
void select_options_free(struct select_options *select);

/* Appends the flags that select the same. */
void select_options_to_argv(const struct select_options *select, struct strings *words);

struct selection {
	const struct table *table; /* borrowed */
	struct rows rows;
	struct indexes columns;
	struct strings headings; /* for each column: its name, or the alias it was asked for by */
	bool columns_chosen;
	size_t sort_column; /* NOT_FOUND in the table's own order */
	bool descending;
};

/* Filters, sorts, then cuts. After a failure there is nothing to free. */
bool selection_make(struct selection *selection, const struct table *table,
                    const struct select_options *select, struct error *err);
void selection_free(struct selection *selection);

#endif
