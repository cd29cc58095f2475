/*
 * block.h - the records of one tuning problem, and the verdict on them.
 *
 * A block keeps copies of the texts that it is given. Its storage is reused for the next one.
 */
#ifndef PROFSIFT_MINER_BLOCK_H
#define PROFSIFT_MINER_BLOCK_H

#include "miner/fields.h"
#include "model/report.h"

/* A place in the block's store of texts. */
struct stored {
	size_t at, len;
};

struct record {
	size_t line;
	struct stored name, id, group;
	double time_ns, tflops;
	bool present, untimed, never_measured, bad, skip;
};

struct block {
	size_t line; /* 0 while there is no block */
	size_t last_line;
	size_t slot; /* of its problem in the report, or NOT_FOUND while it has no record */
	bool closed, awaiting, cut;
	struct text store;
	struct stored label, key;
	double index;
	VEC(struct record) candidates;
	struct record fastest, selected;
};

void block_start(struct block *block, size_t line);
void block_free(struct block *block);

/* Sets a text of the block, unless it already has one. */
void block_keep(struct block *block, struct stored *place, struct span text);
struct span block_text(const struct block *block, struct stored place);

/* Gives a record, and the block, the fields that they lack. */
void block_fill(struct block *block, struct record *record, const struct fields *fields);

/* Writes the block's problem into its slot, and appends its candidates if they are wanted. */
void block_settle(const struct block *block, struct report *report, bool keep_candidates);

#endif
