/*
 * axis.h - a chart's values, and an axis with round ticks that holds them all.
 *
 * The axis always includes zero, so that lengths compare truly. Sums are long double, in which no
 * double overflows. An axis owns nothing.
 */
#ifndef PROFSIFT_CHART_AXIS_H
#define PROFSIFT_CHART_AXIS_H

#include "chart/chart.h"

/* A value and the ends of its error bar, which equal it if there is none. All NAN if missing. */
struct datum {
	long double value, low, high;
};

struct axis {
	int first_tick, last_tick; /* in steps from zero */
	double start, end;         /* likewise; at those ticks or a little past them */
	long double step;          /* in the unit */
	double scale;              /* base units in the unit */
	const char *unit;
};

/* Infinities, and categories past the end of the series, are missing. */
struct datum series_datum(const struct series *series, size_t category);

struct axis axis_for(const struct chart *chart);

/* From 0 at the start to 1 at the end. */
double axis_fraction(const struct axis *axis, long double value);
double axis_tick_fraction(const struct axis *axis, int tick);

struct number_text axis_tick_text(const struct axis *axis, int tick);

/* As in "Total (ms)". The caller frees it. */
char *axis_title(const struct axis *axis, const char *label) NEVER_NULL;

#endif
