#include "miner/rules.h"

#include "base/os/path.h"
#include "base/text/config_lines.h"
#include "base/text/fuzzy.h"
#include "base/text/units.h"

/* What {NUM} stands for. */
#define NUMBER_PATTERN "(?:\\d+(?:\\.\\d*)?(?:[eE][-+]?\\d+)?|inf)"

enum { EXPANDED_LIMIT = 64 * 1024 };

static const char *const role_names[ROLE_COUNT] = {
	[ROLE_PROBLEM] = "problem",   [ROLE_CANDIDATE] = "candidate", [ROLE_FASTEST] = "fastest",
	[ROLE_SELECTED] = "selected", [ROLE_HOLD] = "hold",           [ROLE_AMEND] = "amend",
	[ROLE_HEADER] = "header",     [ROLE_SAMPLE] = "sample",       [ROLE_IGNORE] = "ignore",
	[ROLE_MATCH] = "match",
};

/* In the order of their bits. */
static const char *const flag_names[] = {"close", "untimed", "sticky", "claim", "reset",
                                         "once",  "awaits",  "closed", "open"};

static const char *const capture_names[CAPTURE_COUNT] = {
	[CAPTURE_LABEL] = "label", [CAPTURE_NAME] = "name",     [CAPTURE_ID] = "id",
	[CAPTURE_GROUP] = "group", [CAPTURE_KEY] = "key",       [CAPTURE_COLS] = "cols",
	[CAPTURE_UNIT] = "unit",   [CAPTURE_INDEX] = "index",   [CAPTURE_ITER] = "iter",
	[CAPTURE_TIME] = "time",   [CAPTURE_TFLOPS] = "tflops", [CAPTURE_GFLOPS] = "gflops",
	[CAPTURE_BAD] = "bad",     [CAPTURE_SKIP] = "skip",
};

const char *role_name(enum role role)
{
	return role_names[role];
}

struct parser {
	struct rule_file *file;
	size_t line;
	bool versioned;
	size_t needs_time_unit; /* the line of the first rule that does */
	struct strings macro_names, macro_texts;
	struct error *err;
};

static char *expand_macros(const struct parser *parser, struct span pattern)
{
	struct text expanded = {0};
	while (pattern.len && expanded.len < EXPANDED_LIMIT) {
		size_t macro = parser->macro_names.count;
		while (macro > 0 && !span_skip(&pattern, parser->macro_names.items[macro - 1]))
			macro--;
		struct span plain = span_head(pattern, macro ? 0 : span_first(pattern) == '\\' ? 2 : 1);
		text_add_span(&expanded, macro ? span_of(parser->macro_texts.items[macro - 1]) : plain);
		pattern = span_after(pattern, plain.len);
	}
	if (!pattern.len)
		return text_take(&expanded);
	text_free(&expanded);
	error_set(parser->err, "the pattern is longer than 64 KiB");
	return NULL;
}

static struct regex *compile(struct parser *parser, struct span pattern)
{
	char *expanded = expand_macros(parser, pattern);
	struct regex *regex = expanded ? regex_compile(expanded, REGEX_EXACT_CASE, parser->err) : NULL;
	free(expanded);
	return regex;
}

static bool find_captures(struct parser *parser, struct rule *rule)
{
	unsigned found = 0;
	for (size_t group = 1, capture;
	     rule->role != ROLE_MATCH && group <= regex_group_count(rule->regex); group++) {
		const char *name = regex_group_name(rule->regex, group);
		if (!name)
			continue;
		if (!find_word("field", span_of(name), capture_names, CAPTURE_COUNT, &capture, parser->err))
			return false;
		vec_add(&rule->groups,
		        (struct capture_group){.group = group, .capture = (enum capture)capture});
		found |= 1U << capture;
	}
	if (found & 1U << CAPTURE_TIME && !(found & 1U << CAPTURE_UNIT) && !parser->needs_time_unit)
		parser->needs_time_unit = parser->line;
	return rule->role != ROLE_HEADER || found & 1U << CAPTURE_COLS ||
	       fail(parser->err, "a header rule must capture (?<cols>...)");
}

static bool parse_rule(struct parser *parser, enum role role, struct span flags,
                       struct span pattern)
{
	struct rule rule = {.role = role, .line = parser->line};
	for (struct span word; (word = span_take_word(&flags)).len;) {
		size_t bit;
		if (!find_word("flag", word, flag_names, ARRAY_LEN(flag_names), &bit, parser->err))
			return false;
		rule.flags |= 1U << bit;
	}
	rule.regex = compile(parser, pattern);
	rule.written = rule.regex ? span_dup(pattern) : NULL;
	return rule.regex && find_captures(parser, vec_push(&parser->file->rules, rule));
}

static bool parse_version(struct parser *parser, struct span argument, struct span value)
{
	(void)argument;
	parser->versioned = true;
	return span_is(value, "1") ||
	       fail(parser->err, "this profsift reads rule files of version 1, not %.*s",
	            SPAN_ARG(value));
}

static bool set_string(char **slot, struct span value)
{
	free(*slot);
	*slot = span_dup(value);
	return true;
}

static bool parse_name(struct parser *parser, struct span argument, struct span value)
{
	(void)argument;
	return set_string(&parser->file->name, value);
}

static bool parse_title(struct parser *parser, struct span argument, struct span value)
{
	(void)argument;
	return set_string(&parser->file->title, value);
}

static bool parse_yields_to(struct parser *parser, struct span argument, struct span value)
{
	(void)argument;
	return set_string(&parser->file->yields_to, value);
}

static bool parse_time_unit(struct parser *parser, struct span argument, struct span value)
{
	(void)argument;
	struct unit unit;
	if (!unit_parse(value, SIZES_DECIMAL, &unit) || unit.quantity != QUANTITY_TIME)
		return fail(parser->err, "'%.*s' is not one of ns, us, ms and s", SPAN_ARG(value));
	parser->file->time_scale = (double)unit.scale;
	return true;
}

static bool parse_closes(struct parser *parser, struct span argument, struct span value)
{
	(void)argument;
	parser->file->closes_by_habit = true;
	return span_is(value, "by-habit") || fail(parser->err, "the only value of closes is by-habit");
}

static bool parse_define(struct parser *parser, struct span name, struct span value)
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

static bool parse_column(struct parser *parser, struct span field, struct span value)
{
	size_t capture;
	if (!find_word("field", field, capture_names, CAPTURE_COUNT, &capture, parser->err))
		return false;
	struct column_rule *column =
		vec_push(&parser->file->columns, (struct column_rule){.capture = (enum capture)capture});
	for (struct span headings = span_take_until(&value, " ~ "); headings.len;)
		vec_add(&column->headings, span_dup(span_trim(span_take_until(&headings, ","))));
	if (capture == CAPTURE_TIME && !parser->needs_time_unit)
		parser->needs_time_unit = parser->line;
	return !value.len || (column->test = compile(parser, span_trim(value)));
}

static bool parse_example(struct parser *parser, struct span argument, struct span value)
{
	(void)argument;
	vec_add(&parser->file->examples,
	        (struct example){.line = parser->line, .text = span_dup(value)});
	return true;
}

static bool parse_expect(struct parser *parser, struct span argument, struct span value)
{
	(void)argument;
	if (!parser->file->examples.count || vec_last(&parser->file->examples)->expected)
		return fail(parser->err, "an expect line must follow an example line");
	return set_string(&vec_last(&parser->file->examples)->expected, value);
}

static const struct directive {
	const char *keyword;
	bool (*parse)(struct parser *parser, struct span argument, struct span value);
	bool keeps_indent;
} directives[] = {
	{.keyword = "version", .parse = parse_version},
	{.keyword = "name", .parse = parse_name},
	{.keyword = "title", .parse = parse_title},
	{.keyword = "time-unit", .parse = parse_time_unit},
	{.keyword = "yields-to", .parse = parse_yields_to},
	{.keyword = "closes", .parse = parse_closes},
	{.keyword = "define", .parse = parse_define},
	{.keyword = "column", .parse = parse_column},
	{.keyword = "example", .parse = parse_example, .keeps_indent = true},
	{.keyword = "expect", .parse = parse_expect},
};

static bool parse_line(struct parser *parser, struct span value)
{
	bool has_colon = span_contains(value, ":");
	struct span arguments = span_take_until(&value, ":");
	struct span keyword = span_take_word(&arguments);
	if (!parser->versioned && !span_is(keyword, "version"))
		return fail(parser->err, "a rule file must start with 'version: 1'");
	if (!has_colon || !span_trim(value).len)
		return fail(parser->err, "expected 'KEYWORD: VALUE', as in 'candidate: PATTERN'");
	const char *keywords[ROLE_COUNT + ARRAY_LEN(directives)];
	size_t index;
	for (size_t i = 0; i < ARRAY_LEN(keywords); i++)
		keywords[i] = i < ROLE_COUNT ? role_names[i] : directives[i - ROLE_COUNT].keyword;
	if (!find_word("keyword", keyword, keywords, ARRAY_LEN(keywords), &index, parser->err))
		return false;
	if (index < ROLE_COUNT)
		return parse_rule(parser, (enum role)index, arguments, span_trim(value));
	const struct directive *directive = &directives[index - ROLE_COUNT];
	span_skip(&value, " ");
	return directive->parse(parser, span_trim(arguments),
	                        directive->keeps_indent ? value : span_trim(value));
}

static bool parse_all(struct parser *parser, struct span source)
{
	struct config_lines lines = {.rest = source};
	for (struct span line; config_lines_next(&lines, &line);) {
		parser->line = lines.number;
		if (!parse_line(parser, line))
			return false;
	}

	if (parser->needs_time_unit && parser->file->time_scale == 0) {
		parser->line = parser->needs_time_unit;
		return fail(parser->err,
		            "this rule reads a time, so the file needs a line such as 'time-unit: ms'");
	}
	parser->line = MAX(lines.number, 1);
	return parser->file->rules.count || fail(parser->err, "the file has no rules");
}

struct rule_file *rule_file_parse(const char *path, const char *name, struct span source,
                                  struct error *err)
{
	struct rule_file *file = xcalloc(1, sizeof *file);
	struct parser parser = {.file = file, .err = err};
	string_replace(&file->path, path);
	file->name = xstrdup(name);
	file->source = span_dup(source);
	strings_add(&parser.macro_names, "{NUM}");
	strings_add(&parser.macro_texts, NUMBER_PATTERN);
	bool parsed = parse_all(&parser, span_of(file->source));
	strings_free(&parser.macro_names);
	strings_free(&parser.macro_texts);
	if (parsed)
		return file;
	error_set(err, "%s:%zu: %s", path ? path : name, parser.line, err->message);
	rule_file_free(file);
	return NULL;
}

struct rule_file *rule_file_read(const char *path, struct error *err)
{
	struct text source = {0};
	struct span base = span_of(path_base(path));
	char *name = span_dup(span_head(base, span_find_last(base, ".")));
	struct rule_file *file =
		path_read(path, &source, err) ? rule_file_parse(path, name, text_span(&source), err) : NULL;
	text_free(&source);
	free(name);
	return file;
}

void rule_file_free(struct rule_file *file)
{
	if (!file)
		return;
	vec_each(rule, &file->rules) {
		regex_free(rule->regex);
		free(rule->written);
		vec_free(&rule->groups);
	}
	vec_each(column, &file->columns) {
		regex_free(column->test);
		strings_free(&column->headings);
	}
	vec_each(example, &file->examples) {
		free(example->text);
		free(example->expected);
	}
	vec_free(&file->rules);
	vec_free(&file->columns);
	vec_free(&file->examples);
	char *strings[] = {file->path, file->source, file->name, file->title, file->yields_to};
	for (size_t i = 0; i < ARRAY_LEN(strings); i++)
		free(strings[i]);
	free(file);
}
