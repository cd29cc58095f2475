/*
 * traffic.h - the bytes that a launch moves from L1 to DRAM, from Nsight Compute's metrics.
 *
 * What was not measured is NAN.
 */
#ifndef PROFSIFT_ANALYSIS_METRICS_TRAFFIC_H
#define PROFSIFT_ANALYSIS_METRICS_TRAFFIC_H

#include "analysis/metrics/roofline.h"

/* What a level exchanges with the one that is nearer to the kernel. */
struct level_traffic {
	double read, written;
	double hit_pct;
};

struct traffic {
	struct level_traffic levels[MEMORY_LEVELS];
	double local_bytes; /* of those of L1, which leave out shared memory and textures */
	double dram_pct;    /* of its peak rate */
};

/* False if no level has its bytes. */
bool traffic_of(const struct measured_kernel *kernel, struct traffic *traffic);

#endif
