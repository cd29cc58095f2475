/* Nsight Compute's text output: launches, their sections' tables, and rule messages. */
#include "readers/event_table.h"
#include "readers/formats.h"
#include "readers/ncu/ncu.h"

enum { SURVEY_LINES = 300, LAUNCH_INDENT = 2, MESSAGE_INDENT = 10, MESSAGE_LIMIT = 64 * 1024 };

struct launch_line {
	struct span name, device;
	struct shape shape;
	int64_t calls, stream;
};

struct page {
	struct ncu_reader reader;
	struct scan *scan;
	struct text section; /* with the name of its further table at hand, as in the CSV */
	size_t section_len;  /* without that */
	struct indexes ruler;
	struct cells cells;
	size_t ruler_indent;
	size_t rows;    /* under the current ruler */
	bool after_gap; /* so the table may have ended: the raw page has no closing ruler */
	size_t empty_lines;
	struct text message;
	char level[4];
	bool is_lost;  /* the launch at hand is skipped */
	bool is_flush; /* every line has lost its indent */
};

static const char *const levels[] = {"INF   ", "WRN   ", "OPT   ", "ERR   "};

static size_t indent_of(struct span text)
{
	return span_take_while(&text, is_blank).len;
}

static const char *level_of(struct span words)
{
	for (size_t i = 0; i < ARRAY_LEN(levels); i++)
		if (span_starts(words, levels[i]))
			return levels[i];
	return NULL;
}

/* Other tools leave two blanks between their columns. */
static bool is_foreign_ruler(struct span text)
{
	return is_ruler(text) && span_contains(text, "-  -");
}

static bool in_table(const struct page *page)
{
	return page->ruler.count == 3 || page->ruler.count == 5;
}

/* The indent that ncu gave a line, as far as it matters here. */
static size_t depth_of(const struct page *page, struct span text)
{
	if (!page->is_flush || indent_of(text) || span_starts(text, "==") || is_foreign_ruler(text))
		return indent_of(text);
	if (is_ruler(text) || span_starts(text, "Section: ") || level_of(text))
		return LAUNCH_INDENT;
	if (page->message.len && !page->empty_lines)
		return MESSAGE_INDENT;
	return in_table(page) && span_contains(span_trim(text), "  ") ? LAUNCH_INDENT : 0;
}

/* Removes ", LABEL VALUE" from the end. */
static bool take_trailing(struct span *text, const char *label, struct span *value)
{
	size_t comma = span_find_last(*text, ", ");
	if (comma == NOT_FOUND)
		return false;
	struct span last = span_after(*text, comma + 2);
	if (!span_skip(&last, label))
		return false;
	*value = last;
	text->len = comma;
	return true;
}

static int64_t integer_of(struct span text)
{
	long double value;
	return number_parse(text, STYLE_GROUPED, 1, &value) == NUMBER_OK && number_is_integer(value) &&
	               value >= 0 && value < 1e15L
	           ? (int64_t)value
	           : UNKNOWN;
}

/* A name can hold anything, so the line is read from its end. It is empty in a wrapped line. */
static bool parse_launch_line(struct span text, struct launch_line *launch)
{
	*launch = (struct launch_line){.calls = UNKNOWN, .stream = UNKNOWN};
	struct span value, grid, block;
	/* A pasted launch may have lost its indent, or gained one. */
	if (indent_of(text) != LAUNCH_INDENT && !span_contains(text, ", Stream ") &&
	    !span_contains(text, ", Invocations ") && !span_ends(text, " invocations"))
		return false;
	text = span_trim(text);
	if (span_chop(&text, " invocations") ? take_trailing(&text, "", &value)
	                                     : take_trailing(&text, "Invocations ", &value))
		launch->calls = integer_of(value);
	take_trailing(&text, "CC ", &value);
	bool has_device = take_trailing(&text, "Device ", &launch->device);
	if (take_trailing(&text, "Stream ", &value))
		launch->stream = integer_of(value);
	/* A summary for each GPU names the device on a line of its own. */
	bool is_summary = launch->calls != UNKNOWN && (has_device || span_contains(text, ")x("));
	if (!take_trailing(&text, "Context ", &value) && !is_summary)
		return false;
	size_t cross = span_last(text) == ')' ? span_find_last(text, ")x(") : NOT_FOUND;
	size_t open = cross == NOT_FOUND ? NOT_FOUND : span_find_last(span_head(text, cross), "(");
	if (open != NOT_FOUND) {
		parse_axes(span_after(text, open), launch->shape.grid);
		parse_axes(span_after(text, cross), launch->shape.block);
		text.len = open;
	} else if (take_trailing(&text, "Grid Size ", &grid) &&
	           take_trailing(&text, "Block Size ", &block)) {
		launch->shape = (struct shape){.grid = {axis_of(integer_of(grid)), 1, 1},
		                               .block = {axis_of(integer_of(block)), 1, 1}};
	} else {
		take_trailing(&text, "20", &value); /* a date */
	}
	launch->name = span_trim(text);
	return launch->name.len || open != NOT_FOUND;
}

static void end_message(struct page *page)
{
	struct span text = text_span(&page->message);
	long double speedup = NAN;
	bool local = span_skip(&text, "Est. Local Speedup: ");
	if (local || span_skip(&text, "Est. Speedup: "))
		number_parse(span_take_until(&text, "%"), STYLE_UNGROUPED, 1, &speedup);
	if (!page->is_lost)
		ncu_add_advice(&page->reader, span_head(text_span(&page->section), page->section_len),
		               span_of(page->level), text, (double)speedup, local);
	text_truncate(&page->message, 0);
}

static bool read_message_line(struct page *page, struct span text, size_t depth)
{
	struct span words = span_trim(text);
	if (page->message.len && words.len && depth >= MESSAGE_INDENT) {
		if (page->message.len < MESSAGE_LIMIT)
			text_addf(&page->message, " %.*s", SPAN_ARG(words));
		return true;
	}
	end_message(page);
	const char *level = level_of(words);
	if (level) {
		memcpy(page->level, level, sizeof page->level - 1);
		text_set(&page->message, span_trim(span_after(words, strlen(level))));
	}
	return level;
}

/* A row that is as wide as the ruler is whole, since values end where that does. */
static void read_metric_row(struct page *page, const struct line *line)
{
	struct report *report = page->reader.source->report;
	bool aligned = split_ruled(line->text, &page->ruler, &page->cells);
	const struct span *cells = page->cells.items;
	bool is_wide = line->text.len >= *vec_last(&page->ruler);

	/* A long list of instances goes on over further lines, with no name. */
	if (!cells[0].len || span_is(cells[0], "Metric Name"))
		return;

	if (!line->terminated && !is_wide) {
		report_warn(report, line->number, "row skipped: the file is cut off inside it");
		return;
	}

	/* Prose can have its blanks in the right places, but has no wide gaps. */
	bool has_gap = span_contains(span_after(line->text, indent_of(line->text)), "  ");
	size_t empty_label = span_first(cells[0]) == '(' ? 1 : 0;
	bool starts_right = page->is_flush || indent_of(line->text) == page->ruler_indent + empty_label;
	bool fills_table = line->text.len == *vec_last(&page->ruler);
	bool has_cells = (has_gap || fills_table) && !span_contains(cells[1], " ") &&
	                 (is_wide || cells[1].len || vec_last(&page->cells)->len);
	if (!aligned || !starts_right || !has_cells) {
		if (!page->after_gap)
			scan_note_skipped(page->scan, line, "it does not line up with its table");
		return;
	}

	page->rows++;
	page->after_gap = false;
	if (page->is_lost)
		return;

	struct printed_metric metric =
		ncu_metric(&page->reader, text_span(&page->section), cells[0], cells[1]);
	const char *fault = ncu_add_printed(&page->reader, metric, cells + 2, page->cells.count - 2);
	if (fault)
		report_warn(report, line->number, "row skipped: %s %s", metric.metric->name, fault);
}

static void read_ruler(struct page *page, struct span text)
{
	bool closes = in_table(page) && page->rows && !page->after_gap;
	page->ruler.count = page->rows = 0;
	page->after_gap = false;
	page->ruler_indent = indent_of(text);
	if (!closes)
		ruler_ends(text, &page->ruler);
}

static void read_body_line(struct page *page, const struct line *line)
{
	struct span words = span_trim(line->text);
	size_t depth = depth_of(page, line->text);

	/* Some consoles double every line end, so it takes two empty lines to make a gap. */
	page->empty_lines = words.len ? 0 : page->empty_lines + 1;
	page->after_gap |= page->empty_lines > 1;
	if (page->empty_lines == 1)
		return;

	bool is_other = span_starts(words, "Note: ") ||
	                (span_starts(words, "Device ") && span_contains(words, ", CC "));
	if (read_message_line(page, line->text, depth) || is_other) {
		page->ruler.count = 0;
	} else if (span_skip(&words, "Section: ")) {
		text_set(&page->section, words);
		page->section_len = words.len;
		page->ruler.count = 0;
	} else if (span_skip(&words, "Table Name : ")) {
		text_truncate(&page->section, page->section_len);
		text_addf(&page->section, ": %.*s", SPAN_ARG(words));
		page->ruler.count = 0;
	} else if (is_table_ruler(words)) {
		read_ruler(page, line->text);
	} else if (in_table(page) && depth >= LAUNCH_INDENT && !is_ruler(words)) {
		read_metric_row(page, line);
	}
}

static bool has_lost_indent(struct scan *scan)
{
	struct line line;
	for (size_t ahead = 1; ahead < SURVEY_LINES && scan_peek(scan, ahead, &line); ahead++)
		if (is_table_ruler(line.text))
			return !indent_of(line.text);
	return false;
}

static enum number_style survey_style(const struct page *page, struct scan *scan)
{
	const enum number_style unproven = page->reader.style;
	enum number_style style = unproven;
	struct line line;
	for (size_t ahead = 1;
	     style == unproven && ahead < SURVEY_LINES && scan_peek(scan, ahead, &line); ahead++) {
		size_t indent = indent_of(line.text);
		bool is_row = page->is_flush ? span_contains(span_trim(line.text), "   ")
		                             : indent >= LAUNCH_INDENT && indent < MESSAGE_INDENT;
		if (is_row && !span_contains(line.text, ", "))
			style = ncu_style_of(span_take_last_word(&line.text), unproven);
	}
	return style;
}

/* Another run or another tool's table begins. ncu's own messages may hold any word. */
static bool ends_page(const struct page *page, const struct scan *scan, struct span text)
{
	if (depth_of(page, text) >= LAUNCH_INDENT || span_starts(text, "==WARNING==") ||
	    (span_first(text) == '[' && span_contains(text, "@")))
		return false;
	if (span_skip(&text, "==PROF== "))
		return span_starts(text, "Connected");
	return scan->is_boundary(text) || is_foreign_ruler(text);
}

static void begin_launch(struct page *page, const struct launch_line *launch, size_t line)
{
	end_message(page);
	text_truncate(&page->section, 0);
	page->section_len = page->ruler.count = 0;

	page->is_lost = !launch->name.len;
	if (page->is_lost) {
		report_warn(page->scan->report, line,
		            "launch skipped: its line lacks the kernel's name; was it wrapped?");
		return;
	}

	ncu_begin(&page->reader, launch->name, launch->calls, line);
	struct event *event = &page->reader.launches.launch.event;
	event->label.shape = launch->shape;
	event->stream = launch->stream;
	event->device = cached_string(page->reader.source->name_cache, launch->device);
}

static bool read_launches(struct joblog *log, const struct line *first)
{
	struct launch_line launch;
	if (!parse_launch_line(first->text, &launch))
		return false;

	struct scan *scan = &log->scan;
	struct page page = {.scan = scan, .is_flush = !indent_of(first->text) && has_lost_indent(scan)};
	ncu_start(&page.reader, log->source, joblog_origin(log, TOOL_NCU, FORM_TEXT, first->number),
	          PART_METRICS);
	page.reader.style = survey_style(&page, scan);

	for (struct line line; scan_peek(scan, 0, &line); scan_take(scan)) {
		if (parse_launch_line(line.text, &launch)) {
			begin_launch(&page, &launch, line.number);
		} else if (ends_page(&page, scan, line.text)) {
			break;
		} else {
			scan->saw_other_lines |= line.text.len && !depth_of(&page, line.text);
			read_body_line(&page, &line);
		}
	}

	end_message(&page);
	ncu_finish(&page.reader);
	text_free(&page.section);
	text_free(&page.message);
	vec_free(&page.ruler);
	vec_free(&page.cells);
	return true;
}

const struct table_format ncu_text_format = {.name = "Nsight Compute text",
                                             .read_lines = read_launches};
