/*
 * ncu.h - Nsight Compute, asked for just what the per-event model needs.
 */
#ifndef PROFSIFT_JOBS_BENCH_NCU_H
#define PROFSIFT_JOBS_BENCH_NCU_H

#include "jobs/bench/options.h"
#include "jobs/bench/step.h"

/* Fails if ncu or its wrapper is missing. Where only the wrapper can tell, it is run into `log`. */
bool ncu_check(const struct bench_options *options, const char *log, struct error *err);

/* Runs a program and its arguments under ncu, and fails unless that leaves a report in `folder`. */
bool ncu_profile(struct step *step, const struct bench_options *options,
                 const struct strings *program, const char *folder, struct error *err);

#endif
