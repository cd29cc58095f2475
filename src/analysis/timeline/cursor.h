/*
 * cursor.h - an event or a gap of a timeline, and the ways from one to another.
 *
 * Times are those of the axis. `cell` is the time that a character cell stands for: what is
 * narrower cannot be seen, so it is stepped over. A function that returns false changes nothing.
 */
#ifndef PROFSIFT_ANALYSIS_TIMELINE_CURSOR_H
#define PROFSIFT_ANALYSIS_TIMELINE_CURSOR_H

#include "analysis/timeline/timeline.h"

/* The time before a row's first event, and that after its last, are gaps too. */
struct cursor {
	size_t row;
	size_t place; /* in the row's lane: of the event, or of the one after the gap */
	bool is_gap;
};

static inline bool cursors_equal(struct cursor a, struct cursor b)
{
	return a.row == b.row && a.place == b.place && a.is_gap == b.is_gap;
}

static inline const struct timeline_row *cursor_row(const struct timeline *timeline,
                                                    struct cursor cursor)
{
	return &timeline->rows.items[cursor.row];
}

/* NULL for a gap. */
const struct trace_event *cursor_event(const struct timeline *timeline, struct cursor cursor);

struct period cursor_period(const struct timeline *timeline, struct cursor cursor);

/* The latest event that is open at this time. Else the gap, or if that is too narrow, its end. */
struct cursor cursor_at(const struct timeline *timeline, size_t row, int64_t time, int64_t cell);

/* To the next or previous event or gap of its row. */
bool cursor_step(const struct timeline *timeline, struct cursor *cursor, int direction,
                 int64_t cell);

/* Onto an event of a run: in its stream's row or its thread's. */
bool cursor_to_event(const struct timeline *timeline, struct cursor *cursor, size_t run,
                     const struct trace_event *event);

/* To the next or previous event in COVER_FOUND, going round the ends: in its row, if that has any.
 */
bool cursor_to_found(const struct timeline *timeline, struct cursor *cursor, int direction);

/* For work, the call that launched it. For a call or span, the first work that it launched. */
const struct trace_event *cursor_counterpart(const struct timeline *timeline, struct cursor cursor);

struct ranked_gap {
	struct cursor cursor;
	struct period time;
};

/* The gaps between the work of each device. Free it with vec_free(). */
struct longest_gaps {
	VEC_FIELDS(struct ranked_gap); /* the longest of them, longest first */
	size_t total;
};

struct longest_gaps timeline_longest_gaps(const struct timeline *timeline, size_t limit);

#endif
