/*
 * rocprof.h - what the readers of AMD's rocprof share.
 */
#ifndef PROFSIFT_READERS_ROCPROF_ROCPROF_H
#define PROFSIFT_READERS_ROCPROF_ROCPROF_H

#include "readers/events.h"
#include "readers/name_cache.h"
#include "readers/source.h"

/* The table for a domain such as "HIP_RUNTIME_API". */
enum part_kind rocprof_domain_kind(struct span domain);

/* Version 1 lists a GPU's barriers and copies among its kernels. */
bool rocprof_is_barrier(struct span name);
bool rocprof_is_copy(struct span name);

/* Call it once the name and device are set: the agent of a copy between CPUs is no device. */
void rocprof_set_copy_kind(struct event *copy);

/* rocprof counts a grid in work-items. This turns it into blocks, as CUDA's tools count it. */
void rocprof_grid_to_blocks(struct shape *shape);

/* Starts a recorder for single events. The origin's ordinal must be set. */
void rocprof_start_recorder(const struct source *source, struct recorder *recorder,
                            struct origin origin);

/* "Agent 2" and "2" are the same device. */
const char *rocprof_device(struct name_cache *names, struct span agent);

#endif
