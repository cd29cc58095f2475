/*
 * strpool.h - each distinct string stored once, and numbered in order of first appearance.
 *
 * The pool owns the bytes: what it returns is terminated and lives until strpool_free().
 * A zeroed pool is empty. It has no lock.
 */
#ifndef PROFSIFT_BASE_STRPOOL_H
#define PROFSIFT_BASE_STRPOOL_H

#include "base/text/span.h"
#include "base/vec.h"

struct pooled {
	char *text;
	uint32_t len;
	uint32_t hash;
};

struct strpool {
	VEC(struct pooled) strings;
	uint32_t *slots; /* id + 1, or 0 when free */
	size_t slot_count;
};

/* Copies text if it is new, in which case its id equals the count before the call. */
size_t strpool_add(struct strpool *pool, struct span text);

/* The id, or NOT_FOUND. */
size_t strpool_find(const struct strpool *pool, struct span text);

/* The pool's copy of text. */
const char *strpool_intern(struct strpool *pool, struct span text) NEVER_NULL;

/* The same, made valid UTF-8 first. */
const char *strpool_intern_valid(struct strpool *pool, struct span text) NEVER_NULL;

static inline size_t strpool_count(const struct strpool *pool)
{
	return pool->strings.count;
}

static inline struct span strpool_get(const struct strpool *pool, size_t id)
{
	return span_at(pool->strings.items[id].text, pool->strings.items[id].len);
}

void strpool_free(struct strpool *pool);

#endif
