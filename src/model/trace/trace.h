/*
 * trace.h - the single events of a run, each kept once: 32 bytes, and 4 for its place in time.
 *
 * A trace owns its arrays, and borrows its names from the pool of names.h. trace_builder.h makes
 * one; after that it is only read. An interval includes its start, but not its end.
 */
#ifndef PROFSIFT_MODEL_TRACE_TRACE_H
#define PROFSIFT_MODEL_TRACE_TRACE_H

#include "base/sort.h"
#include "model/trace/event.h"
#include "model/trace/periods.h"

/* In place of an index or an id. */
#define NO_INDEX UINT32_MAX

/* The parent of work that was launched before the capture began. */
#define EARLY_CALL (UINT32_MAX - 1)

/* Later than any real time, and early enough that twice a difference of times cannot overflow. */
#define TIME_LIMIT INT64_C(4000000000000000000)

/*
 * The parent of work is the call that launched it. That of any other event is the innermost span
 * around its start. Where a thread has none, its calls go under the range or module that is open on
 * the main thread, and so do the spans of PyTorch's backward thread.
 */
struct trace_event {
	int64_t start, duration; /* each may be UNKNOWN, and then the event is on no track's list */
	uint32_t label, track;
	uint32_t id;     /* the low bits of that of struct event, or NO_INDEX */
	uint32_t parent; /* an event, NO_INDEX or EARLY_CALL */
};

enum track_kind { TRACK_STREAM, TRACK_THREAD };

struct track {
	enum track_kind kind;
	int64_t pid, id;  /* each may be UNKNOWN; the id is the stream's or the thread's */
	const char *name; /* a stream's device, or what the file calls a thread; may be NULL */
	bool is_main;     /* a thread that has its process's id, or that a reader called so */
	uint32_t process; /* index in the trace's processes */
	uint32_t device;  /* index in its devices; NO_INDEX for a thread, or if unknown */
	struct {          /* its events by start; of equals, spans first, and the longer first */
		const uint32_t *items;
		size_t count;
	} events;
};

struct process {
	int64_t pid;          /* may be UNKNOWN */
	uint32_t main_thread; /* a track, or NO_INDEX */
};

struct device {
	const char *name; /* may be NULL */
	int64_t number;   /* may be UNKNOWN */
};

/* Where a device's time went. The first four add up to the time that was looked at. */
struct time_split {
	double compute, exposed_comm, exposed_copy, idle;
	double comm; /* hidden or not */
};

enum trace_clock {
	TIME_SINCE_CAPTURE,
	TIME_ABSOLUTE,          /* since the epoch or a boot, and shown so */
	TIME_SINCE_FIRST_EVENT, /* absolute in the file, but the trace counts from its earliest event */
};

struct trace {
	VEC(struct trace_event) events; /* in the order of the file */
	VEC(struct label) labels;
	VEC(struct track) tracks;
	VEC(struct process) processes; /* by pid */
	VEC(struct device) devices;    /* those that have work, by number */
	struct ids order;              /* holds the tracks' lists */
	size_t counts[EVENT_KINDS];    /* of the events on those lists */
	size_t launched_count;         /* of the work that has a call */
	enum trace_clock clock;
	int64_t
		origin; /* what --from and --to count from: with TIME_ABSOLUTE the first start, else 0 */
	int64_t unix_ns; /* with TIME_SINCE_FIRST_EVENT: what 0 stands for on the file's clock */
};

void trace_free(struct trace *trace);

/* Roughly the memory that it takes. */
size_t trace_size(const struct trace *trace);

static inline const struct label *label_of(const struct trace *trace,
                                           const struct trace_event *event)
{
	return &trace->labels.items[event->label];
}

static inline enum event_kind event_kind(const struct trace *trace, const struct trace_event *event)
{
	return label_of(trace, event)->kind;
}

static inline const struct track *track_of(const struct trace *trace,
                                           const struct trace_event *event)
{
	return &trace->tracks.items[event->track];
}

/* NULL if it has none. */
static inline const struct trace_event *parent_of(const struct trace *trace,
                                                  const struct trace_event *event)
{
	return event->parent < EARLY_CALL ? &trace->events.items[event->parent] : NULL;
}

static inline size_t index_of(const struct trace *trace, const struct trace_event *event)
{
	return (size_t)(event - trace->events.items);
}

static inline bool is_timed(const struct trace_event *event)
{
	return event->start != UNKNOWN && event->duration != UNKNOWN &&
	       event->start + event->duration < TIME_LIMIT;
}

static inline int64_t end_of(const struct trace_event *event)
{
	return event->start + event->duration;
}

static inline struct period period_of(const struct trace_event *event)
{
	return (struct period){.start = event->start, .end = end_of(event)};
}

static inline const struct trace_event *track_event(const struct trace *trace,
                                                    const struct track *track, size_t place)
{
	return &trace->events.items[track->events.items[place]];
}

/* The track of the main thread of an event's process, or NO_INDEX. */
static inline uint32_t main_thread_of(const struct trace *trace, const struct trace_event *event)
{
	return trace->processes.items[track_of(trace, event)->process].main_thread;
}

bool trace_has_ranges(const struct trace *trace);
bool trace_has_spans(const struct trace *trace);

/* For each device, whether a process, or for NO_INDEX any, has work on it. The caller frees it. */
bool *process_devices(const struct trace *trace, uint32_t process);

/* The timed events whose label has its flag set. Free the result with vec_free(). */
struct ids trace_labelled(const struct trace *trace, const bool *flags);

/* Visits the timed events of all threads, each after its parent. */
void trace_walk_host(const struct trace *trace, void (*visit)(void *context, uint32_t index),
                     void *context);

/* An event as its reader gave it. */
struct event trace_expand(const struct trace *trace, const struct trace_event *event);

/* How many of a track's events start at or before this time. */
size_t track_count_until(const struct trace *trace, const struct track *track, int64_t time);

/* The innermost span of a thread that is open at this time, or NULL. */
const struct trace_event *trace_span_at(const struct trace *trace, uint32_t thread, int64_t time);

/* The span around this call or span on its own thread, or NULL. */
const struct trace_event *trace_outer_span(const struct trace *trace,
                                           const struct trace_event *event);

#endif
