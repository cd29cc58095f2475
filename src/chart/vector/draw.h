/*
 * draw.h - a chart laid out on an empty canvas, which copies what it needs.
 *
 * The plot comes first, at the origin. All else is placed outside the bounds of what is already
 * drawn, which is why labels cannot collide.
 */
#ifndef PROFSIFT_CHART_VECTOR_DRAW_H
#define PROFSIFT_CHART_VECTOR_DRAW_H

#include "chart/chart.h"
#include "chart/vector/canvas.h"

void chart_draw(struct canvas *canvas, const struct chart *chart);

/* The plots alone, without legend or titles. Each needs at least one value that it can show. */
void chart_draw_bars(struct canvas *canvas, const struct chart *chart);
void chart_draw_columns(struct canvas *canvas, const struct chart *chart);
void chart_draw_lines(struct canvas *canvas, const struct chart *chart);
void chart_draw_points(struct canvas *canvas, const struct chart *chart); /* with has_x */
void chart_draw_pie(struct canvas *canvas, const struct chart *chart);

/* These are complete, with titles and keys. */
void chart_draw_pictures(struct canvas *canvas, const struct pictures *pictures);

#endif
