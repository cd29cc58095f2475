/*
 * hits.h - the lines of one slice that each rule file matches. Slices are searched in parallel.
 */
#ifndef PROFSIFT_MINER_HITS_H
#define PROFSIFT_MINER_HITS_H

#include "miner/engine/fields.h"
#include "miner/slice.h"

struct hit {
	uint32_t line; /* index in its slice */
	uint32_t rule;
	uint32_t lead; /* the bytes before its match */
	bool gave_up, prefixed;
	struct fields fields;
};

/* One rule file's hits in one slice. */
struct hits {
	VEC_FIELDS(struct hit);
	VEC(uint32_t) by_line; /* index of each line's hit, plus 1 */
	bool searched;         /* if not, nothing in the slice could wake the file */
};

/* Set the text, and give it zeroed hits for each file. Its storage serves slice after slice. */
struct slice_hits {
	struct span text;
	struct slice slice;
	struct hits *hits;     /* by rule file */
	struct text leftovers; /* the lines that a file with most of the slice has left */
	bool has_leftovers;
	bool knows_whole; /* the slice's haystack has been read for all of its lines */
	size_t newlines;
};

/* A rule file as of the block's start, so that what is found does not depend on timing. */
struct sought_file {
	const struct rule_file *file; /* borrowed */
	bool *skipped;                /* by rule */
	bool dormant;                 /* built in, and without a hit so far */
	bool asleep;                  /* none of its rules with the flag `wakes` has matched */
};

struct hit_search {
	VEC(struct sought_file) files;
	size_t leader; /* the file that had most lines at the last block's end, or NOT_FOUND */
	const char *const *watched; /* lower-case words up to a NULL; may be NULL */
	atomic_bool saw_watched;
};

void slice_hits_find(struct slice_hits *found, struct hit_search *search, struct matcher *matcher);

/* Searches a slice for a file that an earlier slice of the block has woken. */
void slice_hits_catch_up(struct slice_hits *found, const struct hit_search *search, size_t file,
                         struct matcher *matcher);

void slice_hits_free(struct slice_hits *found, const struct hit_search *search);

#endif
