/*
 * folds.h - a table with a depth column as a tree: rows sorted within their parents, and folded.
 *
 * What the user has opened or closed is remembered by the rows' keys, so it outlasts the table.
 */
#ifndef PROFSIFT_TUI_TABLE_FOLDS_H
#define PROFSIFT_TUI_TABLE_FOLDS_H

#include "base/idmap.h"
#include "table/sort.h"

struct branch {
	size_t parent; /* a row, or NOT_FOUND */
	int depth;
	bool has_children, is_open; /* among the rows that are listed */
};

/* A zeroed one is no tree. */
struct folds {
	const struct table *table; /* borrowed */
	struct branch *branches;   /* by row; NULL unless the table is a tree */
	struct rows flat;          /* as they were selected */
	struct rows unfolded;      /* with their ancestors, and each under its parent */
	struct idmap choices;      /* the keys of the rows that the user has opened or closed */
	VEC(bool) chosen_open;
	bool is_filled; /* by folds_fill(), since it was arranged */
};

/* Learns the tree of a table, which may be NULL or flat, and of these rows of it. */
void folds_arrange(struct folds *folds, const struct table *table, const struct rows *selected);

/* Replaces the rows with those that no fold hides. */
void folds_list(const struct folds *folds, struct rows *rows);

/* Opens the heaviest rows that the user has not closed, while all still fit in this many lines. */
void folds_fill(struct folds *folds, size_t lines);

void folds_set_open(struct folds *folds, size_t row, bool is_open);

/* Opens all that hides a row. */
void folds_reveal(struct folds *folds, size_t row);

/* The child with most of the table's measure, or NOT_FOUND. The row may be NOT_FOUND, for the top.
 */
size_t folds_heaviest_child(const struct folds *folds, size_t row);

void folds_free(struct folds *folds);

#endif
