#include "views/metrics/metrics.h"

#include "views/compare/comparison.h"

enum {
	SET,
	RUN,
	NAME,
	CALLS,
	DURATION,
	WIDE_COLUMNS,
	SECTION = CALLS,
	METRIC,
	UNIT,
	VALUE,
	MINIMUM,
	MAXIMUM,
	LABEL,
	LONG_COLUMNS
};

static const struct column_spec wide_columns[WIDE_COLUMNS] = {
	[SET] = SET_COLUMN,
	[RUN] = RUN_COLUMN(COLUMN_EXTRA),
	[NAME] = KERNEL_COLUMN,
	[CALLS] = {.name = "calls",
               .title = "Calls",
               .quantity = QUANTITY_COUNT,
               .priority = 5,
               .combine = COMBINE_SUM},
	[DURATION] = {.name = "duration_ns",
                  .title = "Duration",
                  .quantity = QUANTITY_TIME,
                  .flags = COLUMN_MEASURE,
                  .priority = 1,
                  .combine = COMBINE_MEAN,
                  .weight = "calls"},
};

static const struct column_spec long_columns[LONG_COLUMNS] = {
	[SET] = SET_COLUMN,
	[RUN] = RUN_COLUMN(COLUMN_EXTRA),
	[NAME] = KERNEL_COLUMN,
	[SECTION] = {.name = "section", .title = "Section", .priority = 5, .role = ROLE_IDENTITY},
	[METRIC] = {.name = "metric", .title = "Metric", .priority = 1, .role = ROLE_IDENTITY},
	[UNIT] = {.name = "unit", .title = "Unit", .priority = 2},
	[VALUE] = {.name = "value",
               .title = "Value",
               .quantity = QUANTITY_NUMBER,
               .flags = COLUMN_MEASURE,
               .priority = 1},
	[MINIMUM] = {.name = "min", .title = "Min", .quantity = QUANTITY_NUMBER, .priority = 3},
	[MAXIMUM] = {.name = "max", .title = "Max", .quantity = QUANTITY_NUMBER, .priority = 4},
	[LABEL] = {.name = "label", .title = "Label", .flags = COLUMN_EXTRA},
};

static const struct view_option long_option = {
	.name = "long",
	.help = "one row for each kernel and metric",
	.flags = OPTION_NOT_IN_DIFF,
};

struct builder {
	struct table *table;
	const struct run_group *run_group;
	enum group_by group;
	size_t variant_column;
};

static void start_row(const struct builder *builder, const struct measured_kernel *kernel)
{
	table_add_row(builder->table);
	table_put_text(builder->table, SET, builder->run_group->set->name);
	table_put_text(builder->table, RUN, builder->run_group->run_name);
	table_put_text(builder->table, NAME, kernel->label);
	put_variant(builder->table, builder->variant_column, builder->group, kernel->variant);
}

static void add_long_rows(const struct builder *builder, const struct measured_kernel *kernel)
{
	struct table *table = builder->table;
	vec_each(measure, &kernel->measures) {
		start_row(builder, kernel);
		table_put_text(table, SECTION, measure->metric->section);
		table_put_text(table, METRIC, measure->metric->name);
		table_put_text(table, UNIT, measure->metric->unit);
		table_put_text(table, LABEL, measure->metric->label);
		table_put_text(table, VALUE, measure->word);
		table_put_number(table, VALUE, moments_mean(&measure->runs));
		table_put_number(table, MINIMUM, measure->min);
		table_put_number(table, MAXIMUM, measure->max);
	}
}

static struct table *build(const struct scope *scope, struct error *err)
{
	(void)err;
	bool is_long = option_given(scope->options, &long_option);
	struct table *table = table_new(scope->view->title, is_long ? long_columns : wide_columns,
	                                is_long ? LONG_COLUMNS : WIDE_COLUMNS);
	struct metric_columns metrics = {0};
	if (!is_long)
		metrics = metric_columns_start(table);
	struct builder builder = {.table = table,
	                          .group = options_group(scope->options),
	                          .variant_column =
	                              add_variant_columns(table, options_group(scope->options))};
	struct run_groups run_groups = scope_run_groups(scope);
	table->reading_order = "name,set,run,launch,grid,block,calls,duration_ns,bound,limiter";
	table->chart =
		(struct chart_layout){.categories = "name,metric,grid,block,launch", .series = "set,run"};
	if (option_given(scope->options, &per_run_option))
		show_column(table, RUN);
	vec_each(run_group, &run_groups) {
		struct metric_rows rows;
		builder.run_group = run_group;
		metric_rows_make(&rows, scope, run_group);
		vec_each(place, &rows.order) {
			const struct measured_kernel *kernel = &rows.measures.kernels.items[place->index];
			if (is_long) {
				add_long_rows(&builder, kernel);
				continue;
			}
			start_row(&builder, kernel);
			table_put_key(table, rows.matching.keys.items[kernel->identity]);
			table_put_number(table, CALLS, moments_mean(&kernel->calls));
			table_put_number(table, DURATION, rows.durations.items[place->index]);
			metric_columns_put(&metrics, kernel);
		}
		metric_rows_free(&rows);
	}
	text_addf(&table->summary, "%zu", table->row_count);
	if (!is_long) {
		text_addf(&table->summary, " kernel%s · %zu metric%s", plural(table->row_count),
		          metrics.natives.count, plural(metrics.natives.count));
		metric_columns_finish(&metrics);
	}
	vec_free(&run_groups);
	return table;
}

static void explain(const struct scope *scope, const struct table *table, size_t row,
                    struct sheet *sheet)
{
	if (option_given(scope->options, &per_run_option) || option_given(scope->options, &long_option))
		return;

	const struct set *set = scope->sets.items[0];
	struct metric_rows rows;
	metric_rows_make(&rows, scope, &(struct run_group){.set = set, .runs = set->runs});
	vec_each(kernel, &rows.measures.kernels)
		if (rows.matching.keys.items[kernel->identity] == table_row_key(table, row))
			explain_measures(kernel, sheet);
	metric_rows_free(&rows);
}

const struct view metrics_view = {
	.name = "metrics",
	.title = "Metrics",
	.summary = "occupancy, throughput and any native metric, by kernel",
	.flags = VIEW_OF_SETS | VIEW_NO_VERDICT | VIEW_SETS_AS_ROWS,
	.options = OPTION_LIST(&per_run_option, &group_option, &long_option),
	.hints = "Enter|L|R|c",
	.kind = PART_METRICS,
	.build = build,
	.compare = compare_metrics,
	.explain = explain,
};
