/* Every kernel launch, in order. */
#include "views/grouping.h"

enum { SET, RUN, NAME, START, DURATION, GRID, BLOCK, DEVICE, STREAM, COLUMNS };

static const struct column_spec columns[COLUMNS] = {
	[SET] = SET_COLUMN,
	[RUN] = RUN_COLUMN(0),
	[NAME] = KERNEL_COLUMN,
	[START] = {.name = "start_ns", .title = "Start", .quantity = QUANTITY_TIME, .rank = 2},
	[DURATION] = {.name = "duration_ns",
                  .title = "Duration",
                  .quantity = QUANTITY_TIME,
                  .flags = COLUMN_MEASURE,
                  .rank = 1},
	[GRID] = {.name = "grid", .title = "Grid", .rank = 3},
	[BLOCK] = {.name = "block", .title = "Block", .rank = 4},
	[DEVICE] = {.name = "device", .title = "Device", .flags = COLUMN_CONTEXT, .rank = 6},
	[STREAM] = {.name = "stream", .title = "Stream", .quantity = QUANTITY_ID, .rank = 5},
};

static int compare_starts(const void *a, const void *b)
{
	const struct launch *x = *(const struct launch *const *)a,
						*y = *(const struct launch *const *)b;
	return x->start != y->start ? COMPARE(x->start, y->start) : COMPARE(x, y);
}

static void put_known(struct table *table, size_t column, int64_t value)
{
	if (value != UNKNOWN)
		table_put_number(table, column, value);
}

static void add_run(struct table *table, const struct set *set, const struct run *run)
{
	VEC(const struct launch *) launches = {0};
	bool ordered = true;
	vec_each(launch, &run->traces[PART_KERNELS]->launches) {
		ordered &= !launches.count || (*vec_last(&launches))->start <= launch->start;
		vec_add(&launches, launch);
	}
	if (!ordered)
		vec_sort(&launches, compare_starts);
	vec_each(each, &launches) {
		const struct launch *launch = *each;
		struct dimensions grid = dimensions_text(launch->shape.grid),
						  block = dimensions_text(launch->shape.block);
		table_add_row(table);
		table_put_text(table, SET, set->name);
		table_put_text(table, RUN, run->name);
		table_put_text(table, NAME, launch->name->text);
		put_known(table, START, launch->start);
		put_known(table, DURATION, launch->duration);
		table_put_text(table, GRID, grid.text);
		table_put_text(table, BLOCK, block.text);
		table_put_text(table, DEVICE, launch->device);
		put_known(table, STREAM, launch->stream);
	}
	vec_free(&launches);
}

static struct table *build(const struct scope *scope, struct error *err)
{
	(void)err;
	struct table *table = table_new(scope->view->title, columns, COLUMNS);
	vec_each(set, &scope->sets)
		vec_each(run, &(*set)->runs)
			if (run_has_launches(*run))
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
	.accepts = ACCEPTS_SETS | ACCEPTS_WINDOW,
	.needs = NEED_LAUNCHES,
	.kind = PART_KERNELS,
	.set_has = has_launches,
	.build = build,
};
