/*
 * axis.h - a chart's values, and an axis with round ticks that holds them all.
 *
 * A linear axis of values includes zero, so that lengths compare truly. Sums are long double, in
 * which no double overflows. An axis owns nothing.
 */
#ifndef PROFSIFT_CHART_AXIS_H
#define PROFSIFT_CHART_AXIS_H

#include "chart/chart.h"

/* A value and the ends of its error bar, which equal it if there is none. All NAN if missing. */
struct datum {
	long double value, low, high;
};

/* What the ticks of a log axis are powers of. */
enum log_ticks { LOG_NONE, LOG_TENS, LOG_ONE_TWO_FIVE, LOG_TWOS };

struct axis {
	int first_tick, last_tick; /* in steps from zero, or on a log axis from one */
	double start, end;         /* in steps, or on a log axis in decades */
	long double step;          /* in the unit, or on a log axis in powers */
	double scale;              /* base units in the unit */
	const char *unit;          /* "" on a log axis, where each tick has its own */
	enum quantity quantity;
	enum log_ticks log;
};

/* Infinities, and categories past the end of the series, are missing. */
struct datum series_datum(const struct series *series, size_t category);

/* The axis of the values, and that of the xs of a chart with has_x. */
struct axis axis_for(const struct chart *chart);
struct axis axis_for_x(const struct chart *chart);

/* A place in a plot, from 0 to 1 on both axes. */
struct place {
	double x, y;
};

/* Where a point of a chart with has_x goes. False if it is missing. */
bool series_place(const struct series *series, size_t index, const struct axis *x_axis,
                  const struct axis *y_axis, struct place *place);

/* What the axes hold of a guide's stretch that starts at this corner. False if that is nothing. */
bool guide_stretch(const struct guide *guide, size_t corner, const struct axis *x_axis,
                   const struct axis *y_axis, struct place ends[2]);

/* From 0 at the start to 1 at the end. On a log axis, zero is at the start. */
double axis_fraction(const struct axis *axis, long double value);
double axis_tick_fraction(const struct axis *axis, int tick);

struct number_text axis_tick_text(const struct axis *axis, int tick);

/* As in "Total (ms)". The caller frees it. */
char *axis_title(const struct axis *axis, const char *label) NEVER_NULL;

#endif
