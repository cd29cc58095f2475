/*
 * log_slice.h - the records that a growing log has gained, as a report of their own.
 */
#ifndef PROFSIFT_MODEL_LOG_SLICE_H
#define PROFSIFT_MODEL_LOG_SLICE_H

#include "model/report.h"

/* How many of a report's records of each kind have been taken, and will not change. */
struct log_cursor {
	size_t problems, candidates, results, iterations, matches;
	bool started;
};

/*
 * The records from the cursor on, or NULL if there are none. The cursor moves past those that are
 * finished. The slice borrows from the report, so it must go first, and to log_slice_free().
 */
struct report *log_slice_take(const struct report *report, struct log_cursor *cursor);
void log_slice_free(struct report *slice);

#endif
