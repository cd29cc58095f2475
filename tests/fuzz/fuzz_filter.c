/* Lines of any bytes as --where, --match, --exclude, --sort, --columns and a choice of rows. */
#include "table/selection.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static struct table *sample_table(void)
{
	static const struct column_spec specs[] = {
		{.name = "name", .title = "Name", .quantity = QUANTITY_TEXT, .flags = COLUMN_KEY},
		{.name = "total_ns", .title = "Total", .quantity = QUANTITY_TIME},
		{.name = "calls", .title = "Calls", .quantity = QUANTITY_COUNT},
		{.name = "mixed", .title = "Mixed", .quantity = QUANTITY_NUMBER},
	};
	static const char *const names[] = {"gemm<4>(float *)", "aaaaaaaaaaaaaaaaaaaab", "µ→", NULL};
	struct table *table = table_new("Sample", specs, ARRAY_LEN(specs));
	for (size_t row = 0; row < ARRAY_LEN(names); row++) {
		table_add_row(table);
		table_put_text(table, 0, names[row]);
		table_put_number(table, 1, row ? 1500.5L * row : NAN);
		table_put_number(table, 2, row);
		if (row % 2)
			table_put_text(table, 3, "word");
		else
			table_put_number(table, 3, -1);
	}
	return table;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct span rest = span_at((const char *)data, size);
	struct select_options select = {0};
	while (rest.len) {
		struct span line = span_take_until(&rest, "\n");
		char option = span_first(line), *value = span_dup(span_after(line, 1));
		if (option == 's' || option == 'r')
			string_replace(option == 's' ? &select.sort : &select.rows, value);
		else if (option == 'm' || option == 'e')
			strings_add(option == 'm' ? &select.match : &select.exclude, value);
		else
			strings_add(option == 'c' ? &select.columns : &select.where, value);
		free(value);
	}
	struct table *table = sample_table();
	struct selection selection;
	struct error err = {0};
	if (selection_make(&selection, table, &select, &err)) {
		vec_each(row, &selection.rows)
			if (*row >= table->row_count)
				abort();
		selection_free(&selection);
	} else if (!err.message) {
		abort();
	}
	error_clear(&err);
	select_options_free(&select);
	table_free(table);
	return 0;
}
