/*
 * grouping.h - what the views of kernels share: the runs behind each row, and its variant's
 * columns.
 */
#ifndef PROFSIFT_VIEWS_GROUPING_H
#define PROFSIFT_VIEWS_GROUPING_H

#include "views/view.h"

#define SET_COLUMN                                                                                 \
	{                                                                                              \
		.name = "set", .title = "Set", .flags = COLUMN_CONTEXT | COLUMN_LABEL, .rank = 2           \
	}
#define RUN_COLUMN(how)                                                                            \
	{                                                                                              \
		.name = "run", .title = "Run", .flags = COLUMN_CONTEXT | (how), .rank = 2                  \
	}
#define KERNEL_COLUMN                                                                              \
	{                                                                                              \
		.name = "name", .title = "Name", .flags = COLUMN_KEY | COLUMN_KERNEL, .rank = 1            \
	}
#define FILE_COLUMN(place)                                                                         \
	{                                                                                              \
		.name = "file", .title = "File", .flags = COLUMN_PATH | COLUMN_CONTEXT, .rank = (place)    \
	}
#define LINE_COLUMN(place)                                                                         \
	{                                                                                              \
		.name = "line", .title = "Line", .quantity = QUANTITY_ID, .rank = (place)                  \
	}

/* A set's runs, or with --per-run, one of them. It borrows from the model. */
struct cohort {
	const struct set *set;
	struct runs runs;
	const char *run_name; /* NULL for the whole set */
};

struct cohorts {
	VEC_FIELDS(struct cohort);
};

/* Free the result with vec_free(). */
struct cohorts scope_cohorts(const struct scope *scope);

/* A matching for the scope's grouping, which has seen these runs' tables of that kind. */
struct matching scope_matching(const struct scope *scope, const struct runs *runs,
                               enum part_kind kind);

/* Makes a column one of the defaults. */
void show_column(struct table *table, size_t column);

/* Appends the columns that the grouping needs, and returns the first. */
size_t add_variant_columns(struct table *table, enum group_by group);
void put_variant(struct table *table, size_t first, enum group_by group, const char *variant);

/* An index with a weight, for putting rows in order: the heaviest first, and NAN last. */
struct weighted {
	size_t index;
	double weight;
};

struct ranking {
	VEC_FIELDS(struct weighted);
};

void ranking_sort(struct ranking *ranking);

#endif
