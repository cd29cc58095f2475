/*
 * collectives.h - the same communication kernel on each of a set's devices.
 */
#ifndef PROFSIFT_ANALYSIS_TRACE_COLLECTIVES_H
#define PROFSIFT_ANALYSIS_TRACE_COLLECTIVES_H

#include "analysis/trace/run_events.h"
#include "base/progress.h"
#include "names/categories.h"

/*
 * The time that communication would take if no device waited for another: the sum, over the
 * collectives, of the shortest time that any device spent in each. The runs must work together.
 * NAN unless all have events, and two or more devices run the same collectives in the same order.
 */
double collectives_transfer_time(const struct run *const *runs, size_t count,
                                 struct categories *categories, const struct progress *progress);

#endif
