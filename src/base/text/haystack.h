/*
 * haystack.h - many literal searches in one large block, each at about the speed of memchr().
 *
 * One pass notes which groups of four bytes the block holds, and that rules out most literals with
 * no search at all. For the rest, a sample tells which of their bytes is rarest there.
 * With memmem() in its place, the benchmark's tuning log takes 40% more CPU time.
 *
 * The haystack borrows the block.
 */
#ifndef PROFSIFT_BASE_TEXT_HAYSTACK_H
#define PROFSIFT_BASE_TEXT_HAYSTACK_H

#include "base/text/span.h"

enum { HAYSTACK_GROUP_BITS = 15 };

struct haystack {
	struct span text;
	bool is_unread;
	uint16_t sampled[256];
	bool groups[1 << HAYSTACK_GROUP_BITS]; /* by hash, ignoring case */
};

struct needle {
	struct span text;
	size_t rarest;         /* offset into text */
	unsigned rarest_count; /* in the sample */
	bool caseless, hopeless;
};

void haystack_init(struct haystack *haystack, struct span text);

/* The same in two steps. Until the second, it rules nothing out. */
void haystack_init_unread(struct haystack *haystack, struct span text);
/* `lines` is its text, or a copy of those of its lines that will be searched from now on. */
void haystack_read(struct haystack *haystack, struct span lines);

/* True only if the literal is not there. It takes no search, and misses those under 7 bytes. */
bool haystack_lacks(const struct haystack *haystack, struct span literal);

/* Prepares a literal, which must not be empty, for this haystack. */
struct needle haystack_needle(const struct haystack *haystack, struct span literal);

/* The first occurrence inside a part of the haystack's text, or NULL. */
const char *needle_find(const struct needle *needle, struct span within);

/* The literal must be in lower case. */
bool haystack_has_caseless(const struct haystack *haystack, const char *literal);

#endif
