/*
 * lane.h - events in order of start, indexed so that any question about a time costs one binary
 * search and one block of events, however many there are.
 *
 * The events may overlap. A lane borrows its trace and its masks, and its list unless `own` has it.
 */
#ifndef PROFSIFT_ANALYSIS_TIMELINE_LANE_H
#define PROFSIFT_ANALYSIS_TIMELINE_LANE_H

#include "model/trace/trace.h"

/* Each is the union of some of a lane's events. */
enum cover {
	COVER_ALL,
	COVER_KERNELS,
	COVER_COMPUTE,
	COVER_MATRIX, /* GEMMs and convolutions */
	COVER_ATTENTION,
	COVER_WAITING, /* calls that synchronise */
	COVER_FOUND,   /* by a search */
	COVER_TWICE,   /* where two or more events run at once; no mask has it */
	COVERS,
};

struct lane {
	const struct trace *trace;
	const uint8_t *masks; /* by label: a bit for each cover that it is part of */
	const uint32_t *events;
	size_t count;
	struct ids own;
	struct checkpoint *checkpoints; /* one before each block of events */
	struct extremes *tree;          /* over the blocks, as a heap from 1 */
	size_t leaves;
};

/* What lies before some time. The difference of two is what lies between them. */
struct totals {
	int64_t covered[COVERS];
	size_t started; /* events */
};

/* Call it once the list is complete, and again whenever the masks change. */
void lane_index(struct lane *lane);
void lane_free(struct lane *lane);

static inline const struct trace_event *lane_event(const struct lane *lane, size_t place)
{
	return &lane->trace->events.items[lane->events[place]];
}

static inline bool lane_covers(const struct lane *lane, size_t place, enum cover cover)
{
	return lane->masks[lane_event(lane, place)->label] >> cover & 1;
}

/* How many events start before this time. */
size_t lane_count_before(const struct lane *lane, int64_t time);

struct totals lane_totals_before(const struct lane *lane, int64_t time);
struct totals lane_totals_in(const struct lane *lane, struct period period);
struct totals totals_between(const struct totals *earlier, const struct totals *later);

/* Of the first `count` events, at least one: the place of that which ends last, or the later one.
 */
size_t lane_last_to_end(const struct lane *lane, size_t count);

/* From its first start to its last end. It must have an event. */
struct period lane_span(const struct lane *lane);

/* Appends the places of the first `limit` events that reach into a period and last this long. */
void lane_find_long(const struct lane *lane, struct period period, int64_t least, size_t limit,
                    struct indexes *places);

/* The place of an event of the trace, or NOT_FOUND. */
size_t lane_place_of(const struct lane *lane, const struct trace_event *event);

#endif
