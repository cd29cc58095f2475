/*
 * distinguish.h - the fewest tokens that tell similar names apart.
 */
#ifndef PROFSIFT_NAMES_DISTINGUISH_H
#define PROFSIFT_NAMES_DISTINGUISH_H

#include "base/text/span.h"
#include "base/vec.h"

struct token {
	struct span text;
	int dullness; /* 0 for a word worth showing; larger ones are chosen only for want of it */
	size_t id;    /* set by distinguish() */
	bool chosen;
};

/* A token that tells names apart only by where it stands, as a number in a template does. */
enum { DULLNESS_POSITIONAL = 9 };

struct tokens {
	VEC_FIELDS(struct token);
};

/* Marks tokens as chosen so that, as far as possible, no two lists have the same choice. */
void distinguish(struct tokens **lists, size_t count);

#endif
