#include "views/display/short_names.h"

#include "names/shorten.h"

struct short_names short_names_make(const struct table *table, const struct indexes *columns,
                                    int width, size_t limit)
{
	struct short_names names = {.places =
	                                xcalloc(strpool_count(&table->strings), sizeof(uint32_t))};
	VEC(struct span) distinct = {0};
	vec_each(column, columns) {
		for (size_t row = 0; row < table->row_count && distinct.count < limit; row++) {
			if (table_type(table, *column, row) != CELL_TEXT)
				continue;
			size_t id = table_cell(table, *column, row).string;
			if (!names.places[id]) {
				vec_add(&distinct, strpool_get(&table->strings, id));
				names.places[id] = (uint32_t)distinct.count;
			}
		}
	}

	bool are_labels = columns->count && table_spec(table, columns->items[0])->flags & COLUMN_LABEL;
	shorten_names(distinct.items, distinct.count, are_labels ? SHORTEN_LABELS : SHORTEN_KERNELS,
	              width, &names.labels);
	vec_free(&distinct);
	return names;
}

void short_names_free(struct short_names *names)
{
	free(names->places);
	strings_free(&names->labels);
}

const char *short_name_at(const struct short_names *names, const struct table *table, size_t column,
                          size_t row)
{
	uint32_t place = names->places[table_cell(table, column, row).string];
	return place ? names->labels.items[place - 1] : table_text(table, column, row);
}

static void add_column(struct table *table)
{
	size_t source = table_column_flagged(table, COLUMN_KERNEL);
	source = source == NOT_FOUND ? table_column_flagged(table, COLUMN_LABEL) : source;
	if (source == NOT_FOUND)
		return;

	struct indexes sources = {.items = &source, .count = 1};
	struct short_names names = short_names_make(table, &sources, SHORT_NAME_WIDTH, SIZE_MAX);
	size_t column = table_add_column(
		table,
		&(struct column_spec){.name = "short_name", .title = "Short name", .flags = COLUMN_EXTRA});
	for (size_t row = 0; row < table->row_count; row++)
		if (table_text(table, source, row))
			table_set_text(table, column, row, span_of(short_name_at(&names, table, source, row)));
	short_names_free(&names);
}

void offer_short_names(struct table *table, const struct select_options *select)
{
	struct strings names = {0};
	select_options_names(select, &names);
	strings_add_all(&names, &select->extract);

	bool wanted = false;
	vec_each(name, &names)
		wanted |= span_starts_caseless(span_of(*name), "short");
	if (wanted)
		add_column(table);
	strings_free(&names);
}
