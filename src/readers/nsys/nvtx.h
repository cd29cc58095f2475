/*
 * nvtx.h - the NVTX ranges of an Nsight Systems export, and what happened inside some of them.
 */
#ifndef PROFSIFT_READERS_NSYS_NVTX_H
#define PROFSIFT_READERS_NSYS_NVTX_H

#include "readers/lookup.h"

struct nvtx_range {
	int64_t thread, start, end;
	int64_t reach; /* the latest end of this and the earlier ranges of its thread */
};

/* The ranges that match the request's pattern. A zeroed one holds none. */
struct nvtx_ranges {
	VEC_FIELDS(struct nvtx_range);
};

/* A global thread id without its thread. */
static inline int64_t process_of(int64_t thread)
{
	return thread == UNKNOWN ? 0 : thread & ~INT64_C(0xffffff);
}

void nvtx_find_ranges(struct nvtx_ranges *ranges, const struct source *source,
                      struct database *database, struct lookup *strings);

/* Whether one of the ranges holds all of an event on this thread. */
bool nvtx_ranges_hold(const struct nvtx_ranges *ranges, int64_t thread, const struct event *event);

/* Records the ranges as events: all of them, or with `within`, those inside one of these. */
void nvtx_record(struct recorder *recorder, const struct nvtx_ranges *within,
                 struct database *database, struct lookup *strings);

#endif
