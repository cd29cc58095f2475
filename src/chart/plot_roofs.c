/* The roofs over a chart's points: each rises with its slope, and goes on flat at its height. */
#include "chart/plotter.h"

/* Clocks wander from launch to launch, so roofs this near each other are drawn as the highest. */
#define ALIKE 1.1

/* The x axis passes each ridge by this factor, so that both sides of a roof show. */
#define RIDGE_ROOM 8

/* Far outside any axis. */
#define FAR 1e9

enum { ROOF_LIMIT = 6 };

struct roof {
	const char *name;
	double height, slope;
};

struct roofs {
	VEC_FIELDS(struct roof);
};

static bool are_alike(double a, double b)
{
	return a < ALIKE * b && b < ALIKE * a;
}

static void add_roof(struct roofs *roofs, struct roof roof)
{
	vec_each(known, roofs) {
		if (known->name == roof.name && are_alike(known->height, roof.height) &&
		    are_alike(known->slope, roof.slope)) {
			known->height = fmax(known->height, roof.height);
			known->slope = fmax(known->slope, roof.slope);
			return;
		}
	}
	if (roofs->count < ROOF_LIMIT)
		vec_add(roofs, roof);
}

static void add_guide(struct chart *chart, const char *name, struct number_text peak,
                      const double xs[2], const double ys[2])
{
	char *label = xasprintf("%s %s", name, peak.text);
	struct guide *guide = chart_add_guide(chart, label);
	for (size_t i = 0; i < 2; i++) {
		vec_add(&guide->xs, xs[i]);
		vec_add(&guide->ys, ys[i]);
	}
	free(label);
}

/* Roofs that share a slope stand on one line, which the highest of them draws. */
static void share_slopes(struct roofs *roofs)
{
	vec_each(roof, roofs)
		vec_each(other, roofs)
			if (are_alike(roof->slope, other->slope))
				roof->slope = other->slope = fmax(roof->slope, other->slope);
}

static bool draws_slope(const struct roofs *roofs, const struct roof *roof)
{
	vec_each(other, roofs)
		if (other->slope == roof->slope &&
		    (other->height > roof->height || (other->height == roof->height && other < roof)))
			return false;
	return true;
}

void plot_roofs(struct plotter *plotter)
{
	const struct table *table = plotter->table;
	const struct roof_layout *layout = &table->chart.roof;
	if (!layout->height || plotter->options->x || plotter->options->column)
		return;

	size_t name = table_column_named(table, layout->name);
	size_t height = table_column_named(table, layout->height);
	size_t slope = table_column_named(table, layout->slope);
	struct roofs roofs = {0};
	vec_each(row, plotter->rows) {
		struct roof roof = {.name = table_text(table, name, *row),
		                    .height = (double)table_number(table, height, *row),
		                    .slope = (double)table_number(table, slope, *row)};
		if (roof.name && roof.height > 0 && roof.slope > 0)
			add_roof(&roofs, roof);
	}
	share_slopes(&roofs);

	vec_each(roof, &roofs) {
		double ridge = roof->height / roof->slope;
		vec_add(&plotter->chart->x_reach, ridge / RIDGE_ROOM);
		vec_add(&plotter->chart->x_reach, ridge * RIDGE_ROOM);
		plotter->chart->axis_top = fmax(plotter->chart->axis_top, roof->height);

		if (draws_slope(&roofs, roof))
			add_guide(plotter->chart, layout->slope_name,
			          quantity_text(table_spec(table, slope)->quantity, roof->slope),
			          (double[]){ridge / FAR, ridge}, (double[]){roof->height / FAR, roof->height});
		add_guide(plotter->chart, roof->name,
		          quantity_text(table_spec(table, height)->quantity, roof->height),
		          (double[]){ridge, ridge * FAR}, (double[]){roof->height, roof->height});
	}
	vec_free(&roofs);
}
