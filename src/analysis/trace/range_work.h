/*
 * range_work.h - the GPU's time for the work that ranges launch.
 */
#ifndef PROFSIFT_ANALYSIS_TRACE_RANGE_WORK_H
#define PROFSIFT_ANALYSIS_TRACE_RANGE_WORK_H

#include "analysis/tally.h"

/*
 * For each row of a tally of ranges, the time of the work that --range would take for it: once,
 * however its ranges nest. It is the mean over the runs that have the row and can tell, or NAN.
 * The caller frees the array.
 */
double *range_work_times(const struct tally *ranges);

#endif
