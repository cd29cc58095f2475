#include "miner/parser.h"

#include "base/os/path.h"
#include "base/text/config_lines.h"
#include "base/text/fuzzy.h"
#include "base/text/units.h"

static const char *const role_names[ROLE_COUNT] = {
	[ROLE_PROBLEM] = "problem",   [ROLE_CANDIDATE] = "candidate", [ROLE_FASTEST] = "fastest",
	[ROLE_SELECTED] = "selected", [ROLE_HOLD] = "hold",           [ROLE_AMEND] = "amend",
	[ROLE_HEADER] = "header",     [ROLE_SAMPLE] = "sample",       [ROLE_IGNORE] = "ignore",
	[ROLE_MATCH] = "match",       [ROLE_RESULT] = "result",       [ROLE_UNREAD] = "unread",
	[ROLE_PREAMBLE] = "preamble",
};

/* In the order of their bits. */
static const char *const flag_names[] = {
	"close",  "untimed", "sticky", "claim", "reset",    "once",    "awaits",  "closed", "open",
	"before", "after",   "listed", "wakes", "numbered", "repeats", "results", "comma"};

const char *role_name(enum role role)
{
	return role_names[role];
}

enum capture rule_file_list_for(const struct rule_file *file, const char *name, bool of_problem)
{
	if (strings_contain(&file->incidental, name))
		return CAPTURE_INCIDENTAL;
	if (of_problem || file->has_results || strings_contain(&file->identifying, name))
		return CAPTURE_IDENTIFYING;
	return CAPTURE_INCIDENTAL;
}

static int compare_lengths(const void *a, const void *b)
{
	return COMPARE(((const struct span *)b)->len, ((const struct span *)a)->len);
}

static bool parse_rule(struct parser *parser, enum role role, struct span flags,
                       struct span pattern)
{
	struct rule_file *file = parser->file;
	struct rule rule = {.role = role, .line = parser->line};

	for (struct span word; (word = span_take_word(&flags)).len;) {
		size_t bit;
		if (!find_word("flag", word, flag_names, ARRAY_LEN(flag_names), &bit, parser->err))
			return false;
		rule.flags |= 1U << bit;
	}
	file->has_results |= role == ROLE_RESULT || rule.flags & FLAG_RESULTS;
	file->has_waking_rules |= (rule.flags & FLAG_WAKES) != 0;

	rule.regex = parser_compile(parser, pattern);
	if (!rule.regex)
		return false;

	rule.written = span_dup(pattern);
	vec_each(literal, regex_literals(rule.regex))
		vec_add(&rule.literals, span_of(*literal));
	vec_sort(&rule.literals, compare_lengths);

	return parser_find_captures(parser, vec_push(&file->rules, rule));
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

static bool parse_joins(struct parser *parser, struct span argument, struct span value)
{
	(void)argument;
	parser->file->joins_by_key = true;
	return span_is(value, "by-key") || fail(parser->err, "the only value of joins is by-key");
}

static bool parse_value_unit(struct parser *parser, struct span argument, struct span value)
{
	(void)argument;
	return set_string(&parser->file->value_unit, value);
}

static bool parse_better(struct parser *parser, struct span argument, struct span value)
{
	(void)argument;
	parser->file->better = span_is(value, "lower") ? BETTER_LOWER : BETTER_HIGHER;
	return span_is(value, "lower") || span_is(value, "higher") ||
	       fail(parser->err, "'%.*s' is neither higher nor lower", SPAN_ARG(value));
}

static bool add_names(struct strings *names, struct span list)
{
	while (list.len)
		vec_add(names, span_dup(span_trim(span_take_until(&list, ","))));
	return true;
}

static bool parse_identifying(struct parser *parser, struct span argument, struct span value)
{
	(void)argument;
	return add_names(&parser->file->identifying, value);
}

static bool parse_incidental(struct parser *parser, struct span argument, struct span value)
{
	(void)argument;
	return add_names(&parser->file->incidental, value);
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
	{.keyword = "joins", .parse = parse_joins},
	{.keyword = "value-unit", .parse = parse_value_unit},
	{.keyword = "better", .parse = parse_better},
	{.keyword = "identifying", .parse = parse_identifying},
	{.keyword = "incidental", .parse = parse_incidental},
	{.keyword = "define", .parse = parse_define},
	{.keyword = "column", .parse = parse_column},
	{.keyword = "extract", .parse = parse_extract},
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

	parser_add_builtin_macros(&parser);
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
		vec_free(&rule->parameters);
		vec_free(&rule->literals);
	}
	vec_each(column, &file->columns) {
		regex_free(column->test);
		strings_free(&column->headings);
		free(column->parameter);
	}
	vec_each(extract, &file->extracts) {
		regex_free(extract->regex);
		vec_free(&extract->parameters);
	}
	vec_each(example, &file->examples) {
		free(example->text);
		free(example->expected);
	}

	vec_free(&file->rules);
	vec_free(&file->extracts);
	strings_free(&file->identifying);
	strings_free(&file->incidental);
	vec_free(&file->columns);
	vec_free(&file->examples);

	char *strings[] = {file->path,  file->source,    file->name,
	                   file->title, file->yields_to, file->value_unit};
	for (size_t i = 0; i < ARRAY_LEN(strings); i++)
		free(strings[i]);
	free(file);
}
