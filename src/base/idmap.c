#include "base/idmap.h"

static uint32_t *slot_for(const struct idmap *map, struct key key)
{
	uint64_t hash = (key.words[0] * 0x9e3779b97f4a7c15U) ^ (key.words[1] * 0xc2b2ae3d27d4eb4fU) ^
	                (key.words[2] * 0x165667b19e3779f9U);
	hash = (hash ^ (hash >> 32)) * 0x9e3779b97f4a7c15U;
	for (size_t at = (size_t)(hash >> 32);; at++) {
		uint32_t *slot = &map->slots[at & (map->slot_count - 1)];
		if (!*slot || memcmp(&map->keys.items[*slot - 1], &key, sizeof key) == 0)
			return slot;
	}
}

static void rehash(struct idmap *map)
{
	free(map->slots);
	map->slot_count = MAX(map->slot_count * 4, 16);
	map->slots = xcalloc(map->slot_count, sizeof *map->slots);
	for (size_t id = 0; id < map->keys.count; id++)
		*slot_for(map, map->keys.items[id]) = (uint32_t)id + 1;
}

size_t idmap_add(struct idmap *map, struct key key)
{
	if (map->keys.count * 2 >= map->slot_count)
		rehash(map);
	uint32_t *slot = slot_for(map, key);
	if (!*slot) {
		vec_add(&map->keys, key);
		*slot = (uint32_t)map->keys.count;
	}
	return *slot - 1;
}

size_t idmap_find(const struct idmap *map, struct key key)
{
	uint32_t slot = map->slot_count ? *slot_for(map, key) : 0;
	return slot ? slot - 1 : NOT_FOUND;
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
