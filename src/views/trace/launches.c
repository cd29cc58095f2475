/* Every kernel launch, in order. */
#include "views/trace/shared.h"

enum { SET, RUN, NAME, START, DURATION, GRID, BLOCK, DEVICE, STREAM, GAP, DELAY, COLUMNS };

static const struct column_spec columns[COLUMNS] = {
	[SET] = SET_COLUMN,
	[RUN] = RUN_COLUMN(0),
	[NAME] = KERNEL_COLUMN,
	[START] = START_COLUMN(2),
	[DURATION] = {.name = "duration_ns",
                  .title = "Duration",
                  .quantity = QUANTITY_TIME,
                  .flags = COLUMN_MEASURE,
                  .priority = 1,
                  .combine = COMBINE_SUM},
	[GRID] = {.name = "grid", .title = "Grid", .priority = 3},
	[BLOCK] = {.name = "block", .title = "Block", .priority = 4},
	[DEVICE] = {.name = "device", .title = "Device", .flags = COLUMN_CONTEXT, .priority = 6},
	[STREAM] = {.name = "stream", .title = "Stream", .quantity = QUANTITY_ID, .priority = 5},
	[GAP] = TIME_COLUMN("gap_ns", "Idle before", 7),
	[DELAY] = {.name = "delay_ns",
               .title = "Delay",
               .quantity = QUANTITY_TIME,
               .priority = 8,
               .combine = COMBINE_MEAN},
};

static bool starts_earlier(const void *context, uint32_t a, uint32_t b)
{
	const struct trace *trace = context;
	return trace->events.items[a].start < trace->events.items[b].start;
}

static void put_known(struct table *table, size_t column, int64_t value)
{
	if (value != UNKNOWN)
		table_put_integer(table, column, value);
}

static void put_axes(struct table *table, struct known_texts *known, size_t column,
                     const uint32_t axes[3])
{
	if (!repeat_known(table, known, column, axes[0], (uint64_t)axes[1] << 32 | axes[2])) {
		struct dimensions dimensions = dimensions_text(axes);
		table_put_text(table, column, dimensions.text);
	}
}

static void add_run(struct table *table, const struct set *set, const struct run *run)
{
	const struct trace *trace = run->events;
	struct ids launches = run_launches(run);
	sort_ids(launches.items, launches.count, starts_earlier, trace);

	struct work work;
	work_list(&work, trace, NULL, NULL);
	int64_t *idle_before = work_idle_before(&work);
	work_free(&work);

	struct known_texts known = {0};
	vec_each(index, &launches) {
		const struct trace_event *launch = &trace->events.items[*index];
		const struct label *label = label_of(trace, launch);
		const struct track *stream = track_of(trace, launch);
		table_add_row(table);
		put_interned(table, &known, SET, set->name);
		put_interned(table, &known, RUN, run->name);
		put_interned(table, &known, NAME, label->name->text);
		put_known(table, START, launch->start);
		put_known(table, DURATION, launch->duration);
		put_axes(table, &known, GRID, label->shape.grid);
		put_axes(table, &known, BLOCK, label->shape.block);
		put_interned(table, &known, DEVICE, stream->name);
		put_known(table, STREAM, stream->id);
		put_known(table, GAP, idle_before[*index]);
		if (parent_of(trace, launch) && is_timed(launch))
			table_put_integer(table, DELAY, launch->start - parent_of(trace, launch)->start);
	}

	vec_free(&launches);
	known_texts_free(&known);
	free(idle_before);
}

static struct table *build(const struct scope *scope, struct error *err)
{
	(void)err;
	struct table *table = table_new(scope->view->title, columns, COLUMNS);
	table->chart = (struct chart_layout){.categories = "name,grid,block", .series = "set,run"};

	vec_each(set, &scope->sets)
		vec_each(run, &(*set)->runs)
			if ((*run)->events && run_has_launches(*run) && !progress_cancelled(scope->progress))
				add_run(table, *set, *run);
	text_addf(&table->summary, "%zu", table->row_count);
	return table;
}

static bool has_launches(const struct set *set)
{
	vec_each(run, &set->runs)
		if (run_has_launches(*run))
			return true;
	return false;
}

const struct view launches_view = {
	.name = "launches",
	.title = "Launches",
	.summary = "every kernel launch, in order",
	.flags = VIEW_OF_SETS,
	.options = OPTION_LIST(EVENT_FILTERS),
	.needs = NEED_EVENTS,
	.abilities = CAN_LAUNCH,
	.kind = PART_KERNELS,
	.set_has = has_launches,
	.build = build,
};
