/*
 * event.h - one kernel, copy, call or range, as a reader hands it over.
 *
 * A reader fills in all that its file knows. Names and strings belong to the pool of names.h.
 */
#ifndef PROFSIFT_MODEL_TRACE_EVENT_H
#define PROFSIFT_MODEL_TRACE_EVENT_H

#include <math.h>

#include "names/names.h"

/* A missing count, id or time. Any other missing number is NAN. */
enum { UNKNOWN = -1 };

enum event_kind {
	/* Work: it runs on a device. */
	EVENT_KERNEL,
	EVENT_COPY,  /* or a fill */
	EVENT_GRAPH, /* a CUDA graph that was recorded as one piece */

	/* Calls to the GPU's API. */
	EVENT_CALL,
	EVENT_NESTED_CALL, /* it overlaps those: to HSA inside HIP, or to a library around CUDA */

	/* Spans: they nest on their thread. */
	EVENT_RANGE,
	EVENT_OPERATOR,
	EVENT_MODULE,

	EVENT_START_END_RANGE, /* belongs to its whole process, and does not nest */
	EVENT_SYSTEM_CALL,
	EVENT_HOST_COPY, /* between two CPUs, so no work of a device */
	EVENT_KINDS,
};

static inline bool is_work(enum event_kind kind)
{
	return kind <= EVENT_GRAPH;
}

static inline bool is_call(enum event_kind kind)
{
	return kind == EVENT_CALL || kind == EVENT_NESTED_CALL;
}

static inline bool is_span(enum event_kind kind)
{
	return kind >= EVENT_RANGE && kind <= EVENT_MODULE;
}

static inline bool is_range(enum event_kind kind)
{
	return kind == EVENT_RANGE || kind == EVENT_START_END_RANGE;
}

/* A kernel, or a graph that stands for several. */
static inline bool is_launch(enum event_kind kind)
{
	return kind == EVENT_KERNEL || kind == EVENT_GRAPH;
}

/* Whether a copy had pageable host memory on either side, which makes it slow and synchronous. */
enum paging { PAGING_UNKNOWN, PAGING_NONE, PAGING_PAGEABLE };

struct shape {
	uint32_t grid[3], block[3]; /* zero where unknown */
};

/* What an event is, apart from when and where it ran. Many events share one. */
struct label {
	enum event_kind kind;
	struct shape shape;
	enum paging paging;
	const struct name *name;
	const struct name *row_name; /* in the tables, if not the same: one for all "ProfilerStep#N" */
	const char *variant;         /* a range's NVTX style, or an operator's input shapes */
	double bytes;
	double occupancy_pct; /* the theoretical one */
};

/* Each of its integers may be UNKNOWN. */
struct event {
	struct label label;
	int64_t start, duration;
	int64_t process;
	const char *device; /* of work: "NVIDIA H100 (0)", or its bare number */
	int64_t stream;     /* of work */
	int64_t queue;      /* of AMD's kernels: the hardware's, which runs them in order */
	int64_t thread;     /* of all else */
	/* Work and calls: the correlation id. Spans: the outer of two equal ones has the lower id. */
	int64_t id;
};

/* An event with nothing known but this. */
static inline struct event event_of(enum event_kind kind, const struct name *name)
{
	return (struct event){
		.label = {.kind = kind, .name = name, .bytes = NAN, .occupancy_pct = NAN},
		.start = UNKNOWN,
		.duration = UNKNOWN,
		.process = UNKNOWN,
		.stream = UNKNOWN,
		.queue = UNKNOWN,
		.thread = UNKNOWN,
		.id = UNKNOWN,
	};
}

#endif
