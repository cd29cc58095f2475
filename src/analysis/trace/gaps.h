/*
 * gaps.h - the stretches in which a device runs nothing, and why its next work did not start
 * sooner.
 */
#ifndef PROFSIFT_ANALYSIS_TRACE_GAPS_H
#define PROFSIFT_ANALYSIS_TRACE_GAPS_H

#include "analysis/trace/filter.h"
#include "analysis/trace/run_events.h"
#include "base/strpool.h"

enum gap_cause {
	GAP_QUEUE,   /* the work had been launched: latency, or a wait for another stream */
	GAP_UNKNOWN, /* its launch was not recorded */
	GAP_SYNC,    /* these five: the launching thread was in such an API call */
	GAP_COPY,
	GAP_ALLOC,
	GAP_LAUNCH,
	GAP_API,
	GAP_HOST,   /* the program had not asked for the work yet */
	GAP_PAGING, /* the next work is a migration of unified memory, which no call launches */
	GAP_CAUSES,
};

extern const char *const gap_cause_names[GAP_CAUSES];

/* Its events are indexes in the trace's. */
struct gap {
	struct period time;
	uint32_t before, after;
	uint32_t host; /* the call or span that the host was in, or NO_INDEX */
	enum gap_cause cause;
};

struct gaps {
	VEC_FIELDS(struct gap); /* by device and time */
};

/* Given its trace and otherwise zeroed, it is ready. */
struct gap_finder {
	const struct trace *trace;
	/* For each thread's calls, then its spans, made when first needed: by event, the place of the
	 * latest earlier one of those that is open when it starts. */
	VEC(uint32_t *) chains;
	/* For a few gaps, it is cheaper to look back by the longest of those, kept in the same way. */
	VEC(int64_t) longest;
};

struct gap_finder gap_finder_for_few(const struct trace *trace);

/* Fills in a gap's cause, and its host if it has one. */
void gap_find_cause(struct gap_finder *finder, struct gap *gap);
void gap_finder_free(struct gap_finder *finder);

/* All the gaps of a trace. Free the result with vec_free(). */
struct gaps gaps_find(const struct trace *trace);

/* Those on the filter's device that start in its window, cut to the run's periods if it has any. */
struct gaps run_gaps(const struct run *run, const struct event_filter *filter);

/* The folded name of what the host was in, or an empty span. */
struct span gap_host_name(const struct trace *trace, const struct gap *gap);

static inline const struct device *gap_device(const struct trace *trace, const struct gap *gap)
{
	return &trace->devices.items[track_of(trace, &trace->events.items[gap->after])->device];
}

struct gap_total {
	enum gap_cause cause;
	const char *host; /* "" if unknown */
	double count, time, longest;
};

/* Gaps added up by cause and by what the host was in. A zeroed one is empty; it owns its names. */
struct gap_totals {
	VEC_FIELDS(struct gap_total); /* in order of first appearance */
	struct strpool hosts;
	struct idmap ids;
};

/* The total of this cause and host, which is zero if it is new. It lasts until the next call. */
struct gap_total *gap_total_for(struct gap_totals *totals, enum gap_cause cause, struct span host);

/* Adds those of run_gaps(). False if the filter leaves the run no work. */
bool run_add_gap_totals(const struct run *run, const struct event_filter *filter,
                        struct gap_totals *totals);

void gap_totals_free(struct gap_totals *totals);

#endif
