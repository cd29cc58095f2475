/*
 * run_events.h - whether a run has the events that an analysis needs.
 */
#ifndef PROFSIFT_ANALYSIS_TRACE_RUN_EVENTS_H
#define PROFSIFT_ANALYSIS_TRACE_RUN_EVENTS_H

#include "model/model.h"

/* Whether its source has the start times of events of this kind, loaded or not. */
static inline bool run_has_timeline(const struct run *run, enum part_kind kind)
{
	return run->traces[kind] && run->traces[kind]->origin.abilities & CAN_WINDOW;
}

/* Whether a timeline of work on a device is loaded. */
static inline bool run_has_work(const struct run *run)
{
	return run->events && run->events->devices.count &&
	       (run_has_timeline(run, PART_KERNELS) || run_has_timeline(run, PART_COPY_TIME));
}

/* The same for work or spans. */
static inline bool run_has_events(const struct run *run)
{
	return run_has_work(run) ||
	       (run->events && (run_has_timeline(run, PART_NVTX) || run_has_timeline(run, PART_OPS)));
}

#endif
