/*
 * stragglers.h - the devices of a set side by side.
 *
 * A communication kernel's time includes its wait for the slowest rank. So in a collective, the
 * device that spends least time is the one that came late.
 */
#ifndef PROFSIFT_ANALYSIS_TRACE_STRAGGLERS_H
#define PROFSIFT_ANALYSIS_TRACE_STRAGGLERS_H

#include "analysis/trace/activity.h"
#include "base/progress.h"

enum device_status {
	DEVICE_OK,
	DEVICE_SLOW, /* its compute kernels take longer than those of the others */
	DEVICE_LATE, /* the others wait for it */
	DEVICE_STATUSES,
};

extern const char *const device_status_names[DEVICE_STATUSES];

struct judged_device {
	const struct run *run;
	double span; /* of that run */
	struct device_activity activity;
	double wait;     /* its communication time less the least in the set; NAN if it has none */
	double transfer; /* what that time would be if no device waited; NAN if unknown */
	enum device_status status;
	double excess; /* of its compute kernels' time over the median, if that stands out; else NAN */
	double lost;   /* the others' mean wait for a late one, the excess of a slow one, or NAN */
};

struct set_devices {
	VEC_FIELDS(struct judged_device); /* by run and number */
};

/* Free the result with vec_free(). */
struct set_devices set_devices(const struct set *set, struct categories *categories,
                               const struct progress *progress);

#endif
