/*
 * frame.h - the axes, grid and category names around a plot of bars, columns or lines.
 *
 * Each category has a slot, wide enough for its name. The plot's top left corner is the origin.
 * The chart must have a category. A frame owns nothing.
 */
#ifndef PROFSIFT_CHART_VECTOR_FRAME_H
#define PROFSIFT_CHART_VECTOR_FRAME_H

#include "chart/axis.h"
#include "chart/vector/canvas.h"

struct frame {
	struct axis axis;
	bool sideways; /* categories run down the page, and values across it */
	double slot;
	double breadth; /* of all slots */
	double length;  /* of the value axis */
};

/* Both name every category, and give it at least this much room. */
struct frame frame_draw_sideways(struct canvas *canvas, const struct chart *chart, double slot);
struct frame frame_draw_upright(struct canvas *canvas, const struct chart *chart, double slot);

/* Upright, but stays within a page's width by naming only some categories, the last among them. */
struct frame frame_draw_thinned(struct canvas *canvas, const struct chart *chart);

/* For a chart with has_x: the grid, ticks and titles of both axes. It has no slots. */
struct frame frame_draw_numeric(struct canvas *canvas, const struct chart *chart,
                                const struct axis *x_axis);

/* Separate, so that it can go over the bars. */
void frame_draw_zero_line(struct canvas *canvas, const struct frame *frame);

/* How far along the category axis the middle of a slot is. */
double frame_middle(const struct frame *frame, size_t category);
struct point frame_point(const struct frame *frame, double along, long double value);

#endif
