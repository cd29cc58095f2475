/*
 * roofline.h - where a kernel stands under its roofline, from Nsight Compute's metrics.
 *
 * Rates are per second, at the clocks of the measurement. What was not measured is NAN.
 */
#ifndef PROFSIFT_ANALYSIS_METRICS_ROOFLINE_H
#define PROFSIFT_ANALYSIS_METRICS_ROOFLINE_H

#include "analysis/metrics/metric_stats.h"

enum memory_level { LEVEL_DRAM, LEVEL_L2, LEVEL_L1, MEMORY_LEVELS };

struct rate {
	double achieved, peak;
};

struct roofline {
	char precision[96]; /* the one nearest its own peak, as "fp32", or "none" */
	struct rate flops;
	struct rate bytes[MEMORY_LEVELS];
	double intensity[MEMORY_LEVELS];
	double roof_pct;
	const char *limit; /* the roof overhead: "memory", "compute" or NULL */
	bool counts_tensor_work;
};

/* Whether a kernel with this metric was profiled for a roofline. */
bool metric_is_flop_rate(const struct metric *metric);

/* False if the kernel was not. */
bool roofline_of(const struct measured_kernel *kernel, struct roofline *roofline);

#endif
