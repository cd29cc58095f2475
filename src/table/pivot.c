#include "table/pivot.h"

#include "table/group.h"

struct pivot {
	const struct table *table;
	size_t on, value;
	struct groups across;  /* one for each new column */
	struct groups down;    /* one for each new row */
	struct indexes naming; /* the columns that tell those rows apart */
	bool by_key;
	struct table *result;
};

static bool check_width(const struct groups *across, size_t on, struct error *err)
{
	return across->firsts.count <= PIVOT_COLUMN_LIMIT ||
	       fail(
			   err,
			   "a pivot on %s would have %zu columns, and the limit is %d; narrow it with --where or --match",
			   table_spec(across->table, on)->name, across->firsts.count, PIVOT_COLUMN_LIMIT);
}

bool pivot_fits(const struct table *table, const struct rows *rows, size_t on, struct error *err)
{
	struct groups across;
	groups_start(&across, table, rows);
	groups_split_by_column(&across, on);
	bool fits = check_width(&across, on, err);
	groups_free(&across);
	return fits;
}

static bool names_a_thing(const struct column_spec *spec)
{
	return spec->role == ROLE_IDENTITY || (spec->role == ROLE_NONE && spec->flags & COLUMN_KEY);
}

static bool names_a_source(const struct column_spec *spec)
{
	return spec->role == ROLE_SET || spec->role == ROLE_RUN ||
	       (spec->role == ROLE_FILE && spec->flags & COLUMN_CONTEXT);
}

static bool names_rows(const struct pivot *pivot, size_t column, bool has_things)
{
	const struct column_spec *spec = table_spec(pivot->table, column);
	const char *whole = table_spec(pivot->table, pivot->on)->part_of;
	if (column == pivot->on || column == pivot->value ||
	    table_column_is_empty(pivot->table, column))
		return false;

	/* The columns that were taken from a text stand for it. */
	if (whole && (same_string(spec->name, whole) || same_string(spec->part_of, whole)))
		return spec->part_of;

	/* Each new column may already be of one set, as in a pivot on the GPU. */
	if (names_a_source(spec))
		return !groups_agree(&pivot->across, column) || !table_column_varies(pivot->table, column);

	if (spec->role == ROLE_FILE || spec->role == ROLE_LINE)
		return !has_things;
	return names_a_thing(spec);
}

static void find_rows(struct pivot *pivot)
{
	const struct table *table = pivot->table;
	bool has_things = false;
	vec_each(column, &table->columns)
		has_things |= names_a_thing(&column->spec) && column->filled;

	/* A row's key sees through spellings, but stands only for all of its identity together. */
	pivot->by_key = table->row_keys.count;
	for (size_t column = 0; column < table->columns.count; column++) {
		if (names_rows(pivot, column, has_things))
			vec_add(&pivot->naming, column);
		else if (names_a_thing(table_spec(table, column)) && !table_column_is_empty(table, column))
			pivot->by_key = false;
	}

	if (pivot->by_key)
		groups_split_by_key(&pivot->down);
	vec_each(column, &pivot->naming)
		if (!pivot->by_key || !names_a_thing(table_spec(table, *column)))
			groups_split_by_column(&pivot->down, *column);
}

static void add_naming_columns(struct pivot *pivot)
{
	vec_each(column, &pivot->naming) {
		size_t added = table_add_column(pivot->result, table_spec(pivot->table, *column));
		struct column_spec *spec = &pivot->result->columns.items[added].spec;
		spec->flags &= ~(unsigned)(COLUMN_MEASURE | COLUMN_EXTRA | COLUMN_UNSHOWN);
		spec->priority = 1;
		if (!names_a_source(spec))
			spec->role = ROLE_IDENTITY;

		for (size_t row = 0; row < pivot->result->row_count; row++)
			table_copy_cell(pivot->result, added, row, pivot->table, *column,
			                pivot->down.firsts.items[row]);
	}

	for (size_t row = 0; pivot->by_key && row < pivot->result->row_count; row++)
		vec_add(&pivot->result->row_keys,
		        table_row_key(pivot->table, pivot->down.firsts.items[row]));
}

/* Text that a row's cells agree on, such as its category, stays for those who ask. */
static void add_shared_texts(struct pivot *pivot)
{
	for (size_t column = 0; column < pivot->table->columns.count; column++) {
		const struct column_spec *spec = table_spec(pivot->table, column);
		if (spec->quantity != QUANTITY_TEXT || spec->role != ROLE_NONE || column == pivot->on ||
		    column == pivot->value || table_column_named(pivot->result, spec->name) != NOT_FOUND)
			continue;

		size_t added = groups_combine(&pivot->down, column, pivot->result);
		pivot->result->columns.items[added].spec.flags = COLUMN_EXTRA;
		pivot->result->columns.items[added].spec.priority = 0;
	}
}

static size_t add_named_column(struct table *table, struct column_spec spec, struct text *name)
{
	while (table_column_named(table, text_str(name)) != NOT_FOUND)
		text_add_char(name, '_');
	spec.name = text_str(name);
	return table_add_column(table, &spec);
}

/* `row` is one that has the new column's value. */
static size_t add_value_column(struct pivot *pivot, size_t row)
{
	const struct column_spec *on = table_spec(pivot->table, pivot->on);
	const struct column_spec *value = table_spec(pivot->table, pivot->value);
	struct text name = {0}, title = {0};

	long double number = table_number(pivot->table, pivot->on, row);
	const char *text = table_text(pivot->table, pivot->on, row);
	if (isnan(number)) {
		text_add(&name, text ? text : "(none)");
		text_add(&title, text_str(&name));
	} else {
		number_write(&name, number);
		quantity_write(&title, on->quantity, number);
	}
	if (on->role == ROLE_SET && text && strings_contain(&pivot->table->sets_on_other_gpus, text))
		text_add(&title, OTHER_GPU_MARK);

	struct column_spec spec = {
		.title = text_str(&title),
		.quantity = value->quantity,
		.unit = value->unit,
		.section = value->title,
		.flags = COLUMN_MEASURE |
	             (value->flags & (COLUMN_SIGNED | COLUMN_BINARY | COLUMN_STATUS | COLUMN_LABEL)),
		.priority = 2,
	};
	size_t column = add_named_column(pivot->result, spec, &name);
	text_free(&name);
	text_free(&title);
	return column;
}

/* Returns, for each group across, its column. The caller frees that. */
static size_t *add_value_columns(struct pivot *pivot)
{
	const struct rows *firsts = &pivot->across.firsts;
	struct rows order = {0};
	vec_each(row, firsts)
		vec_add(&order, *row);
	sort_rows(pivot->table, &order, pivot->on, false, NULL);

	size_t *columns = xcalloc(firsts->count, sizeof *columns);
	vec_each(row, &order)
		for (size_t id = 0; id < firsts->count; id++)
			if (firsts->items[id] == *row)
				columns[id] = add_value_column(pivot, *row);

	vec_free(&order);
	return columns;
}

static void remark_on_merging(struct pivot *pivot, size_t cells)
{
	static const char *const outcomes[] = {
		[COMBINE_NONE] = "is empty unless they share a text",
		[COMBINE_SAME] = "is empty unless they agree",
		[COMBINE_SUM] = "holds their sum",
		[COMBINE_SHARE] = "holds their sum, if they are of one set",
		[COMBINE_OVERLAP] = "holds their sum, if they cannot overlap",
		[COMBINE_MIN] = "holds the least",
		[COMBINE_MAX] = "holds the greatest",
		[COMBINE_MEAN] = "holds their weighted mean",
	};
	if (cells < pivot->down.rows->count)
		strings_addf(&pivot->result->remarks, "%zu rows fall in %zu cells. A cell of several %s.",
		             pivot->down.rows->count, cells,
		             outcomes[table_spec(pivot->table, pivot->value)->combine]);
}

static void fill_cells(struct pivot *pivot, const size_t *columns)
{
	const struct rows *rows = pivot->down.rows;
	struct groups cells;
	groups_start(&cells, pivot->table, rows);
	groups_split_by_groups(&cells, &pivot->down);
	groups_split_by_groups(&cells, &pivot->across);

	struct table *values = table_derive(pivot->table, cells.firsts.count);
	groups_combine(&cells, pivot->value, values);
	for (size_t i = 0; i < rows->count; i++)
		table_copy_cell(pivot->result, columns[pivot->across.ids[i]], pivot->down.ids[i], values, 0,
		                cells.ids[i]);
	remark_on_merging(pivot, cells.firsts.count);

	table_free(values);
	groups_free(&cells);
}

static size_t add_change_column(struct table *table, size_t base, size_t column)
{
	struct text name = {0};
	text_addf(&name, "%s_change_pct", table_spec(table, column)->name);
	struct column_spec spec = {.title = "Δ",
	                           .quantity = QUANTITY_PERCENT,
	                           .flags = COLUMN_EXTRA | COLUMN_SIGNED,
	                           .priority = 3};
	size_t added = add_named_column(table, spec, &name);
	text_free(&name);

	for (size_t row = 0; row < table->row_count; row++) {
		long double before = table_number(table, base, row);
		table_set_number(table, added, row,
		                 100 * (table_number(table, column, row) - before) / fabsl(before));
	}
	return added;
}

/* People see the base first, and then each set with its change beside it. */
static void add_changes(struct pivot *pivot, const size_t *columns)
{
	struct table *result = pivot->result;
	size_t first = pivot->naming.count, end = first + pivot->across.firsts.count, base = first;
	for (size_t id = 0; id < pivot->across.firsts.count; id++)
		if (same_string(table_text(pivot->table, pivot->on, pivot->across.firsts.items[id]),
		                pivot->table->base_set))
			base = columns[id];

	struct text order = {0};
	for (size_t column = 0; column < first; column++)
		text_addf(&order, "%s,", table_spec(result, column)->name);
	text_addf(&order, "%s,", table_spec(result, base)->name);

	for (size_t column = first; column < end; column++) {
		if (column != base) {
			size_t change = add_change_column(result, base, column);
			text_addf(&order, "%s,%s,", table_spec(result, column)->name,
			          table_spec(result, change)->name);
		}
	}
	result->reading_order = strpool_intern(&result->strings, text_span(&order));
	text_addf(&result->summary, " · Δ against %s", table_spec(result, base)->name);
	text_free(&order);
}

static void build(struct pivot *pivot)
{
	const struct column_spec *on = table_spec(pivot->table, pivot->on);
	const struct column_spec *value = table_spec(pivot->table, pivot->value);
	pivot->result = table_derive(pivot->table, pivot->down.firsts.count);
	pivot->result->chart.wide = true;
	text_addf(&pivot->result->summary, "%zu · %s by %s", pivot->result->row_count, value->title,
	          on->name);

	add_naming_columns(pivot);
	size_t *columns = add_value_columns(pivot);
	fill_cells(pivot, columns);

	bool is_amount = value->quantity != QUANTITY_TEXT && value->quantity != QUANTITY_ID &&
	                 !(value->flags & COLUMN_SIGNED);
	if (on->role == ROLE_SET && is_amount && pivot->across.firsts.count > 1)
		add_changes(pivot, columns);
	add_shared_texts(pivot);
	free(columns);
}

struct table *table_pivot(const struct table *table, const struct rows *rows, size_t on,
                          size_t value, struct error *err)
{
	struct pivot pivot = {.table = table, .on = on, .value = value};
	groups_start(&pivot.across, table, rows);
	groups_start(&pivot.down, table, rows);
	groups_split_by_column(&pivot.across, on);

	if (check_width(&pivot.across, on, err)) {
		find_rows(&pivot);
		size_t height = pivot.down.firsts.count, width = pivot.across.firsts.count;
		if (height * width <= PIVOT_CELL_LIMIT)
			build(&pivot);
		else
			error_set(err,
			          "a pivot on %s would have %zu rows of %zu columns; add --group-by or --where",
			          table_spec(table, on)->name, height, width);
	}

	groups_free(&pivot.across);
	groups_free(&pivot.down);
	vec_free(&pivot.naming);
	return pivot.result;
}

/* The columns that table_unpivot() keeps come first in a pivot, and so have the same places. */
static struct table *start_long_form(const struct table *pivot, size_t first_value)
{
	const struct column_spec *value = table_spec(pivot, first_value);
	struct table *table = table_new(pivot->title, NULL, 0);
	for (size_t column = 0; column < first_value; column++)
		table_add_column(table, table_spec(pivot, column));

	table_add_column(
		table, &(struct column_spec){
				   .name = "column", .title = "Column", .flags = COLUMN_LABEL, .role = ROLE_RUN});
	table_add_column(table, &(struct column_spec){.name = "value",
	                                              .title = value->section,
	                                              .quantity = value->quantity,
	                                              .unit = value->unit,
	                                              .flags = value->flags});
	return table;
}

struct table *table_unpivot(const struct table *pivot, const struct rows *rows)
{
	size_t first = table_column_flagged(pivot, COLUMN_MEASURE);
	struct table *table = start_long_form(pivot, first);

	vec_each(row, rows) {
		for (size_t column = first; column < pivot->columns.count; column++) {
			const struct column_spec *spec = table_spec(pivot, column);
			if (!(spec->flags & COLUMN_MEASURE) || table_type(pivot, column, *row) == CELL_MISSING)
				continue;

			size_t added = table->row_count;
			table_add_row(table);
			for (size_t naming = 0; naming < first; naming++)
				table_copy_cell(table, naming, added, pivot, naming, *row);
			table_put_text(table, first, spec->title);
			table_copy_cell(table, first + 1, added, pivot, column, *row);
		}
	}
	return table;
}
