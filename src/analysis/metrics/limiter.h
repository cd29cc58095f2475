/*
 * limiter.h - the busiest unit of the GPU while a kernel ran.
 *
 * Nsight Compute's "compute" and "memory" throughputs are each the largest of many units'. This
 * finds which unit that was.
 */
#ifndef PROFSIFT_ANALYSIS_METRICS_LIMITER_H
#define PROFSIFT_ANALYSIS_METRICS_LIMITER_H

#include "analysis/metrics/metric_stats.h"

struct limiter {
	const char *unit; /* static, as "DRAM" or "FP64"; NULL if the metrics do not tell */
	double busy_pct;  /* of that unit's peak */
};

struct limiter limiter_of(const struct measured_kernel *kernel, double compute_pct,
                          double memory_pct);

#endif
