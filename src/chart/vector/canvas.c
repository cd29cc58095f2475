#include "chart/vector/canvas.h"

#include <math.h>

#include "base/text/utf8.h"

#define PAGE_MARGIN 14.0

/* As parts of the font size, from the middle of the letters. */
#define BASELINE_DROP 0.35
#define HALF_HEIGHT 0.55

static const double share_before_anchor[] = {
	[ANCHOR_START] = 0,
	[ANCHOR_MIDDLE] = 0.5,
	[ANCHOR_END] = 1,
};

static void include_point(struct box *box, struct point point)
{
	box->left = fmin(box->left, point.x);
	box->top = fmin(box->top, point.y);
	box->right = fmax(box->right, point.x);
	box->bottom = fmax(box->bottom, point.y);
}

void canvas_polyline(struct canvas *canvas, const struct point *points, size_t count,
                     struct pen pen)
{
	if (count < 2)
		return;
	struct figure figure = {.pen = pen};
	for (size_t i = 0; i < count; i++) {
		vec_add(&figure.points, points[i]);
		include_point(&canvas->bounds, points[i]);
	}
	vec_add(&canvas->figures, figure);
}

void canvas_line(struct canvas *canvas, struct point from, struct point to, struct pen pen)
{
	const struct point ends[] = {from, to};
	canvas_polyline(canvas, ends, ARRAY_LEN(ends), pen);
}

void canvas_polygon(struct canvas *canvas, const struct point *points, size_t count,
                    uint32_t colour)
{
	canvas_polyline(canvas, points, count, (struct pen){.colour = colour});
}

void canvas_rectangle(struct canvas *canvas, struct point corner, struct point opposite,
                      uint32_t colour)
{
	const struct point corners[] = {corner, point_at(opposite.x, corner.y), opposite,
	                                point_at(corner.x, opposite.y)};
	canvas_polygon(canvas, corners, ARRAY_LEN(corners), colour);
}

/* A point given along and below the line of text, from its anchor. */
static struct point label_point(const struct label *label, double along, double below)
{
	double angle = label->style.degrees * M_PI / 180;
	return point_at(label->at.x + along * cos(angle) + below * sin(angle),
	                label->at.y - along * sin(angle) + below * cos(angle));
}

void label_corners(const struct label *label, struct point corners[4])
{
	double width = font_width(label->style.font, span_of(label->text));
	double start = -width * share_before_anchor[label->style.anchor];
	double half = label->style.font.size * HALF_HEIGHT;
	corners[0] = label_point(label, start, -half);
	corners[1] = label_point(label, start + width, -half);
	corners[2] = label_point(label, start + width, half);
	corners[3] = label_point(label, start, half);
}

struct point label_start(const struct label *label, double width)
{
	return label_point(label, -width * share_before_anchor[label->style.anchor],
	                   label->style.font.size * BASELINE_DROP);
}

struct point label_baseline(const struct label *label)
{
	return label_start(label, 0);
}

void canvas_label(struct canvas *canvas, struct point at, const char *text, struct lettering style)
{
	if (!span_of(text).len)
		return;
	struct text printable = {0};
	utf8_add_printable(&printable, span_of(text));
	struct label label = {.text = text_take(&printable), .at = at, .style = style};
	struct point corners[4];
	label_corners(&label, corners);
	for (size_t i = 0; i < ARRAY_LEN(corners); i++)
		include_point(&canvas->bounds, corners[i]);
	vec_add(&canvas->labels, label);
}

void canvas_free(struct canvas *canvas)
{
	vec_each(figure, &canvas->figures)
		vec_free(&figure->points);
	vec_each(label, &canvas->labels)
		free(label->text);
	vec_free(&canvas->figures);
	vec_free(&canvas->labels);
	*canvas = (struct canvas){0};
}

struct box canvas_page(const struct canvas *canvas)
{
	return (struct box){
		.left = floor(canvas->bounds.left - PAGE_MARGIN),
		.top = floor(canvas->bounds.top - PAGE_MARGIN),
		.right = ceil(canvas->bounds.right + PAGE_MARGIN),
		.bottom = ceil(canvas->bounds.bottom + PAGE_MARGIN),
	};
}

void canvas_write_number(struct text *out, double number)
{
	long long thousandths = llround(fabs(number) * 1000), fraction = thousandths % 1000;
	text_addf(out, "%s%lld", number < 0 && thousandths ? "-" : "", thousandths / 1000);
	if (fraction)
		text_add_char(out, '.');
	for (; fraction; fraction = fraction % 100 * 10)
		text_add_char(out, (char)('0' + fraction / 100));
}

void canvas_write_point(struct text *out, struct point point, const struct box *page)
{
	canvas_write_number(out, point.x - page->left);
	text_add_char(out, ' ');
	canvas_write_number(out, point.y - page->top);
}
