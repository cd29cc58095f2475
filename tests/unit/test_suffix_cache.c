/* Bare cells and remembered suffixes must give just what libcsv gives for the whole row. */
#include "unit.h"

#include "input/grid/suffix_cache.h"

static void add_cell(void *text, size_t len, void *joined)
{
	text_add_span(joined, span_at(text, len));
	text_add_char(joined, '|');
}

static bool split_by_libcsv(struct span record, struct text *joined)
{
	struct csv_parser parser;
	csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
	bool valid =
		csv_parse(&parser, record.data, record.len, add_cell, NULL, joined) == record.len &&
		csv_fini(&parser, add_cell, NULL, joined) == 0;
	csv_free(&parser);
	return valid;
}

static void assert_same_cells(struct suffix_cache *cache, struct splitter *splitter,
                              struct span record)
{
	struct text wanted = {0}, got = {0};
	struct cells cells = {0};
	enum split result = suffix_cache_split(cache, splitter, record, &cells);
	if (split_by_libcsv(record, &wanted)) {
		assert_int_equal(result, SPLIT_OK);
		vec_each(cell, &cells)
			text_addf(&got, "%.*s|", SPAN_ARG(*cell));
		assert_string_equal(text_str(&got), text_str(&wanted));
	}
	vec_free(&cells);
	text_free(&wanted);
	text_free(&got);
}

static void every_short_row_splits_alike(void **state)
{
	(void)state;
	struct suffix_cache cache = {0};
	struct splitter splitter;
	splitter_init(&splitter, ',');
	char record[7];
	for (size_t len = 0; len <= sizeof record; len++) {
		for (size_t code = 0; code < (size_t)1 << 2 * len; code++) {
			for (size_t i = 0; i < len; i++)
				record[i] = "a, \""[code >> 2 * i & 3];
			assert_same_cells(&cache, &splitter, span_at(record, len));
		}
	}
	suffix_cache_free(&cache);
	splitter_free(&splitter);
}

static void leading_cells_are_learnt(void **state)
{
	(void)state;
	struct suffix_cache cache = {0};
	struct splitter splitter;
	splitter_init(&splitter, ',');
	for (int row = 0; row < 4000; row++) {
		/* A name with quotes in it is never remembered. */
		char *record = xasprintf("%d,%d,%d,,\"k<%d, %s>\"", row, row * 3, row * 7, row % 9,
		                         row % 5 ? "x" : "\"\"x\"\"");
		assert_same_cells(&cache, &splitter, span_of(record));
		free(record);
	}
	assert_int_equal(cache.last_leading, 2);
	assert_true(cache.hits > cache.tries / 2);
	suffix_cache_free(&cache);
	splitter_free(&splitter);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_short_row_splits_alike),
		cmocka_unit_test(leading_cells_are_learnt),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
