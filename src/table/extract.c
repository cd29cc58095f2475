#include "table/extract.h"

#include "base/text/regex.h"

static bool parse_typed(struct span text, long double *value, enum quantity *quantity)
{
	return quantity_parse(text, STYLE_POINT, SIZES_DECIMAL, value, quantity) == NUMBER_OK;
}

static enum quantity common_quantity(const struct span *texts, size_t count)
{
	enum quantity common = QUANTITY_TEXT, quantity;
	bool all_whole = true;
	for (size_t row = 0; row < count; row++) {
		long double value;
		if (!texts[row].len || (row && span_equal(texts[row], texts[row - 1])))
			continue;
		if (!parse_typed(texts[row], &value, &quantity) ||
		    (common != QUANTITY_TEXT && quantity != common))
			return QUANTITY_TEXT;
		common = quantity;
		all_whole &= number_is_integer(value);
	}
	return common == QUANTITY_NUMBER && all_whole ? QUANTITY_ID : common;
}

size_t table_add_typed_column(struct table *table, struct column_spec spec,
                              const struct span *texts)
{
	spec.quantity = common_quantity(texts, table->row_count);
	size_t column = table_add_column(table, &spec);

	for (size_t row = 0; row < table->row_count; row++) {
		long double value;
		enum quantity quantity;
		if (spec.quantity == QUANTITY_TEXT)
			table_set_text(table, column, row, texts[row]);
		else if (texts[row].len && parse_typed(texts[row], &value, &quantity))
			table_set_number(table, column, row, value);
	}
	return column;
}

/* Each distinct text is matched once. The spans point into the table's own strings. */
static bool capture_all(const struct table *table, size_t source, const struct regex *regex,
                        size_t group, struct span *texts, struct error *err)
{
	size_t *first_rows = xcalloc(strpool_count(&table->strings), sizeof *first_rows);
	struct matcher *matcher = matcher_new();
	enum match match = MATCH_NO;

	for (size_t row = 0; row < table->row_count && match != MATCH_GAVE_UP; row++) {
		if (table_type(table, source, row) != CELL_TEXT)
			continue;
		size_t id = table_cell(table, source, row).string;
		if (first_rows[id]) {
			texts[row] = texts[first_rows[id] - 1];
			continue;
		}

		first_rows[id] = row + 1;
		match = matcher_run(matcher, regex, strpool_get(&table->strings, id));
		if (match == MATCH_YES)
			texts[row] = matcher_group(matcher, group);
	}

	matcher_free(matcher);
	free(first_rows);
	return match != MATCH_GAVE_UP || regex_fail_limit(regex, err);
}

static bool extract_group(struct table *table, size_t source, const struct regex *regex,
                          size_t group, struct error *err)
{
	struct column_spec spec = {
		.name = regex_group_name(regex, group),
		.part_of = table_spec(table, source)->name,
		.combine = COMBINE_SAME,
		.priority = 2,
	};
	if (table_column_named(table, spec.name) != NOT_FOUND)
		return fail(err, "there is a column called %s already; give the group another name",
		            spec.name);

	struct span *texts = xcalloc(table->row_count, sizeof *texts);
	bool captured = capture_all(table, source, regex, group, texts, err);
	if (captured && table_column_is_empty(table, table_add_typed_column(table, spec, texts)))
		strings_addf(&table->remarks, "--extract found no %s in any %s.", spec.name, spec.part_of);
	free(texts);
	return captured;
}

static bool extract_groups(struct table *table, size_t source, const char *pattern,
                           struct error *err)
{
	struct regex *regex = regex_compile(pattern, REGEX_EXACT_CASE, err);
	size_t before = table->columns.count;
	bool valid = regex;
	for (size_t group = 1; valid && group <= regex_group_count(regex); group++)
		if (regex_group_name(regex, group))
			valid = extract_group(table, source, regex, group, err);

	regex_free(regex);
	return valid && (table->columns.count > before ||
	                 fail(err, "--extract needs a named group, as in 'set~n(?<n>\\d+)'"));
}

static void offer(struct table *table, const char *name)
{
	if (table->offer && table_column_named(table, name) == NOT_FOUND)
		table->offer(table, name);
}

static bool extract(struct table *table, const char *request, struct error *err)
{
	const char *tilde = strchr(request, '~');
	if (!tilde)
		return fail(err, "--extract takes COLUMN~REGEX, as in 'set~n(?<n>\\d+)', not '%s'",
		            request);

	char *name = span_dup(span_trim(span_between(request, tilde)));
	size_t source;
	offer(table, name);
	bool found = table_find_column(table, name, &source, err);
	free(name);

	if (found && table_spec(table, source)->quantity != QUANTITY_TEXT)
		return fail(err, "--extract needs text, and %s holds numbers",
		            table_spec(table, source)->name);
	return found && extract_groups(table, source, tilde + 1, err);
}

bool table_add_requested(struct table *table, const struct select_options *select,
                         struct error *err)
{
	vec_each(request, &select->extract)
		if (!extract(table, *request, err))
			return false;

	struct strings names = {0};
	select_options_names(select, &names);
	vec_each(name, &names)
		offer(table, *name);
	strings_free(&names);
	return true;
}
