/* Numbers, units and UTF-8. */
#include "unit.h"

#include <locale.h>
#include <math.h>

#include "base/text/units.h"
#include "base/text/utf8.h"

static void assert_text_then_free(struct text *text, const char *want)
{
	assert_string_equal(text_str(text), want);
	text_free(text);
}

static void every_locale_is_read(void **state)
{
	static const struct {
		const char *text;
		enum number_style style;
		long double want;
	} cases[] = {
		{"1234567.5", STYLE_COMMA, 1234567.5L},
		{"1,234,567.5", STYLE_COMMA, 1234567.5L},
		{"1.234.567,5", STYLE_POINT, 1234567.5L},
		{"1\u202f234\u00a0567,5", STYLE_POINT, 1234567.5L},
		{"1\u2019234'567.5", STYLE_POINT, 1234567.5L},
		{"12,34,567.5", STYLE_POINT, 1234567.5L},
		{"1.500", STYLE_UNGROUPED, 1.5L},
		{"1,500", STYLE_UNGROUPED, 1.5L},
		{"1.500", STYLE_GROUPED, 1500},
		{"1.500", STYLE_POINT, 1.5L},
		{"1,500", STYLE_POINT, 1500},
		{"1.500", STYLE_COMMA, 1500},
		{"0.500", STYLE_GROUPED, 0.5L},
		{"2147,500", STYLE_GROUPED, 2147.5L},
		{"1.500e3", STYLE_GROUPED, 1500},
		{" -.25E+01 ", STYLE_POINT, -2.5L},
		{"9223372036854775807", STYLE_POINT, INT64_MAX},
		{"1e-9000", STYLE_POINT, 0},
	};
	(void)state;
	for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
		long double value;
		if (number_parse(span_of(cases[i].text), cases[i].style, 1, &value) != NUMBER_OK ||
		    value != cases[i].want)
			fail_msg("'%s' gave %Lg", cases[i].text, value);
	}
}

static void anything_else_is_no_number(void **state)
{
	static const struct {
		const char *text;
		enum number_status want;
	} cases[] = {
		{"", NUMBER_ABSENT},           {"n/a", NUMBER_ABSENT},     {"(!) nan", NUMBER_ABSENT},
		{"<OVERFLOW>", NUMBER_ABSENT}, {"1e400", NUMBER_OVERFLOW}, {"inf", NUMBER_INVALID},
		{"0x10", NUMBER_INVALID},      {"1.2.3", NUMBER_INVALID},  {"1,234,56", NUMBER_INVALID},
		{"1,23.5", NUMBER_INVALID},    {"12 34", NUMBER_INVALID},  {"1e", NUMBER_INVALID},
		{".", NUMBER_INVALID},         {"552.9…", NUMBER_INVALID}, {"1234,567.8", NUMBER_INVALID},
	};
	(void)state;
	for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
		long double value;
		if (number_parse(span_of(cases[i].text), STYLE_POINT, 1, &value) != cases[i].want ||
		    !isnan(value))
			fail_msg("'%s' gave %Lg", cases[i].text, value);
	}
	int64_t integer;
	assert_false(number_parse_int(span_of("9223372036854775808"), &integer));
	assert_false(number_parse_int(span_of("-"), &integer));
}

static void only_some_numbers_prove_a_style(void **state)
{
	(void)state;
	assert_int_equal(number_style_of(span_of("100,0"), STYLE_GROUPED), STYLE_COMMA);
	assert_int_equal(number_style_of(span_of("1.234.567"), STYLE_GROUPED), STYLE_COMMA);
	assert_int_equal(number_style_of(span_of("0.125"), STYLE_GROUPED), STYLE_POINT);
	assert_int_equal(number_style_of(span_of("1.504"), STYLE_GROUPED), STYLE_GROUPED);
	assert_int_equal(number_style_of(span_of("1.8e-01"), STYLE_GROUPED), STYLE_GROUPED);
	assert_int_equal(number_style_of(span_of("1 504"), STYLE_GROUPED), STYLE_GROUPED);
}

static void numbers_are_written_plainly(void **state)
{
	struct text out = {0};
	(void)state;
	number_write(&out, INT64_MAX);
	assert_text_then_free(&out, "9223372036854775807");
	number_write_int(&out, INT64_MIN);
	assert_text_then_free(&out, "-9223372036854775808");
	number_write(&out, 1 / 3.0L);
	assert_text_then_free(&out, "0.333333333333333");
	for (int i = 1; i < 30000; i += 7) {
		double value = i / (i % 2 ? 1e3 : 1e5) + (i % 3 ? 0 : 1e9);
		char *expected = xasprintf("%.15g", value);
		number_write(&out, value);
		assert_text_then_free(&out, expected);
		free(expected);
	}
	number_write_python(&out, 3936);
	assert_text_then_free(&out, "3936.0");
	number_write_python(&out, 1e-5);
	assert_text_then_free(&out, "1e-05");
}

static void units_scale_exactly(void **state)
{
	static const struct {
		const char *text;
		long double want;
		enum size_base sizes;
		enum quantity quantity;
	} cases[] = {
		{"0.782ms", 782000, SIZES_DECIMAL, QUANTITY_TIME},
		{"2.445e-03 s", 2445000, SIZES_DECIMAL, QUANTITY_TIME},
		{"3µs", 3000, SIZES_DECIMAL, QUANTITY_TIME},
		{"2MB", 2000000, SIZES_DECIMAL, QUANTITY_BYTES},
		{"2MB", 2097152, SIZES_BINARY, QUANTITY_BYTES},
		{"2 KiB", 2048, SIZES_DECIMAL, QUANTITY_BYTES},
		{"2 Kbyte/usecond", 2e9L, SIZES_DECIMAL, QUANTITY_BYTE_RATE},
		{"2 MBps", 2e6L, SIZES_DECIMAL, QUANTITY_BYTE_RATE},
		{"1.5 Ghz", 1.5e9L, SIZES_BINARY, QUANTITY_FREQUENCY},
		{"78.25%", 78.25L, SIZES_DECIMAL, QUANTITY_PERCENT},
	};
	(void)state;
	for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
		long double value;
		enum quantity quantity;
		quantity_parse(span_of(cases[i].text), STYLE_POINT, cases[i].sizes, &value, &quantity);
		if (value != cases[i].want || quantity != cases[i].quantity)
			fail_msg("'%s' gave %Lg", cases[i].text, value);
	}
}

static void counter_units_lose_their_prefixes(void **state)
{
	struct text name = {0};
	(void)state;
	assert_true(unit_reduce(span_of("cycle/nsecond"), &name) == 1e9L);
	assert_text_then_free(&name, "hz");
	assert_true(unit_reduce(span_of("%/Kbyte"), &name) == 1e-3L);
	assert_text_then_free(&name, "%/byte");
	assert_true(unit_reduce(span_of("thread"), &name) == 1);
	assert_text_then_free(&name, "thread");
}

static void quantities_have_three_digits(void **state)
{
	(void)state;
	assert_string_equal(quantity_text(QUANTITY_TIME, 74123456).text, "74.1 ms");
	assert_string_equal(quantity_text(QUANTITY_TIME, 999600).text, "1.00 ms");
	assert_string_equal(quantity_text(QUANTITY_BYTES, 20).text, "20 B");
	assert_string_equal(quantity_text(QUANTITY_COUNT, 99999).text, "99999");
	assert_string_equal(quantity_text(QUANTITY_TIME, NAN).text, "-");
}

static void stray_bytes_and_controls_are_made_safe(void **state)
{
	struct text out = {0};
	(void)state;
	utf8_add_valid(&out, span_of("\xb5s \x85 µ \xed\xa0\xa0 \xe2"));
	assert_text_then_free(&out, "�s � µ ��� �");
	utf8_add_printable(&out, span_of("a\x1b[2J\t\xc2\x9b\x7f"));
	assert_text_then_free(&out, "a?[2J ??");
}

static void text_is_fitted_by_columns(void **state)
{
	struct text out = {0};
	(void)state;
	if (!setlocale(LC_CTYPE, "C.UTF-8"))
		skip();
	assert_int_equal(utf8_width(span_of("核e\u0301")), 3);
	utf8_add_fitted(&out, span_of("核核核"), 4, CUT_END);
	assert_text_then_free(&out, "核…");
	utf8_add_fitted(&out, span_of("abcdefgh"), 5, CUT_MIDDLE);
	assert_text_then_free(&out, "ab…gh");
	setlocale(LC_CTYPE, "C");
	utf8_add_displayable(&out, span_of("1 µs→核"));
	assert_text_then_free(&out, "1 us>?");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_locale_is_read),
		cmocka_unit_test(anything_else_is_no_number),
		cmocka_unit_test(only_some_numbers_prove_a_style),
		cmocka_unit_test(numbers_are_written_plainly),
		cmocka_unit_test(units_scale_exactly),
		cmocka_unit_test(counter_units_lose_their_prefixes),
		cmocka_unit_test(quantities_have_three_digits),
		cmocka_unit_test(stray_bytes_and_controls_are_made_safe),
		cmocka_unit_test(text_is_fitted_by_columns),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
