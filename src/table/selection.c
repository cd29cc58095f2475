#include "table/selection.h"

#include "table/filter.h"

void select_options_copy(struct select_options *to, const struct select_options *from)
{
	*to = (struct select_options){.top = from->top};
	strings_add_all(&to->match, &from->match);
	strings_add_all(&to->exclude, &from->exclude);
	strings_add_all(&to->where, &from->where);
	strings_add_all(&to->columns, &from->columns);
	string_replace(&to->sort, from->sort);
	string_replace(&to->rows, from->rows);
}

void select_options_free(struct select_options *select)
{
	strings_free(&select->match);
	strings_free(&select->exclude);
	strings_free(&select->where);
	strings_free(&select->columns);
	free(select->sort);
	free(select->rows);
	*select = (struct select_options){0};
}

static void add_flag(struct strings *words, const char *flag, const char *value)
{
	if (value) {
		strings_add(words, flag);
		strings_add(words, value);
	}
}

static void add_each(struct strings *words, const char *flag, const struct strings *values)
{
	vec_each(value, values)
		add_flag(words, flag, *value);
}

static void add_list(struct strings *words, const char *flag, const struct strings *names)
{
	struct text list = {0};
	vec_each(name, names) {
		text_separate(&list, ",");
		for (const char *c = *name; *c; c++)
			text_add_span(&list, *c == ',' ? span_of("\\,") : span_at(c, 1));
	}

	add_flag(words, flag, list.len ? text_str(&list) : NULL);
	text_free(&list);
}

void select_options_to_argv(const struct select_options *select, struct strings *words)
{
	add_each(words, "--match", &select->match);
	add_each(words, "--exclude", &select->exclude);
	add_each(words, "--where", &select->where);
	add_flag(words, "--sort", select->sort);
	if (select->top) {
		strings_add(words, "--top");
		strings_addf(words, "%zu", select->top);
	}
	add_flag(words, "--rows", select->rows);
	add_list(words, "--columns", &select->columns);
}

static bool apply_sort(struct selection *selection, const char *sort,
                       const struct progress *progress, struct error *err)
{
	struct span name = span_of(sort);
	bool ascending = span_chop(&name, ":asc");
	bool descending = !ascending && span_chop(&name, ":desc");
	char *column = span_dup(name);
	bool found = table_find_column(selection->table, column, &selection->sort_column, err);
	free(column);
	if (!found)
		return false;
	selection->descending =
		descending ||
		(!ascending && sorts_descending_first(selection->table, selection->sort_column));
	sort_rows(selection->table, &selection->rows, selection->sort_column, selection->descending,
	          progress);
	return progress_check(progress, err);
}

static bool keep_positions(struct rows *rows, const char *list, struct error *err)
{
	bool *wanted = xcalloc(rows->count, sizeof *wanted);
	bool valid = *list;
	for (struct span rest = span_of(list); valid && rest.len;) {
		struct span last = span_take_until(&rest, ",");
		struct span first = span_take_until(&last, "-");
		int64_t from, to;
		valid = number_parse_int(first, &from) && number_parse_int(last.len ? last : first, &to) &&
		        from >= 1 && to >= from;
		for (size_t at = valid ? (size_t)from : 0; valid && at <= MIN((size_t)to, rows->count);
		     at++)
			wanted[at - 1] = true;
	}
	size_t kept = 0;
	for (size_t i = 0; i < rows->count; i++)
		if (wanted[i])
			rows->items[kept++] = rows->items[i];
	rows->count = kept;
	free(wanted);
	return valid || fail(err, "'%s' is not a list of rows such as 2,5-7", list);
}

static bool choose_columns(struct selection *selection, const struct strings *names,
                           struct error *err)
{
	const struct table *table = selection->table;
	selection->columns_chosen = names->count > 0;
	vec_each(name, names) {
		size_t column;
		if (!table_find_column(table, *name, &column, err))
			return false;
		const struct column_spec *spec = table_spec(table, column);
		bool by_alias = spec->alias && !span_starts_caseless(span_of(spec->name), *name);
		vec_add(&selection->columns, column);
		strings_add(&selection->headings, by_alias ? *name : spec->name);
	}
	for (size_t column = 0; !names->count && column < table->columns.count; column++) {
		if (!(table_spec(table, column)->flags & COLUMN_EXTRA)) {
			vec_add(&selection->columns, column);
			strings_add(&selection->headings, table_spec(table, column)->name);
		}
	}
	return true;
}

bool selection_make(struct selection *selection, const struct table *table,
                    const struct select_options *select, struct error *err)
{
	*selection = (struct selection){.table = table, .sort_column = NOT_FOUND};
	struct rows *rows = &selection->rows;
	vec_reserve(rows, table->row_count);
	for (size_t row = 0; row < table->row_count; row++)
		vec_add(rows, (uint32_t)row);
	bool valid = choose_columns(selection, &select->columns, err) &&
	             filter_by_name(table, rows, &select->match, true, select->progress, err) &&
	             filter_by_name(table, rows, &select->exclude, false, select->progress, err);
	vec_each(condition, &select->where)
		valid = valid && filter_by_condition(table, rows, *condition, select->progress, err);
	valid = valid && (!select->sort || apply_sort(selection, select->sort, select->progress, err));
	if (select->top)
		rows->count = MIN(rows->count, select->top);
	valid = valid && (!select->rows || keep_positions(rows, select->rows, err));
	if (!valid)
		selection_free(selection);
	return valid;
}

void selection_free(struct selection *selection)
{
	vec_free(&selection->rows);
	vec_free(&selection->columns);
	strings_free(&selection->headings);
}
