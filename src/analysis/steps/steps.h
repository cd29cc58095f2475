/*
 * steps.h - a program's steps, as the GPU took them.
 *
 * A marker is the host's time, and the GPU may be a whole step behind. So a step owns the work that
 * its process launched while its marker was open, and lasts until that has run.
 */
#ifndef PROFSIFT_ANALYSIS_STEPS_STEPS_H
#define PROFSIFT_ANALYSIS_STEPS_STEPS_H

#include "analysis/steps/markers.h"
#include "analysis/trace/work.h"
#include "base/stats.h"

/* Fewer repeats than this are taken for chance. */
enum { FEWEST_STEPS = 3 };

#define STEADY_STEPS "steady"

#define NO_STEPS "no steps were found; put a range around each step, or name one with --step"

enum step_status {
	STEP_STEADY,
	STEP_WARM_UP, /* at the start, and unlike the later ones */
	STEP_STUB,    /* it launched nothing, or the capture ended in it */
};

struct step {
	int64_t number;
	const char *name;
	uint32_t process; /* NO_INDEX for a guessed step, which is of them all */
	enum step_status status;
	struct period time;
	struct period marker; /* of a guessed step, the same */
	size_t kernels, graphs;
	size_t devices;          /* these two are left to steps_split() */
	struct time_split split; /* summed over those devices */
};

/* It borrows the names of a trace's events. */
struct steps {
	VEC_FIELDS(struct step); /* by process and time */
	struct markers markers;  /* which have the rule */
};

/* Finds or guesses them. The pattern may be NULL. Fails only on a bad pattern. */
bool steps_find(struct steps *steps, const struct trace *trace, const char *pattern,
                struct error *err);

/* The steps of these markers, which they take over. */
void steps_of_markers(struct steps *steps, const struct trace *trace, struct markers *markers);

/* Counts the steps' kernels anew, taking those whose flag is set, or with NULL, all. */
void steps_count_launches(struct steps *steps, const struct trace *trace, const bool *kept);

/* Splits each step's time on those devices of its process that have any of this work. */
void steps_split(struct steps *steps, const struct work *work);

/* The step whose marker is open in a process at this time, or NULL. */
const struct step *step_at(const struct steps *steps, uint32_t process, int64_t time);

/* The step that an event belongs to, or NULL. */
const struct step *step_of(const struct steps *steps, const struct trace *trace,
                           const struct trace_event *event);

/* Whether a list, as "3,5-8,10-" or "steady", is well formed, and whether it has a step. */
bool step_list_is_valid(const char *list);
bool step_is_listed(const struct step *step, const char *list);

/* The median duration of the steady steps, or NAN. */
double steps_typical_time(const struct steps *steps);

void steps_free(struct steps *steps);

/* The commonest count of FEWEST_STEPS or more, the lower on a tie, or 0. It sorts the counts. */
size_t commonest_repeat(struct indexes *counts);

/* For steps_find(): guesses from how often each kernel runs. */
void steps_guess(struct steps *steps, const struct trace *trace);

#endif
