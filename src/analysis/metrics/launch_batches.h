/*
 * launch_batches.h - runs with a row for each launch, a few thousand launches at a time.
 *
 * A tally takes several times the memory of the rows in it. Launches of different numbers never
 * meet in one row, so they can be tallied in batches.
 */
#ifndef PROFSIFT_ANALYSIS_METRICS_LAUNCH_BATCHES_H
#define PROFSIFT_ANALYSIS_METRICS_LAUNCH_BATCHES_H

#include "model/model.h"

/* It borrows the whole runs, which have been narrowed at GRAIN_LAUNCH. */
struct launch_batches {
	struct runs runs; /* the same, each with only the kernels of the batch */
	struct batch_run *copies;
	int64_t end; /* the first number after the batch */
};

void launch_batches_start(struct launch_batches *batches, const struct runs *whole);

/* False when no launch is left. */
bool launch_batches_next(struct launch_batches *batches);

void launch_batches_free(struct launch_batches *batches);

#endif
