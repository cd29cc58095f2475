/*
 * sweep.h - every benchmark of a plan: each commit for each architecture.
 */
#ifndef PROFSIFT_JOBS_BENCH_SWEEP_H
#define PROFSIFT_JOBS_BENCH_SWEEP_H

#include "jobs/bench/plan.h"
#include "table/table.h"

/*
 * A benchmark that fails is reported and passed over. The sweep fails if none has a result, or if
 * it cannot go on, as after a stop signal. Either way *results is what there is, for the caller
 * to free: an event-cost table for a lone benchmark, otherwise a history table, or NULL.
 */
bool sweep_run(const struct plan *plan, struct table **results, struct error *err);

#endif
