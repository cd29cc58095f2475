/*
 * periods.h - stretches of time. Each includes its start, but not its end.
 */
#ifndef PROFSIFT_MODEL_TRACE_PERIODS_H
#define PROFSIFT_MODEL_TRACE_PERIODS_H

#include "base/vec.h"

struct period {
	int64_t start, end;
};

struct periods {
	VEC_FIELDS(struct period);
};

static inline int64_t period_overlap(struct period a, struct period b)
{
	int64_t start = MAX(a.start, b.start), end = MIN(a.end, b.end);
	return start < end ? end - start : 0;
}

/* Sorts them, joins those that touch, and drops the empty ones. The others below need this done. */
void periods_merge(struct periods *periods);

/* Leaves only the time that is also in the others. */
void periods_intersect(struct periods *periods, const struct periods *others);

/* How many have ended by this time. */
size_t periods_count_ended(const struct periods *periods, int64_t time);

bool periods_contain(const struct periods *periods, struct period inner);
double periods_length(const struct periods *periods);

#endif
