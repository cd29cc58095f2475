/*
 * name_keys.h - which runs are repeats or ranks of each other, as far as their names can say.
 *
 * Names that differ only in their fields form a family, and are judged together: "gpu_2" is a rank
 * beside gpu_0 and gpu_1, but a count beside gpu_4 and gpu_8.
 */
#ifndef PROFSIFT_MODEL_RUNS_NAME_KEYS_H
#define PROFSIFT_MODEL_RUNS_NAME_KEYS_H

#include "base/strpool.h"
#include "base/text/text.h"
#include "model/part.h"

struct name_key {
	/* What the caller knows. The folder is relative to one that all share. */
	const char *folder, *stem;
	enum tool tool; /* TOOL_COUNT for a log */
	bool has_rank;  /* that its file records */
	int64_t rank;
	size_t place; /* 0, unless one file or stem has several runs */

	/* Equal addresses for the runs of one set. What varies among them is masked. */
	const char *masked_folder, *masked_stem;
	bool ranked; /* its name holds a rank */
};

/* Fills in the masked names, which go into the pool. */
void name_keys_make(struct name_key *keys, size_t count, struct strpool *strings);

/* Appends a masked stem without the numbers that could count its repeats: "x_1" and "x2" give "x".
 */
void add_without_bare_numbers(struct text *out, struct span stem);

/* Whether stems that differ only in such numbers seem to hold sizes there. */
bool stems_are_sweep(const char *const *stems, size_t count);

#endif
