/*
 * idmap.h - numbers distinct keys 0, 1, 2... in order of first appearance.
 *
 * The ids index an array that the caller keeps. A zeroed map is empty. It has no lock.
 */
#ifndef PROFSIFT_BASE_IDMAP_H
#define PROFSIFT_BASE_IDMAP_H

#include "base/span.h"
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

/* A new key gets the id equal to the number of keys before the call. */
size_t idmap_add(struct idmap *map, struct key key);

/* The id, or NOT_FOUND. */
size_t idmap_find(const struct idmap *map, struct key key);

/* Forgets the keys and keeps the storage. */
void idmap_clear(struct idmap *map);
void idmap_free(struct idmap *map);

#endif
