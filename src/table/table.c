#include "table/table.h"

#include "base/text/fuzzy.h"

struct table *table_new(const char *title, const struct column_spec *specs, size_t count)
{
	struct table *table = xcalloc(1, sizeof *table);
	table->title = title;
	for (size_t i = 0; i < count; i++)
		table_add_column(table, &specs[i]);
	return table;
}

void table_free(struct table *table)
{
	if (!table)
		return;
	vec_each(column, &table->columns) {
		free(column->cells);
		free(column->types);
	}
	vec_free(&table->columns);
	strpool_free(&table->strings);
	text_free(&table->summary);
	strings_free(&table->remarks);
	vec_free(&table->unfinished_rows);
	vec_free(&table->row_keys);
	strings_free(&table->sets_on_other_gpus);
	strings_free(&table->warnings);
	vec_free(&table->failing_rows);
	pictures_free(&table->text_pictures);
	pictures_free(&table->chart_pictures);
	if (table->release)
		table->release(table->attachment);
	free(table);
}

struct table *table_derive(const struct table *from, size_t row_count)
{
	struct table *table = table_new(from->title, NULL, 0);
	table->is_derived = true;
	table->row_count = row_count;

	strings_add_all(&table->remarks, &from->remarks);
	strings_add_all(&table->warnings, &from->warnings);
	strings_add_all(&table->sets_on_other_gpus, &from->sets_on_other_gpus);
	if (from->base_set)
		table->base_set = strpool_intern(&table->strings, span_of(from->base_set));
	return table;
}

size_t table_add_column(struct table *table, const struct column_spec *spec)
{
	struct column column = {.spec = *spec};
	if (!spec->title)
		column.spec.title = spec->name;
	const char **strings[] = {&column.spec.name,    &column.spec.title, &column.spec.alias,
	                          &column.spec.section, &column.spec.unit,  &column.spec.part_of};
	for (size_t i = 0; i < ARRAY_LEN(strings); i++)
		if (*strings[i])
			*strings[i] = strpool_intern(&table->strings, span_of(*strings[i]));
	vec_add(&table->columns, column);
	return table->columns.count - 1;
}

void table_add_row(struct table *table)
{
	table->row_count++;
}

static void set_cell(struct column *column, size_t row, enum cell_type type, union cell cell)
{
	if (row >= column->capacity) {
		column->cells = vec_grow(column->cells, &column->capacity, row + 1, sizeof cell);
		column->types = xreallocarray(column->types, column->capacity, 1);
	}
	while (column->filled <= row)
		column->types[column->filled++] = CELL_MISSING;
	column->types[row] = (unsigned char)type;
	column->cells[row] = cell;
}

void table_put_integer(struct table *table, size_t column, int64_t value)
{
	set_cell(&table->columns.items[column], table->row_count - 1, CELL_INTEGER,
	         (union cell){.integer = value});
}

void table_set_number(struct table *table, size_t column, size_t row, long double value)
{
	struct column *of = &table->columns.items[column];
	double real = (double)value;
	if (!isfinite(real))
		return;

	/* Converting a long double is slow, and needed only where a double lacks its digits. */
	bool fits_double = fabs(real) < 0x1p53 && real == value;
	if (fits_double && real == (double)(int64_t)real)
		set_cell(of, row, CELL_INTEGER, (union cell){.integer = (int64_t)real});
	else if (!fits_double && number_is_integer(value))
		set_cell(of, row, CELL_INTEGER, (union cell){.integer = (int64_t)value});
	else
		set_cell(of, row, CELL_REAL, (union cell){.real = real});
}

void table_put_number(struct table *table, size_t column, long double value)
{
	table_set_number(table, column, table->row_count - 1, value);
}

void table_copy_cell(struct table *to, size_t column, size_t row, const struct table *from,
                     size_t from_column, size_t from_row)
{
	enum cell_type type = table_type(from, from_column, from_row);
	if (type == CELL_TEXT)
		table_set_text(to, column, row, span_of(table_text(from, from_column, from_row)));
	else if (type != CELL_MISSING)
		set_cell(&to->columns.items[column], row, type, table_cell(from, from_column, from_row));
}

void table_put_same(struct table *table, size_t column, size_t earlier_row)
{
	enum cell_type type = table_type(table, column, earlier_row);
	if (type != CELL_MISSING)
		set_cell(&table->columns.items[column], table->row_count - 1, type,
		         table_cell(table, column, earlier_row));
}

void table_set_text(struct table *table, size_t column, size_t row, struct span text)
{
	if (!text.len)
		return;
	/* Most columns repeat the row above, which is cheaper to compare than to hash. */
	bool repeats =
		row > 0 && table_type(table, column, row - 1) == CELL_TEXT &&
		span_equal(strpool_get(&table->strings, table_cell(table, column, row - 1).string), text);
	size_t id =
		repeats ? table_cell(table, column, row - 1).string : strpool_add(&table->strings, text);
	set_cell(&table->columns.items[column], row, CELL_TEXT, (union cell){.string = id});
}

static void reorder_array(void *array, size_t item_size, const struct indexes *order)
{
	char *items = array, *old = xreallocarray(NULL, order->count, item_size);
	memcpy(old, items, order->count * item_size);
	for (size_t i = 0; i < order->count; i++)
		memcpy(items + i * item_size, old + order->items[i] * item_size, item_size);
	free(old);
}

void table_reorder(struct table *table, size_t first, const struct indexes *order)
{
	vec_each(column, &table->columns) {
		if (column->filled <= first)
			continue;
		if (column->filled < table->row_count)
			set_cell(column, table->row_count - 1, CELL_MISSING, (union cell){0});
		reorder_array(column->cells + first, sizeof *column->cells, order);
		reorder_array(column->types + first, sizeof *column->types, order);
	}
	if (table->row_keys.count > first)
		reorder_array(table->row_keys.items + first, sizeof *table->row_keys.items, order);
}

void table_put_span(struct table *table, size_t column, struct span text)
{
	table_set_text(table, column, table->row_count - 1, text);
}

void table_put_text(struct table *table, size_t column, const char *text)
{
	table_put_span(table, column, span_of(text));
}

long double table_number(const struct table *table, size_t column, size_t row)
{
	enum cell_type type = column == NOT_FOUND ? CELL_MISSING : table_type(table, column, row);
	if (type == CELL_INTEGER)
		return table_cell(table, column, row).integer;
	return type == CELL_REAL ? table_cell(table, column, row).real : NAN;
}

const char *table_text(const struct table *table, size_t column, size_t row)
{
	if (column == NOT_FOUND || table_type(table, column, row) != CELL_TEXT)
		return NULL;
	return strpool_get(&table->strings, table_cell(table, column, row).string).data;
}

bool table_column_is_empty(const struct table *table, size_t column)
{
	return table->columns.items[column].filled == 0;
}

bool table_column_varies(const struct table *table, size_t column)
{
	for (size_t row = 1; row < table->row_count; row++) {
		enum cell_type type = table_type(table, column, row);
		if (type != table_type(table, column, 0) ||
		    (type != CELL_MISSING &&
		     table_cell(table, column, row).integer != table_cell(table, column, 0).integer))
			return true;
	}
	return false;
}

size_t table_column_named(const struct table *table, const char *name)
{
	for (size_t column = 0; column < table->columns.count; column++)
		if (same_string(table_spec(table, column)->name, name))
			return column;
	return NOT_FOUND;
}

size_t table_column_flagged(const struct table *table, enum column_flag flag)
{
	for (size_t column = 0; column < table->columns.count; column++)
		if (table_spec(table, column)->flags & flag)
			return column;
	return NOT_FOUND;
}

size_t table_spread_column(const struct table *table, size_t column)
{
	for (size_t other = 0; other < table->columns.count; other++)
		if (same_string(table_spec(table, other)->spread_of, table_spec(table, column)->name))
			return other;
	return NOT_FOUND;
}

static size_t find_by_name(const struct table *table, const char *name)
{
	static const char *const suffixes[] = {"", "_ns", "_pct", "_bytes", "_bytes_per_s", "_per_s"};
	size_t exact = table_column_named(table, name);
	if (exact != NOT_FOUND)
		return exact;

	/* The first column wins, so that appending "idle_ns" leaves "idle" to "idle_pct". */
	for (size_t column = 0; column < table->columns.count; column++) {
		for (size_t i = 0; i < ARRAY_LEN(suffixes); i++) {
			struct span own = span_of(table_spec(table, column)->name);
			if (span_chop(&own, suffixes[i]) && span_is_caseless(own, name))
				return column;
		}
	}
	return NOT_FOUND;
}

static bool answers_to(const struct column_spec *spec, struct span name)
{
	if (spec->section && span_starts_caseless(name, spec->section)) {
		struct span rest = span_after(name, strlen(spec->section));
		if (span_skip(&rest, "/"))
			name = rest;
	}
	return spec->alias && span_is_caseless(name, spec->alias);
}

bool table_find_column(const struct table *table, const char *name, size_t *column,
                       struct error *err)
{
	*column = find_by_name(table, name);
	if (*column != NOT_FOUND)
		return true;
	struct strings names = {0};
	for (size_t i = 0; i < table->columns.count; i++) {
		const struct column_spec *spec = table_spec(table, i);
		if (answers_to(spec, span_of(name))) {
			*column = i;
			strings_addf(&names, "'%s/%s'", spec->section ? spec->section : "", spec->alias);
		}
	}
	size_t answered = names.count;
	char *choices = strings_join(&names, " or ");
	if (answered > 1)
		error_set(err, "several columns are called '%s'; write %s", name, choices);
	free(choices);
	strings_free(&names);
	if (answered)
		return answered == 1;
	vec_each(each, &table->columns) {
		strings_add(&names, each->spec.name);
		if (each->spec.alias)
			strings_add(&names, each->spec.alias);
	}
	return fail_unknown(err, "column", name, &names);
}
