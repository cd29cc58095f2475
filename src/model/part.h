/*
 * part.h - one table of one profiled run, as a single file gave it.
 *
 * A part owns its arrays. Its names and strings belong to the shared pool of names.h.
 * A missing number is NAN, and a missing count is UNKNOWN.
 */
#ifndef PROFSIFT_MODEL_PART_H
#define PROFSIFT_MODEL_PART_H

#include "base/stats.h"
#include "model/trace/trace.h"

enum tool { TOOL_NSYS, TOOL_NCU, TOOL_NVPROF, TOOL_ROCPROF, TOOL_PYTORCH, TOOL_XLA, TOOL_COUNT };

enum part_kind {
	PART_KERNELS,
	PART_API,
	PART_NESTED_API, /* HSA calls, which run inside HIP calls */
	PART_COPY_TIME,
	PART_COPY_SIZE, /* its timings hold bytes */
	PART_NVTX,
	PART_PUSHPOP, /* these two are halves of PART_NVTX */
	PART_STARTEND,
	PART_OSRT,
	PART_OPS,
	PART_METRICS,
	PART_COUNTERS, /* metrics in a table of their own: nvprof's events, ncu's raw page */
	PART_LISTINGS, /* counters by instruction, which a digest does not keep */
	PART_KINDS,
	PART_NOT_SHOWN = PART_KINDS, /* what readers call a table that they know, but do not count */
};

/* From the most exact to the least. */
enum form { FORM_DATABASE, FORM_CSV, FORM_TEXT };

/* What the source of a part knew about single events, and so how it can be narrowed. */
enum ability {
	CAN_SHAPE = 1 << 0,
	CAN_LAUNCH = 1 << 1,
	CAN_WINDOW = 1 << 2,
	CAN_RANGE = 1 << 3,
};

/* The last word of a command of which only the program is known. */
#define UNKNOWN_ARGUMENTS "..."

/* Which run a part belongs to, and how good a source it is. */
struct origin {
	enum tool tool;
	enum form form;
	bool traced;      /* built from single events, as opposed to a summary */
	bool second_best; /* gives way to any other source of the same table */
	unsigned abilities;
	const char *stem; /* may have folders if a log stated it */
	bool stem_logged;
	const char *rank;               /* a launcher's prefix on its lines */
	bool has_rank;                  /* the file itself states one */
	int64_t world_rank, world_size; /* the size is 0 if it does not state that too */
	size_t ordinal;                 /* which run of that stem in its file, from 0 */
	const char *command;
	size_t line;
};

/* Calls counted on a logarithmic scale: what a digest keeps of their durations. */
struct bucket {
	int64_t index;
	int64_t calls;
};

struct buckets {
	VEC_FIELDS(struct bucket);
};

struct samples {
	struct shape first_shape; /* of a kernel's first launch, where the reader gave it */
	VEC(uint32_t) brief;      /* the durations that fit in half the room, which is nearly all */
	struct integers lengthy;  /* the others */
	struct buckets buckets;   /* used when there are no durations */
	double pageable, not_pageable; /* the time of the copies that say which they are */
};

static inline void samples_add(struct samples *samples, int64_t duration)
{
	if ((uint64_t)duration <= UINT32_MAX)
		vec_add(&samples->brief, (uint32_t)duration);
	else
		vec_add(&samples->lengthy, duration);
}

static inline size_t samples_count(const struct samples *samples)
{
	return samples->brief.count + samples->lengthy.count;
}

static inline int64_t samples_at(const struct samples *samples, size_t index)
{
	if (index < samples->brief.count)
		return samples->brief.items[index];
	return samples->lengthy.items[index - samples->brief.count];
}

/* Appends its durations. */
void samples_list(const struct samples *samples, struct integers *durations);

struct timing {
	long double total;
	const struct name *name;
	const char *variant; /* an NVTX style, a launch shape or a launch's number */
	int64_t calls;
	int64_t timed_calls;
	double median, sd, min, max;
	struct samples *samples; /* owned; NULL for a summary */
};

/* The variant of a PyTorch row starts with this for the GPU's side, and goes on with its shapes. */
#define OP_GPU_SIDE "GPU"

/* The other times of a PyTorch row. */
struct op_times {
	double self, cpu_total, cpu_self;
};

struct activity {
	double span, busy;
	size_t devices; /* 0 if unknown */
};

/* One metric over the launches of a kernel. */
struct metric_sum {
	long double sum;
	const struct metric *metric;
	const char *word; /* for a metric that is no number */
	double launches;  /* that had a number */
	double min, max;
};

struct advice {
	const char *section, *level, *text;
	double speedup_pct;
	bool local; /* the speed-up is of one unit of the GPU, not of the whole kernel */
};

struct kernel_metrics {
	const struct name *name;
	const char *variant;
	int64_t calls;
	size_t line;
	VEC(struct metric_sum) sums;
	VEC(struct advice) advice;
};

/* A value for one launch, or the mean and extremes over several. */
struct measurement {
	long double mean;
	double min, max;
	const char *word;
};

struct metric_value {
	const struct metric *metric;
	struct measurement value;
};

/* The metrics of one launch, or of several of one shape that the profiler has added up. */
struct measured_launch {
	struct event event;
	int64_t calls; /* UNKNOWN for a single launch, else how many the values are means over */
	bool counted;  /* it has been seen before, with other metrics */
	size_t number; /* among its file's launches, from 0 */
	size_t line;
	VEC(struct metric_value) values;
	VEC(struct advice) advice;
};

/* See listing.h. */
struct listings {
	VEC_FIELDS(struct listing);
};

struct part {
	struct origin origin;
	enum part_kind kind;
	const struct report *report;
	const char *device;
	bool timed; /* whether its source has times at all */
	VEC(struct timing) timings;
	VEC(struct op_times) op_times; /* beside the timings of PART_OPS */
	VEC(struct kernel_metrics) kernel_metrics;
	VEC(struct measured_launch) launches; /* of those, with NEED_LAUNCH_METRICS */
	struct listings listings;             /* only their names, unless with NEED_LISTINGS */
	struct trace *trace; /* with NEED_EVENTS: those of all the parts that were recorded with it */
	bool owns_trace;     /* as one of them does */
	struct activity activity; /* of the whole run, where a digest kept it */
	struct outline *outline;  /* the same; owned by one of the run's traces, or NULL */
	double stated_total;      /* where the rows do not add up to it */
	double size_unit;         /* bytes in the unit that PART_COPY_SIZE was printed in */
	double sms, threads_per_sm;
};

const char *tool_name(enum tool tool);
const char *part_kind_name(enum part_kind kind);
enum name_class part_name_class(enum part_kind kind);

/* The table that events of a kind go with, and the usual kind of a table's events. */
enum part_kind event_part(enum event_kind kind);
enum event_kind part_event(enum part_kind kind);

struct part *part_new(enum part_kind kind, const struct origin *origin);
void part_free(struct part *part);
bool part_is_empty(const struct part *part);

/* Roughly the memory that it takes. */
size_t part_size(const struct part *part);

/* Appends a timing in which everything is missing. */
struct timing *part_add_timing(struct part *part, const struct name *name, const char *variant);

/* A summary's row, of which the name, calls and times are set: its timed calls follow from them. */
void part_add_summary(struct part *part, struct timing row);

/* Adds another summary of the same name into a row. Medians cannot be combined. */
void timing_merge(struct timing *row, const struct timing *more);

/* NAN if no row has a value. */
long double part_total(const struct part *part);
long double part_calls(const struct part *part);

/* Adds these samples to a histogram whose buckets are in order. */
void buckets_add_samples(struct buckets *buckets, const struct samples *samples);
double bucket_start(int64_t index);

/* Writes "64x1x1", or nothing for unknown dimensions. */
struct dimensions {
	char text[36];
};
struct dimensions dimensions_text(const uint32_t axes[3]);

#endif
