/*
 * run_steps.h - the steps of a run that a filter asks about.
 */
#ifndef PROFSIFT_ANALYSIS_STEPS_RUN_STEPS_H
#define PROFSIFT_ANALYSIS_STEPS_RUN_STEPS_H

#include "analysis/steps/steps.h"
#include "analysis/trace/filter.h"
#include "analysis/trace/run_events.h"
#include "analysis/trace/tree.h"

/* As steps_find(), for a run with events or an outline. The second cannot take a pattern. */
bool run_find_steps(const struct run *run, const char *pattern, struct steps *steps,
                    struct error *err);

/* UNKNOWN unless the run has several processes. */
int64_t run_step_pid(const struct run *run, const struct step *step);

/* Fills an empty tree with all that the run keeps. Fails as run_find_steps() does. */
bool tree_of_run(struct tree *tree, const struct run *run, const char *pattern, struct error *err);

/* Of the steps that run_find_steps() gave, leaves those that the filter takes in whole, split. */
void run_choose_steps(const struct run *run, const struct event_filter *filter,
                      struct categories *categories, struct steps *steps);

/* Leaves the steps in the filter's list and window, and fills an empty tree with what they own. */
void tree_of_steps(struct tree *tree, const struct run *run, const struct event_filter *filter,
                   struct steps *steps);

/*
 * Ranks can be compared only over the same steps. If they differ in which are steady, returns the
 * list of those that are so in all, which the caller frees; otherwise NULL.
 */
char *ranks_steady_steps(const struct set *set, const char *pattern);

#endif
