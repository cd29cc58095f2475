/* What the roles of a table's columns give: the keys of its rows, and the labels of its chart. */
#include "table/table.h"

size_t table_column_in_role(const struct table *table, enum column_role role)
{
	for (size_t column = 0; column < table->columns.count; column++)
		if (table_spec(table, column)->role == role)
			return column;
	return NOT_FOUND;
}

void table_put_key(struct table *table, uint64_t key)
{
	while (table->row_keys.count < table->row_count)
		vec_add(&table->row_keys, 0);
	*vec_last(&table->row_keys) = key;
}

uint64_t table_hash_cell(uint64_t hash, const struct table *table, size_t column, size_t row)
{
	enum cell_type type = table_type(table, column, row);
	uint64_t words[] = {hash, type, 0};

	if (type == CELL_TEXT)
		words[2] = span_hash(strpool_get(&table->strings, table_cell(table, column, row).string));
	else if (type != CELL_MISSING)
		words[2] = (uint64_t)table_cell(table, column, row).integer;

	return span_hash(span_at((const char *)words, sizeof words));
}

static bool tells_rows_apart(enum column_role role)
{
	return role == ROLE_IDENTITY || role == ROLE_FILE || role == ROLE_LINE;
}

uint64_t table_row_key(const struct table *table, size_t row)
{
	if (row < table->row_keys.count)
		return table->row_keys.items[row];

	uint64_t hash = 0;
	for (size_t column = 0; column < table->columns.count; column++)
		if (tells_rows_apart(table_spec(table, column)->role))
			hash = table_hash_cell(hash, table, column, row);
	return hash;
}

static void find_named(const struct table *table, const char *list, struct indexes *columns)
{
	struct strings names = {0};
	strings_split(&names, list ? list : "", ",");
	vec_each(name, &names)
		if (table_column_named(table, *name) != NOT_FOUND)
			vec_add(columns, table_column_named(table, *name));
	strings_free(&names);
}

static void keep_varying(const struct table *table, struct indexes *columns)
{
	size_t fallback = NOT_FOUND, kept = 0;
	vec_each(each, columns) {
		size_t column = *each;
		if (table_column_is_empty(table, column))
			continue;
		if (fallback == NOT_FOUND || table_spec(table, column)->flags & COLUMN_KEY)
			fallback = column;
		if (table_column_varies(table, column))
			columns->items[kept++] = column;
	}

	columns->count = kept;
	if (!kept && fallback != NOT_FOUND)
		vec_add(columns, fallback);
}

void table_chart_columns(const struct table *table, struct indexes *categories,
                         struct indexes *series)
{
	find_named(table, table->chart.categories, categories);
	find_named(table, table->chart.series, series);

	for (size_t column = 0; !table->chart.categories && column < table->columns.count; column++) {
		enum column_role role = table_spec(table, column)->role;
		if (tells_rows_apart(role))
			vec_add(categories, column);
		else if (role == ROLE_SET || role == ROLE_RUN)
			vec_add(series, column);
	}

	keep_varying(table, categories);
	keep_varying(table, series);
}
