/* The rows of PyTorch's profiler table. */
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
		const struct op_times *times =
			&each->part->op_times.items[each->timing - each->part->timings.items];
		moments_add(&means[CALLS],
		            each->timing->calls == UNKNOWN ? NAN : (double)each->timing->calls);
		moments_add(&means[TOTAL], each->timing->total);
		moments_add(&means[SELF], times->self);
		moments_add(&means[CPU_TOTAL], times->cpu_total);
		moments_add(&means[CPU_SELF], times->cpu_self);
	}
	table_put_text(table, NAME, row->label);
	struct span shapes = span_of(row->variant);
	span_skip(&shapes, OP_GPU_SIDE);
	table_put_span(table, SHAPES, shapes);
	for (size_t column = CALLS; column <= CPU_SELF; column++)
		table_put_number(table, column, moments_mean(&means[column]));
}

static struct table *build(const struct scope *scope, struct error *err)
{
	(void)err;
	struct table *table = table_new(scope->view->title, columns, COLUMNS);
	struct run_groups run_groups = scope_run_groups(scope);
	struct moments footers = {0};
	table->chart = (struct chart_layout){.categories = "name", .series = "set,run"};
	if (option_given(scope->options, &per_run_option))
		show_column(table, RUN);
	vec_each(run_group, &run_groups) {
		struct matching matching = scope_matching(scope, &run_group->runs, PART_OPS);
		struct tally tally;
		tally_make(&tally, &matching, &run_group->runs, PART_OPS);
		vec_each(row, &tally.rows) {
			table_add_row(table);
			table_put_text(table, SET, run_group->set->name);
			table_put_text(table, RUN, run_group->run_name);
			table_put_key(table, matching.keys.items[row->identity]);
			put_row(table, row);
		}
		vec_each(run, &run_group->runs)
			moments_add(&footers,
			            (*run)->parts[PART_OPS] ? (*run)->parts[PART_OPS]->stated_total : NAN);
		tally_free(&tally);
		matching_free(&matching);
	}
	text_addf(&table->summary, "%zu", table->row_count);
	if (run_groups.count == 1 && footers.count) {
		struct number_text total = quantity_text(QUANTITY_TIME, moments_mean(&footers));
		text_addf(&table->summary, " · %s; rows overlap, so they do not add up", total.text);
	}
	vec_free(&run_groups);
	return table;
}

const struct view ops_view = {
	.name = "ops",
	.title = "Operators",
	.summary = "the rows of a PyTorch profiler table",
	.flags = VIEW_OF_SETS,
	.options = OPTION_LIST(&per_run_option),
	.kind = PART_OPS,
	.build = build,
	.compare = compare_times,
};
