/*
 * machine.h - what one rule file's matched lines mean, in the order of the log.
 *
 * It keeps a separate state for each launcher prefix, and writes problems, results and iterations
 * into a report. It borrows the rule file and the report.
 */
#ifndef PROFSIFT_MINER_ENGINE_MACHINE_H
#define PROFSIFT_MINER_ENGINE_MACHINE_H

#include "input/text/lines.h"
#include "miner/engine/columns.h"
#include "miner/engine/rank.h"
#include "miner/engine/writers.h"

struct machine {
	const struct rule_file *file;
	struct report *report;
	struct problem_writer writer;
	struct writers writers;
	struct span carrier; /* the caller sets it: the start of a line that goes on after a bare CR */
	struct strpool rank_names;
	VEC(struct rank_state) ranks; /* the first has no prefix */
	size_t opener;                /* the rank of the last problem line */
	bool opener_borrowed;         /* unprefixed lines are continuing it */
	size_t headers_active;
	struct idmap result_names;

	/* Scratch space. */
	struct column_reader columns;
	struct parameter_lists parameters;
	struct held merged;
};

void machine_init(struct machine *machine, const struct rule_file *file, struct report *report,
                  bool keep_candidates);
void machine_free(struct machine *machine);

/* Roughly the memory that its open blocks take. */
size_t machine_size(const struct machine *machine);

/* The lead is the number of bytes before the match. `prefixed` is what prefix_of() says. */
void machine_take_match(struct machine *machine, const struct rule *rule,
                        const struct fields *fields, const struct line *line, size_t lead,
                        bool prefixed);

/* For a line that matched no rule. It matters only while headers_active is not 0. */
void machine_take_other(struct machine *machine, const struct line *line);

/* The log ends in this unfinished line, which matched no rule. */
void machine_take_fragment(struct machine *machine, size_t line);

/* Writes the open blocks into the report. Unless the log is finished, they stay open. */
void machine_settle(struct machine *machine, bool finished);

#endif
