/* The details of a timing row: its runs, the spread of its calls, its metrics and its source. */
#include "views/display/sparkline.h"
#include "views/metrics/metrics.h"
#include "views/timing/timing.h"

enum { HISTOGRAM_BINS = 10, RUNS_LISTED = 32, RUNS_AT_EACH_END = 8, SPARK_WIDTH = 64 };

static void add_run_bar(struct sheet *sheet, const struct runs *runs, const struct weighted *run,
                        const struct row_statistics *statistics)
{
	struct number_text time = quantity_text(QUANTITY_TIME, run->weight);
	sheet_bar(sheet, runs->items[run->index]->name, time.text,
	          run->weight / (double)statistics->slowest_total)
		->marked = run->index == statistics->slowest_run;
}

/* Of a thousand ranks, the slowest and the fastest tell the story. */
static void add_runs(struct sheet *sheet, const struct set *set, const struct timing_row *row)
{
	struct ranking runs = {0};
	struct doubles totals = {0};
	struct run_share share;
	for (size_t cursor = 0; tally_next_share(row->time, &cursor, &share);) {
		vec_add(&runs, (struct weighted){.index = share.run, .weight = (double)share.total});
		vec_add(&totals, (double)share.total);
	}
	if (runs.count > 1)
		sheet_heading(sheet, "Total by %s", set_member_noun(set));
	if (runs.count > RUNS_LISTED) {
		struct text spark = {0};
		sparkline(&spark, totals.items, totals.count, SPARK_WIDTH);
		sheet_text(sheet, "%s", text_str(&spark));
		text_free(&spark);
		ranking_sort(&runs);
	}
	for (size_t i = 0; runs.count > 1 && i < runs.count; i++) {
		if (runs.count <= RUNS_LISTED || i < RUNS_AT_EACH_END || i >= runs.count - RUNS_AT_EACH_END)
			add_run_bar(sheet, &set->runs, &runs.items[i], &row->statistics);
		else if (i == RUNS_AT_EACH_END)
			sheet_pair(sheet, "…", "%zu more", runs.count - 2 * RUNS_AT_EACH_END);
	}
	vec_free(&runs);
	vec_free(&totals);
}

static void add_histogram(struct sheet *sheet, const struct tally_row *row)
{
	struct buckets buckets = {0};
	vec_each(each, &row->contributions)
		if (each->traced)
			buckets_add_samples(&buckets, each->traced->samples);
	if (buckets.count > 1) {
		int64_t first = buckets.items[0].index, span = vec_last(&buckets)->index - first + 1;
		int64_t step = (span + HISTOGRAM_BINS - 1) / HISTOGRAM_BINS, counts[HISTOGRAM_BINS] = {0},
				most = 1;
		vec_each(bucket, &buckets) {
			int64_t *count = &counts[(bucket->index - first) / step];
			*count += bucket->calls;
			most = MAX(most, *count);
		}
		sheet_heading(sheet, "Calls by duration");
		for (int64_t bin = 0; bin * step < span; bin++) {
			struct number_text from =
								   quantity_text(QUANTITY_TIME, bucket_start(first + bin * step)),
							   calls = quantity_text(QUANTITY_COUNT, counts[bin]);
			char *label = xasprintf("from %s", from.text);
			sheet_bar(sheet, label, calls.text, (double)counts[bin] / (double)most);
			free(label);
		}
	}
	vec_free(&buckets);
}

static void add_sources(struct sheet *sheet, const struct tally_row *row)
{
	const struct part *first = row->contributions.items[0].part;
	size_t others = 0;
	for (size_t i = 1; i < row->contributions.count; i++)
		others += row->contributions.items[i].part != row->contributions.items[i - 1].part;
	sheet_heading(sheet, "Source");
	sheet_source(sheet, first->report->path, first->origin.line);
	if (others)
		sheet_text(sheet, "and %zu more table%s", others, plural(others));
}

void explain_timing(const struct scope *scope, const struct table *table, size_t index,
                    struct sheet *sheet)
{
	if (option_given(scope->options, &per_run_option))
		return;

	const struct set *set = scope->sets.items[0];
	struct timing_rows rows;
	timing_rows_make(&rows, scope, &set->runs);
	const struct timing_row *row = timing_rows_find(&rows, table_row_key(table, index));

	enum group_by group = options_group(scope->options);
	if (row && row->time) {
		add_runs(sheet, set, row);
		add_histogram(sheet, row->time);
		if (scope->view->kind == PART_KERNELS && group != GROUP_BASE && group != GROUP_CATEGORY &&
		    !explain_kernel_metrics(scope, row->time->name, sheet) && set->tool != TOOL_ROCPROF) {
			sheet_heading(sheet, "Metrics");
			sheet_text(sheet, "None for this kernel. C copies the ncu command that collects them.");
		}
	}
	if (row)
		add_sources(sheet, row->time ? row->time : row->size);
	timing_rows_free(&rows);
}
