#include "miner/fields.h"

#include "base/text/units.h"

/* Tuners print 10000000 ms, or more, for a kernel that never ran. */
#define PLACEHOLDER_NS 1e13

enum { SHORT_NUMBER = 15 };

void fields_clear(struct fields *fields)
{
	*fields = (struct fields){.index = NAN, .iteration = NAN, .time_ns = NAN, .tflops = NAN};
}

/* Most numbers are a few digits and a point, which doubles scale exactly, and far sooner. */
static bool read_short_number(struct span text, double scale, double *value)
{
	int64_t digits = 0, divisor = 0;
	if (!is_digit(span_first(text)) || text.len > SHORT_NUMBER)
		return false;
	for (size_t i = 0; i < text.len; i++) {
		divisor *= 10;
		if (is_digit(text.data[i]))
			digits = digits * 10 + (text.data[i] - '0');
		else if (text.data[i] == '.' && !divisor)
			divisor = 1;
		else
			return false;
	}
	double scaled = (double)digits * scale;
	*value = divisor ? scaled / (double)divisor : scaled;
	return scaled < 0x1p53;
}

static double read_any_number(struct fields *fields, struct span text, long double scale)
{
	long double value;
	if (number_parse(text, STYLE_POINT, scale, &value) == NUMBER_OK && value >= 0)
		return (double)value;
	if (span_is_caseless(span_trim(text), "inf"))
		return INFINITY;
	fields->unreadable |= number_parse(text, STYLE_POINT, 1, &value) != NUMBER_ABSENT;
	return NAN;
}

static double read_number(struct fields *fields, struct span text, double scale)
{
	double value;
	return read_short_number(text, scale, &value) ? value : read_any_number(fields, text, scale);
}

static void read_time(struct fields *fields, const struct rule_file *file, struct span text,
                      struct span unit_text)
{
	struct unit unit = {.quantity = QUANTITY_TIME, .scale = file->time_scale};
	/* The capture may hold the unit too, as in "1.5ms". */
	if (!is_digit(span_last(text)) && number_length(text) && !unit_text.len) {
		unit_text = span_trim(span_after(text, number_length(text)));
		span_skip(&unit_text, ".");
		text = span_head(text, number_length(text));
	}
	if ((unit_text.len && !unit_parse(unit_text, SIZES_DECIMAL, &unit)) ||
	    unit.quantity != QUANTITY_TIME || unit.scale == 0) {
		fields->unreadable = true;
		return;
	}
	fields->time_ns = read_number(fields, text, (double)unit.scale);
	fields->never_measured = fields->time_ns >= PLACEHOLDER_NS;
}

void fields_convert(struct fields *fields, const struct rule_file *file,
                    const struct span texts[CAPTURE_COUNT])
{
	fields->index = fields->iteration = fields->time_ns = fields->tflops = NAN;
	fields->never_measured = fields->unreadable = fields->reaches_end = false;
	for (size_t i = 0; i < TEXT_FIELDS; i++)
		fields->texts[i] = span_trim(texts[i]);
	fields->bad = texts[CAPTURE_BAD].data;
	fields->skip = texts[CAPTURE_SKIP].data;
	if (texts[CAPTURE_INDEX].len)
		fields->index = read_number(fields, texts[CAPTURE_INDEX], 1);
	if (texts[CAPTURE_ITER].len)
		fields->iteration = read_number(fields, texts[CAPTURE_ITER], 1);
	if (texts[CAPTURE_TFLOPS].len)
		fields->tflops = read_number(fields, texts[CAPTURE_TFLOPS], 1);
	else if (texts[CAPTURE_GFLOPS].len)
		fields->tflops = read_any_number(fields, texts[CAPTURE_GFLOPS], 1e-3L);
	if (texts[CAPTURE_TIME].len)
		read_time(fields, file, span_trim(texts[CAPTURE_TIME]), texts[CAPTURE_UNIT]);
	if (fields->never_measured)
		fields->time_ns = NAN;
	if (fields->never_measured || isinf(fields->tflops))
		fields->tflops = NAN;
}

void fields_read(struct fields *fields, const struct rule_file *file, const struct rule *rule,
                 const struct matcher *matcher, struct span line)
{
	struct span texts[CAPTURE_COUNT] = {0};
	bool reaches_end = false;
	vec_each(group, &rule->groups) {
		struct span text = matcher_group(matcher, group->group);
		if (!text.data || texts[group->capture].data)
			continue;
		texts[group->capture] = text;
		bool numeric = group->capture == CAPTURE_ID ||
		               (group->capture >= CAPTURE_ITER && group->capture <= CAPTURE_GFLOPS);
		/* What is left of "1.5e+06" may be "1.5e+". */
		struct span after = span_between(span_end(text), span_end(line));
		reaches_end |= numeric && (!after.len || (after.len <= 2 && to_lower(*after.data) == 'e'));
	}
	fields_convert(fields, file, texts);
	fields->reaches_end = reaches_end;
}

static void fill(double *to, double from)
{
	if (isnan(*to))
		*to = from;
}

void fields_fill_numbers(struct fields *to, const struct fields *from)
{
	fill(&to->index, from->index);
	fill(&to->iteration, from->iteration);
	fill(&to->time_ns, from->time_ns);
	fill(&to->tflops, from->tflops);
	to->never_measured |= from->never_measured;
	to->bad |= from->bad;
	to->skip |= from->skip;
}
