/*
 * results.h - a benchmark's measurements and a training job's iterations, written into a report.
 *
 * Unlike candidates, each is complete with its own line.
 */
#ifndef PROFSIFT_MINER_ENGINE_RESULTS_H
#define PROFSIFT_MINER_ENGINE_RESULTS_H

#include "miner/engine/extract.h"
#include "miner/engine/fields.h"

/* The result that the fields describe, without its tool and lines. */
struct case_result result_of(const struct fields *fields, struct extractor *extractor);

/* Gives a result the deviation, the details and the mark that it lacks. */
void result_amend(struct case_result *result, const struct fields *fields,
                  struct extractor *extractor);

struct iteration iteration_of(const struct fields *fields, struct report *report, size_t line);

#endif
