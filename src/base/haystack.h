/*
 * haystack.h - many literal searches in one large block, each at about the speed of memchr().
 *
 * A sample of the block tells which byte of a literal is rarest there, and a byte found missing
 * rules out every later literal that holds it. The haystack borrows the block.
 */
#ifndef PROFSIFT_BASE_HAYSTACK_H
#define PROFSIFT_BASE_HAYSTACK_H

#include "base/span.h"

struct haystack {
	struct span text;
	uint16_t sampled[256];
	signed char present[256]; /* 0 until looked for */
};

struct needle {
	struct span text;
	size_t rarest; /* offset into text */
	bool hopeless;
};

void haystack_init(struct haystack *haystack, struct span text);

/* Prepares a literal, which must not be empty, for this haystack. */
struct needle haystack_needle(struct haystack *haystack, struct span literal);

/* The first occurrence inside a part of the haystack's text, or NULL. */
const char *needle_find(const struct needle *needle, struct span within);

/* The literal must be in lower case. */
bool haystack_has_caseless(struct haystack *haystack, const char *literal);

#endif
