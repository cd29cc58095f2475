/*
 * likeness.h - whether the kernels of two runs look like those of one experiment.
 */
#ifndef PROFSIFT_MODEL_RUNS_LIKENESS_H
#define PROFSIFT_MODEL_RUNS_LIKENESS_H

#include "model/model.h"

/* The table that lists a run's kernels, timed or not; NULL if it has none. */
const struct part *run_kernels(const struct run *run);

/* Equal for tables that list the same kernels, in any order. */
uint64_t kernels_fingerprint(const struct part *kernels);

/* Whether most of the two tables' time is in kernels that the other lacks. */
bool kernels_mostly_differ(const struct part *a, const struct part *b);

/* Why the runs that count in a set may not belong together, or NULL. The caller frees it. */
char *set_unlikeness(const struct set *set);

#endif
