#include "readers/nsys/devices.h"

void device_map_load(struct device_map *map, struct database *database, struct names *names)
{
	enum { PID, ORDINAL, GPU };
	*map = (struct device_map){.names = names, .last_pid = UNKNOWN, .last_ordinal = UNKNOWN};
	lookup_load(&map->gpus, database, "TARGET_INFO_GPU", "id|deviceId", "name");
	lookup_load(&map->gpus, database, "TARGET_INFO_CUDA_GPU", "deviceId|id", "name");

	struct cursor *cursor = database_select(database, "TARGET_INFO_CUDA_DEVICE",
	                                        (const char *[]){"pid", "cudaId", "gpuId", NULL});
	while (cursor_next(cursor)) {
		int64_t ordinal = cursor_integer(cursor, ORDINAL), gpu = cursor_integer(cursor, GPU);
		struct key key = KEY(cursor_integer(cursor, PID), ordinal, 0);
		if (ordinal < 0 || gpu < 0 || idmap_add(&map->ordinals, key) < map->gpu_ids.count)
			continue;

		vec_add(&map->gpu_ids, gpu);
		map->is_by_process |= gpu != ordinal;
	}
}

void device_map_free(struct device_map *map)
{
	lookup_free(&map->gpus);
	idmap_free(&map->ordinals);
	vec_free(&map->gpu_ids);
}

const char *device_map_find(struct device_map *map, int64_t pid, int64_t ordinal)
{
	if (pid == map->last_pid && ordinal == map->last_ordinal)
		return map->last_device;

	size_t id = idmap_find(&map->ordinals, KEY(pid, ordinal, 0));
	int64_t gpu = id < map->gpu_ids.count ? map->gpu_ids.items[id] : ordinal;
	map->last_pid = pid;
	map->last_ordinal = ordinal;
	map->last_device = lookup_device(&map->gpus, map->names, gpu);
	return map->last_device;
}
