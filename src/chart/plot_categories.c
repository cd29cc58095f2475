/* Rows as the named categories of bars, columns, a pie or lines. */
#include "base/idmap.h"
#include "chart/plotter.h"

/* What fits a page, unless all rows are asked for. */
enum { CATEGORY_LIMIT = 24, BAR_LIMIT = 48 };

struct filler {
	struct plotter *plotter;
	struct idmap cells;  /* a category's name, a series, and which such row it is */
	struct idmap places; /* the same without the series */
	size_t category_limit;
};

static void set_value(struct doubles *values, size_t index, double value)
{
	while (values->count <= index)
		vec_add(values, NAN);
	values->items[index] = value;
}

/* Two rows with one label are two bars, never one. */
static bool add_value(struct filler *filler, size_t row, size_t series, size_t column)
{
	struct plotter *plotter = filler->plotter;
	struct chart *chart = plotter->chart;
	if (series == chart->series.count && series < (chart->kind == CHART_PIE ? 1 : SERIES_LIMIT))
		chart_add_series(chart, strpool_get(&plotter->series, series).data);

	size_t label = plotter_label(plotter, &plotter->categories, &plotter->category_columns, row);
	size_t repeat = 0;
	while (repeat < filler->category_limit &&
	       idmap_find(&filler->cells, KEY(label, series, repeat)) != NOT_FOUND)
		repeat++;

	size_t place = idmap_find(&filler->places, KEY(label, repeat, 0));
	if (series >= chart->series.count ||
	    (place == NOT_FOUND && chart->categories.count >= filler->category_limit))
		return false;
	if (place == NOT_FOUND) {
		place = idmap_add(&filler->places, KEY(label, repeat, 0));
		strings_add(&chart->categories, strpool_get(&plotter->categories, label).data);
	}

	idmap_add(&filler->cells, KEY(label, series, repeat));
	set_value(&chart->series.items[series].values, place,
	          plotter_value(plotter, column, row, chart->log_y));
	if (plotter->spread != NOT_FOUND)
		set_value(&chart->series.items[series].errors, place,
		          (double)table_number(plotter->table, plotter->spread, row));
	return true;
}

static void add_row(struct filler *filler, size_t row)
{
	struct plotter *plotter = filler->plotter;
	const char *const *legend = plotter->table->chart.legend;
	bool paired = plotter->companion != NOT_FOUND;
	size_t series = paired
	                    ? strpool_add(&plotter->series, span_of(legend[0]))
	                    : plotter_label(plotter, &plotter->series, &plotter->series_columns, row);

	if (!add_value(filler, row, series, plotter->value))
		plotter->chart->omitted_rows++;
	else if (paired)
		add_value(filler, row, strpool_add(&plotter->series, span_of(legend[1])),
		          plotter->companion);
}

static size_t count_labels(struct plotter *plotter, const struct indexes *columns)
{
	struct strpool labels = {0};
	for (size_t i = 0; i < MIN(plotter->rows->count, POINT_LIMIT); i++)
		plotter_label(plotter, &labels, columns, plotter->rows->items[i]);

	size_t count = strpool_count(&labels);
	strpool_free(&labels);
	return count;
}

/*
 * Ten versions of a kernel, whether under one name or ten, are ten labelled bars. As series they
 * would be ten colours to look up, or a grid that is nearly all gaps.
 */
static void name_bars_by_series(struct plotter *plotter)
{
	size_t series = count_labels(plotter, &plotter->series_columns);
	size_t categories = count_labels(plotter, &plotter->category_columns);
	bool is_sparse = series > 2 && 2 * MIN(plotter->rows->count, POINT_LIMIT) < series * categories;
	if (series < 2 || (categories > 1 && !is_sparse))
		return;

	struct indexes columns = plotter->series_columns;
	vec_each(column, &plotter->category_columns)
		vec_add(categories > 1 ? &columns : &plotter->constant_columns, *column);
	vec_free(&plotter->category_columns);
	plotter->category_columns = columns;
	plotter->series_columns = (struct indexes){0};
}

static size_t category_limit(struct plotter *plotter, bool has_bars)
{
	if (has_bars && plotter->options->row_limit)
		return plotter->options->row_limit;
	if (!has_bars || plotter->options->all_rows)
		return POINT_LIMIT;

	size_t series = MIN(count_labels(plotter, &plotter->series_columns), SERIES_LIMIT);
	return MIN(CATEGORY_LIMIT, BAR_LIMIT / MAX(series, 1));
}

void plot_categories(struct plotter *plotter)
{
	struct chart *chart = plotter->chart;
	bool has_bars = chart->kind == CHART_BARS || chart->kind == CHART_COLUMNS;
	if (has_bars && !plotter->options->series && plotter->companion == NOT_FOUND)
		name_bars_by_series(plotter);

	struct filler filler = {.plotter = plotter};
	filler.category_limit = category_limit(plotter, has_bars);
	vec_each(row, plotter->rows) {
		if (progress_cancelled(plotter->options->progress))
			break;
		add_row(&filler, *row);
	}
	idmap_free(&filler.cells);
	idmap_free(&filler.places);

	vec_each(series, &chart->series) {
		while (series->values.count < chart->categories.count)
			vec_add(&series->values, NAN);
		while (series->errors.count && series->errors.count < chart->categories.count)
			vec_add(&series->errors, NAN);
	}
}
