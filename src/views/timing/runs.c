/* Each run's totals, and how it compares with the others of its set. */
#include "analysis/outliers.h"
#include "analysis/trace/activity.h"
#include "views/timing/timing.h"
#include "views/trace/shared.h"

enum {
	SET,
	RUN,
	TOOL,
	FILES,
	DEVICE,
	KERNELS,
	API,
	MEMORY,
	VS_MEDIAN,
	SPAN,
	BUSY,
	IDLE,
	COMPUTE,
	STATUS,
	BUSY_COMPUTE,
	COMM,
	EXPOSED_COMM,
	EXPOSED_COPY,
	IDLE_TIME,
	OVERLAP,
	DEVICES,
	RANK,
	COLUMNS
};

static const struct column_spec columns[COLUMNS] = {
	[SET] = SET_COLUMN,
	[RUN] = {.name = "run",
             .title = "Run",
             .flags = COLUMN_KEY | COLUMN_LABEL,
             .priority = 1,
             .role = ROLE_IDENTITY},
	[TOOL] = {.name = "tool", .title = "Tool", .flags = COLUMN_CONTEXT, .priority = 9},
	[FILES] = {.name = "files",
               .title = "Files",
               .quantity = QUANTITY_COUNT,
               .priority = 10,
               .combine = COMBINE_SUM},
	[DEVICE] = {.name = "device", .title = "Device", .flags = COLUMN_CONTEXT, .priority = 11},
	[KERNELS] = {.name = "kernel_ns",
                 .title = "Kernels",
                 .quantity = QUANTITY_TIME,
                 .flags = COLUMN_MEASURE,
                 .priority = 1,
                 .combine = COMBINE_SUM},
	[API] = {.name = "api_ns",
             .title = "API",
             .quantity = QUANTITY_TIME,
             .priority = 5,
             .combine = COMBINE_SUM},
	[MEMORY] = {.name = "memory_ns",
                .title = "Copies",
                .quantity = QUANTITY_TIME,
                .priority = 6,
                .combine = COMBINE_SUM},
	[VS_MEDIAN] = {.name = "vs_median_pct",
                   .title = "vs median",
                   .quantity = QUANTITY_PERCENT,
                   .flags = COLUMN_SIGNED,
                   .priority = 2},
	[SPAN] = {.name = "span_ns", .title = "Span", .quantity = QUANTITY_TIME, .priority = 7},
	[BUSY] = {.name = "busy_ns",
              .title = "Busy",
              .quantity = QUANTITY_TIME,
              .priority = 8,
              .combine = COMBINE_SUM},
	[IDLE] = {.name = "idle_pct", .title = "Idle %", .quantity = QUANTITY_PERCENT, .priority = 3},
	[COMPUTE] = {.name = "compute_ns",
                 .title = "Non-comm",
                 .quantity = QUANTITY_TIME,
                 .flags = COLUMN_BAR,
                 .priority = 4,
                 .combine = COMBINE_SUM},
	[STATUS] = {.name = "status", .title = "Status", .flags = COLUMN_STATUS, .priority = 2},
	[BUSY_COMPUTE] = TIME_COLUMN("busy_compute_ns", "Computing", 14),
	[COMM] = TIME_COLUMN("comm_ns", "Comm", 16),
	[EXPOSED_COMM] = TIME_COLUMN("exposed_comm_ns", "Comm only", 12),
	[EXPOSED_COPY] = TIME_COLUMN("exposed_copy_ns", "Copy only", 15),
	[IDLE_TIME] = TIME_COLUMN("idle_ns", "Idle", 17),
	[OVERLAP] = {.name = "overlap_pct",
                 .title = "Overlap",
                 .quantity = QUANTITY_PERCENT,
                 .priority = 13,
                 .combine = COMBINE_MEAN,
                 .weight = "comm_ns"},
	[DEVICES] = {.name = "devices",
                 .title = "GPUs",
                 .quantity = QUANTITY_COUNT,
                 .priority = 18,
                 .combine = COMBINE_SUM},
	[RANK] = RANK_COLUMN,
};

const struct view_option with_excluded_option = {.name = "with-excluded", .flags = OPTION_INTERNAL};

/* The others wait for a straggler inside communication kernels, so those would hide it. */
static double compute_time(const struct scope *scope, const struct run *run)
{
	struct moments time = {0};
	const struct part *kernels = run->parts[PART_KERNELS];
	for (size_t i = 0; kernels && i < kernels->timings.count; i++) {
		const struct timing *timing = &kernels->timings.items[i];
		if (strcmp(category_of(scope->categories, timing->name), CATEGORY_COMMUNICATION) != 0)
			moments_add(&time, timing->total);
	}
	return (double)moments_sum(&time);
}

static struct norm norm_of_counted(const struct set *set, const struct doubles *times)
{
	struct doubles counted = {0};
	for (size_t i = 0; i < times->count; i++)
		if (!set->all_runs.items[i]->excluded)
			vec_add(&counted, times->items[i]);

	struct norm norm = norm_of(&counted);
	vec_free(&counted);
	return norm;
}

static void put_activity(struct table *table, const struct scope *scope, const struct run *run)
{
	struct run_devices devices = run_devices(run, scope->categories);
	if (devices.devices.count)
		put_split(table, &devices.sum);

	struct activity activity = activity_of_devices(run, &devices);
	table_put_number(table, SPAN, activity.span);
	table_put_number(table, BUSY, activity.busy);
	table_put_number(table, IDLE,
	                 100 * (1 - activity.busy / (activity.span * (double)activity.devices)));
	if (activity.devices)
		table_put_number(table, DEVICES, activity.devices);
	vec_free(&devices.devices);
}

static void put_run(struct table *table, const struct run *run, double compute,
                    const struct norm *norm)
{
	table_put_text(table, RUN, run->name);
	put_rank(table, RANK, run);
	table_put_text(table, TOOL, tool_name(run->tool));
	table_put_number(table, FILES, run->reports.count);
	table_put_span(table, DEVICE, run_device(run));
	table_put_number(table, KERNELS, run_total(run, PART_KERNELS));
	table_put_number(table, API, run_total(run, PART_API));
	table_put_number(table, MEMORY, run_total(run, PART_COPY_TIME));
	table_put_number(table, VS_MEDIAN, 100 * (compute - norm->median) / norm->median);
	table_put_number(table, COMPUTE, compute);

	if (run->excluded)
		table_put_text(table, STATUS, RUN_LEFT_OUT);
	else if (norm_judge(norm, compute))
		table_put_text(table, STATUS, compute > norm->median ? "slow" : "fast");
}

static struct table *build(const struct scope *scope, struct error *err)
{
	(void)err;
	struct table *table = table_new(scope->view->title, columns, COLUMNS);
	table->reading_order =
		"run,rank,set,kernel_ns,compute_ns,vs_median_pct,status,api_ns,memory_ns,span_ns,busy_ns,idle_pct";
	table->chart = (struct chart_layout){.categories = "set,run",
	                                     .companion = "compute_ns",
	                                     .legend = {"All kernels", "Outside communication"}};

	vec_each(set, &scope->sets) {
		struct doubles times = {0};
		vec_each(run, &(*set)->all_runs)
			vec_add(&times, compute_time(scope, *run));
		struct norm norm = norm_of_counted(*set, &times);
		for (size_t i = 0; i < times.count; i++) {
			const struct run *run = (*set)->all_runs.items[i];
			if (run->excluded && !option_given(scope->options, &with_excluded_option))
				continue;
			table_add_row(table);
			table_put_text(table, SET, (*set)->name);
			put_run(table, run, times.items[i], &norm);
			put_activity(table, scope, run);
		}
		vec_free(&times);
	}
	text_addf(&table->summary, "%zu", table->row_count);
	return table;
}

static void explain(const struct scope *scope, const struct table *table, size_t row,
                    struct sheet *sheet)
{
	vec_each(set, &scope->sets) {
		vec_each(run, &(*set)->all_runs) {
			if (!same_string((*run)->name, table_text(table, RUN, row)) ||
			    !same_string(tool_name((*run)->tool), table_text(table, TOOL, row)))
				continue;

			sheet_heading(sheet, "Files");
			vec_each(report, &(*run)->reports)
				sheet_text(sheet, "%s (%s)", (*report)->path,
				           (*report)->digest ? "digest" : (*report)->format);
		}
	}
}

static bool open_slow_run(const struct table *table, size_t row, struct link *link)
{
	if (!same_string(table_text(table, STATUS, row), "slow"))
		return false;

	link_to_excess(link, table_text(table, SET, row), table_text(table, RUN, row));
	return true;
}

static bool has_runs(const struct set *set)
{
	return set->all_runs.count;
}

const struct view runs_view = {
	.name = "runs",
	.title = "Runs",
	.summary = "each run's totals, idle time and distance from the median",
	.flags = VIEW_OF_SETS,
	.options = OPTION_LIST(EVENT_FILTERS, &with_excluded_option),
	.hints = "Enter|x leave out",
	.needs = NEED_EVENTS,
	.kind = PART_KERNELS,
	.set_has = has_runs,
	.build = build,
	.explain = explain,
	.open = open_slow_run,
};
