/*
 * rank.h - what one rank has printed so far, and which problem each of its records belongs to.
 *
 * A rank owns its blocks and held fields.
 */
#ifndef PROFSIFT_MINER_ENGINE_RANK_H
#define PROFSIFT_MINER_ENGINE_RANK_H

#include "miner/engine/columns.h"
#include "miner/engine/held.h"
#include "miner/engine/verdict.h"

/* Where the ranks of one rule file put their problems. */
struct problem_writer {
	struct extractor extractor; /* it has the rule file and the report */
	const char *tool;
	bool keep_candidates;
};

struct rank_state {
	struct block *block;        /* the current one */
	VEC(struct block *) blocks; /* just that, unless candidates join by key */
	struct strpool keys;
	VEC(struct block *) block_of_key;

	struct held held, sticky;
	struct held early; /* amendments that came before their candidate */
	struct header header;
	struct text lead; /* of the last heading, which the lines under it may share */

	enum role last_role; /* of what `amend` adds to; ROLE_IGNORE for nothing */
	size_t last_index;   /* of that candidate in its block, or that result in the report */
	size_t opening_seen; /* the last unprefixed problem line that it has acted on */
	bool has_closed;
};

/* A line that is a candidate or a verdict. */
struct record_line {
	enum role role;
	unsigned flags;
	size_t line, header_line;
	size_t first_line; /* of the lines that were held for it, or its own */
	bool names_itself; /* so those lines are not needed to make sense of it */
};

void rank_init(struct rank_state *rank);
void rank_free(struct rank_state *rank);
size_t rank_size(const struct rank_state *rank);

void rank_start_problem(struct rank_state *rank, struct problem_writer *writer,
                        const struct fields *fields, size_t line);
void rank_add_record(struct rank_state *rank, struct problem_writer *writer,
                     const struct record_line *record, const struct fields *fields);

/* The candidate or verdict that came last, or NULL. */
struct record *rank_last_record(struct rank_state *rank);

/* Marks the current problem as one that has lost a line. */
void rank_miss_line(struct rank_state *rank, struct problem_writer *writer);

/* Writes the open blocks into the report. Unless the log is finished, they may still change. */
void rank_settle(struct rank_state *rank, struct problem_writer *writer, bool finished);

#endif
