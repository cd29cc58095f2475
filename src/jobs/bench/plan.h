/*
 * plan.h - a request checked against the source folder and its repository.
 */
#ifndef PROFSIFT_JOBS_BENCH_PLAN_H
#define PROFSIFT_JOBS_BENCH_PLAN_H

#include "jobs/bench/recipe.h"

/* It owns all that it holds, and its paths are absolute. */
struct plan {
	const struct view *cost_view, *results_view; /* of one report, and of the whole sweep */
	struct recipe recipe;
	struct bench_options options; /* those that hold for every commit */
	char *source;
	char *repository;       /* NULL if nothing calls for git */
	struct strings commits; /* those asked for, oldest first, or else HEAD; none without git */
	bool dirty;             /* the source is built as it stands, and that is not HEAD */
	bool keep, dry_run;
};

/* Completes a plan whose recipe and switches are set. Nothing is written. */
bool plan_settle(struct plan *plan, const char *source, struct error *err);

void plan_free(struct plan *plan);

#endif
