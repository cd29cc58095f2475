/*
 * pairing.h - the rows of a diff's two sides, each with its partner on the other.
 */
#ifndef PROFSIFT_ANALYSIS_PAIRING_H
#define PROFSIFT_ANALYSIS_PAIRING_H

#include "analysis/matching.h"
#include "analysis/significance.h"
#include "base/progress.h"
#include "base/text/regex.h"
#include "names/names.h"

/* It borrows its strings. */
struct pairing_row {
	const struct name *name;
	const char *label, *variant;
	size_t identity; /* from a matching that both sides share */
	size_t partner;  /* left to the pairing */
};

/* "OLD=NEW": a row of the base, and the one that has taken its place. It borrows the text. */
struct pair_rule {
	const char *text;
	struct regex *patterns[SIDES];
	bool used;
};

struct pair_rules {
	VEC_FIELDS(struct pair_rule);
};

/* Fails, and adds nothing, unless the text is two patterns joined by "=". */
bool pair_rules_add(struct pair_rules *rules, const char *text, struct error *err);
void pair_rules_free(struct pair_rules *rules);

/* One with no rows yet is zeroed, but for what it borrows. */
struct pairing {
	VEC(struct pairing_row) sides[SIDES];
	struct pair_rules *rules;
	struct strings *remarks;         /* is told of a pair that nobody asked for */
	const struct progress *progress; /* once it is cancelled, no more rows are paired by name */
	enum group_by group;
	bool of_kernels; /* which tools spell differently, and versions rename */
};

/* Rows are numbered in the order that they were added to their side. NOT_FOUND is no row. */
struct row_pair {
	size_t rows[SIDES];
};

struct row_pairs {
	VEC_FIELDS(struct row_pair);
};

void pairing_add(struct pairing *pairing, enum side side, struct pairing_row row);

/*
 * Releases the pairing, and lists every base row with its partner, then the new rows that have
 * none. Fails if a rule fits several rows. Either way, release the list with vec_free().
 */
bool pairing_finish(struct pairing *pairing, struct row_pairs *pairs, struct error *err);

#endif
