/*
 * log_sets.h - which logs are repeats or ranks of each other, by the rules for the names of runs.
 */
#ifndef PROFSIFT_MODEL_RUNS_LOG_SETS_H
#define PROFSIFT_MODEL_RUNS_LOG_SETS_H

#include "model/report.h"

/* The number of each log's set, from 0 in order of first appearance. The caller frees it. */
size_t *log_sets_find(const struct report *const *logs, size_t count);

#endif
