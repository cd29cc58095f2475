/*
 * font.h - untrusted UTF-8 measured, cut, wrapped and encoded for Helvetica.
 *
 * Every PDF viewer has that font, and Arial and Liberation Sans share its widths. Lengths are in
 * points. The caller owns whatever is returned or appended.
 */
#ifndef PROFSIFT_CHART_VECTOR_FONT_H
#define PROFSIFT_CHART_VECTOR_FONT_H

#include "base/text/text.h"
#include "base/vec.h"

struct font {
	double size;
	bool bold;
};

/* From one line of text to the next. */
double font_leading(struct font font);

/* Room enough for the text, whether characters outside WinAnsi are drawn or stood in for. */
double font_width(struct font font, struct span text);

/* The text, less its middle if it is too wide: names differ at either end, and units come last. */
char *font_fit(struct font font, struct span text, double width) NEVER_NULL;

/* Appends at most line_limit lines, broken at blanks where it can. The last one is fitted. */
void font_wrap(struct strings *lines, struct font font, struct span text, double width,
               size_t line_limit);

/* Appends WinAnsi bytes, with a stand-in for each character that the encoding lacks. */
void font_encode(struct text *out, struct span text);
double font_encoded_width(struct font font, struct span encoded);

#endif
