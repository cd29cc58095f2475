/* PyTorch's operators: the rows of its profiler's table, or the same from a trace. */
#include "analysis/trace/operators.h"
#include "views/compare/comparison.h"

enum { SET, RUN, NAME, CALLS, TOTAL, SELF, CPU_TOTAL, CPU_SELF, SHAPES, COLUMNS };

static const struct column_spec columns[COLUMNS] = {
	[SET] = SET_COLUMN,
	[RUN] = RUN_COLUMN(COLUMN_EXTRA),
	[NAME] = {.name = "name",
              .title = "Name",
              .flags = COLUMN_KEY | COLUMN_LABEL,
              .priority = 1,
              .role = ROLE_IDENTITY},
	[CALLS] = {.name = "calls",
               .title = "Calls",
               .quantity = QUANTITY_COUNT,
               .priority = 3,
               .combine = COMBINE_SUM},
	[TOTAL] = {.name = "total_ns",
               .title = "Total",
               .quantity = QUANTITY_TIME,
               .flags = COLUMN_MEASURE,
               .priority = 1,
               .combine = COMBINE_OVERLAP},
	[SELF] = {.name = "self_ns",
              .title = "Self",
              .quantity = QUANTITY_TIME,
              .priority = 2,
              .combine = COMBINE_SUM},
	[CPU_TOTAL] = {.name = "cpu_total_ns",
                   .title = "CPU total",
                   .quantity = QUANTITY_TIME,
                   .priority = 4,
                   .combine = COMBINE_OVERLAP},
	[CPU_SELF] = {.name = "cpu_self_ns",
                  .title = "CPU self",
                  .quantity = QUANTITY_TIME,
                  .priority = 5,
                  .combine = COMBINE_SUM},
	[SHAPES] = {.name = "input_shapes",
                .title = "Input shapes",
                .flags = COLUMN_EXTRA | COLUMN_LABEL,
                .priority = 3,
                .role = ROLE_IDENTITY},
};

static void put_row(struct table *table, const struct tally_row *row)
{
	struct moments means[COLUMNS] = {0};

	vec_each(each, &row->contributions) {
		if (!each->part->op_times.count)
			continue;

		const struct op_times *times =
			&each->part->op_times.items[each->timing - each->part->timings.items];
		moments_add(&means[CALLS],
		            each->timing->calls == UNKNOWN ? NAN : (double)each->timing->calls);
		moments_add(&means[TOTAL], each->timing->total);
		moments_add(&means[SELF], times->self);
		moments_add(&means[CPU_TOTAL], times->cpu_total);
		moments_add(&means[CPU_SELF], times->cpu_self);
	}

	struct span shapes = span_of(row->variant);
	span_skip(&shapes, OP_GPU_SIDE);
	table_put_text(table, NAME, row->label);
	table_put_span(table, SHAPES, shapes);
	for (size_t column = CALLS; column <= CPU_SELF; column++)
		table_put_number(table, column, moments_mean(&means[column]));
}

static bool is_by_shape(const struct scope *scope)
{
	return options_group(scope->options) == GROUP_SHAPE;
}

static void add_rows(struct table *table, const struct run_group *group)
{
	struct matching matching = {.group = GROUP_NAME};
	struct tally tally;

	tally_survey(&matching, &group->runs, PART_OPS);
	tally_make(&tally, &matching, &group->runs, PART_OPS);
	vec_each(row, &tally.rows) {
		table_add_row(table);
		table_put_text(table, SET, group->set->name);
		table_put_text(table, RUN, group->run_name);
		table_put_key(table, matching.keys.items[row->identity]);
		put_row(table, row);
	}

	tally_free(&tally);
	matching_free(&matching);
}

static void summarise(struct table *table, const struct run_groups *groups)
{
	struct moments totals = {0};

	for (size_t i = 0; groups->count == 1 && i < groups->items[0].runs.count; i++) {
		const struct part *part = groups->items[0].runs.items[i]->parts[PART_OPS];
		moments_add(&totals, part ? part->stated_total : NAN);
	}

	text_addf(&table->summary, "%zu", table->row_count);
	if (totals.count)
		text_addf(&table->summary, " · %s; rows overlap, so they do not add up",
		          quantity_text(QUANTITY_TIME, moments_mean(&totals)).text);
}

static struct table *build(const struct scope *scope, struct error *err)
{
	struct table *table = table_new(scope->view->title, columns, COLUMNS);
	struct operator_sets copies = {0};
	struct scope summed = *scope;

	(void)err;
	table->chart = (struct chart_layout){.categories = "name", .series = "set,run"};
	if (option_given(scope->options, &per_run_option))
		show_column(table, RUN);
	if (is_by_shape(scope))
		show_column(table, SHAPES);
	else if (options_group(scope->options) != GROUP_NAME)
		strings_add(&table->remarks,
		            "operators are grouped by name, or by the shape of their inputs");

	summed.sets = (struct sets){0};
	vec_each(set, &scope->sets)
		vec_add(&summed.sets, operator_sets_add(&copies, *set, is_by_shape(scope)));

	struct run_groups groups = scope_run_groups(&summed);
	vec_each(group, &groups)
		add_rows(table, group);
	summarise(table, &groups);

	if (is_by_shape(scope) && table_column_is_empty(table, SHAPES))
		strings_add(
			&table->remarks,
			"no input shapes are known: profile with record_shapes=True, and open the trace itself");

	vec_free(&groups);
	vec_free(&summed.sets);
	operator_sets_free(&copies);
	return table;
}

static struct table *compare(struct comparison *comparison)
{
	struct operator_sets copies = {0};
	struct comparison summed = *comparison;

	memset(&summed.pairs, 0, sizeof summed.pairs);
	vec_each(pair, &comparison->pairs) {
		struct set_pair *copy = vec_push(&summed.pairs, *pair);
		for (enum side side = BASE; side < SIDES; side++)
			if (pair->sets[side])
				copy->sets[side] = operator_sets_add(&copies, pair->sets[side],
				                                     is_by_shape(comparison->scopes[side]));
	}

	struct table *table = compare_times(&summed);
	vec_free(&summed.pairs);
	summed.pairs = comparison->pairs;
	*comparison = summed;

	operator_sets_free(&copies);
	return table;
}

const struct view ops_view = {
	.name = "ops",
	.title = "Operators",
	.summary = "PyTorch's operators, with the GPU work that they launch",
	.flags = VIEW_OF_SETS,
	.options = OPTION_LIST(&group_option, &per_run_option, EVENT_FILTERS),
	.needs = NEED_EVENTS,
	.kind = PART_OPS,
	.build = build,
	.compare = compare,
};
