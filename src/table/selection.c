#include "table/selection.h"

#include "table/filter.h"
#include "table/group.h"
#include "table/pivot.h"

void select_options_copy(struct select_options *to, const struct select_options *from)
{
	*to = (struct select_options){.top = from->top};
	strings_add_all(&to->match, &from->match);
	strings_add_all(&to->exclude, &from->exclude);
	strings_add_all(&to->where, &from->where);
	strings_add_all(&to->columns, &from->columns);
	strings_add_all(&to->extract, &from->extract);
	strings_add_all(&to->group_by, &from->group_by);
	strings_add_all(&to->also, &from->also);
	string_replace(&to->pivot, from->pivot);
	string_replace(&to->value, from->value);
	string_replace(&to->sort, from->sort);
	string_replace(&to->rows, from->rows);
}

void select_options_free(struct select_options *select)
{
	strings_free(&select->match);
	strings_free(&select->exclude);
	strings_free(&select->where);
	strings_free(&select->columns);
	strings_free(&select->extract);
	strings_free(&select->group_by);
	strings_free(&select->also);
	free(select->pivot);
	free(select->value);
	free(select->sort);
	free(select->rows);
	*select = (struct select_options){0};
}

static struct span sorted_name(const char *sort, bool *ascending, bool *descending)
{
	struct span name = span_of(sort);
	*ascending = span_chop(&name, ":asc");
	*descending = !*ascending && span_chop(&name, ":desc");
	return name;
}

size_t select_options_first_rows(const struct select_options *select)
{
	bool filters =
		select->match.count || select->exclude.count || select->where.count || select->rows;
	bool reorders = select->group_by.count || select->pivot || select->sort;
	return filters || reorders ? 0 : select->top;
}

void select_options_names(const struct select_options *select, struct strings *names)
{
	bool ascending, descending;
	vec_each(condition, &select->where)
		vec_add(names, span_dup(span_trim(span_at(*condition, strcspn(*condition, "<>=!~")))));
	strings_add_all(names, &select->group_by);
	if (select->pivot)
		strings_add(names, select->pivot);
	if (select->value)
		strings_add(names, select->value);
	if (select->sort)
		vec_add(names, span_dup(sorted_name(select->sort, &ascending, &descending)));
	strings_add_all(names, &select->columns);
	strings_add_all(names, &select->also);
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
	add_each(words, "--extract", &select->extract);
	add_each(words, "--match", &select->match);
	add_each(words, "--exclude", &select->exclude);
	add_each(words, "--where", &select->where);
	add_list(words, "--group-by", &select->group_by);
	add_flag(words, "--pivot", select->pivot);
	add_flag(words, "--value", select->value);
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
	bool ascending, descending;
	char *column = span_dup(sorted_name(sort, &ascending, &descending));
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

static void select_all(struct selection *selection, const struct table *table)
{
	selection->table = table;
	selection->rows.count = 0;
	vec_reserve(&selection->rows, table->row_count);
	for (size_t row = 0; row < table->row_count; row++)
		vec_add(&selection->rows, (uint32_t)row);
}

static void use_shaped(struct selection *selection, struct table *shaped)
{
	table_free(selection->shaped);
	selection->shaped = shaped;
	select_all(selection, shaped);
}

static bool find_distinct(const struct table *table, const char *name, struct indexes *columns,
                          struct error *err)
{
	size_t column;
	if (!table_find_column(table, name, &column, err))
		return false;

	vec_each(earlier, columns)
		if (*earlier == column)
			return fail(err, "%s is named twice in --group-by and --pivot",
			            table_spec(table, column)->name);
	vec_add(columns, column);
	return true;
}

/* Settings go in their own order, sets and files stay in theirs, and names go by their totals. */
static void order_groups(struct selection *selection, size_t by_count)
{
	const struct table *table = selection->table;
	const struct column_spec *first = table_spec(table, 0);
	size_t measure = table_column_flagged(table, COLUMN_MEASURE);

	if (first->quantity != QUANTITY_TEXT) {
		for (size_t column = by_count; column-- > 0;)
			sort_rows(table, &selection->rows, column, false, NULL);
	} else if (by_count == 1 && first->role != ROLE_SET && !(first->flags & COLUMN_PATH) &&
	           measure != NOT_FOUND && table_spec(table, measure)->combine == COMBINE_SUM) {
		sort_rows(table, &selection->rows, measure, true, NULL);
	}
}

/* Before a pivot, its column is one more to group by. */
static bool apply_grouping(struct selection *selection, const struct select_options *select,
                           struct error *err)
{
	const struct table *table = selection->table;
	struct indexes by = {0};
	bool valid = true;
	vec_each(name, &select->group_by)
		valid = valid && find_distinct(table, *name, &by, err);
	if (valid && select->pivot)
		valid = find_distinct(table, select->pivot, &by, err) &&
		        pivot_fits(table, &selection->rows, *vec_last(&by), err);

	if (valid) {
		use_shaped(selection, table_group(table, &selection->rows, &by, select->progress));
		order_groups(selection, select->group_by.count);
	}
	vec_free(&by);
	return valid && progress_check(select->progress, err);
}

static bool apply_pivot(struct selection *selection, const struct select_options *select,
                        struct error *err)
{
	const struct table *table = selection->table;
	size_t on, value = table_column_flagged(table, COLUMN_MEASURE);
	if (!table_find_column(table, select->pivot, &on, err) ||
	    (select->value && !table_find_column(table, select->value, &value, err)))
		return false;
	if (value == NOT_FOUND || value == on)
		return pivot_fits(table, &selection->rows, on, err) &&
		       fail(err, "a pivot on %s needs --value, to name another column for its cells",
		            table_spec(table, on)->name);

	struct table *pivoted = table_pivot(table, &selection->rows, on, value, err);
	if (pivoted)
		use_shaped(selection, pivoted);
	return pivoted && progress_check(select->progress, err);
}

static bool filter_and_shape(struct selection *selection, const struct select_options *select,
                             struct error *err)
{
	const struct table *table = selection->table;
	bool shapes = select->group_by.count || select->pivot;
	VEC(const char *) waiting = {0};

	bool valid =
		filter_by_name(table, &selection->rows, &select->match, true, select->progress, err) &&
		filter_by_name(table, &selection->rows, &select->exclude, false, select->progress, err);
	vec_each(condition, &select->where) {
		if (shapes && !filter_is_condition(table, *condition))
			vec_add(&waiting, *condition);
		else
			valid = valid &&
			        filter_by_condition(table, &selection->rows, *condition, select->progress, err);
	}

	valid = valid && (!select->group_by.count || apply_grouping(selection, select, err));
	valid = valid && (!select->pivot || apply_pivot(selection, select, err));
	vec_each(condition, &waiting)
		valid = valid && filter_by_condition(selection->table, &selection->rows, *condition,
		                                     select->progress, err);

	vec_free(&waiting);
	return valid;
}

bool selection_make(struct selection *selection, const struct table *table,
                    const struct select_options *select, struct error *err)
{
	*selection = (struct selection){.sort_column = NOT_FOUND};
	/* A diff may have used the value itself. */
	if (select->value && !select->pivot && !table->is_derived)
		return fail(err, "--value goes with --pivot");

	select_all(selection, table);
	bool valid = filter_and_shape(selection, select, err) &&
	             choose_columns(selection, &select->columns, err) &&
	             (!select->sort || apply_sort(selection, select->sort, select->progress, err));
	if (select->top)
		selection->rows.count = MIN(selection->rows.count, select->top);
	valid = valid && (!select->rows || keep_positions(&selection->rows, select->rows, err));

	if (!valid)
		selection_free(selection);
	return valid;
}

void selection_free(struct selection *selection)
{
	table_free(selection->shaped);
	selection->shaped = NULL;
	vec_free(&selection->rows);
	vec_free(&selection->columns);
	strings_free(&selection->headings);
}

static void add_equality(const struct table *table, size_t column, size_t row,
                         struct strings *where)
{
	const char *name = table_spec(table, column)->name;
	switch (table_type(table, column, row)) {
	case CELL_MISSING:
		strings_addf(where, "%s=", name);
		break;
	case CELL_TEXT:
		strings_addf(where, "%s==%s", name, table_text(table, column, row));
		break;
	default:
		strings_addf(where, "%s=%.19Lg", name, table_number(table, column, row));
	}
}

void selection_members(const struct selection *selection, const struct table *source, size_t row,
                       struct select_options *select)
{
	struct select_options members = {0};
	strings_add_all(&members.extract, &select->extract);
	strings_add_all(&members.match, &select->match);
	strings_add_all(&members.exclude, &select->exclude);
	vec_each(condition, &select->where)
		if (filter_is_condition(source, *condition))
			strings_add(&members.where, *condition);

	for (size_t column = 0; column < selection->table->columns.count; column++)
		if (table_spec(selection->table, column)->role != ROLE_NONE)
			add_equality(selection->table, column, row, &members.where);

	select_options_free(select);
	*select = members;
}
