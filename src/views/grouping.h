/*
 * grouping.h - the runs behind a view's rows, and how their names are matched.
 */
#ifndef PROFSIFT_VIEWS_GROUPING_H
#define PROFSIFT_VIEWS_GROUPING_H

#include "views/columns.h"
#include "views/ranking.h"
#include "views/view.h"

/* A set's runs, or with --per-run, one of them. It borrows from the model. */
struct run_group {
	const struct set *set;
	struct runs runs;
	const char *run_name; /* NULL for the whole set */
};

struct run_groups {
	VEC_FIELDS(struct run_group);
};

/* Free the result with vec_free(). */
struct run_groups scope_run_groups(const struct scope *scope);

/* A matching for the scope's grouping, which has seen these runs' tables of that kind. */
struct matching scope_matching(const struct scope *scope, const struct runs *runs,
                               enum part_kind kind);

#endif
