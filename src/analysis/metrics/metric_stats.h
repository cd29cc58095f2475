/*
 * metric_stats.h - the metrics of each kernel over several runs.
 *
 * A run's value is the mean over the kernel's launches, and the result is the mean over the runs
 * that have one. Measures borrow the runs and the matching that they were made from.
 */
#ifndef PROFSIFT_ANALYSIS_METRICS_METRIC_STATS_H
#define PROFSIFT_ANALYSIS_METRICS_METRIC_STATS_H

#include "analysis/tally.h"

struct metric_stats {
	const struct metric *metric;
	const char *word;
	struct moments runs;
	double min, max; /* over launches */
};

struct measured_kernel {
	const char *label;
	const struct name *name;
	const char *variant;
	size_t identity;
	const struct part *part;              /* where it first appears */
	const struct kernel_metrics *profile; /* there */
	struct moments calls;
	VEC(struct metric_stats) measures;
};

struct measures {
	VEC(struct measured_kernel) kernels; /* in order of first appearance */
};

/* Survey the runs for PART_METRICS first. */
void measures_make(struct measures *measures, struct matching *matching, const struct runs *runs);
void measures_free(struct measures *measures);

/* The mean of the first measure with a number, as metric_is() finds it, or NAN. */
double measure_value(const struct measured_kernel *kernel, const char *name, const char *unit);

#endif
