/*
 * passes.h - counters that took several executions to collect, as those of one run.
 */
#ifndef PROFSIFT_MODEL_RUNS_PASSES_H
#define PROFSIFT_MODEL_RUNS_PASSES_H

#include "model/model.h"

/*
 * Adds the metrics among the later passes' parts to the run's own, in a part that the run owns.
 * Calls and times stay those of the first pass, and a repeated counter is a mean over the passes.
 */
void run_add_passes(struct run *run, const struct part *const *parts, size_t count);

#endif
