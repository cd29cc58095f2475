/*
 * options.h - what to build and how to profile it, set by name.
 *
 * The command line and the options file use the same names. The options own their strings, and
 * zeroed ones are unset.
 */
#ifndef PROFSIFT_JOBS_BENCH_OPTIONS_H
#define PROFSIFT_JOBS_BENCH_OPTIONS_H

#include "base/error.h"
#include "base/vec.h"

struct bench_options {
	/* These hold for a whole sweep. */
	char *commits;
	struct strings architectures;
	char *history;
	char *work_folder;
	char *ncu;
	struct strings wrapper;
	char *data;
	int64_t build_jobs, sms, threads_per_sm;

	/* These may differ from commit to commit. */
	char *target;
	struct strings defines;
	struct strings ncu_arguments;
	struct strings program; /* with its own arguments */
	struct strings arguments;
	char *marker;
	int64_t events;
};

bool bench_option_exists(const char *name);
bool bench_option_may_vary(const char *name);

/* A relative path in the value starts from `folder`, which is absolute. */
bool bench_options_set(struct bench_options *options, const char *name, const char *value,
                       const char *folder, struct error *err);

void bench_options_free(struct bench_options *options);

#endif
