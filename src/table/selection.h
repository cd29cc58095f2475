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
	struct strings extract; /* COLUMN~REGEX; table_add_requested() applies these */
	struct strings group_by;
	char *pivot, *value;
	struct strings also; /* more names for the table to offer columns for, such as a chart's */
	char *sort;          /* COLUMN[:asc|:desc] */
	char *rows;          /* positions after sorting, from 1, as "2,5-7" */
	size_t top;
	struct progress *progress; /* borrowed, and not copied: set it to make selecting cancellable */
};

void select_options_copy(struct select_options *to, const struct select_options *from);
void select_options_free(struct select_options *select);

/* Appends the name of every column that the options mention. */
void select_options_names(const struct select_options *select, struct strings *names);

/* Their `top` if it takes the first rows in the table's own order; otherwise 0. */
size_t select_options_first_rows(const struct select_options *select);

/* Appends the flags that select the same. */
void select_options_to_argv(const struct select_options *select, struct strings *words);

struct selection {
	const struct table *table; /* the one given, which is borrowed, or `shaped` */
	struct table *shaped;      /* its grouping or pivot, or NULL */
	struct rows rows;
	struct indexes columns;
	struct strings headings; /* for each column: its name, or the alias it was asked for by */
	bool columns_chosen;
	size_t sort_column; /* NOT_FOUND in the table's own order */
	bool descending;
};

/*
 * Filters, groups, pivots, sorts, then cuts. A condition on a column that only the grouping or
 * pivot has waits for that. After a failure there is nothing to free.
 */
bool selection_make(struct selection *selection, const struct table *table,
                    const struct select_options *select, struct error *err);
void selection_free(struct selection *selection);

/* Whether it is all of its table, as the view made it. */
static inline bool selection_is_whole(const struct selection *selection)
{
	return !selection->shaped && !selection->columns_chosen &&
	       selection->sort_column == NOT_FOUND &&
	       selection->rows.count == selection->table->row_count;
}

/*
 * Turns the options that made a shaped selection into those for the rows behind one of its rows.
 * `source` is the table that it was made from.
 */
void selection_members(const struct selection *selection, const struct table *source, size_t row,
                       struct select_options *select);

#endif
