/*
 * pane.h - one table on the screen: its query, its cursor, and how its columns fit.
 *
 * A pane owns its query and its answer.
 */
#ifndef PROFSIFT_TUI_TABLE_PANE_H
#define PROFSIFT_TUI_TABLE_PANE_H

#include "tui/table/folds.h"
#include "tui/term/paint.h"
#include "views/display/readable.h"
#include "workspace/query.h"

struct placed_column {
	size_t column;
	int width;       /* with any bar */
	int label_width; /* that names are shortened to */
	int bar_cells;
	double bar_full; /* the value that fills the bar */
};

struct pane {
	struct query query;
	struct option_values preferred_options; /* join the query wherever it has an answer with them */
	/* Static. Shown if they say anything, until the user chooses: "a/b,c" is a or else b, then c.
	 */
	const char *preferred_columns;
	bool all_sets;              /* it asks for them all, rather than the one on show */
	char *base;                 /* of a diff of sets: that set's name */
	char *caption;              /* ends the title; may be NULL */
	char *filter;               /* as typed */
	struct table *answer;       /* to the query; may be NULL */
	const struct table *table;  /* that is shown: the answer, or the selection's grouping of it */
	char *error;                /* why there is no table; NULL if that needs no saying */
	unsigned generation;        /* of the workspace, when the table was built; 0 forces a rebuild */
	unsigned revision;          /* rises whenever the table or the selection changes */
	struct selection selection; /* of a tree, only the rows that are not folded away */
	struct folds folds;
	struct readable readable;
	bool *marks; /* by row of the table */
	size_t mark_count;
	size_t cursor, top; /* positions in the selection */
	int visible_rows;
	VEC(struct placed_column) columns; /* the first is pinned */
	int gap;                           /* between them */
	int laid_out_for;                  /* a width; 0 forces a new layout */
	size_t column;                     /* under the cursor: a column of the table, or NOT_FOUND */
	size_t first_scrolled;
};

void pane_start(struct pane *pane, const struct view *view);

/* Makes a new pane ask for the same rows as another. */
void pane_ask_as(struct pane *pane, const struct pane *other);

/* Has it ask for all sets at once, as columns or as rows; or again for one. */
void pane_set_side_by_side(struct pane *pane, bool is_on);

void pane_free(struct pane *pane);

/*
 * Takes the table. The marks stay on their rows, and so does the cursor unless it is at the top.
 * If that is cancelled, the pane is left empty. Shaping that the table does not allow is dropped,
 * and for a grouping or pivot, err says why.
 */
bool pane_set_answer(struct pane *pane, struct table *answer, struct progress *progress,
                     struct error *err);

/* Empties the pane. The error may be NULL. */
void pane_set_error(struct pane *pane, const char *error);

/* The query's shaping with the typed filter added. The caller frees it. */
void pane_select_options(const struct pane *pane, struct select_options *select);

/* Applies a changed shaping or filter. On failure, the rows stay as they were. */
bool pane_reshape(struct pane *pane, struct progress *progress, struct error *err);

/* The table row under the cursor, or NOT_FOUND. */
size_t pane_row(const struct pane *pane);

/* Moves a row of the table under the cursor, if it passes the filter. */
void pane_go_to_row(struct pane *pane, size_t row);

/* The same, unfolding what hides it, and scrolling no more than it must. */
void pane_move_to_row(struct pane *pane, size_t row);

/* Text or a number from that row, by its column's name. NULL or NAN if there is none. */
const char *pane_text(const struct pane *pane, const char *column);
long double pane_number(const struct pane *pane, const char *column);

/* The set that the row is of, or in a pivot the column. NULL if it is of none. */
const char *pane_set_name(const struct pane *pane);

/* The file that the row is from, or NULL. */
const char *pane_file(const struct pane *pane);

/* The full name in that row: under the cursor if that is on one, else in the key column. */
const char *pane_name(const struct pane *pane);

/* The same as the table shows it, or "row". The caller frees it. */
char *pane_short_name(struct pane *pane);

/* Fits the columns to a width, if they are not fitted to it yet. */
void pane_lay_out(struct pane *pane, int width);

/* Whether a column of the table is shown, or can be scrolled to. */
bool pane_has_column(const struct pane *pane, size_t column);

/* Moves the cursor by some columns. */
void pane_step_column(struct pane *pane, int steps);

/* The place of the cursor's column in pane->columns. */
size_t pane_column_place(const struct pane *pane);

/* The width to lay it out for, if it is to be drawn in this area. */
static inline int pane_width_in(struct area area)
{
	return MAX(inside_box(area).width - 2, 1);
}

/* Appends what it shows, as "Kernels by shape". */
void pane_write_name(const struct pane *pane, struct text *title);

/* It has rows only once it is laid out. */
void pane_draw(struct pane *pane, struct area area, bool focused);

#endif
