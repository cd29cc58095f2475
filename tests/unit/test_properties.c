/* What holds for any table: sorting is a stable permutation, and exported CSV parses back. */
#include "unit.h"

#include <math.h>

#include "input/grid/cells.h"
#include "output/print.h"
#include "random.h"

enum { ROUNDS = 60, NAME = 0, VALUE, COLUMNS };

static struct table *random_table(uint64_t *seed)
{
	static const struct column_spec specs[] = {
		{.name = "name", .title = "Name", .quantity = QUANTITY_TEXT},
		{.name = "value", .title = "Value", .quantity = QUANTITY_NUMBER},
	};
	static const char *const pieces[] = {"k", ",", "\"", " ", "=", "-", "@", "<µ>", "'", ";"};
	static const long double values[] = {NAN, 0, -1, 2, 0.1L, -1e-7L, 1 / 3.0L, 1e300L, INT64_MAX};
	struct table *table = table_new("Random", specs, COLUMNS);
	for (size_t rows = random_below(seed, 300); rows > 0; rows--) {
		struct text name = {0};
		for (size_t count = random_below(seed, 5); count > 0; count--)
			text_add(&name, pieces[random_below(seed, ARRAY_LEN(pieces))]);
		table_add_row(table);
		table_put_text(table, NAME, name.len ? name.data : NULL);
		table_put_number(table, VALUE, values[random_below(seed, ARRAY_LEN(values))]);
		text_free(&name);
	}
	return table;
}

static bool in_order(const struct table *table, uint32_t first, uint32_t second, bool descending)
{
	long double a = table_number(table, VALUE, first), b = table_number(table, VALUE, second);
	if (a == b || (isnan(a) && isnan(b)))
		return first < second;
	return isnan(b) || (descending ? a > b : a < b);
}

static void sorting_is_a_stable_permutation(void **state)
{
	uint64_t seed = 1;
	(void)state;
	for (int round = 0; round < ROUNDS; round++) {
		struct table *table = random_table(&seed);
		struct rows rows = {0};
		for (uint32_t row = 0; row < table->row_count; row++)
			vec_add(&rows, row);
		sort_rows(table, &rows, VALUE, round % 2, NULL);
		assert_int_equal(rows.count, table->row_count);
		/* The order is strict, so no row can appear twice. */
		for (size_t i = 1; i < rows.count; i++)
			assert_true(in_order(table, rows.items[i - 1], rows.items[i], round % 2));
		vec_free(&rows);
		table_free(table);
	}
}

static void assert_row_is(const struct cells *cells, const struct table *table, size_t row)
{
	struct span name = cell_at(cells, NAME), want_name = span_of(table_text(table, NAME, row));
	long double value, want = table_number(table, VALUE, row);
	assert_int_equal(cells->count, COLUMNS);
	if (is_one_of(span_first(want_name), "=+-@"))
		assert_true(span_skip(&name, "'"));
	assert_true(span_equal(name, want_name));
	assert_int_equal(number_parse(cell_at(cells, VALUE), STYLE_POINT, 1, &value),
	                 isnan(want) ? NUMBER_ABSENT : NUMBER_OK);
	assert_false(fabsl(value - want) > (number_is_integer(want) ? 0 : fabsl(want) * 1e-12L));
}

static void exported_csv_parses_back(void **state)
{
	uint64_t seed = 2;
	(void)state;
	for (int round = 0; round < ROUNDS; round++) {
		struct table *table = random_table(&seed);
		struct selection selection;
		struct splitter splitter;
		struct cells cells = {0};
		struct text out = {0};
		assert_true(
			selection_make(&selection, table, &(struct select_options){0}, &(struct error){0}));
		print_to_text(&selection,
		              &(struct print_options){.format = round % 2 ? FORMAT_TSV : FORMAT_CSV}, &out);
		splitter_init(&splitter, round % 2 ? '\t' : ',');
		struct span rest = text_span(&out);
		span_take_until(&rest, "\n");
		for (size_t row = 0; row < table->row_count; row++) {
			assert_int_equal(splitter_split(&splitter, span_take_until(&rest, "\n"), &cells),
			                 SPLIT_OK);
			assert_row_is(&cells, table, row);
		}
		assert_int_equal(rest.len, 0);
		splitter_free(&splitter);
		vec_free(&cells);
		text_free(&out);
		selection_free(&selection);
		table_free(table);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(sorting_is_a_stable_permutation),
		cmocka_unit_test(exported_csv_parses_back),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
