/*
 * work.h - what each device ran, and where its time went: compute, communication, copies or idle.
 */
#ifndef PROFSIFT_ANALYSIS_TRACE_WORK_H
#define PROFSIFT_ANALYSIS_TRACE_WORK_H

#include "model/trace/trace.h"
#include "names/categories.h"

/* Where several run at once, the time goes to the first. */
enum work_class { WORK_COMPUTE, WORK_COMMUNICATION, WORK_COPY };

/* It borrows the trace, and owns the rest. */
struct work {
	const struct trace *trace;
	enum work_class *classes; /* by label */
	struct ids *of_device;    /* by the trace's device: events by start, then end */
};

/* Takes the work whose flag is set, or with NULL, all. Without categories, all kernels compute. */
void work_list(struct work *work, const struct trace *trace, const bool *kept,
               struct categories *categories);
void work_free(struct work *work);

/* From the first start to the last end on any device. False if there is no work. */
bool work_span(const struct work *work, struct period *span);

/* For each event, how long its device had been idle, or UNKNOWN. The caller frees it. */
int64_t *work_idle_before(const struct work *work);

void split_add(struct time_split *sum, const struct time_split *more);

/* How much of the communication is hidden behind compute; NAN if there is none. */
double split_overlap_pct(const struct time_split *split);

/* Adds a device's time in each period to that period's split. They are in order, and apart. */
void work_split(const struct work *work, uint32_t device, const struct period *periods,
                size_t count, struct time_split *splits);

#endif
