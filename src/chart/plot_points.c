/* Rows as points over a numeric axis. */
#include "chart/plotter.h"

/* More labels than this would bury the points, so later ones go without. */
enum { LABEL_LIMIT = 30 };

struct datapoint {
	double x, y;
	size_t series, row;
};

struct datapoints {
	VEC_FIELDS(struct datapoint);
};

static int compare_points(const void *a, const void *b)
{
	const struct datapoint *p = a, *q = b;
	if (p->series != q->series)
		return COMPARE(p->series, q->series);
	return p->x != q->x ? COMPARE(p->x, q->x) : COMPARE(p->row, q->row);
}

static struct datapoints gather(struct plotter *plotter)
{
	struct chart *chart = plotter->chart;
	struct datapoints points = {0};
	vec_each(row, plotter->rows) {
		struct datapoint point = {.row = *row};
		point.x = plotter_value(plotter, plotter->x, *row, chart->log_x);
		if (isnan(point.x))
			continue;

		point.y = plotter_value(plotter, plotter->value, *row, chart->log_y);
		point.series = plotter_label(plotter, &plotter->series, &plotter->series_columns, *row);
		if (point.series >= SERIES_LIMIT || points.count >= POINT_LIMIT) {
			chart->omitted_rows++;
			continue;
		}

		if (point.series == chart->series.count)
			chart_add_series(chart, strpool_get(&plotter->series, point.series).data);
		vec_add(&points, point);
	}
	return points;
}

/* A line through two values at one x would claim an order that they do not have. */
static bool can_be_joined(const struct datapoints *sorted)
{
	for (size_t i = 1; i < sorted->count; i++)
		if (sorted->items[i].series == sorted->items[i - 1].series &&
		    sorted->items[i].x == sorted->items[i - 1].x)
			return false;
	return true;
}

void plot_points(struct plotter *plotter)
{
	struct chart *chart = plotter->chart;
	struct datapoints points = gather(plotter), sorted = {0};
	vec_each(point, &points)
		vec_add(&sorted, *point);
	vec_sort(&sorted, compare_points);
	if (!plotter->options->kind && !can_be_joined(&sorted))
		chart->kind = CHART_POINTS;

	bool has_labels = chart->kind == CHART_POINTS && plotter->category_columns.count;
	size_t place = 0;
	vec_each(point, chart->kind == CHART_LINES ? &sorted : &points) {
		struct series *series = &chart->series.items[point->series];
		const char *label = NULL;
		if (has_labels && place++ < LABEL_LIMIT) {
			size_t id = plotter_label(plotter, &plotter->categories, &plotter->category_columns,
			                          point->row);
			label = strpool_get(&plotter->categories, id).data;
		}

		series_add_point(series, point->x, point->y, label);
		if (plotter->spread != NOT_FOUND)
			vec_add(&series->errors,
			        (double)table_number(plotter->table, plotter->spread, point->row));
	}

	plot_roofs(plotter);
	vec_free(&points);
	vec_free(&sorted);
}
