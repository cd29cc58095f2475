#include "chart/vector/style.h"

#include <math.h>

static const struct lettering letterings[] = {
	[TEXT_TITLE] = {.font = {.size = 13, .bold = true}, .colour = COLOUR_INK},
	[TEXT_SUBTITLE] = {.font = {.size = 9.5}, .colour = COLOUR_MUTED},
	[TEXT_AXIS_TITLE] = {.font = {.size = 10}, .colour = COLOUR_INK},
	[TEXT_TICK] = {.font = {.size = 9}, .colour = COLOUR_MUTED},
	[TEXT_NAME] = {.font = {.size = 9}, .colour = COLOUR_INK},
	[TEXT_NOTE] = {.font = {.size = 7}, .colour = COLOUR_MUTED},
	[TEXT_VALUE] = {.font = {.size = 8}, .colour = COLOUR_INK},
};

/* Six of Okabe and Ito's colours, then Paul Tol's, with a grey among them. */
static const uint32_t palette[] = {
	0x0072b2, 0xd55e00, 0x009e73, 0xe69f00, 0x56b4e9, 0xcc79a7,
	0x332288, 0xddcc77, 0x882255, 0x888888, 0x117733, 0xaa4499,
};

enum { CORNER_LIMIT = 16 };

/* Polygons, or stars where every second corner is drawn in. Seven pair with twelve colours. */
static const struct marker {
	int corners;
	double radius;
	double inset;   /* of every second corner */
	double degrees; /* of the first corner, clockwise from the top */
} markers[] = {
	{.corners = CORNER_LIMIT, .radius = 2.8},
	{.corners = 4, .radius = 3.6, .degrees = 45},
	{.corners = 3, .radius = 4},
	{.corners = 4, .radius = 3.7},
	{.corners = 3, .radius = 4, .degrees = 180},
	{.corners = 10, .radius = 4.4, .inset = 2.4},
	{.corners = 8, .radius = 4.6, .inset = 2.9, .degrees = 45},
};

struct lettering style_lettering(enum text_role role, enum anchor anchor)
{
	struct lettering style = letterings[role];
	style.anchor = anchor;
	return style;
}

uint32_t style_colour(size_t index)
{
	uint32_t colour = palette[index % ARRAY_LEN(palette)];
	size_t round = index / ARRAY_LEN(palette);
	return round % 2 ? style_pale(colour) : colour;
}

uint32_t style_pale(uint32_t colour)
{
	return colour >> 1 | 0x808080;
}

struct pen style_line_pen(size_t index)
{
	return (struct pen){.colour = style_colour(index), .width = 1.3};
}

void style_draw_swatch(struct canvas *canvas, struct point middle, size_t index)
{
	double half = SWATCH_SIZE / 2;
	canvas_rectangle(canvas, point_at(middle.x - half, middle.y - half),
	                 point_at(middle.x + half, middle.y + half), style_colour(index));
}

void style_draw_marker(struct canvas *canvas, struct point middle, size_t index)
{
	const struct marker *marker = &markers[index % ARRAY_LEN(markers)];
	struct point corners[CORNER_LIMIT];
	for (int i = 0; i < marker->corners; i++) {
		double angle = (marker->degrees + 360.0 * i / marker->corners) * M_PI / 180;
		double radius = marker->radius - (i % 2) * marker->inset;
		corners[i] = point_at(middle.x + radius * sin(angle), middle.y - radius * cos(angle));
	}
	canvas_polygon(canvas, corners, (size_t)marker->corners, style_colour(index));
}

void style_draw_error_bar(struct canvas *canvas, struct point from, struct point to, double cap,
                          uint32_t colour)
{
	if (from.x == to.x && from.y == to.y)
		return;
	struct pen pen = {.colour = colour, .width = 0.7};
	struct point side = from.x == to.x ? point_at(cap, 0) : point_at(0, cap);
	const struct point ends[] = {from, to};
	canvas_line(canvas, from, to, pen);
	for (size_t i = 0; i < ARRAY_LEN(ends); i++)
		canvas_line(canvas, point_at(ends[i].x - side.x, ends[i].y - side.y),
		            point_at(ends[i].x + side.x, ends[i].y + side.y), pen);
}

void style_draw_lines(struct canvas *canvas, struct point edge, const struct strings *lines,
                      struct lettering style)
{
	double angle = style.degrees * M_PI / 180;
	for (size_t i = 0; i < lines->count; i++) {
		double below = ((double)i + 0.5) * font_leading(style.font);
		canvas_label(canvas, point_at(edge.x + below * sin(angle), edge.y + below * cos(angle)),
		             lines->items[i], style);
	}
}
