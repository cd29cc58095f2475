/*
 * result.h - one launch of a binary Nsight Compute report.
 */
#ifndef PROFSIFT_READERS_NCU_RESULT_H
#define PROFSIFT_READERS_NCU_RESULT_H

#include "readers/ncu/code.h"
#include "readers/ncu/ncu.h"

/* What is known about one distinct string of the report's table. */
struct known_string {
	const struct metric *unlabelled;
	size_t launch; /* the last that had a value for it, from 1 */
	bool added;
	bool is_instanced;
	struct measurement value;
};

/* A zeroed one is ready for its strings, for ncu_start() on its reader, and its code's source. */
struct ncu_results {
	struct ncu_reader reader;
	struct ncu_code code;
	struct strpool strings;
	struct indexes string_ids; /* the report's table, as ids in the pool */
	struct known_string *known;
	size_t launches;
	size_t nameless_metrics;
};

void ncu_results_add_string(struct ncu_results *results, struct span text);

/* All strings must have been added. Returns false, adding nothing, if the message is damaged. */
bool ncu_results_add(struct ncu_results *results, struct span message);

void ncu_results_free(struct ncu_results *results);

#endif
