/* The JSON scanner, and documents cut into slices of any size. */
#include "unit.h"

#include <sys/mman.h>
#include <unistd.h>

#include "input/json/document.h"
#include "random.h"

static struct json_value value_of(const char *text, enum json_status status)
{
	struct json json = json_of(span_of(text));
	struct json_value value = json_take(&json);

	assert_int_equal(json.status, status);
	return value;
}

static void assert_text(const char *written, const char *want)
{
	struct text room = {0};
	char *got = span_dup(json_text(value_of(written, JSON_OK), &room));

	assert_string_equal(got, want);
	free(got);
	text_free(&room);
}

static void escapes_are_resolved_or_kept(void **state)
{
	(void)state;
	assert_text("\"a\\\"b\\\\c\\/\\n\"", "a\"b\\c/\n");
	assert_text("\"\\u00b5s \\ud83d\\ude00\"", "µs 😀");
	assert_text("\"\\ud83d alone \\u0000\"", "\xef\xbf\xbd alone \xef\xbf\xbd");
	assert_text("\"lib\\cuda\\utils.py\"", "lib\\cuda\\utils.py");
	assert_text("\"two\nlines \x01\xff\"", "two\nlines \x01\xff");
}

static void faults_are_told_from_cuts(void **state)
{
	(void)state;
	value_of("{\"a\": , \"b\": [1,, 2,], \"c\": }", JSON_OK);
	value_of("{\"a\": \"say \"hi\"\"}", JSON_INVALID);
	value_of("{\"a\": [1}", JSON_INVALID);
	value_of("{\"a\": 1, {\"b\": 2}}", JSON_INVALID);
	value_of("{\"a\": \"b\\", JSON_CUT);
	value_of("12", JSON_CUT);

	struct text deep = {0};
	text_repeat(&deep, "[", JSON_DEPTH_LIMIT);
	value_of(text_str(&deep), JSON_CUT);
	text_add(&deep, "[");
	value_of(text_str(&deep), JSON_INVALID);
	text_free(&deep);
}

static void microseconds_become_exact_nanoseconds(void **state)
{
	static const struct {
		const char *text;
		int64_t want;
	} good[] = {
		{"1712195495505582.988", INT64_C(1712195495505582988)},
		{"45317.129999999997", 45317130},
		{"0.0005", 1},
		{"0.00049", 0},
		{"-2.5", -2500},
		{"1.5e3", 1500000},
		{"25E-4", 3},
		{"1e-30", 0},
		{"7", 7000},
	};
	static const char *const bad[] = {"", ".", "NaN", "1e", "1.2.3", "9223372036854776", "1e300"};
	int64_t got;

	(void)state;
	for (size_t i = 0; i < ARRAY_LEN(good); i++) {
		assert_true(json_fixed_point((struct json_value){.text = span_of(good[i].text)}, 3, &got));
		assert_int_equal(got, good[i].want);
	}
	for (size_t i = 0; i < ARRAY_LEN(bad); i++)
		assert_false(json_fixed_point((struct json_value){.text = span_of(bad[i])}, 3, &got));
}

static enum json_verdict parse(void *context, struct json *json, void *item, int worker)
{
	enum json_verdict verdict = JSON_FOREIGN;

	(void)context, (void)worker;
	json_enter(json, '{');
	for (struct span key; json_next_key(json, &key);) {
		struct json_value value = json_take(json);
		if (span_is(key, "n") && json_integer(value, item))
			verdict = JSON_KEEP;
	}
	return verdict;
}

static void add(void *context, const void *item, struct json_document *document)
{
	text_addf(context, "%d@%zu ", (int)*(const int64_t *)item, json_document_line(document));
}

static void member(void *context, struct span key, struct json_value value)
{
	text_addf(context, "%.*s=%.*s ", SPAN_ARG(key), SPAN_ARG(value.text));
}

/* What was read, as text that the caller frees. */
static char *read_document(const char *content, size_t slice_bytes, int jobs)
{
	struct error err = {0};
	struct text out = {0};
	struct json_reader reader = {.array_key = "list",
	                             .item_size = sizeof(int64_t),
	                             .slice_bytes = slice_bytes,
	                             .jobs = jobs,
	                             .context = &out,
	                             .parse = parse,
	                             .add = add,
	                             .member = member};

	int fd = memfd_create("json", 0);
	assert_int_equal(write(fd, content, strlen(content)), strlen(content));
	char *path = xasprintf("/proc/self/fd/%d", fd);
	struct stream *stream = stream_open(path, NULL, &err);

	struct json_outcome outcome = json_read_document(stream, &reader);
	if (outcome.bad_objects)
		text_addf(&out, "bad:%zu@%zu ", outcome.bad_objects, outcome.first_bad_line);
	if (outcome.cut_off)
		text_addf(&out, "cut@%zu ", outcome.last_line);

	stream_close(stream);
	close(fd);
	free(path);
	return text_take(&out);
}

static void assert_read(const char *content, const char *want)
{
	static const size_t sizes[] = {1, 2, 3, 7, 20, JSON_SLICE_BYTES};

	for (size_t i = 0; i < ARRAY_LEN(sizes); i++) {
		char *got = read_document(content, sizes[i], i % 2 ? 1 : 3);
		assert_string_equal(got, want);
		free(got);
	}
}

static void members_may_surround_the_array(void **state)
{
	(void)state;
	assert_read("\xef\xbb\xbf{\"a\": [{\"n\": 9},{\"n\": 8}],\n\"list\": [{},{\"n\": 1},\n"
	            "{\"n\": 2}], \"z\": 5}",
	            "a=[{\"n\": 9},{\"n\": 8}] 1@2 2@3 z=5 ");
	assert_read("{\"a\": \"say \"hi\"\", \"list\": [{\"n\": 1}]}", "a=say  1@1 ");
	assert_read("{\"list\": 3}", "list=3 ");
}

static void a_bad_object_costs_itself(void **state)
{
	(void)state;
	assert_read("[{\"n\": 1},\n{\"n\": 2, \"s\": \"a\"b\"},\n{\"n\": 3}]", "1@1 3@3 bad:1@2 ");
	assert_read("[{\"n\": 1, \"s\": \"a},\n{\"n\": 2, x},\n{\"n\": 3}]", "3@3 bad:2@1 ");
	assert_read("[{\"n\": 1, \"s\": [1 ,{\"a\": 1},\n{\"n\": 2},\n{\"n\": 3}]", "2@2 3@3 bad:1@1 ");
	assert_read("[{\"n\": 1, x \"s\": [{\"a\": 1},{\"a\": 2}]},\n{\"n\": 2}]", "2@2 bad:1@1 ");
	assert_read("[{\"n\": 1, \"s\": [{\"n\": 7},{\"n\": 8}]},{\"n\": 2}]", "1@1 2@1 ");
}

static void a_cut_file_gives_what_is_whole(void **state)
{
	(void)state;
	assert_read("[{\"n\": 1},\n", "1@1 ");
	assert_read("[{\"n\": 1},\n{\"n\": 2", "1@1 cut@2 ");
	assert_read("{\"list\": [{\"n\": 1},", "1@1 cut@1 ");
}

static void slices_never_change_the_result(void **state)
{
	static const char *const pieces[] = {
		"{\"n\": 1},", "{\"n\": 2}, ", "{},", "{\"n\": 3, \"s\": [", "]},", "\n", "\"", "}",
		"{",           "\\",
	};
	uint64_t seed = 1;

	(void)state;
	for (int round = 0; round < 300; round++) {
		struct text content = {0};
		text_add(&content, round % 2 ? "[" : "{\"list\": [");
		for (int i = 0; i < 30; i++)
			text_add(&content,
			         pieces[random_below(&seed, random_below(&seed, ARRAY_LEN(pieces)) + 1)]);

		char *want = read_document(text_str(&content), JSON_SLICE_BYTES, 1);
		assert_read(text_str(&content), want);
		free(want);
		text_free(&content);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(escapes_are_resolved_or_kept),
		cmocka_unit_test(faults_are_told_from_cuts),
		cmocka_unit_test(microseconds_become_exact_nanoseconds),
		cmocka_unit_test(members_may_surround_the_array),
		cmocka_unit_test(a_bad_object_costs_itself),
		cmocka_unit_test(a_cut_file_gives_what_is_whole),
		cmocka_unit_test(slices_never_change_the_result),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
