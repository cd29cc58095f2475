/*
 * plotter.h - the state of chart_from_selection(), for the files that fill each shape of chart.
 */
#ifndef PROFSIFT_CHART_PLOTTER_H
#define PROFSIFT_CHART_PLOTTER_H

#include "chart/plot.h"
#include "views/display/readable.h"

enum { SERIES_LIMIT = 12, POINT_LIMIT = 5000 };

/* Columns are NOT_FOUND where the chart has no such thing. */
struct plotter {
	struct chart *chart;
	const struct table *table;
	const struct rows *rows;
	const struct plot_options *options;
	struct readable readable;
	size_t value, spread, companion, x;
	struct indexes category_columns, series_columns;
	struct indexes constant_columns; /* would have named the bars, but are the same for all */
	struct strpool categories, series;
	bool has_distinct_file_names; /* so that their folders can be left out */
	size_t unloggable;            /* values at or below zero, on a log axis */
};

/* The id in a pool of the words for a row's cells in these columns. */
size_t plotter_label(struct plotter *plotter, struct strpool *pool, const struct indexes *columns,
                     size_t row);

/* How many different pairs of cells the rows have in two columns, which may be the same one. */
size_t plotter_distinct(const struct plotter *plotter, size_t column, size_t other);

/* A row's value, or NAN if the axis has no place for it. */
double plotter_value(struct plotter *plotter, size_t column, size_t row, bool is_log);

/*
 * Appends the columns whose values make curves of the rows over x. False if rows that they cannot
 * tell apart still differ in another parameter.
 */
bool find_curves(const struct plotter *plotter, size_t x, struct indexes *series);

/* The parameter with most values, if the rows are curves over it, or else NOT_FOUND. */
size_t find_swept_parameter(const struct plotter *plotter);

/* Whether a column's values call for a log axis, as sizes that double do. */
bool grows_geometrically(const struct plotter *plotter, size_t column);

/* Each fills the chart's series from the rows. */
void plot_categories(struct plotter *plotter);
void plot_points(struct plotter *plotter);

/* Adds the roofs that the table has for its own axes, if any. */
void plot_roofs(struct plotter *plotter);

#endif
