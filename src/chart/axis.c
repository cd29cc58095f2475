#include "chart/axis.h"

#include <stdio.h>

enum { STEP_LIMIT = 7 };

/* How many steps a value may pass the outermost tick by without calling for another. */
#define OVERHANG 0.25

/* Keeps rounding errors from changing the step or its decimals. */
#define SLACK 1e-6L

/* A prefix alone, as in "Calls (k)", would read like a unit. */
static const struct {
	const char *prefix, *word;
} multiples[] = {
	{"k", "thousands"}, {"M", "millions"}, {"G", "billions"}, {"T", "×1e12"}, {"P", "×1e15"},
};

struct datum series_datum(const struct series *series, size_t category)
{
	double given = category < series->values.count ? series->values.items[category] : NAN;
	double error = category < series->errors.count ? series->errors.items[category] : 0;
	long double value = isfinite(given) ? given : NAN, reach = isfinite(error) ? fabs(error) : 0;
	return (struct datum){.value = value, .low = value - reach, .high = value + reach};
}

/* The smallest of 1, 2 and 5 times a power of ten that covers the range in few enough steps. */
static long double round_step(long double range)
{
	static const int factors[] = {1, 2, 5};
	long double least = range / STEP_LIMIT * (1 - SLACK), power = powl(10, floorl(log10l(least)));
	for (size_t i = 0; i < ARRAY_LEN(factors); i++)
		if (factors[i] * power >= least)
			return factors[i] * power;
	return 10 * power;
}

static double in_steps(const struct axis *axis, long double value)
{
	return (double)(value / axis->scale / axis->step);
}

struct axis axis_for(const struct chart *chart)
{
	double top = isfinite(chart->axis_top) ? chart->axis_top : 0;
	long double low = fmin(top, 0), high = fmax(top, 0);
	vec_each(series, &chart->series) {
		for (size_t i = 0; i < chart->categories.count; i++) {
			struct datum datum = series_datum(series, i);
			low = fminl(low, datum.low);
			high = fmaxl(high, datum.high);
		}
	}
	if (low == high)
		high = 1;

	struct axis axis = {0};
	long double magnitude = fmaxl(high, -low);
	axis.scale = quantity_scale(chart->quantity, (double)magnitude, &axis.unit);
	axis.step = round_step((high - low) / axis.scale);
	bool whole = chart->quantity == QUANTITY_COUNT || chart->quantity == QUANTITY_ID;
	if (whole && magnitude >= 1)
		axis.step = fmaxl(axis.step, 1.0L / axis.scale);
	double lowest = in_steps(&axis, low), highest = in_steps(&axis, high);
	axis.first_tick = (int)floor(lowest + OVERHANG);
	axis.last_tick = (int)ceil(highest - OVERHANG);
	axis.start = fmin(lowest, axis.first_tick);
	axis.end = fmax(highest, axis.last_tick);
	return axis;
}

static double fraction_at(const struct axis *axis, double steps)
{
	return (steps - axis->start) / (axis->end - axis->start);
}

double axis_fraction(const struct axis *axis, long double value)
{
	return fraction_at(axis, in_steps(axis, value));
}

double axis_tick_fraction(const struct axis *axis, int tick)
{
	return fraction_at(axis, tick);
}

struct number_text axis_tick_text(const struct axis *axis, int tick)
{
	struct number_text words = {"0"};
	int exponent = (int)floorl(log10l(axis->step) + SLACK);
	if (tick && (exponent < -5 || exponent > 5))
		snprintf(words.text, sizeof words.text, "%.1Le", tick * axis->step);
	else if (tick)
		snprintf(words.text, sizeof words.text, "%.*Lf", MAX(-exponent, 0), tick * axis->step);
	return words;
}

char *axis_title(const struct axis *axis, const char *label)
{
	const char *unit = axis->unit;
	for (size_t i = 0; i < ARRAY_LEN(multiples); i++)
		if (strcmp(axis->unit, multiples[i].prefix) == 0)
			unit = multiples[i].word;
	struct text title = {0};
	text_add(&title, label);
	if (*unit)
		text_addf(&title, title.len ? " (%s)" : "%s", unit);
	return text_take(&title);
}
