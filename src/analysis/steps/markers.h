/*
 * markers.h - the ranges that stand for a program's steps, on the host's side.
 */
#ifndef PROFSIFT_ANALYSIS_STEPS_MARKERS_H
#define PROFSIFT_ANALYSIS_STEPS_MARKERS_H

#include "base/error.h"
#include "base/strpool.h"
#include "model/trace/trace.h"

enum step_rule {
	STEPS_NONE,
	STEPS_BY_PATTERN,
	STEPS_BY_PROFILER, /* PyTorch's ProfilerStep#N */
	STEPS_BY_REPEAT,   /* a range that repeats, or phases that take turns */
	STEPS_GUESSED,     /* from the kernels alone, so there are no markers */
};

struct marker {
	uint32_t process;
	struct period open;
	const char *name;
	int64_t number;
};

/* A zeroed one is empty. It borrows the names of a trace's events. */
struct markers {
	VEC_FIELDS(struct marker); /* by process and time; those of a process do not overlap */
	struct ids events;         /* that they are made of */
	struct strpool names;      /* of those that are made of several */
	enum step_rule rule;
};

/* By the first rule that gives any. The pattern may be NULL. Fails only on a bad pattern. */
bool markers_find(struct markers *markers, const struct trace *trace, const char *pattern,
                  struct error *err);

/* Makes a marker of each of these events, but of none that opens inside the previous one. */
void markers_of_events(struct markers *markers, const struct trace *trace, struct ids *events);

/* The same, but one that opens inside the previous marker prolongs it, so that no time is lost. */
void markers_cover_events(struct markers *markers, const struct trace *trace, struct ids *events);

/* The two ways in which ranges can repeat. Leaves the markers empty if none does. */
void markers_find_repeat(struct markers *markers, const struct trace *trace);

void markers_free(struct markers *markers);

/* When work was asked for: INT64_MIN if before the capture, and INT64_MAX if nobody knows. */
int64_t launch_time(const struct trace *trace, const struct trace_event *work);

/* The order of markers: by process, then by start, the longer first. The context is the trace. */
bool opens_earlier(const void *trace, uint32_t a, uint32_t b);

#endif
