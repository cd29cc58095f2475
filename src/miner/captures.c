/* The patterns of a rule file: their macros, and what their named groups mean. */
#include "miner/parser.h"

#include "base/text/fuzzy.h"

/* Commas group thousands unless they could be parting the cells of a row. */
#define GROUPED "[1-9](?<![\\d,.].)\\d{0,2}+(?:,\\d{3})++(?:\\.\\d*+)?+(?!\\d|,\\S)"
#define NUMBER_PATTERN "(?:" GROUPED "|\\d+(?:\\.\\d*)?(?:[eE][-+]?\\d+)?|inf)"

enum { EXPANDED_LIMIT = 64 * 1024, SHORTEST_GUESSED_NAME = 4 };

/* The two lists of parameters have no name. */
static const char *const capture_names[CAPTURE_COUNT] = {
	[CAPTURE_NAME] = "name",     [CAPTURE_KEY] = "key",       [CAPTURE_LABEL] = "label",
	[CAPTURE_DETAIL] = "detail", [CAPTURE_ID] = "id",         [CAPTURE_GROUP] = "group",
	[CAPTURE_CONFIG] = "config", [CAPTURE_COLS] = "cols",     [CAPTURE_VALUE_UNIT] = "value_unit",
	[CAPTURE_UNIT] = "unit",     [CAPTURE_INDEX] = "index",   [CAPTURE_ITER] = "iter",
	[CAPTURE_TIME] = "time",     [CAPTURE_TFLOPS] = "tflops", [CAPTURE_GFLOPS] = "gflops",
	[CAPTURE_PFLOPS] = "pflops", [CAPTURE_VALUE] = "value",   [CAPTURE_SD] = "sd",
	[CAPTURE_BAD] = "bad",       [CAPTURE_SKIP] = "skip",     [CAPTURE_FAILED] = "failed",
};

void parser_add_builtin_macros(struct parser *parser)
{
	strings_add(&parser->macro_names, "{NUM}");
	strings_add(&parser->macro_texts, NUMBER_PATTERN);
}

/* Takes a macro's name, an escape or a character, and returns what it stands for. */
static struct span take_expanded(const struct parser *parser, struct span *pattern)
{
	for (size_t i = parser->macro_names.count; i > 0 && span_first(*pattern) == '{'; i--)
		if (span_skip(pattern, parser->macro_names.items[i - 1]))
			return span_of(parser->macro_texts.items[i - 1]);

	struct span plain = span_head(*pattern, span_first(*pattern) == '\\' ? 2 : 1);
	*pattern = span_after(*pattern, plain.len);
	return plain;
}

static char *expand_macros(const struct parser *parser, struct span pattern)
{
	struct text expanded = {0};

	while (pattern.len && expanded.len < EXPANDED_LIMIT)
		text_add_span(&expanded, take_expanded(parser, &pattern));
	if (!pattern.len)
		return text_take(&expanded);

	text_free(&expanded);
	error_set(parser->err, "the pattern is longer than 64 KiB");
	return NULL;
}

struct regex *parser_compile(struct parser *parser, struct span pattern)
{
	char *expanded = expand_macros(parser, pattern);
	struct regex *regex = expanded ? regex_compile(expanded, REGEX_EXACT_CASE, parser->err) : NULL;

	free(expanded);
	return regex;
}

bool parse_define(struct parser *parser, struct span name, struct span value)
{
	if (!is_upper(span_first(name)))
		return fail(parser->err, "write 'define NAME: pattern', with a capital to start the name");

	char *expanded = expand_macros(parser, value);
	if (!expanded)
		return false;

	strings_addf(&parser->macro_names, "{%.*s}", SPAN_ARG(name));
	strings_addf(&parser->macro_texts, "(?:%s)", expanded);
	free(expanded);
	return true;
}

/* Another case, a letter dropped, or two swapped. A wrong letter makes a word: tile, time. */
static bool is_misspelling(struct span typed, const char *name)
{
	struct span right = span_of(name);
	if (span_is_caseless(typed, name))
		return true;
	if (right.len < SHORTEST_GUESSED_NAME)
		return false;

	while (typed.len && span_first(typed) == span_first(right)) {
		typed = span_after(typed, 1);
		right = span_after(right, 1);
	}
	if (right.len && span_equal(typed, span_after(right, 1)))
		return true;
	return typed.len == right.len && typed.len >= 2 && typed.data[0] == right.data[1] &&
	       typed.data[1] == right.data[0] && span_equal(span_after(typed, 2), span_after(right, 2));
}

/* Gives CAPTURE_COUNT for a parameter. */
static bool find_capture(struct parser *parser, struct span name, enum capture *capture)
{
	for (*capture = 0; *capture < CAPTURE_COUNT; ++*capture)
		if (capture_names[*capture] && span_is(name, capture_names[*capture]))
			return true;

	for (size_t i = 0; i < CAPTURE_COUNT; i++)
		if (capture_names[i] && i != CAPTURE_COLS && is_misspelling(name, capture_names[i]))
			return fail(
				parser->err,
				"unknown field '%.*s'; did you mean %s? A parameter needs a name less like it",
				SPAN_ARG(name), capture_names[i]);
	return true;
}

static void need_time_unit(struct parser *parser)
{
	if (!parser->needs_time_unit)
		parser->needs_time_unit = parser->line;
}

bool parser_find_captures(struct parser *parser, struct rule *rule)
{
	bool found[CAPTURE_COUNT + 1] = {0};
	if (rule->role == ROLE_MATCH)
		return true;

	for (size_t group = 1; group <= regex_group_count(rule->regex); group++) {
		const char *name = regex_group_name(rule->regex, group);
		enum capture capture;
		if (!name)
			continue;
		if (!find_capture(parser, span_of(name), &capture))
			return false;

		found[capture] = true;
		if (capture == CAPTURE_COUNT)
			vec_add(&rule->parameters, (struct parameter_group){.group = group, .name = name});
		else
			vec_add(&rule->groups, (struct capture_group){.group = group, .capture = capture});
	}

	if (found[CAPTURE_TIME] && !found[CAPTURE_UNIT])
		need_time_unit(parser);
	if (rule->role == ROLE_HEADER && !found[CAPTURE_COLS])
		return fail(parser->err, "a header rule must capture (?<cols>...)");
	if (rule->role == ROLE_RESULT && !found[CAPTURE_VALUE] && !found[CAPTURE_TIME])
		return fail(parser->err, "a result rule must capture (?<value>...) or (?<time>...)");
	return true;
}

static size_t group_named(const struct regex *regex, struct span name)
{
	for (size_t group = 1; group <= regex_group_count(regex); group++)
		if (regex_group_name(regex, group) && span_is(name, regex_group_name(regex, group)))
			return group;
	return 0;
}

bool parse_column(struct parser *parser, struct span field, struct span value)
{
	struct column_rule *column = vec_push(&parser->file->columns, (struct column_rule){0});
	struct span headings = span_take_until(&value, " ~ ");

	if (!field.len)
		return fail(parser->err, "write 'column CAPTURE: HEADING', as in 'column time: Runtime'");
	if (!find_capture(parser, field, &column->capture))
		return false;
	if (column->capture == CAPTURE_TIME)
		need_time_unit(parser);

	if (span_is(field, "parameters"))
		column->use = span_skip(&headings, "before ") ? COLUMNS_BEFORE : COLUMNS_PARAMETERS;
	else if (span_contains(headings, " + "))
		column->use = COLUMNS_JOINED;
	if (column->capture == CAPTURE_COUNT && column->use <= COLUMNS_JOINED)
		column->parameter = span_dup(field);

	const char *separator = column->use == COLUMNS_JOINED ? " + " : ",";
	while (headings.len)
		vec_add(&column->headings, span_dup(span_trim(span_take_until(&headings, separator))));
	if (!value.len)
		return true;

	column->test = parser_compile(parser, span_trim(value));
	if (column->test)
		column->test_group = group_named(column->test, field);
	return column->test;
}

bool parse_extract(struct parser *parser, struct span field, struct span value)
{
	static const char *const names[] = {"label", "name", "config"};
	static const enum capture sources[] = {CAPTURE_LABEL, CAPTURE_NAME, CAPTURE_CONFIG};
	size_t source;

	if (!find_word("text", field, names, ARRAY_LEN(names), &source, parser->err))
		return false;
	struct regex *regex = parser_compile(parser, value);
	if (!regex)
		return false;

	struct extract_rule *extract = vec_push(
		&parser->file->extracts, (struct extract_rule){.from = sources[source], .regex = regex});
	extract->name_group = group_named(regex, span_of("parameter"));
	extract->value_group = group_named(regex, span_of("value"));
	if (extract->name_group)
		return extract->value_group ||
		       fail(parser->err, "with (?<parameter>...), capture its (?<value>...) too");

	for (size_t group = 1; group <= regex_group_count(regex); group++) {
		const char *name = regex_group_name(regex, group);
		if (name)
			vec_add(&extract->parameters, (struct parameter_group){.group = group, .name = name});
	}
	return extract->parameters.count ||
	       fail(parser->err, "name a group for each parameter, as in (?<tile>\\d+)");
}
