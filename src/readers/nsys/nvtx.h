/*
 * nvtx.h - the NVTX ranges of an Nsight Systems export, and its ids of threads.
 */
#ifndef PROFSIFT_READERS_NSYS_NVTX_H
#define PROFSIFT_READERS_NSYS_NVTX_H

#include "readers/lookup.h"

/* A globalTid holds a pid and a tid of 24 bits each, and a globalPid the same with no tid. */
static inline int64_t nsys_pid(int64_t global)
{
	return global == UNKNOWN ? UNKNOWN : (int64_t)((uint64_t)global >> 24 & 0xffffff);
}

static inline int64_t nsys_tid(int64_t global)
{
	return global == UNKNOWN ? UNKNOWN : global & 0xffffff;
}

void nvtx_record(struct recorder *recorder, struct database *database, struct lookup *strings);

#endif
