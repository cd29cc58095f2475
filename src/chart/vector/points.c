/* Points over a numeric x axis: joined or apart, with their labels, over any guides. */
#include "chart/vector/draw.h"
#include "chart/vector/frame.h"
#include "chart/vector/style.h"

#define MARKER_REACH 4.0
#define WIDEST_LABEL 300.0 /* for a kernel and its set, each shortened already */
#define GUIDE_LABEL_GAP 7.0

/* On a line of more points than this, only some get a marker. */
enum { MARKED_POINTS = 60, LABEL_RINGS = 6 };

static const struct pen guide_pen = {.colour = COLOUR_MUTED, .width = 1};
static const struct pen leader_pen = {.colour = COLOUR_MUTED, .width = 0.4};

struct plot {
	struct canvas *canvas;
	const struct chart *chart;
	struct axis x_axis;
	struct frame frame;
	VEC(struct box) taken; /* by markers and labels */
};

static struct point point_of(const struct plot *plot, struct place place)
{
	return point_at(place.x * plot->frame.breadth, (1 - place.y) * plot->frame.length);
}

static bool find_point(const struct plot *plot, const struct series *series, size_t index,
                       struct point *point)
{
	struct place place;
	bool is_there = series_place(series, index, &plot->x_axis, &plot->frame.axis, &place);
	*point = point_of(plot, place);
	return is_there;
}

static struct box box_of(const struct label *label)
{
	struct point corners[4];
	struct box box = {.left = INFINITY, .top = INFINITY, .right = -INFINITY, .bottom = -INFINITY};
	label_corners(label, corners);
	for (size_t i = 0; i < ARRAY_LEN(corners); i++)
		box = (struct box){.left = fmin(box.left, corners[i].x),
		                   .top = fmin(box.top, corners[i].y),
		                   .right = fmax(box.right, corners[i].x),
		                   .bottom = fmax(box.bottom, corners[i].y)};
	return box;
}

/* Draws a label unless it would cover another, a marker or an axis. It may pass the right edge. */
static bool try_label(struct plot *plot, const struct label *label)
{
	struct box box = box_of(label);
	if (box.left < 0 || box.bottom > plot->frame.length)
		return false;
	vec_each(other, &plot->taken)
		if (box.left < other->right && other->left < box.right && box.top < other->bottom &&
		    other->top < box.bottom)
			return false;

	vec_add(&plot->taken, box);
	canvas_label(plot->canvas, label->at, label->text, label->style);
	return true;
}

static void label_guide(struct plot *plot, const struct guide *guide, struct point from,
                        struct point to)
{
	double angle = atan2(from.y - to.y, to.x - from.x);
	struct label label = {.text = guide->label, .style = style_lettering(TEXT_VALUE, ANCHOR_END)};
	label.style.colour = COLOUR_MUTED;
	label.style.degrees = (int)lround(angle * 180 / M_PI);

	for (int fifths = 5; fifths > 0; fifths--) {
		label.at = point_at(from.x + (to.x - from.x) * fifths / 5 - GUIDE_LABEL_GAP * sin(angle),
		                    from.y + (to.y - from.y) * fifths / 5 - GUIDE_LABEL_GAP * cos(angle));
		if (try_label(plot, &label))
			return;
	}
}

static void draw_guide(struct plot *plot, const struct guide *guide)
{
	struct point from = {0}, to = {0};
	bool is_seen = false;
	for (size_t corner = 0; corner + 1 < guide->xs.count; corner++) {
		struct place ends[2];
		if (!guide_stretch(guide, corner, &plot->x_axis, &plot->frame.axis, ends))
			continue;

		from = point_of(plot, ends[0]);
		to = point_of(plot, ends[1]);
		canvas_line(plot->canvas, from, to, guide_pen);
		is_seen = true;
	}

	if (is_seen && guide->label)
		label_guide(plot, guide, from, to);
}

static void draw_line(const struct plot *plot, size_t index)
{
	const struct series *series = &plot->chart->series.items[index];
	VEC(struct point) stretch = {0};
	for (size_t i = 0; i <= series->xs.count; i++) {
		struct point point;
		if (i < series->xs.count && find_point(plot, series, i, &point)) {
			vec_add(&stretch, point);
			continue;
		}
		canvas_polyline(plot->canvas, stretch.items, stretch.count, style_line_pen(index));
		stretch.count = 0;
	}
	vec_free(&stretch);
}

static void draw_markers(const struct plot *plot, size_t index)
{
	const struct series *series = &plot->chart->series.items[index];
	size_t stride = plot->chart->kind == CHART_LINES ? 1 + series->xs.count / MARKED_POINTS : 1;
	for (size_t i = 0; i < series->xs.count; i += stride) {
		struct datum datum = series_datum(series, i);
		struct point point;
		if (!find_point(plot, series, i, &point))
			continue;

		style_draw_error_bar(plot->canvas, frame_point(&plot->frame, point.x, datum.low),
		                     frame_point(&plot->frame, point.x, datum.high), 2.5,
		                     style_colour(index));
		style_draw_marker(plot->canvas, point, index);
	}
}

/* Beside its point if there is room, and otherwise further off, with a line to it. */
static void label_point(struct plot *plot, struct point point, const char *text)
{
	struct label label = {.style = style_lettering(TEXT_VALUE, ANCHOR_START)};
	double leading = font_leading(label.style.font);
	label.text = font_fit(label.style.font, span_of(text), WIDEST_LABEL);

	for (int attempt = 0; attempt < 4 * LABEL_RINGS; attempt++) {
		int ring = attempt / 4, side = attempt % 2 ? -1 : 1, lift = attempt % 4 < 2 ? -1 : 1;
		double reach = MARKER_REACH + (ring ? 2 * MARKER_REACH : 2);
		label.style.anchor = side > 0 ? ANCHOR_START : ANCHOR_END;
		label.at = point_at(point.x + side * reach, point.y + lift * ring * leading);
		if (!try_label(plot, &label))
			continue;

		if (ring)
			canvas_line(plot->canvas, point, point_at(label.at.x - side, label.at.y), leader_pen);
		break;
	}
	free(label.text);
}

static void reserve_labelled_points(struct plot *plot)
{
	struct point point;
	vec_each(series, &plot->chart->series)
		for (size_t i = 0; i < series->labels.count; i++)
			if (find_point(plot, series, i, &point))
				vec_add(&plot->taken, (struct box){.left = point.x - MARKER_REACH,
				                                   .top = point.y - MARKER_REACH,
				                                   .right = point.x + MARKER_REACH,
				                                   .bottom = point.y + MARKER_REACH});
}

void chart_draw_points(struct canvas *canvas, const struct chart *chart)
{
	struct plot plot = {.canvas = canvas, .chart = chart, .x_axis = axis_for_x(chart)};
	plot.frame = frame_draw_numeric(canvas, chart, &plot.x_axis);
	frame_draw_zero_line(canvas, &plot.frame);

	reserve_labelled_points(&plot);
	vec_each(guide, &chart->guides)
		draw_guide(&plot, guide);
	for (size_t index = 0; chart->kind == CHART_LINES && index < chart->series.count; index++)
		draw_line(&plot, index);

	struct point point;
	vec_each(series, &chart->series)
		for (size_t i = 0; i < series->labels.count; i++)
			if (find_point(&plot, series, i, &point))
				label_point(&plot, point, series->labels.items[i]);
	for (size_t index = 0; index < chart->series.count; index++)
		draw_markers(&plot, index);
	vec_free(&plot.taken);
}
