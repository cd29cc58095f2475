/*
 * comparison.h - what every kind of diff shares: its options, its sides, and how a row is judged.
 */
#ifndef PROFSIFT_VIEWS_COMPARE_COMPARISON_H
#define PROFSIFT_VIEWS_COMPARE_COMPARISON_H

#include "analysis/pairing.h"
#include "analysis/trace/end_to_end.h"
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
	struct strings warnings, remarks;
};

struct set_pair {
	const struct set *sets[SIDES];
	struct end_to_end results[SIDES]; /* empty in a view without a verdict */
	bool has_steps;                   /* on both sides, and alike */
	bool other_gpus, other_ranks;     /* their numbers differ */
};

/* Its pointers are borrowed. */
struct comparison {
	const struct scope *scopes[SIDES];
	VEC(struct set_pair) pairs;
	const struct diff_options *options;
	struct pair_rules *rules;
	struct verdict *verdict;
	struct error *err; /* for a compare() that knows a better reason to return NULL */

	/* For compare() to fill in. */
	struct text headline;      /* the result as a whole, where there is none end to end */
	long double totals[SIDES]; /* in ns, of the rows that both sides have */
	bool untested;             /* one run a side, so only the threshold decided */
	bool is_strict;            /* it asks as much of a verdict as a gate does */
	bool took_value;           /* it has a use for --value */
};

/* Each returns NULL if the sides have nothing in common. */
struct table *compare_times(struct comparison *comparison);
struct table *compare_steps(struct comparison *comparison);
struct table *compare_devices(struct comparison *comparison);
struct table *compare_tree(struct comparison *comparison);
struct table *compare_metrics(struct comparison *comparison);

/* A row that one side lacks has that side missing. Counts the row into the verdict. */
struct change {
	size_t row; /* that it will have in the table */
	bool on_side[SIDES];
	bool no_gain; /* it may only have less to do, so it is never called faster */
	double pct, p_value, share_pct;
};
const char *judge_change(struct comparison *comparison, const struct change *change);

bool all_have_steps(const struct comparison *comparison);

/* An empty pairing, for the grouping and the rules of this comparison. */
struct pairing comparison_pairing(const struct comparison *comparison, bool of_kernels);

/* Which of these columns --value names. Without that option, it leaves *chosen as it is. */
bool comparison_choose_value(struct comparison *comparison, const char *const *names, size_t count,
                             size_t *chosen);

#endif
