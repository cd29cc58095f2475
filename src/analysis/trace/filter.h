/*
 * filter.h - which of a trace's events a query asks about.
 */
#ifndef PROFSIFT_ANALYSIS_TRACE_FILTER_H
#define PROFSIFT_ANALYSIS_TRACE_FILTER_H

#include "base/error.h"
#include "model/part.h"

/* How finely kernels are told apart. */
enum grain { GRAIN_NAME, GRAIN_SHAPE, GRAIN_LAUNCH };

/* Events count if they start at or after `from` and before `to`. */
struct window {
	bool has_from, has_to;
	int64_t from, to;
};

/* It borrows its strings. A zeroed one asks for the usual summaries of everything. */
struct event_filter {
	enum grain grain;
	struct window window;
	const char *range; /* a pattern */
	const char *path;  /* in the tree */
	const char *steps; /* a list */
	const char *step;  /* a pattern for their markers */
	bool has_device;
	int64_t device;
};

static inline bool window_is_set(const struct window *window)
{
	return window->has_from || window->has_to;
}

static inline bool window_holds(const struct window *window, int64_t start)
{
	return (!window->has_from || start >= window->from) && (!window->has_to || start < window->to);
}

static inline bool filter_has_device(const struct event_filter *filter, const struct device *device)
{
	return !filter->has_device || device->number == filter->device;
}

/* On a clock that counts from a boot, "--from 2s" can only mean two seconds into the run. */
struct window window_on_clock(struct window window, const struct trace *trace);

/* Whether it leaves any events out, as opposed to only grouping them. */
bool filter_drops_events(const struct event_filter *filter);

/* What the source of a part of this kind must be able to do, of enum ability. */
unsigned filter_abilities(const struct event_filter *filter, enum part_kind kind);

/* What a filter leaves of a trace. It owns its arrays. */
struct kept_events {
	bool *flags;      /* one for each event, or NULL for all */
	bool *windowless; /* the same, but for the window; launches are numbered among these */
	bool has_periods;
	struct periods periods; /* in which the GPU worked for the ranges or steps that are kept */
	bool range_found;       /* some range matched the pattern */
	bool steps_found;       /* the trace has some, in the list or not */
};

/* Release the result even after a failure. */
bool filter_apply(const struct event_filter *filter, const struct trace *trace,
                  struct kept_events *kept, struct error *err);

/* Leaves only what belongs to these steps. */
struct steps;
void kept_events_within(struct kept_events *kept, const struct trace *trace,
                        const struct steps *steps);

void kept_events_free(struct kept_events *kept);

#endif
