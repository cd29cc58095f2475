/* Quantities as people like to read them. */
#include <stdio.h>

#include "base/text/units.h"

/* Each step is a thousand times the one before. */
static const char *const ladders[][7] = {
	[QUANTITY_TEXT] = {""},
	[QUANTITY_NUMBER] = {"", "k", "M", "G", "T", "P"},
	[QUANTITY_COUNT] = {"", "k", "M", "G", "T", "P"},
	[QUANTITY_ID] = {""},
	[QUANTITY_TIME] = {"ns", "µs", "ms", "s"},
	[QUANTITY_BYTES] = {"B", "kB", "MB", "GB", "TB", "PB"},
	[QUANTITY_BYTE_RATE] = {"B/s", "kB/s", "MB/s", "GB/s", "TB/s", "PB/s"},
	[QUANTITY_FREQUENCY] = {"Hz", "kHz", "MHz", "GHz"},
	[QUANTITY_PERCENT] = {"%"},
	[QUANTITY_FLOP_RATE] = {"FLOP/s", "kFLOP/s", "MFLOP/s", "GFLOP/s", "TFLOP/s", "PFLOP/s"},
};

static bool is_unitless(enum quantity quantity)
{
	return quantity == QUANTITY_NUMBER || quantity == QUANTITY_COUNT;
}

double quantity_scale(enum quantity quantity, double magnitude, const char **name)
{
	const char *const *step = ladders[quantity];
	double scale = 1;

	/* A bare number is clearer in full while it stays short. */
	if (!is_unitless(quantity) || fabs(magnitude) >= 99999.5)
		for (; step[1] && fabs(magnitude) >= 999.5 * scale; step++)
			scale *= 1000;

	*name = *step;
	return scale;
}

static int decimals_for(enum quantity quantity, double size, bool whole)
{
	if (quantity == QUANTITY_PERCENT)
		return size < 9.95 && size > 0 ? 1 : 0;
	if (whole || size >= 99.95)
		return 0;

	static const double smallest[] = {9.995, 0.9995, 0.09995, 0.009995};
	size_t decimals = 1;
	while (decimals <= ARRAY_LEN(smallest) && size < smallest[decimals - 1])
		decimals++;
	return (int)decimals;
}

struct number_text quantity_text(enum quantity quantity, long double value)
{
	struct number_text words = {"-"};
	if (isnan(value))
		return words;

	if (quantity == QUANTITY_ID) {
		snprintf(words.text, sizeof words.text, "%.0Lf", value);
		return words;
	}

	const char *unit;
	double scale = quantity_scale(quantity, (double)value, &unit);
	double scaled = (double)value / scale, size = fabs(scaled);
	const char *gap = is_unitless(quantity) || quantity == QUANTITY_PERCENT || !*unit ? "" : " ";

	if (size >= 1e9 || (size > 0 && size < 0.001 && quantity != QUANTITY_PERCENT))
		snprintf(words.text, sizeof words.text, "%.1e%s%s", scaled, gap, unit);
	else
		snprintf(words.text, sizeof words.text, "%.*f%s%s",
		         decimals_for(quantity, size, scale == 1 && number_is_integer(value)), scaled, gap,
		         unit);
	return words;
}

void quantity_write(struct text *out, enum quantity quantity, long double value)
{
	struct number_text words = quantity_text(quantity, value);
	text_add(out, words.text);
}

void instant_write(struct text *out, long double ns)
{
	if (fabsl(ns) >= 1e9L)
		text_addf(out, "%.6Lf s", ns / 1e9L);
	else if (fabsl(ns) >= 1e6L)
		text_addf(out, "%.3Lf ms", ns / 1e6L);
	else
		quantity_write(out, QUANTITY_TIME, ns);
}

void binary_size_write(struct text *out, long double bytes)
{
	static const char *const units[] = {"B", "KiB", "MiB", "GiB"};
	size_t unit = 0;
	for (; unit + 1 < ARRAY_LEN(units) && bytes >= 1024; unit++)
		bytes /= 1024;
	text_addf(out, "%.4Lg %s", bytes, units[unit]);
}
