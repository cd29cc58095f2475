#include "chart/axis.h"

#include <stdio.h>

enum { STEP_LIMIT = 7, LOG_STEP_LIMIT = 8 };

/* A log axis passes its values by this share of their range, and spans enough for two ticks. */
#define LOG_MARGIN 0.06
#define LEAST_DECADES 0.8

#define LEAST_RELATIVE_RANGE 1e-4L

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

static struct axis linear_axis(enum quantity quantity, long double low, long double high)
{
	struct axis axis = {.quantity = quantity};
	long double magnitude = fmaxl(high, -low);
	axis.scale = quantity_scale(quantity, (double)magnitude, &axis.unit);
	axis.step = round_step((high - low) / axis.scale);
	bool whole = quantity == QUANTITY_COUNT || quantity == QUANTITY_ID;
	if (whole && magnitude >= 1)
		axis.step = fmaxl(axis.step, 1.0L / axis.scale);

	double lowest = in_steps(&axis, low), highest = in_steps(&axis, high);
	axis.first_tick = (int)floor(lowest + OVERHANG);
	axis.last_tick = (int)ceil(highest - OVERHANG);
	axis.start = fmin(lowest, axis.first_tick);
	axis.end = fmax(highest, axis.last_tick);
	return axis;
}

static long double log_tick_value(const struct axis *axis, int tick)
{
	static const int factors[] = {1, 2, 5};
	int decade = (int)floor(tick / 3.0);
	if (axis->log == LOG_ONE_TWO_FIVE)
		return factors[tick - 3 * decade] * powl(10, decade);
	return powl(axis->log == LOG_TWOS ? 2 : 10, tick * axis->step);
}

/* The ends lie a little past the outermost values, so that even the least of them has a bar. */
static struct axis log_axis(enum quantity quantity, long double low, long double high, bool in_twos)
{
	struct axis axis = {.quantity = quantity, .scale = 1, .unit = "", .step = 1, .log = LOG_TWOS};
	double decades = (double)(log10l(high) - log10l(low));
	double margin = fmax(decades * LOG_MARGIN, (LEAST_DECADES - decades) / 2);
	axis.start = (double)log10l(low) - margin;
	axis.end = (double)log10l(high) + margin;

	double per_tick = log10(2);
	if (!in_twos) {
		axis.log = decades < 2.5 ? LOG_ONE_TWO_FIVE : LOG_TENS;
		per_tick = axis.log == LOG_TENS ? 1 : 1.0 / 3;
	}
	if (axis.log != LOG_ONE_TWO_FIVE)
		axis.step = fmax(ceil(decades / per_tick / LOG_STEP_LIMIT), 1);
	per_tick *= (double)axis.step;

	axis.first_tick = (int)floor(axis.start / per_tick) - 1;
	while (log10l(log_tick_value(&axis, axis.first_tick)) < axis.start)
		axis.first_tick++;
	axis.last_tick = axis.first_tick - 1;
	while (log10l(log_tick_value(&axis, axis.last_tick + 1)) <= axis.end)
		axis.last_tick++;
	return axis;
}

/* The least and greatest of some values, which are NAN while there are none. */
struct extent {
	long double low, high;
	bool is_log;
	bool has_others; /* than powers of two */
};

static void extend(struct extent *extent, long double value)
{
	int exponent;
	if (!isfinite(value) || (extent->is_log && value <= 0))
		return;

	extent->low = fminl(extent->low, value);
	extent->high = fmaxl(extent->high, value);
	extent->has_others |= frexpl(value, &exponent) != 0.5L;
}

struct axis axis_for(const struct chart *chart)
{
	struct extent extent = {.low = NAN, .high = NAN, .is_log = chart->log_y};
	extend(&extent, 0);
	extend(&extent, chart->axis_top);
	vec_each(series, &chart->series) {
		size_t count = chart->has_x ? series->xs.count : chart->categories.count;
		for (size_t i = 0; i < count; i++) {
			extend(&extent, series_datum(series, i).low);
			extend(&extent, series_datum(series, i).value);
			extend(&extent, series_datum(series, i).high);
		}
	}

	if (isnan(extent.low))
		extent.low = extent.high = 1;
	if (chart->log_y)
		return log_axis(chart->quantity, extent.low, extent.high, false);
	return linear_axis(chart->quantity, extent.low, extent.low == extent.high ? 1 : extent.high);
}

struct axis axis_for_x(const struct chart *chart)
{
	struct extent extent = {.low = NAN, .high = NAN, .is_log = chart->log_x};
	vec_each(series, &chart->series)
		vec_each(x, &series->xs)
			extend(&extent, *x);
	vec_each(x, &chart->x_reach)
		extend(&extent, *x);

	if (isnan(extent.low))
		extent.low = extent.high = 1;
	if (chart->log_x)
		return log_axis(chart->x_quantity, extent.low, extent.high, !extent.has_others);

	/* Ticks have only so many digits, so values that hardly differ get a wider axis. */
	long double least = fmaxl(extent.high, -extent.low) * LEAST_RELATIVE_RANGE;
	if (extent.low == extent.high)
		least = fmaxl(least, fabsl(extent.low) + (extent.low == 0));
	long double lack = fmaxl(least - (extent.high - extent.low), 0);
	return linear_axis(chart->x_quantity, extent.low - lack / 2, extent.high + lack / 2);
}

static double fraction_at(const struct axis *axis, double steps)
{
	return (steps - axis->start) / (axis->end - axis->start);
}

double axis_fraction(const struct axis *axis, long double value)
{
	if (!axis->log)
		return fraction_at(axis, in_steps(axis, value));
	return value <= 0 ? 0 : fraction_at(axis, (double)log10l(value));
}

double axis_tick_fraction(const struct axis *axis, int tick)
{
	return axis->log ? axis_fraction(axis, log_tick_value(axis, tick)) : fraction_at(axis, tick);
}

static bool place_of(double x, double y, const struct axis *x_axis, const struct axis *y_axis,
                     struct place *place)
{
	*place = (struct place){.x = axis_fraction(x_axis, x), .y = axis_fraction(y_axis, y)};
	return isfinite(x) && isfinite(y) && (!x_axis->log || x > 0) && (!y_axis->log || y > 0);
}

bool series_place(const struct series *series, size_t index, const struct axis *x_axis,
                  const struct axis *y_axis, struct place *place)
{
	return place_of(series->xs.items[index], series->values.items[index], x_axis, y_axis, place);
}

/* Narrows the part of a stretch, from 0 to 1, to where one of its coordinates is on the axis. */
static void clip(double from, double to, double *first, double *last)
{
	if (from == to) {
		if (from < 0 || from > 1)
			*last = -1;
		return;
	}

	double at_start = from / (from - to), at_end = (from - 1) / (from - to);
	*first = fmax(*first, fmin(at_start, at_end));
	*last = fmin(*last, fmax(at_start, at_end));
}

bool guide_stretch(const struct guide *guide, size_t corner, const struct axis *x_axis,
                   const struct axis *y_axis, struct place ends[2])
{
	const double *xs = guide->xs.items + corner, *ys = guide->ys.items + corner;
	struct place from, to;
	if (!place_of(xs[0], ys[0], x_axis, y_axis, &from) ||
	    !place_of(xs[1], ys[1], x_axis, y_axis, &to))
		return false;

	double parts[2] = {0, 1};
	clip(from.x, to.x, &parts[0], &parts[1]);
	clip(from.y, to.y, &parts[0], &parts[1]);
	for (size_t i = 0; i < 2; i++)
		ends[i] = (struct place){.x = from.x + parts[i] * (to.x - from.x),
		                         .y = from.y + parts[i] * (to.y - from.y)};
	return parts[0] < parts[1];
}

static struct number_text log_tick_text(const struct axis *axis, int tick)
{
	long double value = log_tick_value(axis, tick);
	struct number_text words;
	if (axis->log == LOG_TWOS && axis->quantity == QUANTITY_BYTES) {
		struct text size = {0};
		binary_size_write(&size, value);
		snprintf(words.text, sizeof words.text, "%s", text_str(&size));
		text_free(&size);
		return words;
	}

	const char *unit = "";
	bool is_bare = axis->quantity == QUANTITY_NUMBER || axis->quantity == QUANTITY_COUNT;
	if (!is_bare || axis->log != LOG_TWOS)
		value /= quantity_scale(axis->quantity, (double)value, &unit);
	bool has_gap = *unit && !is_bare && axis->quantity != QUANTITY_PERCENT;
	snprintf(words.text, sizeof words.text, "%.10Lg%s%s", value, has_gap ? " " : "", unit);
	return words;
}

struct number_text axis_tick_text(const struct axis *axis, int tick)
{
	if (axis->log)
		return log_tick_text(axis, tick);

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
	if (axis->log)
		text_add(&title, title.len ? ", log scale" : "log scale");
	return text_take(&title);
}
