/*
 * narrow.h - sets as a filter leaves them: their tables added up anew from the events that count.
 *
 * No file is read and the model does not change, so each pane can have a filter of its own.
 */
#ifndef PROFSIFT_ANALYSIS_NARROW_H
#define PROFSIFT_ANALYSIS_NARROW_H

#include "analysis/trace/filter.h"
#include "base/progress.h"
#include "model/model.h"

#define RANGE_MISSED "no NVTX range matches --range"

/* It owns copies of the sets and runs, which borrow their names and traces from the model. */
struct narrowed {
	struct sets sets;
	struct report *tables; /* owns the parts that were added up anew */
	VEC(struct narrowed_run *) runs;
	bool range_missed; /* there are ranges to look in, and none matches */
	bool steps_missed; /* steps are asked for, and no run has any */
};

/* The runs must have been read with EVENT_NEEDS. Release the result even after a failure. */
bool sets_narrow(const struct sets *sets, const struct event_filter *filter, struct names *names,
                 struct progress *progress, struct narrowed *narrowed, struct error *err);

void narrowed_free(struct narrowed *narrowed);

#endif
