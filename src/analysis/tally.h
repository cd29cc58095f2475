/*
 * tally.h - the rows of several runs matched by name and added up.
 *
 * A tally borrows the runs that it was made from.
 */
#ifndef PROFSIFT_ANALYSIS_TALLY_H
#define PROFSIFT_ANALYSIS_TALLY_H

#include "analysis/matching.h"
#include "model/model.h"

struct contribution {
	size_t run; /* index in the tally's runs */
	const struct part *part;
	const struct timing *timing;
	const struct timing *traced; /* the same calls one by one, if a trace has them */
};

struct tally_row {
	const char *label;
	const struct name *name; /* of its first contribution */
	const char *variant;
	size_t identity;
	bool nested;                            /* its time is inside that of other rows */
	VEC(struct contribution) contributions; /* in order of run */
};

struct tally {
	const struct runs *runs;
	VEC(struct tally_row) rows; /* in order of first appearance */
	struct indexes places;      /* row of each identity, or NOT_FOUND */
	struct moments run_totals;  /* of the runs that have the table */
	size_t run_count;           /* of those */
};

/* A tally of a kind takes in its companions: nested API calls, and the halves of NVTX. */
void tally_survey(struct matching *matching, const struct runs *runs, enum part_kind kind);
void tally_make(struct tally *tally, struct matching *matching, const struct runs *runs,
                enum part_kind kind);
void tally_free(struct tally *tally);

/* The row with this identity, or NULL. */
const struct tally_row *tally_find(const struct tally *tally, size_t identity);

/* Whether any of the runs has rows of this kind or of a companion. */
bool runs_have(const struct runs *runs, enum part_kind kind);

/* The run's time in a kind of table, without what is nested. */
long double run_total(const struct run *run, enum part_kind kind);

/* What one run gave to a row. */
struct run_share {
	size_t run;
	long double total, calls;
	long double timed_total, timed_calls; /* of the calls for which both are known */
};

/* Steps through a row's runs. Start with *cursor at 0. */
bool tally_next_share(const struct tally_row *row, size_t *cursor, struct run_share *share);

struct row_statistics {
	size_t runs;
	struct moments totals, calls; /* over runs */
	long double average;
	double median, sd, min, max; /* over calls */
	size_t slowest_run;
	long double slowest_total;
};

struct row_statistics tally_statistics(const struct tally_row *row);

#endif
