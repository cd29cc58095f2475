#include "table/filter.h"

#include "base/text/regex.h"

enum { BELOW = 1, EQUAL = 2, ABOVE = 4 };

/* Longer spellings come first. */
static const struct comparison {
	const char *spelling;
	unsigned accepts;
	bool is_regex;
} comparisons[] = {
	{.spelling = ">=", .accepts = ABOVE | EQUAL},
	{.spelling = "<=", .accepts = BELOW | EQUAL},
	{.spelling = "!=", .accepts = BELOW | ABOVE},
	{.spelling = "==", .accepts = EQUAL},
	{.spelling = "!~", .accepts = BELOW | ABOVE, .is_regex = true},
	{.spelling = "~", .accepts = EQUAL, .is_regex = true},
	{.spelling = "=", .accepts = EQUAL},
	{.spelling = ">", .accepts = ABOVE},
	{.spelling = "<", .accepts = BELOW},
};

/* Tests each distinct string once, however many rows hold it. */
struct text_test {
	const struct table *table;
	VEC(struct regex *) patterns;
	struct matcher *matcher;
	signed char *verdicts;
	const struct regex *gave_up;
};

/* Whether a pattern with brackets is a piece of some cell, typed as it is printed. */
static bool is_copied(const struct table *table, const char *pattern)
{
	if (!strpbrk(pattern, "()[]") || strlen(pattern) < 2)
		return false;

	for (size_t id = 0; id < strpool_count(&table->strings); id++)
		if (span_find_caseless(strpool_get(&table->strings, id), pattern) != NOT_FOUND)
			return true;
	return false;
}

static bool text_test_add(struct text_test *test, const char *pattern, struct error *err)
{
	struct regex *regex = regex_compile(pattern, REGEX_SMART_CASE, err);

	if (is_copied(test->table, pattern)) {
		struct text quoted = {0};
		if (regex)
			vec_add(&test->patterns, regex);

		error_clear(err);
		regex_quote(&quoted, span_of(pattern));
		regex = regex_compile(text_str(&quoted), REGEX_SMART_CASE, err);
		text_free(&quoted);
	}
	if (!regex)
		return false;

	if (!test->matcher) {
		test->matcher = matcher_new();
		test->verdicts = xcalloc(strpool_count(&test->table->strings), 1);
	}
	vec_add(&test->patterns, regex);
	return true;
}

static bool text_test_passes(struct text_test *test, size_t column, size_t row)
{
	if (!test->verdicts || table_type(test->table, column, row) != CELL_TEXT)
		return false;
	size_t id = table_cell(test->table, column, row).string;
	if (!test->verdicts[id] && !test->gave_up) {
		test->verdicts[id] = -1;
		vec_each(pattern, &test->patterns) {
			enum match match =
				matcher_run(test->matcher, *pattern, strpool_get(&test->table->strings, id));
			if (match == MATCH_YES)
				test->verdicts[id] = 1;
			else if (match == MATCH_GAVE_UP)
				test->gave_up = *pattern;
		}
	}
	return test->verdicts[id] > 0;
}

static bool text_test_finish(struct text_test *test, struct error *err)
{
	bool valid = !test->gave_up || regex_fail_limit(test->gave_up, err);
	vec_each(pattern, &test->patterns)
		regex_free(*pattern);
	vec_free(&test->patterns);
	matcher_free(test->matcher);
	free(test->verdicts);
	return valid;
}

bool filter_by_name(const struct table *table, struct rows *rows, const struct strings *patterns,
                    bool wanted, const struct progress *progress, struct error *err)
{
	if (!patterns->count)
		return true;
	struct text_test test = {.table = table};
	bool valid = true;
	vec_each(pattern, patterns)
		valid = valid && text_test_add(&test, *pattern, err);
	struct indexes named = {0};
	for (size_t column = 0; column < table->columns.count; column++)
		if (table_spec(table, column)->flags & (COLUMN_KEY | COLUMN_KERNEL))
			vec_add(&named, column);

	size_t kept = 0;
	for (size_t i = 0; valid && i < rows->count; i++) {
		bool matched = false;
		valid = progress_check(progress, err);
		vec_each(column, &named)
			matched = matched || text_test_passes(&test, *column, rows->items[i]);
		if (matched == wanted)
			rows->items[kept++] = rows->items[i];
	}
	rows->count = kept;
	vec_free(&named);
	return text_test_finish(&test, err) && valid;
}

struct condition {
	size_t column;
	const struct comparison *comparison;
	char *text;
	long double number; /* NAN when the value is text */
};

static bool split_condition(const struct table *table, const char *text,
                            struct condition *condition, struct error *err)
{
	struct span rest = span_of(text + strcspn(text, "<>=!~"));
	char *name = span_dup(span_trim(span_between(text, rest.data)));
	*condition = (struct condition){.number = NAN};
	for (size_t i = 0; i < ARRAY_LEN(comparisons) && !condition->comparison; i++)
		if (span_skip(&rest, comparisons[i].spelling))
			condition->comparison = &comparisons[i];
	bool valid =
		condition->comparison && *name
			? table_find_column(table, name, &condition->column, err)
			: fail(err, "'%s' is not a comparison such as 'total>5ms' or 'status=slower'", text);
	free(name);
	if (valid)
		condition->text = span_dup(span_trim(rest));
	return valid;
}

static bool read_value(const struct column_spec *spec, struct condition *condition,
                       struct error *err)
{
	struct span text = span_of(condition->text);
	if (spec->quantity == QUANTITY_TEXT || condition->comparison->is_regex || !text.len)
		return true;
	enum quantity quantity = spec->quantity;
	static const char multiples[] = "kMGT";
	enum number_status status;
	if (is_one_of(span_last(text), multiples) && quantity != QUANTITY_TIME) {
		long double scale =
			powl(1000, (long double)(strchr(multiples, span_last(text)) - multiples + 1));
		status =
			number_parse(span_head(text, text.len - 1), STYLE_POINT, scale, &condition->number);
	} else {
		status = quantity_parse(text, STYLE_POINT, SIZES_DECIMAL, &condition->number, &quantity);
	}
	/* A column of plain numbers may hold words too. */
	if (status != NUMBER_OK && spec->quantity == QUANTITY_NUMBER && is_letter(span_first(text)))
		return true;
	if (status != NUMBER_OK)
		return fail(err, "%s holds numbers, and '%s' is not one", spec->name, condition->text);
	return quantity == QUANTITY_NUMBER || quantity == spec->quantity ||
	       fail(err, "the unit of '%s' does not fit %s", condition->text, spec->name);
}

/* Returns BELOW, EQUAL or ABOVE, or 0 if the cell cannot be compared. */
static unsigned compare_cell(const struct table *table, size_t row,
                             const struct condition *condition, struct text_test *test)
{
	size_t column = condition->column;
	enum cell_type type = table_type(table, column, row);
	int order;
	if (!*condition->text && !condition->comparison->is_regex)
		return type == CELL_MISSING ? EQUAL : ABOVE;
	if (type == CELL_MISSING || (type == CELL_TEXT) != (bool)isnan(condition->number))
		return 0;
	if (condition->comparison->is_regex)
		order = !text_test_passes(test, column, row);
	else if (type == CELL_TEXT)
		order = span_is_caseless(span_of(condition->text), table_text(table, column, row))
		            ? 0
		            : natural_compare(table_text(table, column, row), condition->text);
	else if (type == CELL_INTEGER)
		order = COMPARE(table_cell(table, column, row).integer, condition->number);
	else
		order = COMPARE(table_cell(table, column, row).real, (double)condition->number);

	if (order == 0)
		return EQUAL;
	return order < 0 ? BELOW : ABOVE;
}

bool filter_by_condition(const struct table *table, struct rows *rows, const char *text,
                         const struct progress *progress, struct error *err)
{
	struct condition condition;
	if (!split_condition(table, text, &condition, err))
		return false;
	struct text_test test = {.table = table};
	bool valid = read_value(table_spec(table, condition.column), &condition, err) &&
	             (!condition.comparison->is_regex || text_test_add(&test, condition.text, err));

	size_t kept = 0;
	for (size_t i = 0; valid && i < rows->count; i++) {
		valid = progress_check(progress, err);
		if (compare_cell(table, rows->items[i], &condition, &test) & condition.comparison->accepts)
			rows->items[kept++] = rows->items[i];
	}
	rows->count = kept;

	free(condition.text);
	return text_test_finish(&test, err) && valid;
}

bool filter_is_condition(const struct table *table, const char *text)
{
	struct error ignored = {0};
	struct condition condition;
	bool is_condition = split_condition(table, text, &condition, &ignored);
	free(condition.text);
	error_clear(&ignored);
	return is_condition;
}
