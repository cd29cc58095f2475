/*
 * sparkline.h - a series of values as a row of small bars.
 */
#ifndef PROFSIFT_VIEWS_DISPLAY_SPARKLINE_H
#define PROFSIFT_VIEWS_DISPLAY_SPARKLINE_H

#include "base/text/text.h"

/* Appends one small bar for each value, or for each run of them if they outnumber the width. */
void sparkline(struct text *out, const double *values, size_t count, size_t width);

#endif
