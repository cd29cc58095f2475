/*
 * style.h - the colours, type and markers that all kinds of chart share.
 *
 * An index is that of a series, or of a category in a pie. Any index is valid. Nothing here keeps
 * what it is given.
 */
#ifndef PROFSIFT_CHART_VECTOR_STYLE_H
#define PROFSIFT_CHART_VECTOR_STYLE_H

#include "chart/vector/canvas.h"

#define SWATCH_SIZE 8.0
#define LINE_KEY_WIDTH 20.0

enum {
	COLOUR_INK = 0x1a1a1a,
	COLOUR_MUTED = 0x5c5c5c,
	COLOUR_GRID = 0xe0e0e0,
	COLOUR_PANEL = 0xf4f4f4,
	COLOUR_PAPER = 0xffffff,
};

enum text_role {
	TEXT_TITLE,
	TEXT_SUBTITLE,
	TEXT_AXIS_TITLE,
	TEXT_TICK,
	TEXT_NAME,
	TEXT_NOTE,
	TEXT_VALUE
};

struct lettering style_lettering(enum text_role role, enum anchor anchor);

/* Blue, vermilion, then others that colour-blind readers can tell apart. */
uint32_t style_colour(size_t index);

/* Mixed half and half with white. */
uint32_t style_pale(uint32_t colour);

struct pen style_line_pen(size_t index);

void style_draw_swatch(struct canvas *canvas, struct point middle, size_t index);
void style_draw_marker(struct canvas *canvas, struct point middle, size_t index);

/* The ends differ in x or in y only. A cap reaches this far to either side. */
void style_draw_error_bar(struct canvas *canvas, struct point from, struct point to, double cap,
                          uint32_t colour);

/* A paragraph, from the anchor of its upper edge, as the letters stand. */
void style_draw_lines(struct canvas *canvas, struct point edge, const struct strings *lines,
                      struct lettering style);

#endif
