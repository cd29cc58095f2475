/* Text split into lines, prefixes and cells. */
#include "unit.h"

#include <sys/mman.h>
#include <unistd.h>

#include "input/grid/cells.h"
#include "input/grid/ruled.h"
#include "input/text/lines.h"
#include "input/text/prefix.h"
#include "random.h"

#define BYTES(literal) span_at(literal, sizeof(literal) - 1)

/* Each line as "NUMBER:TEXT|", or with "~" for the bar if it has no end. The caller frees it. */
static char *lines_of(struct span content, size_t block_size)
{
	struct error err = {0};
	struct text out = {0};
	int fd = memfd_create("lines", 0);
	assert_int_equal(write(fd, content.data, content.len), content.len);
	char *path = xasprintf("/proc/self/fd/%d", fd);
	struct lines *lines = lines_open(path, &(struct lines_options){.block_size = block_size}, &err);
	assert_non_null(lines);
	for (struct line line; lines_next(lines, &line);)
		text_addf(&out, "%zu:%.*s%c", line.number, SPAN_ARG(line.text),
		          line.terminated ? '|' : '~');
	lines_close(lines);
	close(fd);
	free(path);
	return text_take(&out);
}

static void assert_lines(struct span content, const char *want)
{
	char *got = lines_of(content, SMALL_BLOCK);
	assert_string_equal(got, want);
	free(got);
}

static void every_line_end_counts(void **state)
{
	(void)state;
	assert_lines(BYTES("a\nb\r\nc\r\r\n\nd"), "1:a|2:b|3:c|4:|5:d~");
	assert_lines(BYTES("10%\r90%\rdone\nnext\n"), "1:10%|1:90%|1:done|2:next|");
	assert_lines(BYTES("a\rb\r"), "1:a|2:b|");
}

static void noise_is_removed(void **state)
{
	(void)state;
	assert_lines(BYTES("\xef\xbb\xbf\x1b[1;32mx\x1b[0m\0\0y\xc2\xa0z\x1b]0;title\a\n"), "1:xy z|");
	assert_lines(BYTES("\xff\xfe\xb5\0\x3d\xd8\x00\xde\r\0\n\0"), "1:µ\ufffd\ufffd|");
}

static void block_size_never_changes_the_lines(void **state)
{
	static const char *const pieces[] = {"\n",       "\r\n", "\r",  "\r\r\n",
	                                     "\x1b[31m", "µ",    "a,b", "  "};
	uint64_t seed = 1;
	(void)state;
	for (int round = 0; round < 40; round++) {
		bool utf16 = round % 2;
		struct text content = {0};
		text_add(&content, utf16 ? "\xff\xfe" : "");
		/* The first 16 KiB are read in one go, whatever the size of a block. */
		while (content.len < 20000) {
			for (const char *c = pieces[random_below(&seed, ARRAY_LEN(pieces))]; *c; c++)
				text_add_span(&content, span_at((char[]){*c, 0}, utf16 ? 2 : 1));
		}
		char *want = lines_of(text_span(&content), LARGE_BLOCK);
		char *got = lines_of(text_span(&content), 1 + random_below(&seed, 40));
		assert_true(strcmp(got, want) == 0);
		free(want);
		free(got);
		text_free(&content);
	}
}

static void prefixes_name_their_rank(void **state)
{
	static const char *const cases[][3] = {
		{"  3:  x", "3", " x"},
		{"[rank12]: x", "12", "x"},
		{"[default0]:[rank8]: x", "0/8", "x"},
		{"[1,3]<stdout>:x", "3", "x"},
		{"node07: 2: x", "node07/2", "x"},
		{"2026-03-26T14:43:37.001Z 5: x", "5", "x"},
		{"[2026-03-26 14:43:37] x", "", "x"},
		{"[77] app@host", "", "[77] app@host"},
		{"[5/7] Executing", "", "[5/7] Executing"},
		{"time: 3", "", "time: 3"},
		{"99.8,12,3", "", "99.8,12,3"},
	};
	(void)state;
	for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
		struct rank_text room;
		struct prefix prefix = prefix_of(span_of(cases[i][0]));
		assert_string_equal(cases[i][0] + prefix.len, cases[i][2]);
		assert_true(span_is(prefix_rank(&prefix, &room), cases[i][1]));
	}
}

static void assert_cells(const struct cells *cells, const char *want)
{
	struct text got = {0};
	vec_each(cell, cells)
		text_addf(&got, "[%.*s]", SPAN_ARG(*cell));
	assert_string_equal(text_str(&got), want);
	text_free(&got);
}

static void records_are_split(void **state)
{
	struct splitter splitter;
	struct cells cells = {0};
	(void)state;
	splitter_init(&splitter, ',');
	assert_int_equal(splitter_split(&splitter, span_of("1,\"open"), &cells), SPLIT_OPEN_QUOTE);
	assert_int_equal(splitter_split(&splitter, span_of("1, \"a,\"\"b\"\"\",,"), &cells), SPLIT_OK);
	assert_cells(&cells, "[1][a,\"b\"][][]");
	splitter_split(&splitter, span_of("1,\"a name that is long, and so is not copied\""), &cells);
	assert_cells(&cells, "[1][a name that is long, and so is not copied]");
	splitter_free(&splitter);
	vec_free(&cells);
}

static void text_rows_are_split(void **state)
{
	struct cells cells = {0};
	struct indexes ends = {0};
	(void)state;
	split_spaced(span_of("  1 2   3  a  b "), 3, &cells);
	assert_cells(&cells, "[1 2][3][a  b]");
	split_barred(span_of("| 1 | a|b |"), 2, &cells);
	assert_cells(&cells, "[1][a|b]");
	ruler_ends(span_of(" ---  ---  --"), &ends);
	assert_true(split_ruled(span_of("  1…       long name"), &ends, &cells));
	assert_cells(&cells, "[1…][][long name]");
	assert_false(split_ruled(span_of(" 12345  6  x"), &ends, &cells));
	vec_free(&ends);
	vec_free(&cells);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_line_end_counts),
		cmocka_unit_test(noise_is_removed),
		cmocka_unit_test(block_size_never_changes_the_lines),
		cmocka_unit_test(prefixes_name_their_rank),
		cmocka_unit_test(records_are_split),
		cmocka_unit_test(text_rows_are_split),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
