#include "base/text/units.h"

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
