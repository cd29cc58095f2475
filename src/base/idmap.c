#include "base/idmap.h"

static void rehash(struct idmap *map)
{
	free(map->slots);
	map->slot_count = MAX(map->slot_count * 4, 16);
	map->slots = xcalloc(map->slot_count, sizeof *map->slots);
	for (size_t id = 0; id < map->keys.count; id++)
		*idmap_slot(map, map->keys.items[id]) = (uint32_t)id + 1;
}

size_t idmap_append(struct idmap *map, struct key key)
{
	if (map->keys.count * 2 >= map->slot_count)
		rehash(map);
	*idmap_slot(map, key) = (uint32_t)map->keys.count + 1;
	vec_add(&map->keys, key);
	return map->keys.count - 1;
}

void idmap_clear(struct idmap *map)
{
	map->keys.count = 0;
	if (map->slots)
		memset(map->slots, 0, map->slot_count * sizeof *map->slots);
}

void idmap_free(struct idmap *map)
{
	vec_free(&map->keys);
	free(map->slots);
	*map = (struct idmap){0};
}
