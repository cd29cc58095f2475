#include "readers/joblog.h"

#include "base/text/haystack.h"
#include "input/text/clean.h"
#include "readers/formats.h"

enum { HEADER_PREFIX = 1024, PREAMBLE_BYTES = 32 * 1024, HEADERS_EXAMINED = 100 };

const char *const table_words[] = {
	"total time",  "time(%)",  "duration",  "kernel name", "kernel_name",    "kernelname",
	"invocations", "context",  "operation", "timestamp",   "self cpu",       "rec_throughput",
	"nvprof is",   "_sum.py]", "kernel: ",  "gb/s \t",     "bandwidth info", NULL,
};

bool joblog_may_have_tables(struct span block)
{
	struct haystack haystack;
	haystack_init(&haystack, block);
	for (const char *const *word = table_words; *word; word++)
		if (haystack_has_caseless(&haystack, *word))
			return true;
	return false;
}

static bool could_be_header(struct span text)
{
	char lower[HEADER_PREFIX + 1];
	/* A spreadsheet can put a thousand metrics before the column that tells. */
	if (text.len > HEADER_PREFIX && span_contains(text, "Kernel Name"))
		return true;
	text = span_head(text, HEADER_PREFIX);
	for (size_t i = 0; i < text.len; i++)
		lower[i] = to_lower(text.data[i]);
	lower[text.len] = '\0';
	for (const char *const *word = table_words; *word; word++)
		if (strstr(lower, *word))
			return true;
	return false;
}

/* Prose can hold a table's word too. A header is a row of short cells that are not numbers. */
static bool is_shaped_like_header(struct span text)
{
	static const char *const separators[] = {",", ";", "\t", "|", "  "};

	for (size_t i = 0; i < ARRAY_LEN(separators); i++) {
		/* The first cell may still have a prefix. */
		struct span rest = span_trim(span_head(text, HEADER_PREFIX));
		span_take_until(&rest, separators[i]);

		size_t headings = 0, others = 0;
		while (rest.len) {
			bool follows_in_prose = *separators[i] == ',' && span_first(rest) == ' ';
			struct span cell = span_take_until(&rest, separators[i]), words = span_trim(cell);
			span_skip(&words, "\"");
			if (is_digit(span_first(words)) || (follows_in_prose && span_last(cell) != ' '))
				others++;
			else if (words.len)
				headings++;
		}
		if (headings >= 2 && headings > 2 * others)
			return true;
	}
	return false;
}

/* The lines with which the tools begin a run, a report or a launch. */
static bool is_announcement(struct span text)
{
	static const char *const signs[] = {
		"== NVPROF is profiling", "Processing [", "_sum.py]",     ", Context ",
		", Invocations ",         " invocations", "    Kernel: ", "KERNELS BANDWIDTH INFO"};
	for (size_t i = 0; i < ARRAY_LEN(signs); i++)
		if (span_contains(text, signs[i]))
			return true;
	return false;
}

/* In JSON every row has the headings, and only the first opens the table. */
static bool is_later_object(struct span text)
{
	return span_contains(text, "{\"") && !span_contains(text, "[{");
}

static bool is_boundary(struct span text)
{
	return span_starts(text, "SKIPPED: ") || is_announcement(text) ||
	       (could_be_header(text) && is_shaped_like_header(text) && !is_later_object(text));
}

struct preamble *joblog_preamble(struct joblog *log)
{
	while (log->preambles.count <= log->scan.rank)
		vec_add(&log->preambles, (struct preamble){0});
	return &log->preambles.items[log->scan.rank];
}

struct origin joblog_origin(struct joblog *log, enum tool tool, enum form form, size_t line)
{
	struct origin origin = source_origin(log->source, tool, form);
	origin.rank = names_string(log->source->names, scan_rank(&log->scan));
	origin.line = line;
	return origin;
}

enum form grid_form(const struct grid *grid)
{
	return grid->dialect == DIALECT_DELIMITED || grid->dialect == DIALECT_JSON ? FORM_CSV
	                                                                           : FORM_TEXT;
}

bool joblog_pass_over(struct joblog *log, struct grid *grid, const char *why)
{
	report_info(log->source->report, grid->header_line, "table not counted: %s", why);
	grid_skip(grid);
	return true;
}

static void note_near_miss(struct joblog *log, const struct grid *grid)
{
	for (const struct table_format *const *format = table_formats; *format && !log->noted_near_miss;
	     format++) {
		struct span column = grid_lacks_one(grid, (*format)->key_columns);
		log->noted_near_miss = column.len;
		if (column.len)
			report_info(log->source->report, grid->header_line,
			            "table skipped: it resembles '%s', but lacks the column '%.*s'",
			            (*format)->name, SPAN_ARG(column));
	}
}

static const struct table_format *read_grid(struct joblog *log)
{
	struct grid grid;
	const struct table_format *const *format = table_formats;
	bool opened = grid_open(&grid, &log->scan);
	while (opened && *format && !((*format)->read_grid && (*format)->read_grid(log, &grid)))
		format++;
	if (opened && !*format && log->false_headers < HEADERS_EXAMINED)
		note_near_miss(log, &grid);
	grid_close(&grid);
	log->false_headers += !opened || !*format;
	return opened ? *format : NULL;
}

static const struct table_format *read_table(struct joblog *log, struct line *line,
                                             bool has_table_word)
{
	struct span words = span_trim(line->text);
	if (!words.len)
		return NULL;

	/* A header with a blank after each comma is shaped like prose. */
	bool may_open_grid =
		span_is(words, "[") ||
		(has_table_word && (span_count(words, ',') > 1 || is_shaped_like_header(words)));
	for (const struct table_format *const *format = table_formats; *format; format++) {
		if ((*format)->read_lines && (*format)->read_lines(log, line))
			return *format;

		/* If it looked ahead, the line has moved. */
		if ((*format)->read_lines && !scan_is_direct(&log->scan))
			scan_peek(&log->scan, 0, line);
	}
	return may_open_grid ? read_grid(log) : NULL;
}

/* Most of a long log has no table. The end of a block may still introduce one. */
static void skip_idle_block(struct joblog *log)
{
	struct lines *lines = log->scan.lines;
	if (!scan_is_direct(&log->scan) || !lines_block_is_fresh(lines))
		return;
	struct span block = lines_block(lines);
	if (block.len <= PREAMBLE_BYTES || lines_number(lines) == 1 || joblog_may_have_tables(block))
		return;
	const char *end = memrchr(block.data, '\n', block.len - PREAMBLE_BYTES);
	struct span idle = span_between(block.data, end ? end + 1 : block.data);
	lines_skip(lines, idle.len, count_newlines(idle));
	log->scan.saw_other_lines = true;
}

static struct expense read_expense(const void *context)
{
	const struct joblog *log = context;
	const struct report *report = log->source->report;
	return (struct expense){.kept_bytes = report_size(report) + vec_bytes(&log->nvprof_runs),
	                        .bad_lines = report->unlisted_warnings + log->false_headers +
	                                     log->scan.foreign_lines};
}

static void pass_line(struct joblog *log)
{
	struct line line;
	if (!scan_peek(&log->scan, 0, &line))
		return;

	bool blank = !span_trim(line.text).len;
	for (const struct table_format *const *format = table_formats; !blank && *format; format++)
		if ((*format)->notice)
			(*format)->notice(log, &line);
	log->scan.saw_other_lines |= !blank;
	scan_pass(&log->scan);
}

/* The usual start of a profiler's own CSV file, before which there is no room for a prefix. */
static bool starts_bare_table(const struct line *line)
{
	static const char *const starts[] = {"Time (%),", "Total (", "Start (", "\"Name\",",
	                                     "\"Kind\","};
	for (size_t i = 0; line->number == 1 && i < ARRAY_LEN(starts); i++)
		if (span_starts(line->text, starts[i]))
			return true;
	return false;
}

/* Reads a table or one other line, unless the line turns out to have a prefix. */
static void take_turn(struct joblog *log, struct line *line)
{
	bool has_word = could_be_header(line->text);
	if (has_word && !starts_bare_table(line) && is_boundary(line->text) &&
	    (scan_learn_prefix(&log->scan, is_boundary) || !scan_turn(&log->scan, line)))
		return;

	const struct table_format *format = read_table(log, line, has_word);
	if (format)
		log->source->report->format = format->name;
	else
		pass_line(log);
}

bool joblog_read(const struct source *source, struct lines *lines)
{
	struct joblog log = {.source = source};
	scan_start(&log.scan, lines, source->report, is_boundary);
	lines_set_gauge(lines, (struct gauge){.read = read_expense, .context = &log});

	for (struct line line; skip_idle_block(&log), scan_turn(&log.scan, &line);)
		take_turn(&log, &line);

	for (const struct table_format *const *format = table_formats; *format; format++)
		if ((*format)->finish)
			(*format)->finish(&log);

	lines_set_gauge(lines, (struct gauge){0});
	scan_finish(&log.scan);
	vec_free(&log.preambles);
	vec_free(&log.nvprof_runs);
	return log.scan.saw_other_lines;
}
