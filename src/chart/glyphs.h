/*
 * glyphs.h - a picture in characters. It reads without colour, and through the ASCII stand-ins.
 */
#ifndef PROFSIFT_CHART_GLYPHS_H
#define PROFSIFT_CHART_GLYPHS_H

#include "base/text/text.h"
#include "table/picture.h"

/* A full cell in which communication is most of what is not hidden behind compute. */
#define COMMUNICATION_GLYPH "▒"

struct glyph {
	uint32_t character; /* one column wide */
	enum hue hue;
	bool dimmed, selected;
};

/* One for each cell. The caller frees them. */
struct glyph *line_glyphs(const struct picture *picture, const struct picture_line *line);

/* Each appends exactly so many columns: `width`, a column a cell, and PICTURE_BUSY_WIDTH. */
void line_write_label(struct text *out, const struct picture_line *line, int width);
void picture_write_ruler(struct text *out, const struct picture *picture);
void line_write_busy(struct text *out, const struct picture_line *line);

/* Appends the whole of it, a string for each line of text. */
void picture_to_lines(const struct picture *picture, struct strings *lines);

#endif
