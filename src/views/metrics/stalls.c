/* Why warps wait, from Nsight Compute's or nvprof's metrics. */
#include "views/metrics/metrics.h"

enum { SET, NAME, REASON, SHARE, COLUMNS };

static const struct column_spec columns[COLUMNS] = {
	[SET] = SET_COLUMN,
	[NAME] = KERNEL_COLUMN,
	[REASON] = {.name = "reason", .title = "Reason", .priority = 1, .role = ROLE_IDENTITY},
	[SHARE] = {.name = "share_pct",
               .title = "Share",
               .quantity = QUANTITY_PERCENT,
               .flags = COLUMN_BAR | COLUMN_MEASURE,
               .priority = 1},
};

static struct table *build(const struct scope *scope, struct error *err)
{
	(void)err;
	struct table *table = table_new(scope->view->title, columns, COLUMNS);
	size_t variant_column = add_variant_columns(table, options_group(scope->options));
	table->chart =
		(struct chart_layout){.kind = CHART_PIE, .categories = "reason", .series = "name,set"};

	vec_each(set, &scope->sets) {
		struct metric_rows rows;
		metric_rows_make(&rows, scope, &(struct run_group){.set = *set, .runs = (*set)->runs});
		vec_each(place, &rows.order) {
			const struct measured_kernel *kernel = &rows.measures.kernels.items[place->index];
			struct stalls stalls = stalls_of(kernel);
			vec_each(stall, &stalls) {
				table_add_row(table);
				table_put_text(table, SET, (*set)->name);
				table_put_text(table, NAME, kernel->label);
				table_put_text(table, REASON, stall->reason);
				table_put_number(table, SHARE, stall->share_pct);
				put_variant(table, variant_column, options_group(scope->options), kernel->variant);
			}
			stalls_free(&stalls);
		}
		metric_rows_free(&rows);
	}
	text_addf(&table->summary, "%zu", table->row_count);
	return table;
}

static bool has_stalls(const struct set *set)
{
	return set_has_metric(set, metric_is_stall);
}

const struct view stalls_view = {
	.name = "stalls",
	.title = "Stalls",
	.summary = "why each kernel's warps wait",
	.flags = VIEW_OF_SETS,
	.options = OPTION_LIST(&group_option),
	.kind = PART_METRICS,
	.set_has = has_stalls,
	.build = build,
};
