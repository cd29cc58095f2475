#include "chart/plot_layout.h"

/* The first layout whose sign column varies, or failing that exists, is the table's. */
static const struct layout layouts[] = {
	{.sign = "commit",
     .must_vary = true,
     .kind = CHART_LINES,
     .categories = {"commit"},
     .series = {"name", "cc"}},
	{.sign = "cc",
     .must_vary = true,
     .kind = CHART_LINES,
     .categories = {"cc"},
     .series = {"name"}},
	{.sign = "iteration",
     .summarised = true,
     .kind = CHART_LINES,
     .categories = {"iteration"},
     .series = {"file"}},
	{.sign = "direction",
     .summarised = true,
     .kind = CHART_COLUMNS,
     .categories = {"benchmark"},
     .series = {"direction"}},
	{.sign = "reason", .kind = CHART_PIE, .categories = {"reason"}, .series = {"name", "set"}},
	{.sign = "problem",
     .summarised = true,
     .categories = {"line", "problem", "name"},
     .companion = "selected_ns",
     .legend = {"Fastest", "Selected"}},
	{.sign = "op",
     .summarised = true,
     .categories = {"submit", "overlap", "threads", "queue_depth", "block_bytes"},
     .series = {"op"}},
	{.sign = "kernel_ns",
     .categories = {"set", "run"},
     .companion = "compute_ns",
     .legend = {"All kernels", "Outside communication"}},
	{.sign = "delta_ns",
     .summarised = true,
     .categories = {"name", "grid", "block", "launch"},
     .series = {"set"}},
	{.sign = "name",
     .categories = {"name", "metric", "grid", "block", "launch"},
     .series = {"set", "run"}},
	{.categories = {"file", "line"}},
};

const struct layout *layout_of(const struct table *table)
{
	const struct layout *layout = layouts;
	for (; layout->sign; layout++) {
		size_t column = table_column_named(table, layout->sign);
		if (column != NOT_FOUND && (!layout->must_vary || table_column_varies(table, column)))
			break;
	}
	return layout;
}

void layout_columns(const struct table *table, const char *const *names, struct indexes *columns)
{
	size_t fallback = NOT_FOUND;
	for (size_t i = 0; i < LABEL_COLUMNS && names[i]; i++) {
		size_t column = table_column_named(table, names[i]);
		if (column == NOT_FOUND || table_column_is_empty(table, column))
			continue;
		fallback = fallback == NOT_FOUND || table_spec(table, column)->flags & COLUMN_KEY
		               ? column
		               : fallback;
		if (table_column_varies(table, column))
			vec_add(columns, column);
	}
	if (!columns->count && fallback != NOT_FOUND)
		vec_add(columns, fallback);
}
