/*
 * cells.h - a chart's points or lines in character cells, with both axes and a key.
 *
 * Lines are drawn in braille dots. A series is known by its marker as well as by its colour, and
 * a labelled point by a letter, which moves up to two cells to the right if its own is taken.
 */
#ifndef PROFSIFT_CHART_CELLS_H
#define PROFSIFT_CHART_CELLS_H

#include "chart/chart.h"

enum shade {
	SHADE_TEXT,
	SHADE_AXIS,
	SHADE_SERIES, /* the first; later series count up from here */
};

struct chart_cell {
	uint32_t character; /* one column wide; 0 for a blank */
	unsigned shade;
};

struct chart_cells {
	int width, height;
	struct chart_cell *cells; /* by lines, from the top */
};

/* The chart must have has_x, or be of lines. The caller frees the cells. */
struct chart_cells chart_draw_cells(const struct chart *chart, int width, int height);

#endif
