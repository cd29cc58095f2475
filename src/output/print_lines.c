#include "output/print_lines.h"

#include "base/idmap.h"
#include "input/text/lines.h"

/* The lines that are wanted, by file and number. Files are the table's own strings. */
struct excerpts {
	const struct table *table;
	size_t file, first, last, headers; /* columns */
	struct idmap ids;
	struct strings texts; /* by id; NULL until read */
	struct idmap files;
	struct indexes ends; /* by file: its last wanted line */
};

struct row_lines {
	const char *file;
	struct span headers;
	size_t first, last; /* 0 for a row without lines */
};

static struct row_lines lines_of(const struct excerpts *excerpts, size_t row)
{
	const struct table *table = excerpts->table;
	long double first = table_number(table, excerpts->first, row);
	const char *file = table_text(table, excerpts->file, row);

	if (!file || !(first > 0))
		return (struct row_lines){0};
	return (struct row_lines){.file = file,
	                          .headers = span_of(table_text(table, excerpts->headers, row)),
	                          .first = (size_t)first,
	                          .last =
	                              (size_t)fmaxl(table_number(table, excerpts->last, row), first)};
}

static size_t take_number(struct span *list)
{
	int64_t number;
	return number_parse_int(span_take_word(list), &number) ? (size_t)number : 0;
}

static void want(struct excerpts *excerpts, const char *file, size_t line)
{
	size_t id = idmap_add(&excerpts->files, KEY(file, 0, 0));

	if (id == excerpts->ends.count)
		vec_add(&excerpts->ends, 0);
	excerpts->ends.items[id] = MAX(excerpts->ends.items[id], line);

	if (idmap_add(&excerpts->ids, KEY(file, line, 0)) == excerpts->texts.count)
		vec_add(&excerpts->texts, NULL);
}

static bool read_wanted(struct excerpts *excerpts, const char *file, size_t end, struct error *err)
{
	if (strcmp(file, "-") == 0)
		return fail(err, "--format lines reads the log again, which a pipe does not allow");

	struct lines *lines = lines_open(file, &(struct lines_options){.block_size = SMALL_BLOCK}, err);
	struct line line = {0};
	if (!lines)
		return false;

	/* A progress bar's pieces share the number of the line that follows them. */
	while (lines_next(lines, &line) && line.number <= end) {
		size_t id = idmap_find(&excerpts->ids, KEY(file, line.number, 0));
		if (id != NOT_FOUND && (line.text.len || !excerpts->texts.items[id])) {
			free(excerpts->texts.items[id]);
			excerpts->texts.items[id] = span_dup(line.text);
		}
	}

	lines_close(lines);
	return line.number >= end || fail(err, "%s no longer has line %zu", file, end);
}

static void add_line(const struct excerpts *excerpts, const char *file, size_t line,
                     struct text *out)
{
	const char *text = excerpts->texts.items[idmap_find(&excerpts->ids, KEY(file, line, 0))];

	text_add_span(out, span_of(text));
	text_add_char(out, '\n');
}

static void write_rows(const struct excerpts *excerpts, const struct rows *rows, struct text *out)
{
	struct row_lines above = {0};
	struct text headers = {0}, last_headers = {0};

	vec_each(row, rows) {
		struct row_lines lines = lines_of(excerpts, *row);
		if (!lines.first)
			continue;

		text_truncate(&headers, 0);
		for (struct span list = lines.headers; list.len;)
			add_line(excerpts, lines.file, take_number(&list), &headers);

		/* Several files with one preamble make one file. */
		bool are_new = lines.file == above.file
		                   ? !span_equal(lines.headers, above.headers)
		                   : !span_equal(text_span(&headers), text_span(&last_headers));
		if (are_new)
			text_add_span(out, text_span(&headers));
		for (size_t line = lines.first; line <= lines.last; line++)
			add_line(excerpts, lines.file, line, out);

		above = lines;
		text_set(&last_headers, text_span(&headers));
	}

	text_free(&headers);
	text_free(&last_headers);
}

static bool read_all(struct excerpts *excerpts, const struct rows *rows, struct error *err)
{
	VEC(const char *) files = {0};
	bool valid = true;

	vec_each(row, rows) {
		struct row_lines lines = lines_of(excerpts, *row);
		while (lines.headers.len)
			want(excerpts, lines.file, take_number(&lines.headers));
		for (size_t line = lines.first; line && line <= lines.last; line++)
			want(excerpts, lines.file, line);
		if (files.count < excerpts->ends.count)
			vec_add(&files, lines.file);
	}

	if (rows->count && !files.count)
		valid = fail(err, "--format lines needs rows that are lines of a log, and not of a digest");
	for (size_t i = 0; valid && i < files.count; i++)
		valid = read_wanted(excerpts, files.items[i], excerpts->ends.items[i], err);

	vec_free(&files);
	return valid;
}

bool print_log_lines(const struct selection *selection, struct text *out, struct error *err)
{
	const struct table *table = selection->table;
	struct excerpts excerpts = {
		.table = table,
		.file = table_column_in_role(table, ROLE_FILE),
		.first = table_column_named(table, "first_line"),
		.last = table_column_named(table, "last_line"),
		.headers = table_column_named(table, "header_lines"),
	};

	if (excerpts.first == NOT_FOUND)
		excerpts.first = table_column_in_role(table, ROLE_LINE);

	bool valid = read_all(&excerpts, &selection->rows, err);
	if (valid)
		write_rows(&excerpts, &selection->rows, out);

	idmap_free(&excerpts.ids);
	idmap_free(&excerpts.files);
	strings_free(&excerpts.texts);
	vec_free(&excerpts.ends);
	return valid;
}
