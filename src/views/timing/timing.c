#include "views/timing/timing.h"

#include "analysis/metrics/launch_batches.h"
#include "analysis/trace/range_work.h"
#include "names/signature.h"
#include "views/compare/comparison.h"

enum {
	SET,
	RUN,
	TOOL,
	NAME,
	RUNS,
	CALLS,
	TOTAL,
	RUN_SD,
	SHARE,
	AVERAGE,
	MEDIAN,
	CALL_SD,
	MINIMUM,
	MAXIMUM,
	IMBALANCE,
	SLOWEST,
	COMMON_COLUMNS,
	CATEGORY = COMMON_COLUMNS,
	STYLE = COMMON_COLUMNS,
	GPU,
	BYTES = COMMON_COLUMNS,
	RATE,
	PAGEABLE,
};

static const struct column_spec columns[COMMON_COLUMNS] = {
	[SET] = SET_COLUMN,
	[RUN] = RUN_COLUMN(COLUMN_EXTRA),
	[TOOL] = {.name = "tool", .title = "Tool", .flags = COLUMN_CONTEXT, .priority = 9},
	[NAME] = KERNEL_COLUMN,
	[RUNS] = {.name = "runs",
              .title = "Runs",
              .quantity = QUANTITY_COUNT,
              .flags = COLUMN_CONTEXT,
              .priority = 8,
              .combine = COMBINE_SAME},
	[CALLS] = {.name = "calls",
               .title = "Calls",
               .quantity = QUANTITY_COUNT,
               .priority = 5,
               .combine = COMBINE_SUM},
	[TOTAL] = {.name = "total_ns",
               .title = "Total",
               .quantity = QUANTITY_TIME,
               .flags = COLUMN_MEASURE,
               .priority = 1,
               .combine = COMBINE_SUM},
	[RUN_SD] = {.name = "run_sd_ns",
                .title = "±",
                .quantity = QUANTITY_TIME,
                .spread_of = "total_ns",
                .priority = 7},
	[SHARE] = {.name = "share_pct",
               .title = "Share",
               .quantity = QUANTITY_PERCENT,
               .flags = COLUMN_BAR,
               .priority = 4,
               .combine = COMBINE_SHARE},
	[AVERAGE] = {.name = "avg_ns",
                 .title = "Avg",
                 .quantity = QUANTITY_TIME,
                 .priority = 6,
                 .combine = COMBINE_MEAN,
                 .weight = "calls"},
	[MEDIAN] = {.name = "median_ns", .title = "Median", .quantity = QUANTITY_TIME, .priority = 10},
	[CALL_SD] = {.name = "call_sd_ns",
                 .title = "Call SD",
                 .quantity = QUANTITY_TIME,
                 .priority = 15},
	[MINIMUM] = {.name = "min_ns",
                 .title = "Min",
                 .quantity = QUANTITY_TIME,
                 .priority = 12,
                 .combine = COMBINE_MIN},
	[MAXIMUM] = {.name = "max_ns",
                 .title = "Max",
                 .quantity = QUANTITY_TIME,
                 .priority = 11,
                 .combine = COMBINE_MAX},
	[IMBALANCE] = {.name = "imbalance",
                   .title = "Imbalance",
                   .quantity = QUANTITY_NUMBER,
                   .priority = 13},
	[SLOWEST] = {.name = "slowest_run", .title = "Slowest", .priority = 16},
};

static const struct column_spec size_columns[] = {
	{.name = "total_bytes",
     .title = "Size",
     .quantity = QUANTITY_BYTES,
     .priority = 2,
     .combine = COMBINE_SUM},
	{.name = "bytes_per_s",
     .title = "Rate",
     .quantity = QUANTITY_BYTE_RATE,
     .priority = 3,
     .combine = COMBINE_MEAN,
     .weight = "total_ns"},
	{.name = "pageable_pct",
     .title = "Pageable",
     .quantity = QUANTITY_PERCENT,
     .flags = COLUMN_EXTRA,
     .priority = 14,
     .combine = COMBINE_MEAN,
     .weight = "total_ns"},
};

static const struct column_spec range_columns[] = {
	{.name = "style", .title = "Style", .flags = COLUMN_EXTRA | COLUMN_CONTEXT, .priority = 7},
	{.name = "gpu_ns",
     .title = "GPU time",
     .quantity = QUANTITY_TIME,
     .priority = 2,
     .combine = COMBINE_OVERLAP},
};

/* A share is of `whole`, the time of all rows in all the runs. */
static void put_times(struct table *table, const struct tally *tally, const struct timing_row *row,
                      long double whole)
{
	const struct row_statistics *statistics = &row->statistics;
	long double mean = moments_mean(&statistics->totals);
	table_put_number(table, RUNS, statistics->runs);
	table_put_number(table, CALLS, moments_mean(&statistics->calls));
	table_put_number(table, TOTAL, mean);
	table_put_number(table, RUN_SD, moments_sd(&statistics->totals));
	if (!row->time->nested)
		table_put_number(table, SHARE, 100 * moments_sum(&statistics->totals) / whole);
	table_put_number(table, AVERAGE, statistics->average);
	table_put_number(table, MEDIAN, statistics->median);
	table_put_number(table, CALL_SD, statistics->sd);
	table_put_number(table, MINIMUM, statistics->min);
	table_put_number(table, MAXIMUM, statistics->max);
	if (statistics->totals.count > 1) {
		table_put_number(table, IMBALANCE, statistics->slowest_total / mean);
		table_put_text(table, SLOWEST, tally->runs->items[statistics->slowest_run]->name);
	}
}

/* Only runs that have both a time and a size say anything about the rate. */
static long double copy_rate(const struct timing_row *row)
{
	long double bytes = 0, ns = 0;
	struct run_share time = {0}, size;
	size_t at_time = 0;
	for (size_t at_size = 0; row->time && tally_next_share(row->size, &at_size, &size);) {
		while ((!at_time || time.run < size.run) && tally_next_share(row->time, &at_time, &time))
			continue;
		if (at_time && time.run == size.run && !isnan(time.total) && !isnan(size.total)) {
			bytes += size.total;
			ns += time.total;
		}
	}
	return ns > 0 ? bytes * 1e9L / ns : NAN;
}

static void put_sizes(struct table *table, const struct timing_row *row)
{
	struct row_statistics sizes = tally_statistics(row->size);
	table_put_number(table, BYTES, moments_mean(&sizes.totals));
	table_put_number(table, RATE, copy_rate(row));
	if (!row->time) {
		table_put_number(table, RUNS, sizes.runs);
		table_put_number(table, CALLS, moments_mean(&sizes.calls));
	}
}

/* Of the time. PyTorch says it in the name, as in "Memcpy HtoD (Pinned -> Device)". */
static double pageable_pct(const struct tally_row *row)
{
	if (strstr(row->label, " -> "))
		return strstr(row->label, "Pageable") ? 100 : 0;

	double pageable = 0, stated = 0;
	vec_each(each, &row->contributions) {
		if (each->traced) {
			pageable += each->traced->samples->pageable;
			stated += each->traced->samples->pageable + each->traced->samples->not_pageable;
		}
	}
	return stated > 0 ? 100 * pageable / stated : NAN;
}

/* Instances of one template can do different things, and then their group has no category. */
static const char *common_category(const struct scope *scope, const struct tally_row *row)
{
	const char *category = category_of(scope->categories, row->name);
	if (options_group(scope->options) != GROUP_BASE)
		return category;
	vec_each(each, &row->contributions)
		if (category_of(scope->categories, each->timing->name) != category)
			return NULL;
	return category;
}

static void add_rows(struct table *table, const struct scope *scope,
                     const struct run_group *run_group, const struct runs *runs, long double whole,
                     size_t variant_column)
{
	struct timing_rows rows;
	enum part_kind kind = scope->view->kind;
	enum group_by group = options_group(scope->options);
	timing_rows_make(&rows, scope, runs);
	double *gpu_times = kind == PART_NVTX ? range_work_times(&rows.times) : NULL;

	vec_each(row, &rows.rows) {
		const struct tally_row *named = row->time ? row->time : row->size;
		table_add_row(table);
		table_put_text(table, SET, run_group->set->name);
		table_put_text(table, RUN, run_group->run_name);
		table_put_text(table, TOOL, tool_name(run_group->set->tool));
		table_put_text(table, NAME, named->label);
		table_put_key(table, rows.matching.keys.items[named->identity]);
		if (named->nested)
			table->columns.items[TOTAL].spec.combine = COMBINE_OVERLAP;

		if (row->time)
			put_times(table, &rows.times, row, whole);
		if (row->size)
			put_sizes(table, row);
		if (kind == PART_COPY_TIME)
			table_put_number(table, PAGEABLE, pageable_pct(named));
		if (kind == PART_KERNELS)
			table_put_text(table, CATEGORY, common_category(scope, named));
		if (kind == PART_NVTX) {
			table_put_text(table, STYLE, named->variant);
			table_put_number(table, GPU, gpu_times[named - rows.times.rows.items]);
		}
		put_variant(table, variant_column, group, named->variant);
	}

	free(gpu_times);
	timing_rows_free(&rows);
}

static void add_run_group(struct table *table, const struct scope *scope,
                          const struct run_group *run_group, size_t variant_column)
{
	size_t first = table->row_count;
	struct moments totals = {0};
	vec_each(run, &run_group->runs)
		moments_add(&totals, run_total(*run, scope->view->kind));

	if (options_group(scope->options) == GROUP_LAUNCH) {
		struct launch_batches batches;
		launch_batches_start(&batches, &run_group->runs);
		while (launch_batches_next(&batches) && !progress_cancelled(scope->progress))
			add_rows(table, scope, run_group, &batches.runs, moments_sum(&totals), variant_column);
		launch_batches_free(&batches);
		rank_rows(table, first, TOTAL);
	} else {
		add_rows(table, scope, run_group, &run_group->runs, moments_sum(&totals), variant_column);
	}

	text_truncate(&table->summary, 0);
	text_addf(&table->summary, "%zu", table->row_count);
	if (scope->view->kind == PART_NVTX) {
		text_add(&table->summary, " · ranges nest, so they do not add up");
	} else if (first == 0 && totals.count) {
		text_add(&table->summary, " · ");
		quantity_write(&table->summary, QUANTITY_TIME, moments_mean(&totals));
	}
}

static void add_range_columns(struct table *table)
{
	struct column *common = table->columns.items;
	common[TOTAL].spec.title = "Host";
	common[TOTAL].spec.combine = COMBINE_OVERLAP;
	/* It is nsys's share of a sum that counts nested ranges again and again. */
	common[SHARE].spec.flags |= COLUMN_UNSHOWN;

	for (size_t i = 0; i < ARRAY_LEN(range_columns); i++)
		table_add_column(table, &range_columns[i]);
}

/* What --group base would gather a kernel under. */
static void offer_base(struct table *table, const char *name)
{
	if (strcmp(name, "base") != 0)
		return;

	size_t column = table_add_column(
		table, &(struct column_spec){.name = "base", .title = "Base", .flags = COLUMN_EXTRA});
	for (size_t row = 0; row < table->row_count; row++)
		table_set_text(table, column, row,
		               signature_parse(span_of(table_text(table, NAME, row))).base);
}

static struct table *start_table(const struct view *view)
{
	struct table *table = table_new(view->title, columns, COMMON_COLUMNS);
	table->reading_order =
		"name,set,run,launch,grid,block,style,total_ns,run_sd_ns,gpu_ns,total_bytes,"
		"bytes_per_s,share_pct,calls,avg_ns,median_ns,min_ns,max_ns";
	if (view->kind == PART_KERNELS)
		table_add_column(
			table, &(struct column_spec){.name = "category", .title = "Category", .priority = 14});
	else
		table->columns.items[NAME].spec.flags = COLUMN_KEY | COLUMN_LABEL;

	if (view->kind == PART_KERNELS)
		table->offer = offer_base;
	if (view->kind == PART_NVTX)
		add_range_columns(table);
	if (view->kind == PART_COPY_TIME) {
		table->columns.items[NAME].spec.title = "Operation";
		for (size_t i = 0; i < ARRAY_LEN(size_columns); i++)
			table_add_column(table, &size_columns[i]);
	}
	return table;
}

static struct table *build(const struct scope *scope, struct error *err)
{
	enum group_by group = options_group(scope->options);
	if (scope->view->kind == PART_NVTX && group != GROUP_NAME && group != GROUP_BASE) {
		error_set(err, "ranges are grouped by name or base, not by %s", group_name(group));
		return NULL;
	}

	struct table *table = start_table(scope->view);
	if (option_given(scope->options, &per_run_option))
		show_column(table, RUN);
	size_t variant_column = add_variant_columns(table, group);

	struct run_groups run_groups = scope_run_groups(scope);
	vec_each(run_group, &run_groups)
		if (!progress_cancelled(scope->progress))
			add_run_group(table, scope, run_group, variant_column);
	if (scope->sets.count > 1)
		text_addf(&table->summary, " in %zu sets", scope->sets.count);
	vec_free(&run_groups);

	if (option_given(scope->options, &per_run_option) && group != GROUP_LAUNCH)
		add_excess_column(table);
	return table;
}

static bool has_own_kernel_times(const struct set *set)
{
	return set_has(set, PART_KERNELS) &&
	       !(set->traced_set && set_has(set->traced_set, PART_KERNELS));
}

static bool has_copies(const struct set *set)
{
	return set_has(set, PART_COPY_TIME) || set_has(set, PART_COPY_SIZE);
}

#define TIMING_VIEW(more_flags)                                                                    \
	.flags = VIEW_OF_SETS | (more_flags), .screen_sort = "total_ns", .build = build,               \
	.compare = compare_times, .explain = explain_timing

static const struct view_option *const timing_options[] = {&per_run_option, EVENT_FILTERS, NULL};

const struct view kernels_view = {
	.name = "kernels",
	.title = "Kernels",
	.summary = "GPU time by kernel",
	.kind = PART_KERNELS,
	.options = OPTION_LIST(&per_run_option, &group_option, EVENT_FILTERS),
	.hints = "Enter|s|&|e|a",
	.command = ncu_command_for,
	.set_has = has_own_kernel_times,
	TIMING_VIEW(VIEW_OF_KERNELS_ONLY),
};

const struct view api_view = {
	.name = "api",
	.title = "API",
	.summary = "host time by CUDA, HIP or HSA call",
	.kind = PART_API,
	.options = timing_options,
	TIMING_VIEW(0),
};

const struct view memory_view = {
	.name = "memory",
	.title = "Memory",
	.summary = "time, size and rate of copies and fills",
	.kind = PART_COPY_TIME,
	.options = timing_options,
	.set_has = has_copies,
	TIMING_VIEW(0),
};

const struct view nvtx_view = {
	.name = "nvtx",
	.title = "NVTX",
	.summary = "host and GPU time by NVTX or ROCTx range",
	.kind = PART_NVTX,
	.needs = NEED_EVENTS,
	.hints = "Enter|z narrow to range",
	.narrows = &range_option,
	.options = OPTION_LIST(&per_run_option, &group_option, EVENT_FILTERS),
	TIMING_VIEW(0),
};

const struct view osrt_view = {
	.name = "osrt",
	.title = "OS runtime",
	.summary = "host time by operating system call",
	.kind = PART_OSRT,
	.options = timing_options,
	TIMING_VIEW(0),
};
