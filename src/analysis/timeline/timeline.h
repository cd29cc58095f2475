/*
 * timeline.h - the runs of a set as rows over one axis of time.
 *
 * The axis is the clock of the run that began to record first, counted as --from counts it; the
 * others are shifted onto it. A timeline borrows the runs' traces, so it lasts only until the next
 * load.
 */
#ifndef PROFSIFT_ANALYSIS_TIMELINE_TIMELINE_H
#define PROFSIFT_ANALYSIS_TIMELINE_TIMELINE_H

#include "analysis/timeline/lane.h"
#include "analysis/trace/filter.h"
#include "base/progress.h"
#include "base/text/regex.h"
#include "model/model.h"
#include "names/categories.h"

struct timeline_run {
	char *name, *label;
	const struct trace *trace;
	uint8_t *masks;         /* of its lanes */
	int64_t shift;          /* added to its own times, to give those of the axis */
	struct period span;     /* on its own clock: of its work, or without any, of all its events */
	struct period recorded; /* the same of all its events. Nothing is known of the time outside */
};

enum row_kind { ROW_DEVICE, ROW_STREAM, ROW_COPIES, ROW_THREAD };

struct timeline_row {
	enum row_kind kind;
	size_t run;
	uint32_t device; /* of the run's trace; NO_INDEX for a thread */
	int depth;       /* the deeper rows that follow it fold into it */
	bool folded;
	char *name;  /* distinct within its run, as "GPU 0 stream 7" */
	char *label; /* brief, for a place under its parent; may be empty */
	struct lane lane;
};

enum alignment { ALIGNED_ALONE, ALIGNED_BY_COLLECTIVES, ALIGNED_BY_CLOCKS, ALIGNED_BY_STARTS };

struct timeline {
	VEC(struct timeline_run) runs;
	VEC(struct timeline_row) rows; /* each has an event */
	struct period whole;           /* of all events; never of no length */
	enum alignment alignment;
	size_t clock_run; /* whose clock the axis is */
};

/* Of the filter, only the device counts. It has no rows if there is no event, or if cancelled. */
void timeline_make(struct timeline *timeline, const struct set *set,
                   const struct event_filter *filter, struct categories *categories,
                   const struct progress *progress);
void timeline_free(struct timeline *timeline);

/* From the first start to the last end of the runs' spans. Never of no length. */
struct period timeline_span(const struct timeline *timeline);

/* Puts the events whose names match in COVER_FOUND, and returns whether there are any. */
bool timeline_search(struct timeline *timeline, const struct regex *regex);

static inline const struct timeline_run *run_of_row(const struct timeline *timeline,
                                                    const struct timeline_row *row)
{
	return &timeline->runs.items[row->run];
}

static inline bool row_has_children(const struct timeline *timeline, const struct timeline_row *row)
{
	return row != vec_last(&timeline->rows) && row[1].depth > row->depth;
}

/* The row that it folds into, or NOT_FOUND. */
size_t timeline_parent(const struct timeline *timeline, size_t row);

/* The row of the device that a row lies under, or else its run's first row. */
size_t timeline_device_row(const struct timeline *timeline, size_t row);

int timeline_device_count(const struct timeline *timeline);

/* Folds all devices but the first so many. A lone one stays open. */
void timeline_fold(struct timeline *timeline, int open);

/* Unfolds whatever hides a row. */
void timeline_reveal(struct timeline *timeline, size_t row);

static inline struct period period_shifted(struct period period, int64_t shift)
{
	return (struct period){.start = period.start + shift, .end = period.end + shift};
}

static inline int64_t period_length(struct period period)
{
	return period.end - period.start;
}

/* The shortest period that holds both. */
static inline struct period period_around(struct period a, struct period b)
{
	return (struct period){.start = MIN(a.start, b.start), .end = MAX(a.end, b.end)};
}

/* The part of a period of the axis that a run recorded, on its own clock. It may be empty. */
static inline struct period run_recorded_in(const struct timeline_run *run, struct period period)
{
	int64_t start = MAX(period.start - run->shift, run->recorded.start);
	int64_t end = MIN(period.end - run->shift, run->recorded.end);
	return (struct period){.start = start, .end = MAX(end, start)};
}

/* What period_around() starts from. */
#define NO_PERIOD ((struct period){.start = INT64_MAX, .end = INT64_MIN})

/* A period cut into bins that differ by at most 1 ns. There are no more bins than ns. */
struct bins {
	struct period period;
	int count;
};

static inline struct bins bins_of(struct period period, int count)
{
	return (struct bins){.period = period, .count = (int)MIN(count, period_length(period))};
}

/* Where a bin starts, and the one before it ends. */
static inline int64_t bins_edge(const struct bins *bins, int bin)
{
	int64_t length = period_length(bins->period);
	return bins->period.start + length / bins->count * bin +
	       length % bins->count * bin / bins->count;
}

#endif
