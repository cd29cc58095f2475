#include "base/units.h"

#include <stdio.h>

static const struct {
	const char *spelling;
	double ns;
} time_units[] = {
	{"ns", 1},          {"nsec", 1},        {"nsecond", 1},        {"nanoseconds", 1},
	{"us", 1e3},        {"usec", 1e3},      {"usecond", 1e3},      {"microseconds", 1e3},
	{"\xc2\xb5s", 1e3}, {"\xce\xbcs", 1e3}, {"\xb5s", 1e3},        {"ms", 1e6},
	{"msec", 1e6},      {"msecond", 1e6},   {"milliseconds", 1e6}, {"s", 1e9},
	{"sec", 1e9},       {"second", 1e9},    {"seconds", 1e9},      {"min", 60e9},
	{"h", 3600e9},
};

static bool parse_time(struct span spelling, long double *scale)
{
	for (size_t i = 0; i < ARRAY_LEN(time_units); i++) {
		if (span_is_caseless(spelling, time_units[i].spelling)) {
			*scale = time_units[i].ns;
			return true;
		}
	}
	return false;
}

/* Reads one of the names, after an optional K, M, G, T or P. */
static bool parse_prefixed(struct span spelling, const char *const *names, long double step,
                           long double *scale)
{
	static const char prefixes[] = "kmgtp";
	*scale = 1;
	if (spelling.len > 1 && is_one_of(to_lower(spelling.data[0]), prefixes)) {
		const char *prefix = strchr(prefixes, to_lower(spelling.data[0]));
		bool binary = to_lower(spelling.data[1]) == 'i';
		*scale = powl(binary ? SIZES_BINARY : step, (long double)(prefix - prefixes + 1));
		spelling = span_after(spelling, binary ? 2 : 1);
	}
	for (; *names; names++)
		if (span_is_caseless(spelling, *names))
			return true;
	return false;
}

static bool parse_size(struct span spelling, enum size_base sizes, long double *scale)
{
	static const char *const names[] = {"b", "byte", "bytes", NULL};
	return parse_prefixed(spelling, names, sizes, scale);
}

static bool parse_frequency(struct span spelling, long double *scale)
{
	static const char *const names[] = {"hz", NULL};
	return parse_prefixed(spelling, names, 1000, scale);
}

static bool parse_byte_rate(struct span spelling, enum size_base sizes, long double *scale)
{
	if (span_chop(&spelling, "ps") || span_chop(&spelling, "PS"))
		return parse_size(spelling, sizes, scale);
	long double ns;
	if (!parse_size(span_take_until(&spelling, "/"), sizes, scale) || !parse_time(spelling, &ns))
		return false;
	*scale *= 1e9L / ns;
	return true;
}

bool unit_parse(struct span spelling, enum size_base sizes, struct unit *unit)
{
	spelling = span_trim(spelling);
	*unit =
		(struct unit){.quantity = spelling.len ? QUANTITY_PERCENT : QUANTITY_NUMBER, .scale = 1};
	if (!spelling.len || span_is(spelling, "%"))
		return true;
	if (parse_time(spelling, &unit->scale))
		unit->quantity = QUANTITY_TIME;
	else if (parse_size(spelling, sizes, &unit->scale))
		unit->quantity = QUANTITY_BYTES;
	else if (parse_byte_rate(spelling, sizes, &unit->scale))
		unit->quantity = QUANTITY_BYTE_RATE;
	else if (parse_frequency(spelling, &unit->scale))
		unit->quantity = QUANTITY_FREQUENCY;
	else
		return false;
	return true;
}

static long double reduce_term(struct span term, bool below_the_line, struct text *name)
{
	long double scale;
	if (parse_time(term, &scale)) {
		text_add(name, below_the_line ? "s" : "ns");
		return below_the_line ? 1e9L / scale : scale;
	}
	if (parse_size(term, SIZES_DECIMAL, &scale)) {
		text_add(name, "byte");
	} else if (parse_frequency(term, &scale)) {
		text_add(name, "hz");
	} else {
		text_add_span(name, term);
		scale = 1;
	}
	return below_the_line ? 1 / scale : scale;
}

long double unit_reduce(struct span spelling, struct text *base_name)
{
	size_t start = base_name->len;
	spelling = span_trim(spelling);
	long double scale = reduce_term(span_take_until(&spelling, "/"), false, base_name);
	while (spelling.len) {
		text_add_char(base_name, '/');
		scale *= reduce_term(span_take_until(&spelling, "/"), true, base_name);
	}
	if (span_is(span_after(text_span(base_name), start), "cycle/s")) {
		text_truncate(base_name, start);
		text_add(base_name, "hz");
	}
	return scale;
}

enum quantity unit_quantity(const char *base_name)
{
	struct span spelling = span_of(base_name);
	struct unit unit;
	span_chop(&spelling, "/block");
	return unit_parse(spelling, SIZES_DECIMAL, &unit) ? unit.quantity : QUANTITY_NUMBER;
}

enum number_status quantity_parse(struct span text, enum number_style style, enum size_base sizes,
                                  long double *value, enum quantity *quantity)
{
	struct unit unit;
	text = span_trim(text);
	size_t len = number_length(text);
	if (!len || !unit_parse(span_after(text, len), sizes, &unit)) {
		*quantity = QUANTITY_NUMBER;
		return number_parse(text, style, 1, value);
	}
	*quantity = unit.quantity;
	return number_parse(span_head(text, len), style, unit.scale, value);
}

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
	return size >= 9.995 ? 1 : size >= 0.9995 ? 2 : size >= 0.09995 ? 3 : size >= 0.009995 ? 4 : 5;
}

struct words quantity_words(enum quantity quantity, long double value)
{
	struct words words = {"-"};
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
	struct words words = quantity_words(quantity, value);
	text_add(out, words.text);
}
