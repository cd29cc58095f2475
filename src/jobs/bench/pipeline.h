/*
 * pipeline.h - one benchmark: check out, configure, build, profile and analyse.
 *
 * Each step is timed and reported on standard error as it goes.
 */
#ifndef PROFSIFT_JOBS_BENCH_PIPELINE_H
#define PROFSIFT_JOBS_BENCH_PIPELINE_H

#include "jobs/bench/options.h"
#include "table/table.h"

/* Everything in it is borrowed, and its paths are absolute. */
struct benchmark {
	const struct view *cost_view;
	const struct bench_options *options;
	const char *source;       /* the user's folder with the top CMakeLists.txt */
	const char *repository;   /* the top of the checkout that holds it */
	const char *commit;       /* to copy from there; NULL to build the source as it stands */
	const char *architecture; /* NULL for the project's default */
	const char *folder;       /* to make and work in. After a failure, its logs are left. */
	bool keep;                /* leave all that is in it */
	bool dry_run;
};

enum benchmark_result { BENCHMARK_DONE, BENCHMARK_FAILED, BENCHMARK_HOPELESS };

/* Fails if a program that every benchmark needs is missing. A trial run is logged to `log`. */
bool pipeline_check_tools(const struct bench_options *options, const char *log, struct error *err);

/* Once done, unless in a dry run, *costs is an event-cost table that the caller frees. */
enum benchmark_result pipeline_run(const struct benchmark *benchmark, struct table **costs);

#endif
