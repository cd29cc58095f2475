#include "chart/vector/draw.h"
#include "chart/vector/frame.h"
#include "chart/vector/style.h"

/* In slots narrower than this, markers would run together, so only some points get one. */
#define CROWDED_SLOT 8.0
#define CROWDED_MARKER_PITCH 40.0

static void draw_error_bars(struct canvas *canvas, const struct frame *frame,
                            const struct chart *chart, size_t index)
{
	/* Crowded ones would hide the line in its own colour. */
	uint32_t colour = style_colour(index);
	if (frame->slot < CROWDED_SLOT)
		colour = style_pale(colour);
	for (size_t i = 0; i < chart->categories.count; i++) {
		struct datum datum = series_datum(&chart->series.items[index], i);
		double middle = frame_middle(frame, i);
		if (!isnan(datum.value))
			style_draw_error_bar(canvas, frame_point(frame, middle, datum.low),
			                     frame_point(frame, middle, datum.high), fmin(frame->slot / 4, 2.5),
			                     colour);
	}
}

/* An unbroken stretch of a line. Its first point is marked, so that a lone one shows. */
static void draw_stretch(struct canvas *canvas, const struct frame *frame,
                         const struct point *points, size_t count, size_t index)
{
	size_t stride = frame->slot < CROWDED_SLOT ? (size_t)(CROWDED_MARKER_PITCH / frame->slot) : 1;
	canvas_polyline(canvas, points, count, style_line_pen(index));
	for (size_t i = 0; i < count; i += stride)
		style_draw_marker(canvas, points[i], index);
}

static void draw_line(struct canvas *canvas, const struct frame *frame, const struct chart *chart,
                      size_t index)
{
	VEC(struct point) stretch = {0};
	for (size_t i = 0; i < chart->categories.count; i++) {
		long double value = series_datum(&chart->series.items[index], i).value;
		if (isnan(value)) {
			draw_stretch(canvas, frame, stretch.items, stretch.count, index);
			stretch.count = 0;
		} else {
			vec_add(&stretch, frame_point(frame, frame_middle(frame, i), value));
		}
	}
	draw_stretch(canvas, frame, stretch.items, stretch.count, index);
	vec_free(&stretch);
}

void chart_draw_lines(struct canvas *canvas, const struct chart *chart)
{
	struct frame frame = frame_draw_thinned(canvas, chart);
	frame_draw_zero_line(canvas, &frame);
	for (size_t index = 0; index < chart->series.count; index++)
		draw_error_bars(canvas, &frame, chart, index);
	for (size_t index = 0; index < chart->series.count; index++)
		draw_line(canvas, &frame, chart, index);
}
