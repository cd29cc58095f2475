/*
 * diff.h - two sides compared, row by row. docs/diff.md explains the method.
 */
#ifndef PROFSIFT_VIEWS_COMPARE_DIFF_H
#define PROFSIFT_VIEWS_COMPARE_DIFF_H

#include "views/view.h"

#define DEFAULT_THRESHOLD_PCT 5.0

struct diff_options {
	bool by_total; /* judge totals, as opposed to time per call */
	double threshold_pct;
	double min_share_pct;
	double fail_above_pct; /* NAN without a gate */
};

/* What a comparison comes to. */
struct verdict {
	size_t slower, faster, unsure, added, gone;
	struct rows failing; /* slower by more than the gate allows; empty without a gate */
	struct strings warnings;
};

/*
 * Compares two scopes of one view, whose models share their names. Each has one set, or the sets
 * pair up by name. Returns NULL, with err set, if they cannot be compared. The caller frees the
 * table and the verdict's lists.
 */
struct table *diff_build(const struct scope *base, const struct scope *new,
                         const struct diff_options *options, struct verdict *verdict,
                         struct error *err);

bool view_can_diff(const struct view *view);

#endif
