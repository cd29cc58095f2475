/* Lists of parameters, and the pairs that free text holds. */
#include "unit.h"

#include "model/parameters.h"

static void expect_pairs(const char *text, const char *described)
{
	struct text list = {0}, words = {0};

	parameters_add_pairs(&list, span_of(text));
	parameters_describe(&words, text_span(&list));
	assert_string_equal(text_str(&words), described);

	text_free(&list);
	text_free(&words);
}

static void each_spelling_is_a_pair(void **state)
{
	(void)state;
	expect_pairs("m=64 n=32, k=8;", "m=64 n=32 k=8");
	expect_pairs("M = 64 Layout =  Row", "M=64 Layout=Row");
	expect_pairs("BLOCK: 64, warps: 4", "BLOCK=64 warps=4");
	expect_pairs("n:64, c:8", "n=64 c=8");
	expect_pairs("conv -n 64 -p -1 -v --pad=2 --mode fast", "n=64 p=-1 pad=2 mode=fast");
	expect_pairs("fill/size:8/real_time", "size=8");
	expect_pairs("scan [Device=0 T=I8]", "Device=0 T=I8");
}

static void a_value_keeps_its_brackets_and_quotes(void **state)
{
	(void)state;
	expect_pairs("tile=(64, 32), acc='f 32', A=f16:row", "tile=(64, 32) acc=f 32 A=f16:row");
}

static void other_text_is_no_pair(void **state)
{
	(void)state;
	expect_pairs("std::sort<int> well-known 12:30 a -> b", "");
	expect_pairs("open=", "");
}

static void the_first_value_of_a_name_stays(void **state)
{
	struct text list = {0};
	(void)state;

	parameters_add(&list, span_of(" Array Size "), span_of("8"));
	parameters_add(&list, span_of("Array_Size"), span_of("9"));
	parameters_add(&list, span_of("note"), span_of("a\tb=c"));
	parameters_add_pairs(&list, span_of("Array Size=8"));

	assert_string_equal(text_str(&list), "Array_Size=8\tnote=a b=c");
	assert_true(span_is(parameters_find(text_span(&list), span_of("note")), "a b=c"));
	text_free(&list);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_spelling_is_a_pair),
		cmocka_unit_test(a_value_keeps_its_brackets_and_quotes),
		cmocka_unit_test(other_text_is_no_pair),
		cmocka_unit_test(the_first_value_of_a_name_stays),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
