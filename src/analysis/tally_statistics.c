/* What one row of a tally comes to, over its runs and over its calls. */
#include "analysis/tally.h"

enum { FETCH_AHEAD = 16 };

static void accumulate(long double *sum, long double value)
{
	*sum = isnan(*sum) ? value : *sum + value;
}

static void fetch_timing(const struct timing *timing)
{
	__builtin_prefetch(timing);
	__builtin_prefetch(&timing->max);
}

bool tally_next_share(const struct tally_row *row, size_t *cursor, struct run_share *share)
{
	if (*cursor >= row->contributions.count)
		return false;
	*share = (struct run_share){
		.run = row->contributions.items[*cursor].run, .total = NAN, .calls = NAN};
	for (;
	     *cursor < row->contributions.count && row->contributions.items[*cursor].run == share->run;
	     ++*cursor) {
		const struct timing *timing = row->contributions.items[*cursor].timing;
		/* Each run's timing lies elsewhere in memory, and waiting for it is most of the cost. */
		if (*cursor + FETCH_AHEAD < row->contributions.count)
			fetch_timing(row->contributions.items[*cursor + FETCH_AHEAD].timing);
		if (timing->calls != UNKNOWN)
			accumulate(&share->calls, timing->calls);
		if (isnan(timing->total))
			continue;
		accumulate(&share->total, timing->total);
		if (timing->timed_calls > 0) {
			share->timed_total += timing->total;
			share->timed_calls += timing->timed_calls;
		}
	}
	return true;
}

static double either(double stated, double traced)
{
	return isnan(stated) ? traced : stated;
}

/* A row of one traced launch keeps no list of durations. */
static bool is_one_launch(const struct contribution *each)
{
	return each->part->origin.traced && each->timing->timed_calls == 1 && !each->timing->samples;
}

static double pooled_median(const struct tally_row *row)
{
	const struct contribution *only = row->contributions.items;
	if (row->contributions.count == 1)
		return either(only->timing->median, only->traced ? only->traced->median : NAN);
	vec_each(each, &row->contributions)
		if (!isnan(each->timing->total) && !is_one_launch(each) &&
		    (!each->traced || !samples_count(each->traced->samples)))
			return NAN;

	struct integers all = {0};
	vec_each(each, &row->contributions) {
		if (is_one_launch(each))
			vec_add(&all, (int64_t)each->timing->total);
		else if (each->traced)
			samples_list(each->traced->samples, &all);
	}
	double median = median_of_integers(&all);
	vec_free(&all);
	return median;
}

/* Extremes and spread hold only if every timed contribution states its own. */
static void describe_calls(const struct tally_row *row, long double calls,
                           struct row_statistics *statistics)
{
	double squares = 0, min = INFINITY, max = -INFINITY, own_sd = NAN;
	vec_each(each, &row->contributions) {
		const struct timing *timing = each->timing, *traced = each->traced ? each->traced : timing;
		double low = either(timing->min, traced->min), high = either(timing->max, traced->max);
		if (isnan(timing->total) && isnan(low) && isnan(high))
			continue;
		min = isnan(low) || low < min ? low : min;
		max = isnan(high) || high > max ? high : max;
		own_sd = either(timing->sd, traced->sd);
		if (timing->timed_calls > 0 && !isnan(timing->total)) {
			double count = (double)timing->timed_calls,
				   offset = (double)(timing->total / count - statistics->average);
			squares += pooled_squares(count, own_sd, offset);
		}
	}
	statistics->min = isfinite(min) ? min : NAN;
	statistics->max = isfinite(max) ? max : NAN;
	statistics->sd =
		row->contributions.count > 1 && calls > 1 ? sqrt(squares / (double)(calls - 1)) : own_sd;
	statistics->median = pooled_median(row);
}

struct row_statistics tally_statistics(const struct tally_row *row)
{
	struct row_statistics statistics = {.slowest_run = NOT_FOUND};
	long double timed_total = 0, timed_calls = 0;
	struct run_share share;
	for (size_t cursor = 0; tally_next_share(row, &cursor, &share); statistics.runs++) {
		moments_add(&statistics.totals, share.total);
		moments_add(&statistics.calls, share.calls);
		timed_total += share.timed_total;
		timed_calls += share.timed_calls;
		if (!isnan(share.total) &&
		    (statistics.slowest_run == NOT_FOUND || share.total > statistics.slowest_total)) {
			statistics.slowest_run = share.run;
			statistics.slowest_total = share.total;
		}
	}
	statistics.average = timed_calls > 0 ? timed_total / timed_calls : NAN;
	describe_calls(row, timed_calls, &statistics);
	return statistics;
}
