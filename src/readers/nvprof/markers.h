/*
 * markers.h - the NVTX ranges of nvprof's SQLite file, and its ids of threads.
 */
#ifndef PROFSIFT_READERS_NVPROF_MARKERS_H
#define PROFSIFT_READERS_NVPROF_MARKERS_H

#include "readers/lookup.h"

/* The low half of a pthread_t, which the tables of calls store with a sign. */
static inline int64_t nvprof_thread(int64_t id)
{
	return id == UNKNOWN ? UNKNOWN : (int64_t)(uint32_t)id;
}

void nvprof_record_ranges(struct recorder *recorder, struct database *database,
                          const struct lookup *strings);

#endif
