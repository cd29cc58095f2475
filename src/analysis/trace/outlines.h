/*
 * outlines.h - a run's outline, made from its events, and read in place of them.
 *
 * The functions that take a run call these for one that has an outline, so no view knows of it.
 */
#ifndef PROFSIFT_ANALYSIS_TRACE_OUTLINES_H
#define PROFSIFT_ANALYSIS_TRACE_OUTLINES_H

#include "analysis/steps/run_steps.h"
#include "analysis/trace/activity.h"
#include "analysis/trace/gaps.h"

/* Of a run that has events and is not narrowed. The caller frees it. */
struct outline *outline_make(const struct run *run, struct categories *categories,
                             struct names *names);

/*
 * Whether an outline can answer for a filter. It can if that asks for no more than the steady
 * steps, and for a device only where there is no other.
 */
bool outline_serves(const struct outline *outline, const struct event_filter *filter);

/* Whether a filter that it serves leaves anything of it. */
bool outline_is_kept(const struct outline *outline, const struct event_filter *filter);

/* Each fills in what is zeroed, or adds to the totals. */
void outline_get_steps(const struct outline *outline, struct steps *steps);
void extent_get_devices(const struct extent *extent, struct run_devices *devices);
void extent_add_gap_totals(const struct extent *extent, struct gap_totals *totals);
void extent_get_tree(const struct extent *extent, struct tree *tree);

#endif
