/*
 * idmap.h - numbers distinct keys 0, 1, 2... in order of first appearance.
 *
 * The ids index an array that the caller keeps. A zeroed map is empty. It has no lock.
 */
#ifndef PROFSIFT_BASE_IDMAP_H
#define PROFSIFT_BASE_IDMAP_H

#include "base/text/span.h"
#include "base/vec.h"

/* Up to three words: pointers to interned things, or plain numbers. */
struct key {
	uint64_t words[3];
};

#define KEY(a, b, c)                                                                               \
	((struct key){{(uint64_t)(uintptr_t)(a), (uint64_t)(uintptr_t)(b), (uint64_t)(uintptr_t)(c)}})

struct idmap {
	VEC(struct key) keys;
	uint32_t *slots; /* id + 1, or 0 when free */
	size_t slot_count;
};

/* Where a key is or would go, in a map that has slots. Inline, so that keys stay in registers. */
static inline uint32_t *idmap_slot(const struct idmap *map, struct key key)
{
	uint64_t a = key.words[0], b = key.words[1], c = key.words[2];
	uint64_t hash =
		(a * 0x9e3779b97f4a7c15U) ^ (b * 0xc2b2ae3d27d4eb4fU) ^ (c * 0x165667b19e3779f9U);
	hash = (hash ^ (hash >> 32)) * 0x9e3779b97f4a7c15U;
	for (size_t at = (size_t)(hash >> 32);; at++) {
		uint32_t *slot = &map->slots[at & (map->slot_count - 1)];
		if (!*slot)
			return slot;
		const uint64_t *held = map->keys.items[*slot - 1].words;
		if (held[0] == a && held[1] == b && held[2] == c)
			return slot;
	}
}

/* The id, or NOT_FOUND. */
static inline size_t idmap_find(const struct idmap *map, struct key key)
{
	uint32_t slot = map->slot_count ? *idmap_slot(map, key) : 0;
	return slot ? slot - 1 : NOT_FOUND;
}

/* For a key that the map lacks. */
size_t idmap_append(struct idmap *map, struct key key);

/* A new key gets the id equal to the number of keys before the call. */
static inline size_t idmap_add(struct idmap *map, struct key key)
{
	size_t id = idmap_find(map, key);
	return id != NOT_FOUND ? id : idmap_append(map, key);
}

/* Forgets the keys and keeps the storage. */
void idmap_clear(struct idmap *map);
void idmap_free(struct idmap *map);

#endif
