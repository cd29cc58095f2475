#include "output/plot.h"

#include "base/fuzzy.h"
#include "base/idmap.h"
#include "model/shorten.h"
#include "output/readable.h"

enum { CATEGORY_LIMIT = 24, SERIES_LIMIT = 12, LABEL_COLUMNS = 5 };

static const char *const kind_names[] = {[CHART_BARS] = "bars",
                                         [CHART_COLUMNS] = "columns",
                                         [CHART_PIE] = "pie",
                                         [CHART_LINES] = "lines"};

/* The first layout whose sign column varies, or failing that exists, is the table's. */
static const struct layout {
	const char *sign;
	bool must_vary;
	enum chart_kind kind;
	const char *categories[LABEL_COLUMNS], *series[LABEL_COLUMNS];
} layouts[] = {
	{"commit", true, CHART_LINES, {"commit"}, {"name", "cc"}},
	{"cc", true, CHART_LINES, {"cc"}, {"name"}},
	{"iteration", false, CHART_LINES, {"iteration"}, {"file"}},
	{"direction", false, CHART_COLUMNS, {"benchmark"}, {"direction"}},
	{"reason", false, CHART_PIE, {"reason"}, {"name", "set"}},
	{"problem", false, CHART_BARS, {"line", "problem", "name"}, {NULL}},
	{"op",
     false,
     CHART_BARS,
     {"submit", "overlap", "threads", "queue_depth", "block_bytes"},
     {"op"}},
	{"kernel_ns", false, CHART_BARS, {"set", "run"}, {NULL}},
	{"name", false, CHART_BARS, {"name", "metric", "grid", "block", "launch"}, {"set", "run"}},
	{NULL, false, CHART_BARS, {"file", "line"}, {NULL}},
};

struct plotter {
	struct chart *chart;
	const struct table *table;
	struct readable readable;
	size_t value, spread;
	struct indexes category_columns, series_columns;
	struct strpool categories, series;
	struct idmap cells; /* a category's name, a series, and which such row it is */
	struct idmap places;
	size_t category_limit, omitted;
};

static const struct layout *layout_of(const struct table *table)
{
	const struct layout *layout = layouts;
	for (; layout->sign; layout++) {
		size_t column = table_column_named(table, layout->sign);
		if (column != NOT_FOUND && (!layout->must_vary || table_column_varies(table, column)))
			break;
	}
	return layout;
}

static void find_columns(const struct table *table, const char *const *names,
                         struct indexes *columns)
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

static size_t label_id(struct plotter *plotter, struct strpool *pool, const struct indexes *columns,
                       size_t row)
{
	struct text label = {0};
	vec_each(column, columns) {
		if (table_type(plotter->table, *column, row) != CELL_MISSING) {
			text_separate(&label, " · ");
			readable_cell(&plotter->readable, *column, row, SHORT_NAME_WIDTH, &label);
		}
	}
	size_t id = strpool_add(pool, text_span(&label));
	text_free(&label);
	return id;
}

static void set_value(struct doubles *values, size_t index, double value)
{
	while (values->count <= index)
		vec_add(values, NAN);
	values->items[index] = value;
}

/* Two rows with one label are two bars, never one. */
static void add_row(struct plotter *plotter, size_t row)
{
	struct chart *chart = plotter->chart;
	size_t label = label_id(plotter, &plotter->categories, &plotter->category_columns, row);
	size_t series = label_id(plotter, &plotter->series, &plotter->series_columns, row), repeat = 0;
	if (series == chart->series.count && series < (chart->kind == CHART_PIE ? 1 : SERIES_LIMIT))
		chart_add_series(chart, strpool_get(&plotter->series, series).data);
	while (repeat < plotter->category_limit &&
	       idmap_find(&plotter->cells, KEY(label, series, repeat)) != NOT_FOUND)
		repeat++;
	size_t place = idmap_find(&plotter->places, KEY(label, repeat, 0));
	if (series >= chart->series.count ||
	    (place == NOT_FOUND && chart->categories.count >= plotter->category_limit)) {
		plotter->omitted++;
		return;
	}
	if (place == NOT_FOUND) {
		place = idmap_add(&plotter->places, KEY(label, repeat, 0));
		strings_add(&chart->categories, strpool_get(&plotter->categories, label).data);
	}
	idmap_add(&plotter->cells, KEY(label, series, repeat));
	set_value(&chart->series.items[series].values, place,
	          (double)table_number(plotter->table, plotter->value, row));
	if (plotter->spread != NOT_FOUND)
		set_value(&chart->series.items[series].errors, place,
		          (double)table_number(plotter->table, plotter->spread, row));
}

static bool choose_value(struct plotter *plotter, const char *name, struct error *err)
{
	const struct table *table = plotter->table;
	if (name && !table_find_column(table, name, &plotter->value, err))
		return false;
	if (!name)
		plotter->value = table_column_flagged(table, COLUMN_MEASURE);
	for (size_t column = 0; !name && column < table->columns.count; column++) {
		enum quantity quantity = table_spec(table, column)->quantity;
		bool usable = plotter->value != NOT_FOUND && !table_column_is_empty(table, plotter->value);
		if (!usable && quantity != QUANTITY_TEXT && quantity != QUANTITY_ID &&
		    quantity != QUANTITY_COUNT)
			plotter->value = column;
	}
	if (plotter->value == NOT_FOUND)
		return fail(err, "this view has no numbers to chart");
	const struct column_spec *spec = table_spec(table, plotter->value);
	if (!is_numeric(spec) || table_column_is_empty(table, plotter->value))
		return fail(err, "%s has no numbers to chart; choose another with --column", spec->name);
	plotter->spread = table_spread_column(table, plotter->value);
	if (plotter->spread != NOT_FOUND && table_column_is_empty(table, plotter->spread))
		plotter->spread = NOT_FOUND;
	return true;
}

static bool choose_kind(struct chart *chart, const char *name, struct error *err)
{
	struct strings names = {0};
	for (size_t kind = 0; name && kind < ARRAY_LEN(kind_names); kind++) {
		if (strcmp(name, kind_names[kind]) == 0) {
			chart->kind = (enum chart_kind)kind;
			name = NULL;
		}
	}
	for (size_t kind = 0; name && kind < ARRAY_LEN(kind_names); kind++)
		strings_add(&names, kind_names[kind]);
	return !name || fail_unknown(err, "kind of chart", name, &names);
}

static void describe(const struct plotter *plotter, const struct selection *selection)
{
	struct chart *chart = plotter->chart;
	const struct column_spec *spec = table_spec(plotter->table, plotter->value);
	struct text title = {0}, subtitle = {0};
	readable_caption(selection, &title);
	if (chart->kind == CHART_PIE && chart->series.count)
		text_add(&subtitle, chart->series.items[0].name);
	if (plotter->spread != NOT_FOUND && chart->kind != CHART_PIE)
		text_add(&subtitle, "Error bars: one standard deviation");
	if (plotter->omitted) {
		text_separate(&subtitle, " · ");
		text_addf(&subtitle, "%zu later row%s not drawn", plotter->omitted,
		          plural(plotter->omitted));
	}
	chart->title = text_take(&title);
	chart->subtitle = subtitle.len ? text_take(&subtitle) : NULL;
	bool has_unit = spec->quantity == QUANTITY_NUMBER && spec->unit && *spec->unit;
	chart->value_label = has_unit ? xasprintf("%s (%s)", spec->title, spec->unit)
	                              : xstrdup(spec->spread_of ? spec->name : spec->title);
	chart->quantity = spec->quantity;
	if (chart->kind == CHART_LINES && plotter->category_columns.count)
		chart->category_label =
			xstrdup(table_spec(plotter->table, plotter->category_columns.items[0])->title);
	vec_each(series, &chart->series) {
		while (series->values.count < chart->categories.count)
			vec_add(&series->values, NAN);
		while (series->errors.count && series->errors.count < chart->categories.count)
			vec_add(&series->errors, NAN);
	}
	text_free(&subtitle);
}

bool plot_selection(struct chart *chart, const struct selection *selection,
                    const struct plot_options *options, struct error *err)
{
	const struct table *table = selection->table;
	const struct layout *layout = layout_of(table);
	struct plotter plotter = {.chart = chart, .table = table, .readable = {.table = table}};
	chart->kind = layout->kind;
	if (!choose_kind(chart, options->kind, err) || !choose_value(&plotter, options->column, err))
		return false;
	plotter.category_limit =
		options->all_rows || chart->kind == CHART_LINES || chart->kind == CHART_PIE
			? 5000
			: CATEGORY_LIMIT;
	find_columns(table, layout->categories, &plotter.category_columns);
	find_columns(table, layout->series, &plotter.series_columns);
	vec_each(row, &selection->rows)
		add_row(&plotter, *row);
	describe(&plotter, selection);
	readable_free(&plotter.readable);
	vec_free(&plotter.category_columns);
	vec_free(&plotter.series_columns);
	strpool_free(&plotter.categories);
	strpool_free(&plotter.series);
	idmap_free(&plotter.cells);
	idmap_free(&plotter.places);
	return true;
}

bool plot_to_file(const struct selection *selection, const struct plot_options *options,
                  const char *path, struct error *err)
{
	struct chart chart = {0};
	bool written =
		plot_selection(&chart, selection, options, err) && chart_write(&chart, path, err);
	chart_free(&chart);
	return written;
}
