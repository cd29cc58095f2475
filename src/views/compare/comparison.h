/*
 * comparison.h - what the three kinds of diff share: times, metrics and tuning logs.
 */
#ifndef PROFSIFT_VIEWS_COMPARE_COMPARISON_H
#define PROFSIFT_VIEWS_COMPARE_COMPARISON_H

#include "analysis/significance.h"
#include "views/compare/diff.h"
#include "views/grouping.h"

struct diff_options {
	bool by_total; /* judge totals, as opposed to time per call */
	double threshold_pct;
	double min_share_pct;
	double fail_above_pct; /* NAN without a gate */
};

/* What a comparison comes to. */
struct verdict {
	size_t slower, faster, unsure, added, gone;
	struct indexes failing; /* rows slower by more than the gate allows */
	struct strings warnings;
};

struct set_pair {
	const struct set *sets[SIDES];
};

/* Everything in it is borrowed. */
struct comparison {
	const struct scope *scopes[SIDES];
	VEC(struct set_pair) pairs;
	const struct diff_options *options;
	struct verdict *verdict;
	struct error *err;         /* for a compare() that knows a better reason to return NULL */
	struct text headline;      /* the result as a whole, which leads the summary */
	long double totals[SIDES]; /* of everything compared, in ns */
	bool untested;             /* one run a side, so only the threshold decided */
};

/* Each returns NULL if the sides have nothing in common. */
struct table *compare_times(struct comparison *comparison);
struct table *compare_metrics(struct comparison *comparison);
struct table *compare_tuning(struct comparison *comparison);

/* A row that one side lacks has that side missing. Counts the row into the verdict. */
struct change {
	size_t row; /* that it will have in the table */
	bool on_side[SIDES];
	double pct, p_value, share_pct;
};
const char *judge_change(struct comparison *comparison, const struct change *change);

#endif
