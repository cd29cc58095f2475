#include "miner/engine/fields.h"

#include "model/log_records.h"
#include "model/parameters.h"

/* Tuners print 10000000 ms, or more, for a kernel that never ran. */
#define PLACEHOLDER_NS 1e13

enum { SHORT_NUMBER = 15 };

void fields_clear(struct fields *fields)
{
	fields->index = fields->iteration = fields->time_ns = fields->tflops = NAN;
	fields->value = fields->sd = NAN;
	fields->never_measured = fields->bad = fields->skip = fields->failed = false;
	fields->has_decimal_commas = fields->unreadable = fields->reaches_end = false;
	fields->has_text = 0;
}

/* Most numbers are a few digits and a point, which doubles scale exactly, and far sooner. */
static inline bool read_short_number(struct span text, double scale, double *value)
{
	static const double tens[SHORT_NUMBER] = {1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
	                                          1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
	int64_t digits = 0;
	size_t point = 0;
	if (!text.len || text.len > SHORT_NUMBER)
		return false;

	for (size_t at = 0; at < text.len; at++) {
		if (is_digit(text.data[at]))
			digits = digits * 10 + (text.data[at] - '0');
		else if (text.data[at] == '.' && at && !point)
			point = at;
		else
			return false;
	}

	double scaled = (double)digits * scale;
	*value = point ? scaled / tens[text.len - point - 1] : scaled;
	return scaled < 0x1p53;
}

static double read_any_number(struct fields *fields, struct span text, long double scale)
{
	enum number_style style = fields->has_decimal_commas ? STYLE_COMMA : STYLE_POINT;
	long double value;

	if (number_parse(text, style, scale, &value) == NUMBER_OK && value >= 0)
		return (double)value;
	if (span_is_caseless(span_trim(text), "inf"))
		return INFINITY;

	fields->unreadable |= number_parse(text, style, 1, &value) != NUMBER_ABSENT;
	return NAN;
}

static double read_number(struct fields *fields, struct span text, double scale)
{
	double value;
	return read_short_number(text, scale, &value) ? value : read_any_number(fields, text, scale);
}

/* The repeats of one trial, as "[0.1, 0.2]". */
static double read_mean(struct fields *fields, struct span list, double scale)
{
	double sum = 0;
	size_t count = 0;

	span_skip(&list, "[");
	span_chop(&list, "]");
	for (; list.len; count++)
		sum += read_number(fields, span_trim(span_take_until(&list, ",")), scale);
	return count ? sum / (double)count : NAN;
}

/* A capture may hold the unit too, as in "1.5ms". Removes and returns it. */
static struct span take_unit(struct span *text)
{
	size_t len = is_digit(span_last(*text)) ? 0 : number_length(*text);
	if (!len)
		return span_of("");

	struct span unit = span_trim(span_after(*text, len));
	span_skip(&unit, ".");
	*text = span_head(*text, len);
	return unit;
}

static void read_time(struct fields *fields, const struct rule_file *file, struct span text,
                      struct span unit_text)
{
	double scale = file->time_scale;

	if (!unit_text.len)
		unit_text = take_unit(&text);
	if (unit_text.len) {
		struct unit unit;
		bool known = unit_parse(unit_text, SIZES_DECIMAL, &unit) && unit.quantity == QUANTITY_TIME;
		scale = known ? (double)unit.scale : 0;
	}
	if (scale == 0) {
		fields->unreadable = true;
		return;
	}

	double time_ns =
		span_first(text) == '[' ? read_mean(fields, text, scale) : read_number(fields, text, scale);
	fields->never_measured = time_ns >= PLACEHOLDER_NS;
	if (fields->never_measured)
		fields->tflops = NAN;
	else
		fields->time_ns = time_ns;
}

static void set_rate(struct fields *fields, double tflops)
{
	if (isnan(fields->tflops) && !isinf(tflops) && !fields->never_measured)
		fields->tflops = tflops;
}

/* Unlike a time, a value may be negative. */
static double read_value(struct fields *fields, struct span text)
{
	double sign = span_skip(&text, "-") ? -1 : 1;

	fields_set_text(fields, CAPTURE_VALUE_UNIT, take_unit(&text));
	double value = read_number(fields, text, 1);
	return isinf(value) ? NAN : sign * value;
}

void fields_set(struct fields *fields, const struct rule_file *file, enum capture capture,
                struct span text, struct span time_unit)
{
	text = span_trim(text);
	fields->bad |= capture == CAPTURE_BAD;
	fields->skip |= capture == CAPTURE_SKIP;
	fields->failed |= capture == CAPTURE_FAILED;
	if (!text.len)
		return;

	switch (capture) {
	case CAPTURE_INDEX:
		fields->index = read_number(fields, text, 1);
		break;
	case CAPTURE_ITER:
		fields->iteration = read_number(fields, text, 1);
		break;
	case CAPTURE_TIME:
		read_time(fields, file, text, time_unit);
		break;
	case CAPTURE_TFLOPS:
		fields->tflops = NAN;
		set_rate(fields, read_number(fields, text, 1));
		break;
	case CAPTURE_GFLOPS:
		set_rate(fields, read_any_number(fields, text, 1e-3L));
		break;
	case CAPTURE_PFLOPS:
		set_rate(fields, read_number(fields, text, 1e3));
		break;
	case CAPTURE_VALUE:
		fields->value = read_value(fields, text);
		break;
	case CAPTURE_SD:
		fields->sd = read_value(fields, text);
		break;
	default:
		if (capture < CAPTURE_UNIT)
			fields_set_text(fields, capture, text);
	}
}

/* What is left of "1.5e+06" may be "1.5e+", and of "1,012" "1,0". */
static bool could_be_cut(enum capture capture, struct span text, struct span line)
{
	struct span after = span_between(span_end(text), span_end(line));
	if (after.len > 3)
		return false;

	bool numeric = capture == CAPTURE_ID || (capture >= CAPTURE_ITER && capture <= CAPTURE_SD);
	bool in_exponent = after.len <= 2 && to_lower(span_first(after)) == 'e';
	bool in_group =
		span_skip(&after, ",") && span_all_digits(text) && (!after.len || span_all_digits(after));
	return numeric && (span_end(text) == span_end(line) || in_exponent || in_group);
}

/* The commonest captures in their commonest form, which need none of the checks. */
static bool read_plain(struct fields *fields, enum capture capture, struct span text)
{
	double value;
	if ((capture != CAPTURE_INDEX && capture != CAPTURE_TFLOPS) ||
	    !read_short_number(text, 1, &value))
		return false;

	if (capture == CAPTURE_INDEX)
		fields->index = value;
	else
		fields->tflops = value;
	return true;
}

void fields_read(struct fields *fields, const struct rule_file *file, const struct rule *rule,
                 const struct matcher *matcher, const struct line *line)
{
	struct captures captures = matcher_captures(matcher);
	struct span time = {0}, unit = {0};
	unsigned seen = 0;

	fields_clear(fields);
	fields->has_decimal_commas = rule->flags & FLAG_COMMA;
	vec_each(group, &rule->groups) {
		struct span text = captures_group(captures, group->group);
		if (!text.data || seen & 1U << group->capture)
			continue;

		seen |= 1U << group->capture;
		if (!line->terminated)
			fields->reaches_end |= could_be_cut(group->capture, text, line->text);

		if (group->capture == CAPTURE_TIME)
			time = text;
		else if (group->capture == CAPTURE_UNIT)
			unit = text;
		else if (group->capture < CAPTURE_UNIT)
			fields_set_text(fields, group->capture, span_trim(text));
		else if (!read_plain(fields, group->capture, text))
			fields_set(fields, file, group->capture, text, unit);
	}

	if (time.len)
		read_time(fields, file, span_trim(time), unit);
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
	fill(&to->value, from->value);
	fill(&to->sd, from->sd);

	to->never_measured |= from->never_measured;
	to->bad |= from->bad;
	to->skip |= from->skip;
	to->failed |= from->failed;
}

struct value_unit fields_value_unit(const struct fields *fields, const struct rule_file *file)
{
	struct value_unit found = {.name = fields_text(fields, CAPTURE_VALUE_UNIT), .scale = 1};
	struct unit unit;

	if (!found.name.len)
		found.name = span_of(file->value_unit);
	if (unit_parse(found.name, SIZES_DECIMAL, &unit)) {
		found.name = span_of(base_unit_name(unit.quantity));
		found.scale = (double)unit.scale;
		found.is_time = unit.quantity == QUANTITY_TIME;
	}

	found.lower_is_better =
		file->better == BETTER_BY_UNIT ? found.is_time : file->better == BETTER_LOWER;
	return found;
}

void parameter_lists_clear(struct parameter_lists *lists)
{
	text_truncate(&lists->identifying, 0);
	text_truncate(&lists->incidental, 0);
}

void parameter_lists_free(struct parameter_lists *lists)
{
	text_free(&lists->identifying);
	text_free(&lists->incidental);
}

void parameter_lists_add(struct parameter_lists *lists, enum capture list, struct span name,
                         struct span value)
{
	parameters_add(list == CAPTURE_IDENTIFYING ? &lists->identifying : &lists->incidental, name,
	               value);
}

void fields_set_parameters(struct fields *fields, const struct parameter_lists *lists)
{
	fields_set_text(fields, CAPTURE_IDENTIFYING, text_span(&lists->identifying));
	fields_set_text(fields, CAPTURE_INCIDENTAL, text_span(&lists->incidental));
}
