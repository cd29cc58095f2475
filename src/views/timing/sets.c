/* Each set's totals, and its change against the first. */
#include "analysis/trace/end_to_end.h"
#include "views/grouping.h"

enum { SET, TOOL, RUNS, DEVICE, KERNELS, SPAN, STEP, VS_FIRST, GPUS, COLUMNS };

static const struct column_spec columns[COLUMNS] = {
	[SET] = {.name = "set",
             .title = "Set",
             .flags = COLUMN_KEY | COLUMN_LABEL,
             .priority = 1,
             .role = ROLE_SET},
	[TOOL] = {.name = "tool", .title = "Tool", .flags = COLUMN_CONTEXT, .priority = 6},
	[RUNS] = {.name = "runs",
              .title = "Runs",
              .quantity = QUANTITY_COUNT,
              .priority = 5,
              .combine = COMBINE_SUM},
	[DEVICE] = {.name = "device", .title = "Device", .flags = COLUMN_CONTEXT, .priority = 4},
	[KERNELS] = {.name = "kernel_ns", .title = "Kernels", .quantity = QUANTITY_TIME, .priority = 2},
	[SPAN] = {.name = "span_ns", .title = "Span", .quantity = QUANTITY_TIME, .priority = 3},
	[STEP] = {.name = "step_ns", .title = "Step time", .quantity = QUANTITY_TIME, .priority = 2},
	[VS_FIRST] = {.name = "vs_first_pct",
                  .title = "vs first",
                  .quantity = QUANTITY_PERCENT,
                  .flags = COLUMN_SIGNED,
                  .priority = 1},
	[GPUS] = {.name = "gpus",
              .title = "GPUs",
              .quantity = QUANTITY_COUNT,
              .flags = COLUMN_EXTRA | COLUMN_CONTEXT,
              .priority = 3},
};

struct listed_set {
	const struct set *set;
	struct end_to_end result;
	bool is_comparable; /* with the first */
};

struct listed_sets {
	VEC_FIELDS(struct listed_set);
};

static void list_set(struct listed_sets *list, const struct scope *scope, const struct set *set)
{
	struct listed_set *listed = vec_push(list, (struct listed_set){.set = set});
	end_to_end_measure(&listed->result, set, &scope->filter, scope->categories, scope->progress);

	/* ncu replays kernels at a locked clock. */
	listed->is_comparable = listed->result.kernel_time.count &&
	                        (set->tool == TOOL_NCU) == (list->items[0].set->tool == TOOL_NCU);
}

/* The figure nearest to end to end that all have, so that the column has one meaning. */
static size_t common_figure(const struct listed_sets *list)
{
	bool has_steps = true, has_span = true;
	vec_each(listed, list) {
		if (listed->is_comparable) {
			has_steps &= steps_are_alike(&list->items[0].result, &listed->result);
			has_span &= listed->result.whole[STRETCH_TIME].count > 0;
		}
	}

	if (!list->items[0].is_comparable || !has_span)
		return KERNELS;
	return has_steps ? STEP : SPAN;
}

static void put_set(struct table *table, const struct listed_set *listed)
{
	const struct end_to_end *result = &listed->result;
	const struct set *set = listed->set;

	table_add_row(table);
	table_put_text(table, SET, set->name);
	table_put_text(table, TOOL, tool_name(set->tool));
	table_put_number(table, RUNS, set->runs.count);
	table_put_span(table, DEVICE, set_device(set));
	table_put_number(table, KERNELS, moments_mean(&result->kernel_time));
	table_put_number(table, SPAN, moments_mean(&result->whole[STRETCH_TIME]));
	table_put_number(table, STEP, moments_mean(&result->typical_step));
	table_put_number(table, GPUS,
	                 set->ranked ? moments_sum(&result->gpus) : moments_mean(&result->gpus));
}

static void compare_with_first(struct table *table, const struct listed_sets *list)
{
	static const char *const nouns[COLUMNS] = {
		[KERNELS] = "kernel time", [SPAN] = "span", [STEP] = "step"};
	size_t figure = common_figure(list);
	long double first = table_number(table, figure, 0);

	table->columns.items[figure].spec.flags |= COLUMN_MEASURE | COLUMN_BAR;
	table->columns.items[figure].spec.priority = 1;
	for (size_t row = 0; row < list->count; row++)
		if (list->items[row].is_comparable && first > 0)
			table_set_number(table, VS_FIRST, row,
			                 100 * (table_number(table, figure, row) - first) / first);

	if (list->count > 1 && first > 0)
		text_addf(&table->summary, " · %s against %s", nouns[figure], list->items[0].set->name);
}

static struct table *build(const struct scope *scope, struct error *err)
{
	(void)err;
	struct table *table = table_new(scope->view->title, columns, COLUMNS);
	table->reading_order = "set,vs_first_pct,step_ns,span_ns,kernel_ns,runs,gpus,device,tool";
	table->chart = (struct chart_layout){.categories = "set"};

	struct listed_sets list = {0};
	list_set(&list, scope, scope->base);
	vec_each(set, &scope->sets)
		if (*set != scope->base)
			list_set(&list, scope, *set);

	bool guessed = false;
	vec_each(listed, &list) {
		put_set(table, listed);
		guessed |= listed->result.steps_guessed;
	}
	if (guessed)
		strings_add(&table->remarks,
		            "where no range marks the steps, they are a guess from kernels that repeat");
	text_addf(&table->summary, "%zu", list.count);
	compare_with_first(table, &list);

	vec_each(listed, &list)
		end_to_end_free(&listed->result);
	vec_free(&list);
	return table;
}

static bool open_set(const struct table *table, size_t row, struct link *link)
{
	if (isnan(table_number(table, KERNELS, row)))
		link->view = &runs_view;
	else if (same_string(table_text(table, TOOL, row), tool_name(TOOL_NCU)))
		link->view = &metrics_view;
	else
		link->view = &kernels_view;

	string_replace(&link->set, table_text(table, SET, row));
	return true;
}

static bool has_runs(const struct set *set)
{
	return set->runs.count;
}

const struct view sets_view = {
	.name = "sets",
	.title = "Sets",
	.summary = "each set's kernel time, span and step, against the first",
	.flags = VIEW_OF_SETS | VIEW_SPANS_SETS,
	.options = OPTION_LIST(EVENT_FILTERS),
	.hints = "Enter kernels",
	.needs = NEED_EVENTS,
	.kind = PART_KERNELS,
	.set_has = has_runs,
	.build = build,
	.open = open_set,
};
