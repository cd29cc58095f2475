/*
 * log_pairs.h - the rows of two sides' tables of logs, matched by key, with repeats gathered.
 */
#ifndef PROFSIFT_VIEWS_COMPARE_LOG_PAIRS_H
#define PROFSIFT_VIEWS_COMPARE_LOG_PAIRS_H

#include "analysis/significance.h"
#include "model/model.h"
#include "table/table.h"

/* One side of the diff. It borrows the model and the table. */
struct log_side {
	const struct model *model;
	struct table *table;
	struct indexes keys;   /* its columns, in the same order on both sides */
	struct indexes values; /* a row's value is in the first of these that has a number */
};

struct log_pair {
	size_t rows[SIDES]; /* the first of each side, or NOT_FOUND */
	size_t occurrence;  /* of its key, from 1 */
	struct moments values[SIDES];
};

struct log_pairs {
	VEC_FIELDS(struct log_pair);
	struct trials trials;  /* one for each pair, judged */
	size_t repeats[SIDES]; /* the most logs that one pair has */
	bool uses_deviations;  /* a printed deviation stood in for repeats */
};

/* In order of first appearance. */
void log_pairs_find(struct log_pairs *pairs, const struct log_side sides[SIDES]);
void log_pairs_free(struct log_pairs *pairs);

/* The place in `values` of the column that gives this row's value, or NOT_FOUND. */
size_t log_side_choice(const struct log_side *side, size_t row);

#endif
