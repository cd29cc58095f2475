#include "chart/plot.h"

#include "base/idmap.h"
#include "base/os/path.h"
#include "base/text/fuzzy.h"
#include "names/shorten.h"
#include "views/readable.h"

enum { SERIES_LIMIT = 12, POINT_LIMIT = 5000 };

/* What fits a page, unless all rows are asked for. */
enum { CATEGORY_LIMIT = 24, BAR_LIMIT = 48 };

static const char *const kind_names[] = {[CHART_BARS] = "bars",
                                         [CHART_COLUMNS] = "columns",
                                         [CHART_PIE] = "pie",
                                         [CHART_LINES] = "lines"};

struct plotter {
	struct chart *chart;
	const struct table *table;
	const struct chart_layout *layout;
	struct readable readable;
	size_t value, spread, companion;
	struct indexes category_columns, series_columns;
	struct strpool categories, series;
	struct idmap cells; /* a category's name, a series, and which such row it is */
	struct idmap places;
	size_t category_limit;
	int label_width;
};

static size_t label_id(struct plotter *plotter, struct strpool *pool, const struct indexes *columns,
                       size_t row)
{
	struct text label = {0};
	vec_each(column, columns) {
		if (table_type(plotter->table, *column, row) != CELL_MISSING) {
			const struct column_spec *spec = table_spec(plotter->table, *column);
			text_separate(&label, " · ");
			if (columns->count > 1 &&
			    (spec->quantity == QUANTITY_COUNT || spec->quantity == QUANTITY_ID))
				text_addf(&label, "%s ", spec->title);
			readable_cell(&plotter->readable, *column, row, plotter->label_width, &label);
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
static bool add_value(struct plotter *plotter, size_t row, size_t series, size_t column)
{
	struct chart *chart = plotter->chart;
	size_t label = label_id(plotter, &plotter->categories, &plotter->category_columns, row);
	size_t repeat = 0;
	if (series == chart->series.count && series < (chart->kind == CHART_PIE ? 1 : SERIES_LIMIT))
		chart_add_series(chart, strpool_get(&plotter->series, series).data);
	while (repeat < plotter->category_limit &&
	       idmap_find(&plotter->cells, KEY(label, series, repeat)) != NOT_FOUND)
		repeat++;
	size_t place = idmap_find(&plotter->places, KEY(label, repeat, 0));
	if (series >= chart->series.count ||
	    (place == NOT_FOUND && chart->categories.count >= plotter->category_limit))
		return false;
	if (place == NOT_FOUND) {
		place = idmap_add(&plotter->places, KEY(label, repeat, 0));
		strings_add(&chart->categories, strpool_get(&plotter->categories, label).data);
	}
	idmap_add(&plotter->cells, KEY(label, series, repeat));
	set_value(&chart->series.items[series].values, place,
	          (double)table_number(plotter->table, column, row));
	if (plotter->spread != NOT_FOUND)
		set_value(&chart->series.items[series].errors, place,
		          (double)table_number(plotter->table, plotter->spread, row));
	return true;
}

static void add_row(struct plotter *plotter, size_t row)
{
	bool paired = plotter->companion != NOT_FOUND;
	size_t series = paired ? strpool_add(&plotter->series, span_of(plotter->layout->legend[0]))
	                       : label_id(plotter, &plotter->series, &plotter->series_columns, row);
	if (!add_value(plotter, row, series, plotter->value))
		plotter->chart->omitted_rows++;
	else if (paired)
		add_value(plotter, row, strpool_add(&plotter->series, span_of(plotter->layout->legend[1])),
		          plotter->companion);
}

static size_t find_companion(const struct plotter *plotter, const struct plot_options *options)
{
	const char *name = plotter->layout->companion;
	size_t column = name ? table_column_named(plotter->table, name) : NOT_FOUND;
	bool wanted = column != NOT_FOUND && !options->column && plotter->chart->kind != CHART_PIE &&
	              table_spec(plotter->table, plotter->value)->flags & COLUMN_MEASURE;
	return wanted && !table_column_is_empty(plotter->table, column) ? column : NOT_FOUND;
}

static size_t category_limit(struct plotter *plotter, const struct rows *rows, bool all_rows)
{
	if (all_rows || plotter->chart->kind == CHART_LINES || plotter->chart->kind == CHART_PIE)
		return POINT_LIMIT;
	struct strpool series = {0};
	for (size_t i = 0; i < rows->count && strpool_count(&series) < SERIES_LIMIT; i++)
		label_id(plotter, &series, &plotter->series_columns, rows->items[i]);
	size_t limit = MIN(CATEGORY_LIMIT, BAR_LIMIT / MAX(strpool_count(&series), 1));
	strpool_free(&series);
	return limit;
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
	size_t kind = chart->kind;
	if (name &&
	    !find_word("kind of chart", span_of(name), kind_names, ARRAY_LEN(kind_names), &kind, err))
		return false;
	chart->kind = (enum chart_kind)kind;
	return true;
}

/* A bare count says nothing on a chart, and its fonts have no sparkline. */
static void add_summary(struct text *subtitle, struct span summary)
{
	while (summary.len) {
		struct span piece = span_take_until(&summary, " · ");
		if (!span_all_digits(piece) && (unsigned char)span_first(piece) < 0x80) {
			text_separate(subtitle, " · ");
			text_add_span(subtitle, piece);
		}
	}
}

static char *write_subtitle(const struct plotter *plotter)
{
	const struct chart *chart = plotter->chart;
	size_t others = strpool_count(&plotter->series) - 1;
	struct text subtitle = {0};
	if (plotter->layout->summarised)
		add_summary(&subtitle, text_span(&plotter->table->summary));
	if (chart->kind == CHART_PIE && *chart->series.items[0].name) {
		text_separate(&subtitle, " · ");
		text_add(&subtitle, chart->series.items[0].name);
	} else if (chart->kind != CHART_PIE && plotter->spread != NOT_FOUND) {
		text_separate(&subtitle, " · ");
		text_add(&subtitle, "Error bars: one standard deviation");
	}
	if (plotter->chart->omitted_rows)
		text_separate(&subtitle, " · ");
	if (chart->kind == CHART_PIE && others)
		text_addf(&subtitle, "the first of %zu", others + 1);
	else if (plotter->chart->omitted_rows)
		text_addf(&subtitle, "%zu later row%s not drawn", plotter->chart->omitted_rows,
		          plural(plotter->chart->omitted_rows));
	return subtitle.len ? text_take(&subtitle) : NULL;
}

static void describe(const struct plotter *plotter)
{
	struct chart *chart = plotter->chart;
	const struct column_spec *spec = table_spec(plotter->table, plotter->value);
	const char *source = readable_source(plotter->table);
	chart->title = source ? xasprintf("%s: %s", plotter->table->title, path_base(source))
	                      : xstrdup(plotter->table->title);
	chart->subtitle = write_subtitle(plotter);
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
}

bool chart_from_selection(struct chart *chart, const struct selection *selection,
                          const struct plot_options *options, struct error *err)
{
	const struct table *table = selection->table;
	const struct chart_layout *layout = &table->chart;
	struct plotter plotter = {
		.chart = chart, .table = table, .layout = layout, .readable = {.table = table}};
	plotter.label_width = options->label_width ? options->label_width : SHORT_NAME_WIDTH;
	chart->kind = layout->kind;
	if (!choose_kind(chart, options->kind, err) || !choose_value(&plotter, options->column, err))
		return false;
	if (!selection->rows.count)
		return fail(err, "no row is left to chart");
	plotter.companion = find_companion(&plotter, options);
	table_chart_columns(table, &plotter.category_columns, &plotter.series_columns);
	plotter.category_limit = options->row_limit;
	if (!options->row_limit)
		plotter.category_limit = category_limit(&plotter, &selection->rows, options->all_rows);
	vec_each(row, &selection->rows)
		add_row(&plotter, *row);
	describe(&plotter);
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
		chart_from_selection(&chart, selection, options, err) && chart_write(&chart, path, err);
	chart_free(&chart);
	return written;
}
