/*
 * canvas.h - one set of drawing calls, recorded and then written as SVG or PDF.
 *
 * Lengths are in points and y grows downward. The origin is anywhere: the page is cut to fit what
 * was drawn, so nothing is ever clipped. Labels lie over figures. A zeroed canvas is empty, and it
 * owns copies of all that it is given until canvas_free().
 */
#ifndef PROFSIFT_CHART_VECTOR_CANVAS_H
#define PROFSIFT_CHART_VECTOR_CANVAS_H

#include "chart/vector/font.h"

struct point {
	double x, y;
};

struct box {
	double left, top, right, bottom;
};

struct pen {
	uint32_t colour; /* 0xRRGGBB */
	double width;    /* 0 fills the figure instead of drawing a line through its points */
};

struct figure {
	VEC(struct point) points;
	struct pen pen;
};

/* Which part of a label is at its anchor. */
enum anchor { ANCHOR_START, ANCHOR_MIDDLE, ANCHOR_END };

struct lettering {
	struct font font;
	uint32_t colour;
	enum anchor anchor;
	int degrees; /* anticlockwise about the anchor */
};

struct label {
	char *text;      /* printable UTF-8 */
	struct point at; /* the anchor, halfway up the letters */
	struct lettering style;
};

struct canvas {
	VEC(struct figure) figures;
	VEC(struct label) labels;
	struct box bounds; /* of the origin and all drawn so far */
};

static inline struct point point_at(double x, double y)
{
	return (struct point){.x = x, .y = y};
}

void canvas_polyline(struct canvas *canvas, const struct point *points, size_t count,
                     struct pen pen);
void canvas_line(struct canvas *canvas, struct point from, struct point to, struct pen pen);
void canvas_polygon(struct canvas *canvas, const struct point *points, size_t count,
                    uint32_t colour);
void canvas_rectangle(struct canvas *canvas, struct point corner, struct point opposite,
                      uint32_t colour);

/* One line of untrusted text. */
void canvas_label(struct canvas *canvas, struct point at, const char *text, struct lettering style);

void canvas_free(struct canvas *canvas);

/* The bounds with a margin, on whole points. */
struct box canvas_page(const struct canvas *canvas);

/* Each appends a whole file. The same drawing always gives the same bytes. */
void canvas_write_svg(const struct canvas *canvas, struct text *out);
void canvas_write_pdf(const struct canvas *canvas, struct text *out);

/* The corners of the room that a label takes, in order around it. */
void label_corners(const struct label *label, struct point corners[4]);

/* Where the baseline passes the anchor. */
struct point label_baseline(const struct label *label);

/* Where the baseline starts, if the letters come out this wide. */
struct point label_start(const struct label *label, double width);

/* For back ends: at most three decimals, with a point whatever the locale. */
void canvas_write_number(struct text *out, double number);

/* For back ends: "x y", measured from the top left corner of the page. */
void canvas_write_point(struct text *out, struct point point, const struct box *page);

#endif
