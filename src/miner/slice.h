/*
 * slice.h - a cache-sized run of whole lines, and the search for a pattern in it.
 *
 * A pattern is tried only on lines that hold one of its literals, and always on one line alone,
 * so that nothing can match across a line end. A slice borrows its text.
 */
#ifndef PROFSIFT_MINER_SLICE_H
#define PROFSIFT_MINER_SLICE_H

#include "base/text/haystack.h"
#include "base/text/regex.h"
#include "input/text/lines.h"

struct slice {
	struct haystack haystack;
	bool indexed;
	VEC(struct line) lines; /* numbered from 0 at the slice's start */
	VEC(bool) claimed;      /* lines that no further pattern is tried on */
	size_t newlines;
};

/* Removes the next slice's text from a block. The cuts depend on nothing but the block. */
struct span slice_cut(struct span *block);

/* Reuses the storage of a zeroed or earlier slice. Its haystack is left unread. */
void slice_start(struct slice *slice, struct span text);
void slice_free(struct slice *slice);

/* Fills in the lines, if that is not yet done. */
void slice_index(struct slice *slice);
void slice_release_claims(struct slice *slice);
size_t slice_newlines(const struct slice *slice);

struct search {
	struct slice *slice;
	const struct regex *regex;
	struct needle needle; /* empty if the pattern has no literal */
	size_t line;          /* of the last match */
	size_t next;
	int misses;
};

/* False if nothing in the slice can match. */
bool search_start(struct search *search, struct slice *slice, const struct regex *regex);

/* Finds and claims the next matching line. MATCH_NO is the end. */
enum match search_next(struct search *search, struct matcher *matcher);

#endif
