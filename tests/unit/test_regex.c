/* The shortcuts that spare the miner from running a pattern must never lose a match. */
#include "unit.h"

#include "base/text/haystack.h"
#include "base/text/regex.h"
#include "miner/ruleset.h"

static void assert_literals(const char *pattern, const char *expected)
{
	struct error err = {0};
	struct regex *regex = regex_compile(pattern, REGEX_EXACT_CASE, &err);
	assert_non_null(regex);
	char *found = strings_join(regex_literals(regex), "|");
	assert_string_equal(found, expected);
	free(found);
	regex_free(regex);
}

static void literals_end_at_anything_that_varies(void **state)
{
	(void)state;
	assert_literals("cost: \\d+ ms", "cost: | ms");
	assert_literals("^a\\.b[cd]e.f$", "a.b|e|f");
	assert_literals("abc?d", "ab|d");
	assert_literals("ab+c", "ab|c");
	assert_literals("ab{0,2}c", "a|c");
	assert_literals("a[])(|]b", "a|b");
	assert_literals("a(?<n>.)b\\k<n>?c", "a|b|c");
}

static void groups_that_always_match_are_read_through(void **state)
{
	(void)state;
	assert_literals("min (?:cost:(?<time>\\d+)ms)", "min cost:|ms");
	assert_literals("a(b(c|d)e)f", "ab|ef");
}

static void other_groups_give_nothing(void **state)
{
	(void)state;
	assert_literals("a(bc)?d", "a|d");
	assert_literals("a(?:bc)*d", "a|d");
	assert_literals("a(bc){0}d", "a|d");
	assert_literals("a(?!bc)d", "a|d");
	assert_literals("a(?<!bc)d", "a|d");
	assert_literals("a(?<name>b|c)d", "a|d");
}

static void alternatives_and_options_give_none(void **state)
{
	(void)state;
	assert_literals("abc|def", "");
	assert_literals("(abc)|def", "");
	assert_literals("(?i)abc", "");
	assert_literals("a(*ACCEPT)bc", "");
	assert_literals("\\Qa|b\\E", "");
	assert_literals("\\x41bc", "");
}

/* A rule without one would be run on every line of every other tool's log. */
static void built_in_rules_that_can_come_first_have_a_literal(void **state)
{
	(void)state;
	struct ruleset rules = {0};
	struct error err = {0};
	assert_true(ruleset_load(&rules, &(struct strings){0}, &err));

	vec_each(file, &rules)
		vec_each(rule, &(*file)->rules)
			if (!(*file)->path && rule_can_come_first(rule, (*file)->has_waking_rules) &&
			    (!rule->literals.count || rule->literals.items[0].len < 2))
				fail_msg("%s.rules:%zu has no literal", (*file)->name, rule->line);
	ruleset_free(&rules);
}

static void literal_is_found_at_every_place(void **state)
{
	(void)state;
	static const char word[] = "Total Time (ns)";
	struct haystack *haystack = xmalloc(sizeof *haystack);
	char text[150];
	for (size_t len = 1; len < sizeof word; len++) {
		for (size_t at = 0; at + len <= sizeof text; at++) {
			memset(text, 't', sizeof text);
			memcpy(text + at, word, len);
			haystack_init(haystack, span_at(text, sizeof text));
			struct needle needle = haystack_needle(haystack, span_at(word, len));
			assert_ptr_equal(needle_find(&needle, haystack->text), text + at);
			assert_null(needle_find(&needle, span_at(text, at + len - 1)));
			assert_null(needle_find(&needle, span_after(haystack->text, at + 1)));
			assert_int_equal(haystack_has_caseless(haystack, "total time"), len >= 10);
		}
	}
	free(haystack);
}

static void only_letters_have_two_cases(void **state)
{
	(void)state;
	struct haystack *haystack = xmalloc(sizeof *haystack);
	haystack_init(haystack, span_of("KERNEL_NAME {x}"));
	assert_true(haystack_has_caseless(haystack, "kernel_name"));
	assert_false(haystack_has_caseless(haystack, "[x]"));
	haystack_init(haystack, span_of(NULL));
	assert_false(haystack_has_caseless(haystack, "x"));
	free(haystack);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(literals_end_at_anything_that_varies),
		cmocka_unit_test(groups_that_always_match_are_read_through),
		cmocka_unit_test(other_groups_give_nothing),
		cmocka_unit_test(alternatives_and_options_give_none),
		cmocka_unit_test(built_in_rules_that_can_come_first_have_a_literal),
		cmocka_unit_test(literal_is_found_at_every_place),
		cmocka_unit_test(only_letters_have_two_cases),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
