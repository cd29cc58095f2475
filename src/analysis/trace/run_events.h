/*
 * run_events.h - whether a run has the events that an analysis needs.
 */
#ifndef PROFSIFT_ANALYSIS_TRACE_RUN_EVENTS_H
#define PROFSIFT_ANALYSIS_TRACE_RUN_EVENTS_H

#include "model/model.h"
#include "model/trace/outline.h"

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

/* The same, or an outline that stands in for them. */
static inline bool run_has_events_or_outline(const struct run *run)
{
	return run->outline || run_has_events(run);
}

/* Of a run with an outline. That can be narrowed only to the periods of its steady steps. */
static inline const struct extent *run_extent(const struct run *run)
{
	return &run->outline->extents[run->periods ? EXTENT_STEADY : EXTENT_WHOLE];
}

static inline bool run_has_devices(const struct run *run)
{
	return run->outline ? run->outline->extents[EXTENT_WHOLE].devices.count : run_has_work(run);
}

/* These two are of a run with events or an outline. */
static inline bool run_has_spans(const struct run *run)
{
	return run->outline ? run->outline->has_spans : trace_has_spans(run->events);
}

static inline bool run_has_launch_calls(const struct run *run)
{
	return run->outline ? run->outline->has_launch_calls : run->events->launched_count;
}

#endif
