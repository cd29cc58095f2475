/* The kernels of the metrics and stalls views, with their durations. */
#include "names/name_index.h"
#include "views/metrics/metrics.h"

static void find_own_durations(struct metric_rows *rows, const struct runs *runs)
{
	struct tally times;
	tally_make(&times, &rows->matching, runs, PART_KERNELS);
	struct name_index timed = {0};
	vec_each(row, &times.rows)
		name_index_add(&timed, row->name);
	vec_each(kernel, &rows->measures.kernels) {
		const struct tally_row *row = tally_find(&times, kernel->identity);
		size_t similar = row || rows->matching.group != GROUP_NAME
		                     ? NOT_FOUND
		                     : name_index_find(&timed, kernel->name);
		row = similar == NOT_FOUND ? row : &times.rows.items[similar];
		vec_add(&rows->durations, row ? (double)tally_statistics(row).average : NAN);
	}
	name_index_free(&timed);
	tally_free(&times);
}

void metric_rows_make(struct metric_rows *rows, const struct scope *scope,
                      const struct run_group *run_group)
{
	const struct set *timeline = run_group->set->traced_set;
	enum group_by group = options_group(scope->options);
	bool borrows_times =
		timeline && set_has(timeline, PART_KERNELS) && group_grain(group) == GRAIN_NAME;
	*rows = (struct metric_rows){.matching = scope_matching(scope, &run_group->runs, PART_METRICS)};
	const struct runs *timed = borrows_times ? &timeline->runs : &run_group->runs;
	tally_survey(&rows->matching, timed, PART_KERNELS);
	measures_make(&rows->measures, &rows->matching, &run_group->runs);
	find_own_durations(rows, timed);
	for (size_t i = 0; i < rows->durations.count; i++) {
		double total =
			rows->durations.items[i] * (double)moments_mean(&rows->measures.kernels.items[i].calls);
		vec_add(&rows->order,
		        (struct weighted){.index = i, .weight = group == GROUP_LAUNCH ? 0 : total});
	}
	ranking_sort(&rows->order);
}

void metric_rows_free(struct metric_rows *rows)
{
	measures_free(&rows->measures);
	matching_free(&rows->matching);
	vec_free(&rows->durations);
	vec_free(&rows->order);
}

static bool part_has_metric(const struct part *part, bool (*is_wanted)(const struct metric *metric))
{
	for (size_t i = 0; part && i < part->kernel_metrics.count; i++)
		vec_each(reading, &part->kernel_metrics.items[i].sums)
			if (reading->launches > 0 && is_wanted(reading->metric))
				return true;
	return false;
}

bool set_has_metric(const struct set *set, bool (*is_wanted)(const struct metric *metric))
{
	vec_each(run, &set->runs)
		if (part_has_metric((*run)->parts[PART_METRICS], is_wanted) ||
		    part_has_metric((*run)->parts[PART_COUNTERS], is_wanted))
			return true;
	return false;
}
