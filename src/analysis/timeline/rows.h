/*
 * rows.h - for timeline_make(): a run's events dealt out to rows.
 */
#ifndef PROFSIFT_ANALYSIS_TIMELINE_ROWS_H
#define PROFSIFT_ANALYSIS_TIMELINE_ROWS_H

#include "analysis/timeline/timeline.h"

/*
 * Appends a row for each device, with its streams and copies under it, then rows for the threads.
 * Among several runs, or processes and devices, a thread goes under the device that its process
 * uses first.
 */
void timeline_add_rows(struct timeline *timeline, size_t run, const struct event_filter *filter);

#endif
