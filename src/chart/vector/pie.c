#include "chart/axis.h"
#include "chart/vector/draw.h"
#include "chart/vector/style.h"

#define RADIUS 105.0
#define ELBOW_RADIUS (RADIUS + 8)
#define LABEL_COLUMN (RADIUS + 40)
#define WIDEST_NAME 260.0
#define ARC_STEP (M_PI / 120)
#define THIN_SHARE 0.02

/* This many thin slices are worth turning the pie for. */
enum { CROWD = 4 };

/* Angles are in radians, clockwise from the top. */
struct slice {
	size_t category;
	double share;
	double from, to;
};

struct slices {
	VEC_FIELDS(struct slice);
};

static struct point on_circle(double angle, double radius)
{
	return point_at(radius * sin(angle), -radius * cos(angle));
}

static double middle_of(const struct slice *slice)
{
	return (slice->from + slice->to) / 2;
}

static struct slices cut_slices(const struct chart *chart)
{
	long double sum = 0;
	for (size_t i = 0; i < chart->categories.count; i++)
		sum += fmaxl(series_datum(chart->series.items, i).value, 0);
	struct slices slices = {0};
	double angle = 0;
	for (size_t i = 0; i < chart->categories.count; i++) {
		long double value = series_datum(chart->series.items, i).value;
		if (value > 0) {
			struct slice slice = {.category = i, .share = (double)(value / sum), .from = angle};
			angle += 2 * M_PI * slice.share;
			slice.to = angle;
			vec_add(&slices, slice);
		}
	}
	return slices;
}

/* A crowd of thin slices goes to three o'clock, where its labels can fan out both up and down. */
static void turn_crowd_aside(struct slices *slices)
{
	struct doubles thin = {0};
	vec_each(slice, slices)
		if (slice->share < THIN_SHARE)
			vec_add(&thin, middle_of(slice));
	double turn = thin.count >= CROWD ? M_PI / 2 - median_of_doubles(&thin) : 0;
	vec_each(slice, slices) {
		slice->from += turn;
		slice->to += turn;
	}
	vec_free(&thin);
}

static void draw_wedge(struct canvas *canvas, const struct slice *slice)
{
	VEC(struct point) outline = {0};
	double sweep = slice->to - slice->from;
	int steps = 1 + (int)(sweep / ARC_STEP);
	vec_add(&outline, point_at(0, 0));
	for (int i = 0; i <= steps; i++)
		vec_add(&outline, on_circle(slice->from + sweep * i / steps, RADIUS));
	canvas_polygon(canvas, outline.items, outline.count, style_colour(slice->category));
	vec_free(&outline);
}

static void draw_partings(struct canvas *canvas, const struct slices *slices)
{
	if (slices->count < 2)
		return;
	const struct slice *previous = vec_last(slices);
	vec_each(slice, slices) {
		/* Finer beside a thin slice, which a full line would wipe out. */
		double narrower = fmin(slice->share, previous->share);
		struct pen pen = {.colour = COLOUR_PAPER, .width = narrower < THIN_SHARE ? 0.25 : 1};
		canvas_line(canvas, point_at(0, 0), on_circle(slice->from, RADIUS), pen);
		previous = slice;
	}
}

static void draw_label(struct canvas *canvas, const struct chart *chart, const struct slice *slice,
                       double y)
{
	struct point elbow = on_circle(middle_of(slice), ELBOW_RADIUS);
	double side = elbow.x < 0 ? -1 : 1;
	const struct point leader[] = {
		on_circle(middle_of(slice), RADIUS),
		elbow,
		point_at(side * (LABEL_COLUMN - 1.5 * SWATCH_SIZE), y),
		point_at(side * (LABEL_COLUMN - 0.75 * SWATCH_SIZE), y),
	};
	canvas_polyline(canvas, leader, ARRAY_LEN(leader),
	                (struct pen){.colour = COLOUR_MUTED, .width = 0.4});
	style_draw_swatch(canvas, point_at(side * LABEL_COLUMN, y), slice->category);

	struct lettering style = style_lettering(TEXT_NAME, side < 0 ? ANCHOR_END : ANCHOR_START);
	char *name =
		font_fit(style.font, span_of(chart->categories.items[slice->category]), WIDEST_NAME);
	char *text = xasprintf("%s (%.1f%%)", name, 100 * slice->share);
	canvas_label(canvas, point_at(side * (LABEL_COLUMN + SWATCH_SIZE), y), text, style);
	free(text);
	free(name);
}

static int compare_from_equator(const void *left, const void *right)
{
	const struct slice *a = left, *b = right;
	double a_height = fabs(cos(middle_of(a))), b_height = fabs(cos(middle_of(b)));
	return a_height != b_height ? COMPARE(a_height, b_height) : COMPARE(a->category, b->category);
}

/* Labels give way only towards the poles, so that no leader has to cross the pie. */
static void draw_labels(struct canvas *canvas, const struct chart *chart, struct slices *slices)
{
	double leading = font_leading(style_lettering(TEXT_NAME, ANCHOR_START).font) + 1;
	double taken[2][2] = {{0}}; /* from the equator, in each quadrant */
	vec_sort(slices, compare_from_equator);
	vec_each(slice, slices) {
		struct point elbow = on_circle(middle_of(slice), ELBOW_RADIUS);
		double *edge = &taken[elbow.x < 0][elbow.y < 0];
		double distance = fmax(fabs(elbow.y), *edge + leading / 2);
		*edge = distance + leading / 2;
		draw_label(canvas, chart, slice, elbow.y < 0 ? -distance : distance);
	}
}

void chart_draw_pie(struct canvas *canvas, const struct chart *chart)
{
	struct slices slices = cut_slices(chart);
	turn_crowd_aside(&slices);
	vec_each(slice, &slices)
		draw_wedge(canvas, slice);
	draw_partings(canvas, &slices);
	draw_labels(canvas, chart, &slices);
	vec_free(&slices);
}
