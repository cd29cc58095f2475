/* Forward beside backward, for each benchmark. */
#include "views/metrics/layer_pairs.h"

enum { BENCHMARK, DIRECTION, NAME, COLUMNS };

static const struct column_spec columns[COLUMNS] = {
	[BENCHMARK] = {.name = "benchmark",
                   .title = "Benchmark",
                   .flags = COLUMN_KEY,
                   .priority = 1,
                   .role = ROLE_IDENTITY},
	[DIRECTION] = {.name = "direction", .title = "Dir", .priority = 1, .role = ROLE_IDENTITY},
	[NAME] = {.name = "name", .title = "Kernel", .flags = COLUMN_KERNEL, .priority = 1},
};

static struct table *build(const struct scope *scope, struct error *err)
{
	struct layers layers;
	if (!layers_find(&layers, scope, err))
		return NULL;
	struct table *table = table_new(scope->view->title, columns, COLUMNS);
	struct metric_columns metrics = metric_columns_start(table);
	table->chart = (struct chart_layout){.kind = CHART_COLUMNS,
	                                     .categories = "benchmark",
	                                     .series = "direction",
	                                     .summarised = true};

	vec_each(layer, &layers) {
		for (enum direction direction = FORWARD; direction < DIRECTIONS; direction++) {
			const struct measured_kernel *kernel = layer->sides[direction].chosen;
			table_add_row(table);
			table_put_text(table, BENCHMARK, layer->benchmark);
			table_put_text(table, DIRECTION, direction_name(direction));
			table_put_text(table, NAME, kernel ? kernel->label : NULL);
			if (kernel)
				metric_columns_put(&metrics, kernel);
		}
	}
	text_addf(&table->summary, "%zu benchmark%s · kernel: %s", layers.count, plural(layers.count),
	          layers_choice(scope));
	metric_columns_finish(&metrics);
	layers_free(&layers);
	return table;
}

static void explain(const struct scope *scope, const struct table *table, size_t row,
                    struct sheet *sheet)
{
	(void)table;
	struct error ignored = {0};
	struct layers layers;
	if (layers_find(&layers, scope, &ignored) && row / DIRECTIONS < layers.count &&
	    layers.items[row / DIRECTIONS].sides[row % DIRECTIONS].chosen)
		explain_measures(layers.items[row / DIRECTIONS].sides[row % DIRECTIONS].chosen, sheet);
	layers_free(&layers);
	error_clear(&ignored);
}

const struct view layers_view = {
	.name = "layers",
	.title = "Layers",
	.summary = "forward beside backward, for fwd_ and bwd_ benchmark files",
	.flags = VIEW_OF_SETS | VIEW_SPANS_SETS,
	.options = OPTION_LIST(&kernel_option),
	.hints = "Enter|a kernel",
	.kind = PART_METRICS,
	.set_has = set_is_layer,
	.build = build,
	.explain = explain,
};
