/*
 * devices.h - the GPU behind a deviceId, which is only a process's own number for it.
 */
#ifndef PROFSIFT_READERS_NSYS_DEVICES_H
#define PROFSIFT_READERS_NSYS_DEVICES_H

#include "readers/lookup.h"

/* It borrows the names, and owns the rest. */
struct device_map {
	struct names *names;
	struct lookup gpus;
	struct idmap ordinals;   /* a pid and a deviceId */
	struct integers gpu_ids; /* by the ids of those */
	bool is_by_process;      /* some process numbers the GPUs otherwise than the report does */

	/* The last answer, which is nearly always the next. */
	int64_t last_pid, last_ordinal;
	const char *last_device;
};

void device_map_load(struct device_map *map, struct database *database, struct names *names);
void device_map_free(struct device_map *map);

/* As lookup_device(). The pid may be UNKNOWN unless the map is by process. */
const char *device_map_find(struct device_map *map, int64_t pid, int64_t ordinal);

#endif
