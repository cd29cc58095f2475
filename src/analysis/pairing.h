/*
 * pairing.h - the rows of a diff's two sides, each with its partner on the other.
 */
#ifndef PROFSIFT_ANALYSIS_PAIRING_H
#define PROFSIFT_ANALYSIS_PAIRING_H

#include "analysis/significance.h"
#include "base/progress.h"
#include "names/names.h"

struct pairing_row {
	const struct name *name; /* borrowed */
	size_t identity;         /* from a matching that both sides share */
	size_t partner;
};

/* A zeroed one is empty. */
struct pairing {
	VEC(struct pairing_row) sides[SIDES];
	const struct progress *progress; /* once it is cancelled, no more rows are paired by name */
};

/* Rows are numbered in the order that they were added to their side. NOT_FOUND is no row. */
struct row_pair {
	size_t rows[SIDES];
};

struct row_pairs {
	VEC_FIELDS(struct row_pair);
};

void pairing_add(struct pairing *pairing, enum side side, const struct name *name, size_t identity);

/*
 * Releases the pairing, and returns every base row with its partner, then the new rows that have
 * none. With `by_similar_name`, kernels that two tools spell differently pair up too. Use
 * vec_free().
 */
struct row_pairs pairing_finish(struct pairing *pairing, bool by_similar_name);

#endif
