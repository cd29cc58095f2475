/*
 * block.h - the records of one tuning problem.
 *
 * A block keeps copies of the texts that it is given. Its storage is reused for the next one.
 */
#ifndef PROFSIFT_MINER_ENGINE_BLOCK_H
#define PROFSIFT_MINER_ENGINE_BLOCK_H

#include "miner/engine/fields.h"
#include "model/log_records.h"

/* A place in the block's store of texts. */
struct stored {
	size_t at, len;
};

struct record {
	size_t line;
	struct log_lines lines;
	struct stored name, id, group, config, parameters;
	double time_ns, tflops, value;
	bool present, untimed, never_measured, bad, skip, failed;
	bool checked_before; /* lines that amend it come before it */
};

/* Copying this is much quicker than clearing a record in place, which gcc does with `rep stos`. */
extern const struct record blank_record;

struct block {
	size_t line; /* 0 while there is no block */
	size_t last_line;
	size_t slot; /* of its problem in the report, or NOT_FOUND while it has no record */
	bool closed, awaiting, cut;
	bool listed; /* the tool lists its candidates */
	bool missed; /* one of its lines was not understood */
	bool lower_is_better;
	struct text store;
	struct stored label, detail, key, parameters, unit;
	double index;
	VEC(struct record) candidates;
	struct record fastest, selected;
};

void block_start(struct block *block, size_t line);
void block_free(struct block *block);

/* Sets a text of the block, unless it already has one. */
void block_keep(struct block *block, struct stored *place, struct span text);

static inline struct span block_text(const struct block *block, struct stored place)
{
	return place.len ? span_at(block->store.data + place.at, place.len) : span_at("", 0);
}

/* Gives the block what the fields say of the problem, where it lacks that. */
void block_describe(struct block *block, const struct fields *fields);

/* Does that, and gives one of its records the fields that it lacks. */
void block_fill(struct block *block, struct record *record, const struct fields *fields,
                const struct rule_file *file);

#endif
