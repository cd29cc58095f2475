/* Where each GPU's time went, and which of them the others waited for. */
#include "analysis/trace/stragglers.h"
#include "views/compare/comparison.h"
#include "views/timing/timing.h"
#include "views/trace/shared.h"

enum {
	SET,
	RUN,
	DEVICE,
	SPAN,
	COMPUTE,
	COMM,
	EXPOSED_COMM,
	EXPOSED_COPY,
	IDLE,
	OVERLAP,
	WAIT,
	STATUS,
	COMPUTE_SHARE,
	COMM_SHARE,
	COPY_SHARE,
	IDLE_SHARE,
	LOST,
	EXCESS,
	TRANSFER,
	RANK,
	COLUMNS
};

#define SHARE_COLUMN(column_name, column_title, place)                                             \
	{                                                                                              \
		.name = (column_name), .title = (column_title), .quantity = QUANTITY_PERCENT,              \
		.flags = COLUMN_EXTRA | COLUMN_UNSHOWN, .priority = (place), .combine = COMBINE_MEAN,      \
		.weight = "span_ns"                                                                        \
	}

static const struct column_spec columns[COLUMNS] = {
	[SET] = SET_COLUMN,
	[RUN] = RUN_COLUMN(COLUMN_KEY | COLUMN_LABEL),
	[DEVICE] = {.name = "device",
                .title = "GPU",
                .quantity = QUANTITY_ID,
                .priority = 1,
                .role = ROLE_IDENTITY,
                .combine = COMBINE_SAME},
	[SPAN] = {.name = "span_ns",
              .title = "Span",
              .quantity = QUANTITY_TIME,
              .priority = 9,
              .combine = COMBINE_MEAN},
	[COMPUTE] = {.name = "busy_compute_ns",
                 .title = "Computing",
                 .quantity = QUANTITY_TIME,
                 .flags = COLUMN_MEASURE,
                 .priority = 1,
                 .combine = COMBINE_SUM},
	[COMM] = TIME_COLUMN("comm_ns", "Comm", 8),
	[EXPOSED_COMM] = TIME_COLUMN("exposed_comm_ns", "Comm only", 4),
	[EXPOSED_COPY] = TIME_COLUMN("exposed_copy_ns", "Copy only", 5),
	[IDLE] = TIME_COLUMN("idle_ns", "Idle", 3),
	[OVERLAP] = {.name = "overlap_pct",
                 .title = "Overlap",
                 .quantity = QUANTITY_PERCENT,
                 .priority = 7,
                 .combine = COMBINE_MEAN,
                 .weight = "comm_ns"},
	[WAIT] = TIME_COLUMN("wait_ns", "Wait", 6),
	[STATUS] = {.name = "status", .title = "Status", .flags = COLUMN_STATUS, .priority = 2},
	[COMPUTE_SHARE] = SHARE_COLUMN("busy_compute_pct", "Computing %", 1),
	[COMM_SHARE] = SHARE_COLUMN("exposed_comm_pct", "Comm only %", 4),
	[COPY_SHARE] = SHARE_COLUMN("exposed_copy_pct", "Copy only %", 5),
	[IDLE_SHARE] = SHARE_COLUMN("idle_pct", "Idle %", 3),
	[LOST] = {.name = "lost_ns",
              .title = "Lost",
              .quantity = QUANTITY_TIME,
              .flags = COLUMN_EXTRA,
              .combine = COMBINE_MAX},
	[EXCESS] = EXCESS_COLUMN(0),
	[TRANSFER] = {.name = "transfer_ns",
                  .title = "Transfer",
                  .quantity = QUANTITY_TIME,
                  .flags = COLUMN_EXTRA | COLUMN_UNSHOWN,
                  .combine = COMBINE_SUM},
	[RANK] = RANK_COLUMN,
};

static void add_set(struct table *table, const struct scope *scope, const struct set *set)
{
	struct set_devices devices = set_devices(set, scope->categories, scope->progress);
	vec_each(each, &devices) {
		table_add_row(table);
		table_put_text(table, SET, set->name);
		table_put_text(table, RUN, each->run->name);
		put_rank(table, RANK, each->run);
		put_device_number(table, DEVICE, &each->activity.device);
		table_put_number(table, SPAN, each->span);
		put_split(table, &each->activity.split);
		table_put_number(table, WAIT, each->wait);
		table_put_number(table, TRANSFER, each->transfer);
		table_put_number(table, LOST, each->lost);
		table_put_number(table, EXCESS, each->excess);
		table_put_text(table, STATUS, device_status_names[each->status]);
	}
	vec_free(&devices);
}

static struct table *build(const struct scope *scope, struct error *err)
{
	struct table *table = table_new(scope->view->title, columns, COLUMNS);
	table->reading_order =
		"run,rank,set,device,status,busy_compute_ns,exposed_comm_ns,exposed_copy_ns,"
		"idle_ns,wait_ns,overlap_pct,comm_ns,span_ns";
	table->chart = (struct chart_layout){.categories = "set,run,device"};

	vec_each(set, &scope->sets)
		add_set(table, scope, *set);
	text_addf(&table->summary, "%zu", table->row_count);
	return table_or_no_data(table, scope, err);
}

/* A GPU that computes for longer than the others leads to its kernels, any other to its gaps. */
static bool open_device(const struct table *table, size_t row, struct link *link)
{
	const char *run = table_text(table, RUN, row);
	long double device = table_number(table, DEVICE, row);
	bool is_slow = table_number(table, EXCESS, row) > 0;
	bool is_one_of_many = set_has_other_runs(table, row);
	if (is_slow && is_one_of_many) {
		link_to_excess(link, table_text(table, SET, row), run);
		return true;
	}

	link_to_run(link, is_slow ? &kernels_view : &gaps_view, table, row);
	if (!is_slow)
		option_set(&link->options, &by_cause_option, "");
	if (!isnan(device))
		option_set_number(&link->options, &device_option, (int64_t)device);

	if (is_one_of_many && !isnan(table_number(table, RANK, row)))
		link->caption = xasprintf("rank %.0Lf", table_number(table, RANK, row));
	else if (is_one_of_many)
		link->caption = xstrdup(run);
	else if (!isnan(device))
		link->caption = xasprintf("GPU %.0Lf", device);
	return true;
}

const struct view devices_view = {
	.name = "devices",
	.title = "Devices",
	.summary = "each GPU's compute, communication, copies and idle time, and who came late",
	TIMELINE_VIEW,
	.options = OPTION_LIST(EVENT_FILTERS),
	.hints = "Enter why",
	.set_has = set_has_gpu_timeline,
	.build = build,
	.compare = compare_devices,
	.open = open_device,
};
