/*
 * readable.h - a table as people read it: which columns, in what order, and in what words.
 *
 * The screen, text and Markdown all use it. It borrows the table.
 */
#ifndef PROFSIFT_VIEWS_DISPLAY_READABLE_H
#define PROFSIFT_VIEWS_DISPLAY_READABLE_H

#include "table/selection.h"
#include "views/display/short_names.h"

/* Short names at one width: of one column of labels, or of all columns of kernels together. */
struct label_set {
	size_t column; /* NOT_FOUND for the kernels */
	int width;
	struct short_names names;
};

/* Set the table and zero the rest. */
struct readable {
	const struct table *table;
	bool full_names;
	bool marks_repeats; /* "=" stands for the text of the column that this one repeats */
	VEC(struct label_set) label_sets;
};

void readable_free(struct readable *readable);

/* Appends the columns that the user chose, or those with something to say, in reading order. */
void readable_columns(const struct selection *selection, struct indexes *columns);

/* Appends the columns that hold anything, for a list to pick from. Parameters that vary are first.
 */
void readable_choices(const struct table *table, struct indexes *columns);

/* Appends a cell in at most width columns. Numbers are never cut. */
void readable_cell(struct readable *readable, size_t column, size_t row, int width,
                   struct text *out);

/* The width that the widest of these rows needs, up to a limit. Long tables are sampled. */
int readable_width(struct readable *readable, size_t column, const struct rows *rows, int limit);

/* Whether its texts are shortened so as to stay distinct, rather than cut. */
static inline bool holds_names(const struct column_spec *spec)
{
	return spec->flags & (COLUMN_KERNEL | COLUMN_LABEL);
}

static inline bool is_numeric(const struct column_spec *spec)
{
	return spec->quantity != QUANTITY_TEXT;
}

/* Where room is short, the higher yields first. */
static inline int yield_order(const struct column_spec *spec)
{
	return spec->priority ? spec->priority : INT16_MAX;
}

/* One row of a table of prose. The lead is owned; the others are the table's, and may be NULL. */
struct passage {
	char *lead;
	const char *body, *command;
};

/* Whether people read it as a list of passages, not as columns. */
bool readable_is_prose(const struct selection *selection);
struct passage readable_passage(const struct table *table, size_t row);

/* The one set or file that all the rows come from, or NULL. */
const char *readable_source(const struct table *table);

/* Appends the title, what all rows have in common, and the summary. */
void readable_caption(const struct selection *selection, struct text *out);

/* Appends a bar of this many cells, in eighths, padded with blanks. */
void add_bar(struct text *out, double fraction, int cells);

#endif
