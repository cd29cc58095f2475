#include "input/grid.h"

#include "input/json.h"

enum {
	FEWEST_COLUMNS = 3,
	LONGEST_HEADER = 2 * 1024 * 1024,
	GAP_LIMIT = 1000,       /* lines of something else between two rows */
	RECORD_LINE_LIMIT = 64, /* lines in one quoted cell */
	STYLE_SURVEY_ROWS = 300,
};

static bool is_empty_line(const struct grid *grid, struct span text)
{
	for (size_t i = 0; i < text.len; i++)
		if (!is_blank(text.data[i]) &&
		    (grid->dialect != DIALECT_DELIMITED ||
		     (text.data[i] != grid->splitter.delimiter && text.data[i] != '"')))
			return grid->dialect == DIALECT_BARRED && is_ruler(text);
	return true;
}

static bool has_number(const struct cells *cells)
{
	vec_each(cell, cells) {
		struct span text = span_trim(*cell);
		span_skip(&text, "-");
		if (is_digit(span_first(text)))
			return true;
	}
	return false;
}

static bool has_right_count(const struct grid *grid, const struct cells *cells)
{
	for (size_t i = grid->header.count; i < cells->count; i++)
		if (cells->items[i].len)
			return false;
	return cells->count >= grid->fewest_cells;
}

bool grid_accepts(const struct grid *grid, const struct cells *cells)
{
	if (!has_right_count(grid, cells))
		return false;
	if (grid->dialect != DIALECT_RULED && grid->dialect != DIALECT_SPACED)
		return has_number(cells);
	/* Any text can be sliced, so it takes more to be a row. */
	size_t numbers = 0;
	vec_each(cell, cells)
		numbers += is_digit(span_first(*cell)) && !span_contains(*cell, "  ");
	return numbers >= 2;
}

static enum split split_line(struct grid *grid, struct span text)
{
	struct cells *cells = &grid->row.cells;
	size_t count = grid->header.count ? grid->header.count : SIZE_MAX;
	if (grid->dialect == DIALECT_DELIMITED)
		return splitter_split(&grid->splitter, text, cells);
	if (grid->dialect == DIALECT_BARRED) {
		split_barred(text, count, cells);
	} else if (grid->first_cell_optional && is_digit(span_first(span_trim(text)))) {
		split_spaced(text, count - 1, cells);
		vec_add(cells, span_of(""));
		memmove(cells->items + 1, cells->items, (cells->count - 1) * sizeof *cells->items);
		cells->items[0] = span_of("");
	} else if (grid->dialect == DIALECT_SPACED || !split_ruled(text, &grid->ruler, cells)) {
		split_spaced(text, count, cells);
		/* After a gap, only its place under the ruler tells a row from one of another table. */
		if (grid->dialect == DIALECT_RULED && grid->interrupted)
			cells->count = 0;
	}
	return SPLIT_OK;
}

static bool fits(struct grid *grid, struct span text)
{
	return split_line(grid, text) == SPLIT_OK && grid_accepts(grid, &grid->row.cells);
}

static char likeliest_delimiter(struct span header)
{
	char best = '\0';
	size_t most = FEWEST_COLUMNS - 2;
	for (const char *delimiter = ",;\t|"; *delimiter; delimiter++) {
		size_t count = span_count(header, *delimiter);
		if (count > most) {
			most = count;
			best = *delimiter;
		}
	}
	return best;
}

static bool take_header(struct grid *grid, struct span text)
{
	struct cells *cells = &grid->row.cells;
	if (text.len > LONGEST_HEADER)
		return false;
	/* Headings can overhang their rule, so the gaps between them go first. */
	split_spaced(text, SIZE_MAX, cells);
	if ((grid->dialect != DIALECT_RULED || cells->count != grid->ruler.count) &&
	    split_line(grid, text) != SPLIT_OK)
		return false;
	while (cells->count && !span_trim(*vec_last(cells)).len)
		cells->count--;
	vec_each(cell, cells)
		vec_add(&grid->header, span_dup(span_trim(*cell)));
	grid->fewest_cells = grid->header.count;
	return grid->header.count >= FEWEST_COLUMNS;
}

/* Parses the next object, joining lines as needed. *lines counts those joined but not taken. */
static enum json_step peek_object(struct grid *grid, struct strings *keys, size_t *lines)
{
	for (struct line line;; ++*lines) {
		struct span rest = span_after(text_span(&grid->record), grid->record_used);
		enum json_step step = json_take_object(&rest, keys, &grid->values);
		grid->record_used = grid->record.len - rest.len;
		if (step != JSON_NEEDS_MORE || *lines > GAP_LIMIT || !scan_peek(grid->scan, *lines, &line))
			return step;
		if (!rest.len) {
			text_truncate(&grid->record, 0);
			grid->record_used = 0;
		}
		text_add_span(&grid->record, line.text);
		text_add_char(&grid->record, '\n');
		grid->line = line;
	}
}

static bool open_json(struct grid *grid)
{
	grid->dialect = DIALECT_JSON;
	bool opened = peek_object(grid, &grid->header, &grid->header_lines) == JSON_OBJECT;
	grid->record_used = 0;
	return opened && grid->header.count >= FEWEST_COLUMNS;
}

static bool open_text(struct grid *grid, struct span header)
{
	struct line below;
	char delimiter = likeliest_delimiter(header);
	grid->header_lines = 1;
	if (span_first(span_trim(header)) == '|') {
		grid->dialect = DIALECT_BARRED;
	} else if (delimiter) {
		splitter_free(&grid->splitter);
		splitter_init(&grid->splitter, delimiter);
	} else {
		/* Some consoles double every line end. */
		size_t ahead = scan_peek(grid->scan, 1, &below) && !below.text.len ? 2 : 1;
		bool ruled = scan_peek(grid->scan, ahead, &below) && is_ruler(below.text);
		grid->dialect = ruled ? DIALECT_RULED : DIALECT_SPACED;
		grid->double_spaced = ahead == 2;
		if (ruled) {
			ruler_ends(below.text, &grid->ruler);
			grid->header_lines += ahead;
		}
	}
	return take_header(grid, header);
}

static bool start(struct grid *grid, struct scan *scan, struct line *first)
{
	*grid = (struct grid){.scan = scan, .row = {.sizes = SIZES_DECIMAL}};
	splitter_init(&grid->splitter, ',');
	if (!scan_peek(scan, 0, first))
		return false;
	grid->header_line = first->number;
	return true;
}

bool grid_open(struct grid *grid, struct scan *scan)
{
	struct line line;
	if (!start(grid, scan, &line))
		return false;
	if (span_starts(span_trim(line.text), "[{") || span_is(span_trim(line.text), "["))
		return open_json(grid);
	char *header = span_dup(line.text);
	bool opened = open_text(grid, span_of(header));
	free(header);
	grid->is_whole_file = line.number == 1 && grid->dialect == DIALECT_DELIMITED;
	return opened;
}

bool grid_open_headless(struct grid *grid, struct scan *scan, const char *header)
{
	struct line line;
	return start(grid, scan, &line) && take_header(grid, span_of(header)) &&
	       fits(grid, line.text) && grid->row.cells.count == grid->header.count;
}

void grid_close(struct grid *grid)
{
	splitter_free(&grid->splitter);
	strings_free(&grid->header);
	strings_free(&grid->values);
	vec_free(&grid->row.cells);
	vec_free(&grid->ruler);
	text_free(&grid->record);
}

static void take_lines(struct grid *grid, size_t count)
{
	for (struct line line; count > 0 && scan_peek(grid->scan, 0, &line); count--)
		scan_take(grid->scan);
}

void grid_pass_header(struct grid *grid)
{
	take_lines(grid, grid->header_lines);
	grid->header_lines = 0;
}

static bool next_object(struct grid *grid, bool quiet)
{
	struct strings keys = {0};
	size_t lines = 0;
	enum json_step step = peek_object(grid, &keys, &lines);
	take_lines(grid, lines);
	grid->row.cells.count = 0;
	vec_each(heading, &grid->header) {
		size_t at = 0;
		while (at < keys.count && strcmp(keys.items[at], *heading) != 0)
			at++;
		vec_add(&grid->row.cells, span_of(at < grid->values.count ? grid->values.items[at] : ""));
	}
	strings_free(&keys);
	if (step != JSON_OBJECT && step != JSON_END && !quiet)
		report_warn(grid->scan->report, grid->line.number, "the rest of the JSON table is %s",
		            step == JSON_INVALID ? "not valid" : "cut off");
	return step == JSON_OBJECT;
}

/* A quoted cell may hold line ends. A stray quote looks the same, so whole rows are never joined.
 */
static bool join_quoted_lines(struct grid *grid)
{
	struct line line;
	text_truncate(&grid->record, 0);
	for (size_t count = 0; count < RECORD_LINE_LIMIT && scan_peek(grid->scan, count, &line);
	     count++) {
		if (count && (grid->record.len > LINE_LIMIT || fits(grid, line.text)))
			return false;
		text_separate(&grid->record, "\n");
		text_add_span(&grid->record, line.text);
		if (count && span_count(text_span(&grid->record), '"') % 2 == 0) {
			bool joined = fits(grid, text_span(&grid->record));
			take_lines(grid, joined ? count + 1 : 0);
			return joined;
		}
	}
	return false;
}

static bool more_rows_follow(struct grid *grid)
{
	struct line line;
	for (size_t ahead = 1; ahead < GAP_LIMIT && scan_peek(grid->scan, ahead, &line); ahead++) {
		if (fits(grid, line.text)) {
			grid->rows_up_to = line.number;
			return true;
		}
		if (grid->scan->is_boundary(line.text) ||
		    (grid->dialect != DIALECT_BARRED && is_ruler(line.text)))
			break;
	}
	return false;
}

/* The grid's cells must be those of the line. */
static bool resembles_row(const struct grid *grid, const struct line *line)
{
	char first = span_first(span_trim(line->text));
	if (grid->dialect == DIALECT_DELIMITED)
		return (first == '"' || is_digit(first)) &&
		       (!line->terminated || span_count(line->text, grid->splitter.delimiter) > 1);
	if (grid->dialect == DIALECT_BARRED)
		return first == '|';
	bool has_cells = span_contains(span_trim(line->text), "  ") && grid->row.cells.count > 2;
	return is_digit(first) && (has_cells || (!line->terminated && !grid->interrupted));
}

static void note_misfit(struct grid *grid, const struct line *line, enum split split,
                        size_t cell_count)
{
	struct report *report = grid->scan->report;
	if (!line->terminated)
		report_warn(report, line->number, "row skipped: the file is cut off inside it");
	else if (split != SPLIT_OK)
		report_warn(report, line->number, "row skipped: %s",
		            split == SPLIT_OPEN_QUOTE ? "a quote is never closed"
		                                      : "a quote is out of place");
	else if (!cell_count && grid->dialect == DIALECT_RULED)
		report_warn(report, line->number, "row skipped: it does not line up with its table");
	else if (cell_count != grid->header.count)
		report_warn(report, line->number, "row skipped: %zu cell%s where the header has %zu",
		            cell_count, plural(cell_count), grid->header.count);
	else
		report_warn(report, line->number,
		            "row skipped: it has no numbers where the header has them");
}

/* The scan gave up on a speaker who had only just printed a row. */
static void note_if_crowded_out(struct grid *grid)
{
	if (scan_is_full(grid->scan) && lines_number(grid->scan->lines) < grid->line.number + GAP_LIMIT)
		report_warn(grid->scan->report, grid->line.number,
		            "the rest of this table is not read: it is mixed with over 64 MiB from other "
		            "ranks; give each rank a file of its own");
}

/* A last row has a cell that it needs missing, or half of "[CUDA memset]". */
static bool is_cut_off(const struct grid *grid, const struct line *line)
{
	const struct cells *cells = &grid->row.cells;
	struct span last = *vec_last(cells);
	bool lacks_cell = grid->dialect == DIALECT_DELIMITED && cells->count == grid->fewest_cells &&
	                  span_last(line->text) == grid->splitter.delimiter;
	return lacks_cell || (span_first(last) == '[' && !span_contains(last, "]"));
}

static bool next_row(struct grid *grid, bool quiet)
{
	bool after_gap = false;
	grid_pass_header(grid);
	row_reset(&grid->row);
	if (grid->dialect == DIALECT_JSON)
		return next_object(grid, quiet);
	while (scan_peek(grid->scan, 0, &grid->line)) {
		struct line line = grid->line;
		enum split split = split_line(grid, line.text);
		if (split == SPLIT_OK && grid_accepts(grid, &grid->row.cells)) {
			bool whole = line.terminated || !is_cut_off(grid, &line);
			if (!whole && !quiet)
				note_misfit(grid, &line, split, 0);
			scan_take(grid->scan);
			return whole;
		}
		if (is_empty_line(grid, line.text)) {
			grid->interrupted |= after_gap || !grid->double_spaced;
			after_gap = true;
			scan_take(grid->scan);
			continue;
		}
		size_t cell_count = grid->row.cells.count;
		bool resembles = resembles_row(grid, &line);
		bool all_words = cell_count >= FEWEST_COLUMNS && !has_number(&grid->row.cells);
		bool unknown_header = after_gap && all_words && grid->dialect == DIALECT_DELIMITED;
		if (unknown_header || ((all_words || !resembles) && grid->scan->is_boundary(line.text)))
			return false;
		if (split == SPLIT_OPEN_QUOTE && join_quoted_lines(grid))
			return true;
		/* NVIDIA's tools print their own messages wherever they happen to be. */
		bool is_message = span_starts(line.text, "==");
		grid->is_whole_file &= !after_gap && !is_message;
		if (!resembles && !grid->is_whole_file && line.number >= grid->rows_up_to &&
		    !more_rows_follow(grid))
			return false;
		if (!quiet && !is_message)
			note_misfit(grid, &line, split, cell_count);
		take_lines(grid, 1);
	}
	note_if_crowded_out(grid);
	return false;
}

bool grid_next(struct grid *grid)
{
	bool found = next_row(grid, false);
	if (found && !grid->line.terminated && grid->dialect != DIALECT_JSON)
		report_mention(grid->scan->report, grid->line.number,
		               "the last row has no line end, so its last cell may be cut short");
	return found;
}

void grid_skip(struct grid *grid)
{
	while (next_row(grid, true))
		continue;
}

bool grid_next_if_units(struct grid *grid, size_t numeric_column)
{
	grid_pass_header(grid);
	row_reset(&grid->row);
	/* A row of units can be all empty cells, but then no row of them follows. */
	for (struct line next; scan_peek(grid->scan, 1, &next) &&
	                       (split_line(grid, next.text) != SPLIT_OK ||
	                        !is_digit(span_first(cell_at(&grid->row.cells, numeric_column)))) &&
	                       scan_peek(grid->scan, 0, &grid->line) &&
	                       is_empty_line(grid, grid->line.text);)
		scan_take(grid->scan);
	if (!scan_peek(grid->scan, 0, &grid->line) || split_line(grid, grid->line.text) != SPLIT_OK ||
	    grid->row.cells.count < 2)
		return false;
	bool delimited = grid->dialect == DIALECT_DELIMITED;
	if (delimited ? is_digit(span_first(span_trim(cell_at(&grid->row.cells, numeric_column))))
	              : has_number(&grid->row.cells))
		return false;
	scan_take(grid->scan);
	return true;
}

bool grid_row_is_sound(struct grid *grid)
{
	const struct row *row = &grid->row;
	struct report *report = grid->scan->report;
	if (row->fault && row->fault_column < grid->header.count)
		report_warn(report, grid->line.number, "row skipped: %s '%.*s' %s",
		            grid->header.items[row->fault_column],
		            SPAN_ARG(span_head(cell_at(&row->cells, row->fault_column), 40)), row->fault);
	else if (row->fault)
		report_warn(report, grid->line.number, "row skipped: %s", row->fault);
	else if (row->cut_column < grid->header.count)
		report_warn(report, grid->line.number, "%s was cut short by the tool, so it is unknown",
		            grid->header.items[row->cut_column]);
	return !row->fault;
}

void grid_settle_style(struct grid *grid, const struct indexes *columns,
                       enum number_style (*proof)(struct span text, enum number_style otherwise))
{
	const enum number_style unproven = grid->row.style;
	struct line line;
	grid_pass_header(grid);
	for (size_t ahead = 0; grid->dialect != DIALECT_JSON && ahead < STYLE_SURVEY_ROWS &&
	                       scan_peek(grid->scan, ahead, &line);
	     ahead++) {
		if (!fits(grid, line.text)) {
			if (grid->scan->is_boundary(line.text))
				return;
			continue;
		}
		vec_each(column, columns)
			if ((grid->row.style = proof(cell_at(&grid->row.cells, *column), unproven)) != unproven)
				return;
	}
}
