/*
 * activity.h - where the time of a run's GPUs went, with overlapping work counted once.
 */
#ifndef PROFSIFT_ANALYSIS_TRACE_ACTIVITY_H
#define PROFSIFT_ANALYSIS_TRACE_ACTIVITY_H

#include "analysis/trace/run_events.h"
#include "analysis/trace/work.h"

struct device_activity {
	struct device device;
	struct time_split split;
	double compute_sum; /* the times of its compute kernels, added up */
};

/* It owns its list, which is by number and has only devices with work. */
struct run_devices {
	double span; /* NAN without work */
	VEC(struct device_activity) devices;
	struct time_split sum;
};

/* Of the work that the run keeps, from its first start to its last end; or of all in its periods.
 */
struct run_devices run_devices(const struct run *run, struct categories *categories);

/* The same in short, which is also known where a digest states it. */
struct activity run_activity(const struct run *run);
struct activity activity_of_devices(const struct run *run, const struct run_devices *devices);

#endif
