#include "base/text/number.h"

#include <float.h>
#include <stdio.h>

enum { GROUP_DIGITS = 3, EXPONENT_LIMIT = 300 };

/* The digits of a number and the marks between them. */
struct spelling {
	uint64_t digits;
	int dropped; /* digits past 64 bits */
	bool negative;
	int exponent;
	int marks;
	char group_mark; /* every mark but the last; a blank of any kind is ' ' */
	char last_mark;
	int leading;  /* digits before the first mark */
	int trailing; /* digits after the last mark */
	bool leading_zero;
	bool has_exponent;
};

static size_t mark_length(struct span text, char *mark)
{
	static const char *const blanks[] = {
		" ", "'", "\xc2\xa0", "\xe2\x80\xaf", "\xe2\x80\x89", "\xe2\x80\x99", "\xa0"};
	*mark = span_first(text);
	if (*mark == '.' || *mark == ',')
		return 1;
	*mark = ' ';
	for (size_t i = 0; i < ARRAY_LEN(blanks); i++)
		if (span_starts(text, blanks[i]))
			return strlen(blanks[i]);
	return 0;
}

static int take_digits(struct span *text, struct spelling *number)
{
	struct span digits = span_take_while(text, is_digit);
	for (size_t i = 0; i < digits.len; i++) {
		if (number->digits < UINT64_MAX / 10)
			number->digits = number->digits * 10 + (uint64_t)(digits.data[i] - '0');
		else
			number->dropped++;
	}
	return (int)digits.len;
}

static bool take_exponent(struct span text, struct spelling *number)
{
	if (!span_skip(&text, "e") && !span_skip(&text, "E"))
		return false;
	bool negative = span_skip(&text, "-");
	if (!negative)
		span_skip(&text, "+");
	int64_t exponent;
	if (!span_all_digits(text) || !number_parse_int(text, &exponent))
		return false;
	number->has_exponent = true;
	number->exponent = (int)MIN(exponent, 9999) * (negative ? -1 : 1);
	return true;
}

static bool spell(struct span text, struct spelling *number)
{
	*number = (struct spelling){.negative = span_skip(&text, "-")};
	if (!number->negative)
		span_skip(&text, "+");
	number->leading_zero = span_first(text) == '0';
	number->leading = take_digits(&text, number);
	char mark;
	for (size_t len; text.len && (len = mark_length(text, &mark));) {
		if (number->marks++) {
			bool consistent = !number->group_mark || number->group_mark == number->last_mark;
			/* India writes 1,23,45,678. */
			bool is_pair = number->trailing == 2 && mark == ',' && number->last_mark == ',';
			if ((number->trailing != GROUP_DIGITS && !is_pair) || !consistent)
				return false;
			number->group_mark = number->last_mark;
		}
		number->last_mark = mark;
		text = span_after(text, len);
		number->trailing = take_digits(&text, number);
	}
	return number->leading + number->trailing > 0 && (!text.len || take_exponent(text, number));
}

static bool can_be_grouped(const struct spelling *number)
{
	return number->leading >= 1 && number->leading <= GROUP_DIGITS && !number->leading_zero;
}

static bool is_ambiguous(const struct spelling *number)
{
	return number->marks == 1 && number->last_mark != ' ' && number->trailing == GROUP_DIGITS &&
	       can_be_grouped(number) && !number->has_exponent;
}

static bool ends_in_group(const struct spelling *number, enum number_style style)
{
	if (!is_ambiguous(number))
		return number->last_mark == ' ' ||
		       (number->marks > 1 && number->last_mark == number->group_mark);
	return style == STYLE_GROUPED ||
	       style == (number->last_mark == ',' ? STYLE_POINT : STYLE_COMMA);
}

static long double power_of_ten(int exponent)
{
	static const double exact[] = {1,    1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,
	                               1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19};
	return (size_t)exponent < ARRAY_LEN(exact) ? exact[exponent] : powl(10, exponent);
}

static bool is_absent(struct span text)
{
	static const char *const words[] = {"",     "-",    "n/a",     "na",         "nan",      "-nan",
	                                    "none", "null", "no data", "<overflow>", "<invalid>"};
	span_skip(&text, "(!) ");
	for (size_t i = 0; i < ARRAY_LEN(words); i++)
		if (span_is_caseless(text, words[i]))
			return true;
	return false;
}

/* Digits with at most one point: nearly every number in a large file. */
static bool parse_simple(struct span text, enum number_style style, long double scale,
                         long double *value)
{
	int64_t digits = 0;
	size_t point = NOT_FOUND;
	if (!is_digit(span_first(text)) || text.len > 18)
		return false;
	for (size_t i = 0; i < text.len; i++) {
		if (is_digit(text.data[i]))
			digits = digits * 10 + (text.data[i] - '0');
		else if (text.data[i] == '.' && point == NOT_FOUND)
			point = i;
		else
			return false;
	}
	int decimals = point == NOT_FOUND ? 0 : (int)(text.len - point - 1);
	if (decimals == GROUP_DIGITS && style != STYLE_UNGROUPED && style != STYLE_POINT)
		return false;
	*value = decimals ? digits * scale / power_of_ten(decimals) : digits * scale;
	return true;
}

enum number_status number_parse(struct span text, enum number_style style, long double scale,
                                long double *value)
{
	text = span_trim(text);
	if (parse_simple(text, style, scale, value))
		return NUMBER_OK;
	*value = NAN;
	struct spelling number;
	if (!spell(text, &number))
		return is_absent(text) ? NUMBER_ABSENT : NUMBER_INVALID;
	if (style == STYLE_UNKNOWN && is_ambiguous(&number))
		return NUMBER_AMBIGUOUS;

	bool whole = ends_in_group(&number, style);
	if ((whole && number.trailing != GROUP_DIGITS) ||
	    ((whole || number.marks > 1) && !can_be_grouped(&number)))
		return NUMBER_INVALID;
	int exponent = number.exponent + number.dropped - (whole ? 0 : number.trailing);
	if (exponent > EXPONENT_LIMIT)
		return NUMBER_OVERFLOW;
	long double result = number.digits * scale;
	result = exponent < 0 ? result / power_of_ten(-exponent) : result * power_of_ten(exponent);
	if (result > DBL_MAX)
		return NUMBER_OVERFLOW;
	*value = number.negative && result > 0 ? -result : result;
	return NUMBER_OK;
}

const char *number_fault(enum number_status status)
{
	static const char *const faults[] = {
		[NUMBER_INVALID] = "is not a number",
		[NUMBER_OVERFLOW] = "overflows",
		[NUMBER_AMBIGUOUS] = "could be a fraction or thousands; save it without grouping",
	};
	return faults[status];
}

bool number_parse_int(struct span text, int64_t *value)
{
	bool negative = span_skip(&text, "-");
	int64_t result = 0;
	for (size_t i = 0; i < text.len; i++)
		if (!is_digit(text.data[i]) || __builtin_mul_overflow(result, 10, &result) ||
		    __builtin_add_overflow(result, text.data[i] - '0', &result))
			return false;
	*value = negative ? -result : result;
	return text.len > 0;
}

enum number_style number_style_of(struct span text, enum number_style otherwise)
{
	struct spelling number;
	long double value;
	/* A spreadsheet in another locale leaves "1.8e-01" as it is, so that proves nothing. */
	if (!spell(span_trim(text), &number) || number.has_exponent || !number.marks ||
	    number.last_mark == ' ' || is_ambiguous(&number) ||
	    number_parse(text, STYLE_UNGROUPED, 1, &value) != NUMBER_OK)
		return otherwise;
	return (number.last_mark == '.') != ends_in_group(&number, otherwise) ? STYLE_POINT
	                                                                      : STYLE_COMMA;
}

enum number_style number_style_between(char delimiter, enum number_style proven)
{
	bool is_open = proven == STYLE_UNKNOWN || proven == STYLE_UNGROUPED;
	return is_open && delimiter == ',' ? STYLE_POINT : proven;
}

size_t number_length(struct span text)
{
	size_t len = is_one_of(span_first(text), "+-");
	for (; len < text.len; len++) {
		struct span next = span_after(text, len + 1);
		char c = text.data[len];
		if (to_lower(c) == 'e' && len > 0 && is_one_of(span_first(next), "+-") &&
		    is_digit(span_first(span_after(next, 1))))
			len++;
		else if (!is_digit(c) && !(is_one_of(c, len ? ".,eE" : ".") && is_digit(span_first(next))))
			break;
	}
	return len;
}

bool number_is_integer(long double value)
{
	return isless(fabsl(value), 0x1p63L) && value == (long double)(int64_t)value;
}

void number_write_int(struct text *out, int64_t value)
{
	char digits[24], *end = digits + sizeof digits, *at = end;
	uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
	do
		*--at = (char)('0' + rest % 10);
	while (rest /= 10);
	if (value < 0)
		*--at = '-';
	text_add_span(out, span_between(at, end));
}

/* What "%.15g" gives for a number of up to four decimals, but far sooner. */
static bool write_short_decimal(struct text *out, double value)
{
	enum { SCALE = 10000 };
	double scaled = round(value * SCALE);
	if (!(scaled >= 1 && scaled < 1e15) || scaled / SCALE != value)
		return false;

	int64_t fraction = (int64_t)scaled % SCALE;
	number_write_int(out, (int64_t)scaled / SCALE);
	if (fraction)
		text_add_char(out, '.');
	for (int64_t unit = SCALE / 10; fraction; fraction %= unit, unit /= 10)
		text_add_char(out, (char)('0' + fraction / unit));
	return true;
}

void number_write(struct text *out, long double value)
{
	if (number_is_integer(value))
		number_write_int(out, (int64_t)value);
	else if (!write_short_decimal(out, (double)value))
		text_addf(out, "%.15g", (double)value);
}

void number_write_python(struct text *out, double value)
{
	char scientific[40];
	int decimals = 0;
	for (;; decimals++) {
		snprintf(scientific, sizeof scientific, "%.*e", decimals, value);
		if (decimals == DBL_DECIMAL_DIG - 1 || strtod(scientific, NULL) == value)
			break;
	}
	const char *marker = strchr(scientific, 'e');
	int exponent = marker ? (int)strtol(marker + 1, NULL, 10) : 0;
	if (!marker || exponent < -4 || exponent >= 16)
		text_add(out, scientific);
	else
		text_addf(out, "%.*f", MAX(decimals - exponent, 1), value);
}
