#include "analysis/timeline/align.h"

#include "base/stats.h"

/* Ends that typically scatter by more than this are not those of the same collectives. */
#define MOST_SCATTER_NS 1e6

/* Clocks that put two ranks further apart than this are not the same clock. */
#define MOST_SKEW_NS INT64_C(3600000000000)

static int compare_times(const void *a, const void *b)
{
	return COMPARE(*(const int64_t *)a, *(const int64_t *)b);
}

/* Those on its first device, from the start of its span. */
static struct integers collective_ends(const struct timeline *timeline, size_t run)
{
	struct integers ends = {0};
	vec_each(row, &timeline->rows) {
		if (row->run != run || row->kind != ROW_DEVICE)
			continue;

		for (size_t place = 0; place < row->lane.count; place++)
			if (lane_covers(&row->lane, place, COVER_KERNELS) &&
			    !lane_covers(&row->lane, place, COVER_COMPUTE))
				vec_add(&ends, end_of(lane_event(&row->lane, place)) -
				                   run_of_row(timeline, row)->span.start);
		break;
	}
	vec_sort(&ends, compare_times);
	return ends;
}

/* How much later the first list's ends are than the second's. NAN if they do not pair up. */
static double typical_lag(const struct integers *first, const struct integers *second)
{
	if (!first->count || first->count != second->count)
		return NAN;

	struct doubles lags = {0};
	for (size_t i = 0; i < first->count; i++)
		vec_add(&lags, (double)(first->items[i] - second->items[i]));
	double lag = median_of_doubles(&lags);

	vec_each(each, &lags)
		*each = fabs(*each - lag);
	double scatter = median_of_doubles(&lags);
	vec_free(&lags);
	return scatter <= MOST_SCATTER_NS ? lag : NAN;
}

static void start_after_first(struct timeline *timeline, size_t run, int64_t lag)
{
	const struct timeline_run *first = timeline->runs.items;
	struct timeline_run *other = &timeline->runs.items[run];
	other->shift = first->span.start - other->span.start + lag;
}

static bool align_by_collectives(struct timeline *timeline)
{
	struct integers first = collective_ends(timeline, 0);
	double lag = 0;
	for (size_t run = 1; run < timeline->runs.count && !isnan(lag); run++) {
		struct integers ends = collective_ends(timeline, run);
		lag = typical_lag(&first, &ends);
		if (!isnan(lag))
			start_after_first(timeline, run, llround(lag));
		vec_free(&ends);
	}

	vec_free(&first);
	return !isnan(lag);
}

static long double host_time_of_start(const struct timeline_run *run)
{
	if (run->trace->clock == TIME_SINCE_CAPTURE)
		return NAN;
	return (long double)run->trace->unix_ns + run->span.start;
}

static bool align_by_clocks(struct timeline *timeline)
{
	for (size_t run = 1; run < timeline->runs.count; run++) {
		long double lag = host_time_of_start(&timeline->runs.items[run]) -
		                  host_time_of_start(timeline->runs.items);
		if (isnan(lag) || fabsl(lag) > MOST_SKEW_NS)
			return false;
		start_after_first(timeline, run, (int64_t)lag);
	}
	return true;
}

static void take_earliest_clock(struct timeline *timeline)
{
	const struct timeline_run *earliest = timeline->runs.items;
	vec_each(run, &timeline->runs)
		if (run->recorded.start + run->shift < earliest->recorded.start + earliest->shift)
			earliest = run;

	int64_t by = earliest->shift + earliest->trace->origin;
	timeline->clock_run = (size_t)(earliest - timeline->runs.items);
	vec_each(run, &timeline->runs)
		run->shift -= by;
}

void timeline_align(struct timeline *timeline, bool are_ranks)
{
	if (timeline->runs.count == 1) {
		timeline->alignment = ALIGNED_ALONE;
	} else if (are_ranks && align_by_collectives(timeline)) {
		timeline->alignment = ALIGNED_BY_COLLECTIVES;
	} else if (are_ranks && align_by_clocks(timeline)) {
		timeline->alignment = ALIGNED_BY_CLOCKS;
	} else {
		timeline->alignment = ALIGNED_BY_STARTS;
		for (size_t run = 1; run < timeline->runs.count; run++)
			start_after_first(timeline, run, 0);
	}
	take_earliest_clock(timeline);
}

const char *alignment_words(enum alignment alignment)
{
	static const char *const words[] = {
		[ALIGNED_BY_COLLECTIVES] = "lined up on their collectives",
		[ALIGNED_BY_CLOCKS] = "lined up by their hosts' clocks",
		[ALIGNED_BY_STARTS] = "lined up on their first work",
	};
	return words[alignment];
}
