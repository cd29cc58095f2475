/*
 * end_to_end.h - what a set of runs comes to, end to end: its step, its span, and what filled them.
 *
 * A figure that the runs cannot give is NAN. All but the kernels' own need their events.
 */
#ifndef PROFSIFT_ANALYSIS_TRACE_END_TO_END_H
#define PROFSIFT_ANALYSIS_TRACE_END_TO_END_H

#include "analysis/steps/run_steps.h"
#include "base/progress.h"

/* Of a whole run, or of its mean step. Busy, idle and exposed times are those of one GPU. */
enum stretch_figure {
	STRETCH_TIME,
	STRETCH_BUSY,
	STRETCH_IDLE,
	STRETCH_EXPOSED_COMM,
	STRETCH_LAUNCHES,
	STRETCH_FIGURES,
};

/* The steps of a run that count: those that the filter lists, or else the steady ones. */
struct counted_steps {
	double count; /* in one process; 0 if it has none */
	double total;
	double typical; /* their median */
};

/* Each figure has a value for every run that knows it. */
struct end_to_end {
	struct moments kernel_time, gpus;
	struct moments whole[STRETCH_FIGURES], step[STRETCH_FIGURES];
	struct moments typical_step, step_count;
	VEC(struct counted_steps) runs; /* in the set's order */
	char *step_name;                /* of the first, without its numbers; NULL if there is none */
	bool steps_guessed;
};

/* The filter must be the one that the set was narrowed with. */
void end_to_end_measure(struct end_to_end *result, const struct set *set,
                        const struct event_filter *filter, struct categories *categories,
                        const struct progress *progress);
void end_to_end_free(struct end_to_end *result);

/* Whether both have steps, and nothing suggests that a step means another thing in each. */
bool steps_are_alike(const struct end_to_end *a, const struct end_to_end *b);

/* The CUDA graphs that were recorded as one piece, and so are in no table of kernels. */
struct graph_sum {
	const char *name; /* NULL if there are none */
	long double total, calls;
};

struct graph_sum run_graphs(const struct run *run);

/* A run's steps that count, with their times split. Release them with steps_free(). */
void run_counted_steps(const struct run *run, const struct event_filter *filter,
                       struct categories *categories, struct steps *steps);

#endif
