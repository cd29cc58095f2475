/* The stretches in which a GPU ran nothing, and why: one by one, or added up by cause. */
#include "analysis/trace/gaps.h"

#include "views/timeline/timeline.h"
#include "views/trace/shared.h"

const struct view_option by_cause_option = {
	.name = "by-cause",
	.help = "add up the gaps by cause and by what the host was in",
};

enum { SET, RUN, DEVICE, START, DURATION, CAUSE, BEFORE, AFTER, HOST, COLUMNS };

#define DURATION_COLUMN(column_title)                                                              \
	{                                                                                              \
		.name = "duration_ns", .title = (column_title), .quantity = QUANTITY_TIME,                 \
		.flags = COLUMN_MEASURE, .priority = 1, .combine = COMBINE_SUM                             \
	}

static const struct column_spec columns[COLUMNS] = {
	[SET] = SET_COLUMN,
	[RUN] = RUN_COLUMN(0),
	[DEVICE] = {.name = "device",
                .title = "GPU",
                .quantity = QUANTITY_ID,
                .flags = COLUMN_CONTEXT,
                .priority = 4,
                .role = ROLE_IDENTITY,
                .combine = COMBINE_SAME},
	[START] = START_COLUMN(3),
	[DURATION] = DURATION_COLUMN("Duration"),
	[CAUSE] = {.name = "cause", .title = "Cause", .priority = 1},
	[BEFORE] = {.name = "before", .title = "Before", .flags = COLUMN_KERNEL, .priority = 6},
	[AFTER] = {.name = "after", .title = "After", .flags = COLUMN_KERNEL, .priority = 5},
	[HOST] = {.name = "host",
              .title = "Host in",
              .flags = COLUMN_KEY | COLUMN_LABEL,
              .priority = 2},
};

enum { TOTAL_CAUSE = RUN + 1, TOTAL_HOST, COUNT, TOTAL, SHARE, LONGEST, TOTAL_COLUMNS };

static const struct column_spec total_columns[TOTAL_COLUMNS] = {
	[SET] = SET_COLUMN,
	[RUN] = RUN_COLUMN(COLUMN_EXTRA),
	[TOTAL_CAUSE] = {.name = "cause", .title = "Cause", .priority = 1, .role = ROLE_IDENTITY},
	[TOTAL_HOST] = {.name = "host",
                    .title = "Host in",
                    .flags = COLUMN_KEY | COLUMN_LABEL,
                    .priority = 1,
                    .role = ROLE_IDENTITY},
	[COUNT] = {.name = "gaps",
               .title = "Gaps",
               .quantity = QUANTITY_COUNT,
               .priority = 3,
               .combine = COMBINE_SUM},
	[TOTAL] = DURATION_COLUMN("Idle"),
	[SHARE] = {.name = "share_pct",
               .title = "Share",
               .quantity = QUANTITY_PERCENT,
               .flags = COLUMN_BAR,
               .priority = 2,
               .combine = COMBINE_SHARE},
	[LONGEST] = {.name = "max_ns",
                 .title = "Longest",
                 .quantity = QUANTITY_TIME,
                 .priority = 4,
                 .combine = COMBINE_MAX},
};

/* Of equal gaps, the earlier is first; they come by device, and the sort is stable. */
static bool is_longer(const void *context, uint32_t a, uint32_t b)
{
	const struct gap *gaps = context;
	int64_t x = gaps[a].time.end - gaps[a].time.start, y = gaps[b].time.end - gaps[b].time.start;
	return x != y ? x > y : gaps[a].time.start < gaps[b].time.start;
}

static void put_gap(struct table *table, struct known_texts *known, const struct trace *trace,
                    const struct gap *gap)
{
	put_device_number(table, DEVICE, gap_device(trace, gap));
	table_put_integer(table, START, gap->time.start);
	table_put_integer(table, DURATION, gap->time.end - gap->time.start);
	put_interned(table, known, CAUSE, gap_cause_names[gap->cause]);
	put_interned(table, known, BEFORE,
	             label_of(trace, &trace->events.items[gap->before])->name->text);
	put_interned(table, known, AFTER,
	             label_of(trace, &trace->events.items[gap->after])->name->text);
	if (gap->host != NO_INDEX &&
	    !repeat_known(table, known, HOST, trace->events.items[gap->host].label, 0))
		table_put_span(table, HOST, gap_host_name(trace, gap));
}

static void put_run_names(struct table *table, const struct set *set, const struct run *run,
                          bool is_first)
{
	if (is_first) {
		table_put_text(table, SET, set->name);
		table_put_text(table, RUN, run->name);
	} else {
		table_put_same(table, SET, table->row_count - 2);
		table_put_same(table, RUN, table->row_count - 2);
	}
}

/* One row more than will be shown, of each device, leaves the table saying that there are others.
 */
static void drop_unseen(struct ids *order, const struct gaps *gaps, const struct trace *trace,
                        size_t shown)
{
	size_t *counts = xcalloc(trace->devices.count, sizeof *counts), kept = 0;
	vec_each(index, order)
		if (counts[gap_device(trace, &gaps->items[*index]) - trace->devices.items]++ <= shown)
			order->items[kept++] = *index;
	order->count = kept;
	free(counts);
}

/* Returns how many gaps the run has. */
static size_t add_gaps(struct table *table, const struct scope *scope, const struct set *set,
                       const struct run *run)
{
	struct gaps gaps = run_gaps(run, &scope->filter);
	struct ids order = {0};
	for (uint32_t i = 0; i < gaps.count; i++)
		vec_add(&order, i);
	sort_ids(order.items, order.count, is_longer, gaps.items);
	if (scope->first_rows)
		drop_unseen(&order, &gaps, run->events, scope->first_rows);

	struct known_texts known = {0};
	vec_each(index, &order) {
		table_add_row(table);
		put_run_names(table, set, run, index == order.items);
		put_gap(table, &known, run->events, &gaps.items[*index]);
	}

	size_t count = gaps.count;
	known_texts_free(&known);
	vec_free(&order);
	vec_free(&gaps);
	return count;
}

static struct table *list_gaps(const struct scope *scope)
{
	struct table *table = table_new(scope->view->title, columns, COLUMNS);
	table->reading_order = "duration_ns,cause,host,start_ns,set,run,device,after,before";
	table->chart = (struct chart_layout){.categories = "start_ns,cause,host", .series = "set,run"};

	size_t runs = 0, gaps = 0;
	vec_each(set, &scope->sets)
		vec_each(run, &(*set)->runs)
			if (run_has_work(*run) && !progress_cancelled(scope->progress)) {
				gaps += add_gaps(table, scope, *set, *run);
				runs++;
			}
	if (runs > 1)
		rank_rows(table, 0, DURATION);

	text_addf(&table->summary, "%zu", gaps);
	return table;
}

/* A cause that a run lacks cost it no time, so the means are over all the runs. */
static double add_totals(struct table *table, const struct scope *scope,
                         const struct run_group *group)
{
	struct gap_totals totals = {0};
	double runs = 0, whole = 0;
	vec_each(run, &group->runs)
		if (!progress_cancelled(scope->progress))
			runs += run_add_gap_totals(*run, &scope->filter, &totals);
	vec_each(total, &totals)
		whole += total->time;

	size_t first = table->row_count;
	vec_each(total, &totals) {
		table_add_row(table);
		table_put_text(table, SET, group->set->name);
		table_put_text(table, RUN, group->run_name);
		table_put_text(table, TOTAL_CAUSE, gap_cause_names[total->cause]);
		table_put_text(table, TOTAL_HOST, total->host);
		table_put_number(table, COUNT, total->count / runs);
		table_put_number(table, TOTAL, total->time / runs);
		table_put_number(table, SHARE, 100 * total->time / whole);
		table_put_number(table, LONGEST, total->longest);
	}
	rank_rows(table, first, TOTAL);

	gap_totals_free(&totals);
	return whole / runs;
}

static struct table *total_gaps(const struct scope *scope)
{
	struct table *table = table_new("Idle time", total_columns, TOTAL_COLUMNS);
	table->reading_order = "cause,host,set,run,duration_ns,share_pct,gaps,max_ns";
	table->chart = (struct chart_layout){.categories = "cause,host", .series = "set,run"};
	if (option_given(scope->options, &per_run_option))
		show_column(table, RUN);

	struct run_groups groups = scope_run_groups(scope);
	double idle = NAN;
	vec_each(group, &groups)
		idle = add_totals(table, scope, group);

	text_addf(&table->summary, "%zu", table->row_count);
	if (groups.count == 1 && !isnan(idle))
		text_addf(&table->summary, " · %s", quantity_text(QUANTITY_TIME, idle).text);
	vec_free(&groups);
	return table;
}

static bool has_single_gaps(const struct scope *scope, struct error *err)
{
	vec_each(set, &scope->sets) {
		vec_each(run, &(*set)->runs) {
			if (!(*run)->outline)
				continue;
			error_set(err, "a digest keeps only the totals of the gaps; single ones are in %s",
			          (*run)->reports.items[0]->path);
			error_advise(err, by_cause_option.name, "--by-cause gives the totals");
			return false;
		}
	}
	return true;
}

static struct table *build(const struct scope *scope, struct error *err)
{
	bool by_cause = option_given(scope->options, &by_cause_option);
	if (!by_cause && !has_single_gaps(scope, err))
		return NULL;

	struct table *table = by_cause ? total_gaps(scope) : list_gaps(scope);
	vec_each(set, &scope->sets)
		vec_each(run, &(*set)->runs)
			remark_on_missing_calls(table, *run, "the causes are unknown");

	/* Of a whole run, having no gaps is an answer. */
	return filter_drops_events(&scope->filter) ? table_or_no_data(table, scope, err) : table;
}

/* A total leads to its gaps, and a gap to the timeline. */
static bool open_row(const struct table *table, size_t row, struct link *link)
{
	if (table_column_named(table, columns[START].name) != NOT_FOUND)
		return link_to_timeline(table, row, link);

	const char *cause = table_text(table, TOTAL_CAUSE, row);
	link_to_set(link, &gaps_view, table, row);
	link_where(link, "cause", cause);
	link_where(link, "host", table_text(table, TOTAL_HOST, row));
	if (table_text(table, RUN, row))
		link_where(link, "run", table_text(table, RUN, row));
	link->caption = xstrdup(cause);
	return true;
}

static void explain(const struct scope *scope, const struct table *table, size_t row,
                    struct sheet *sheet)
{
	(void)scope;
	static const char *const meanings[GAP_CAUSES] = {
		[GAP_QUEUE] = "The next work was launched already: latency, or a wait for another stream.",
		[GAP_UNKNOWN] = "The call that launched the next work is not recorded.",
		[GAP_SYNC] = "The thread that launches the next work was waiting in a synchronising call.",
		[GAP_COPY] = "The thread that launches the next work was in a call that copies or fills.",
		[GAP_ALLOC] = "The thread that launches the next work was allocating or freeing memory.",
		[GAP_LAUNCH] = "The host was in a launch call for most of the gap.",
		[GAP_API] = "The thread that launches the next work was in another API call.",
		[GAP_HOST] = "The program had not asked for the next work yet.",
		[GAP_PAGING] = "The next work moves unified memory, once a page is touched or prefetched.",
	};

	const char *cause = table_text(table, table_column_named(table, "cause"), row);
	for (size_t i = 0; i < GAP_CAUSES; i++) {
		if (same_string(cause, gap_cause_names[i])) {
			sheet_heading(sheet, "Why");
			sheet_text(sheet, "%s", meanings[i]);
		}
	}
}

const struct view gaps_view = {
	.name = "gaps",
	.title = "Gaps",
	.summary = "each stretch in which a GPU ran nothing, and why",
	TIMELINE_VIEW,
	.options = OPTION_LIST(&by_cause_option, &per_run_option, EVENT_FILTERS),
	.set_has = set_has_gpu_timeline,
	.build = build,
	.explain = explain,
	.open = open_row,
};
