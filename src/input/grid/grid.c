/* A grid's rows: which lines are rows, which are faulty, and where the table ends. */
#include "base/text/utf8.h"
#include "input/grid/grid_split.h"

enum {
	RECORD_LINE_LIMIT = 64, /* lines in one quoted cell */
	STYLE_SURVEY_ROWS = 300,
};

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
	enum object_step step = grid_peek_object(grid, &keys, &lines);
	take_lines(grid, lines);
	grid->row.cells.count = 0;
	vec_each(heading, &grid->header) {
		size_t at = 0;
		while (at < keys.count && strcmp(keys.items[at], *heading) != 0)
			at++;
		vec_add(&grid->row.cells, span_of(at < grid->values.count ? grid->values.items[at] : ""));
	}
	strings_free(&keys);
	if (step != OBJECT_TAKEN && step != OBJECTS_END && !quiet)
		report_warn(grid->scan->report, grid->line.number, "the rest of the JSON table is %s",
		            step == OBJECT_INVALID ? "not valid" : "cut off");
	return step == OBJECT_TAKEN;
}

/* A quoted cell may hold line ends. A stray quote looks the same, so whole rows never join. */
static bool join_quoted_lines(struct grid *grid)
{
	struct line line;
	text_truncate(&grid->record, 0);
	for (size_t count = 0; count < RECORD_LINE_LIMIT && scan_peek(grid->scan, count, &line);
	     count++) {
		if (count && (grid->record.len > LINE_LIMIT || grid_line_fits(grid, line.text)))
			return false;
		text_separate(&grid->record, "\n");
		text_add_span(&grid->record, line.text);
		if (count && span_count(text_span(&grid->record), '"') % 2 == 0) {
			bool joined = grid_line_fits(grid, text_span(&grid->record));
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
		if (grid_line_fits(grid, line.text)) {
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

/* Tools shorten names too, but they mark that, or do it only at the width of their widest. */
static bool ends_inside_brackets(const struct grid *grid, const struct line *line)
{
	struct span last = span_trim(*vec_last(&grid->row.cells));
	if (last.len + 1 >= grid->widest_last_cell || span_ends(line->text, "\"") ||
	    span_contains(last, "...") || span_contains(last, ELLIPSIS))
		return false;
	for (const char *pair = "()<>[]"; *pair; pair += 2)
		if (span_count(last, pair[0]) > span_count(last, pair[1]))
			return true;
	return false;
}

/* A last row has a cell that it needs missing, or half of "[CUDA memset]" or of "f<int>(int)". */
static bool is_cut_off(const struct grid *grid, const struct line *line)
{
	const struct cells *cells = &grid->row.cells;
	struct span last = *vec_last(cells);
	bool lacks_cell = grid->dialect == DIALECT_DELIMITED && cells->count == grid->fewest_cells &&
	                  span_last(line->text) == grid->splitter.delimiter;
	return lacks_cell || (span_first(last) == '[' && !span_contains(last, "]")) ||
	       ends_inside_brackets(grid, line);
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
		enum split split = grid_split(grid, line.text);
		if (split == SPLIT_OK && grid_accepts(grid, &grid->row.cells)) {
			bool whole = line.terminated || !is_cut_off(grid, &line);
			if (!whole && !quiet)
				note_misfit(grid, &line, split, 0);
			grid->widest_last_cell =
				MAX(grid->widest_last_cell, span_trim(*vec_last(&grid->row.cells)).len);
			scan_take(grid->scan);
			return whole;
		}
		if (grid_line_is_empty(grid, line.text)) {
			grid->interrupted |= after_gap || !grid->double_spaced;
			after_gap = true;
			scan_take(grid->scan);
			continue;
		}
		size_t cell_count = grid->row.cells.count;
		bool resembles = resembles_row(grid, &line);
		bool all_words = cell_count >= FEWEST_COLUMNS && !cells_have_number(&grid->row.cells);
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
		report_info(grid->scan->report, grid->line.number,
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
	                       (grid_split(grid, next.text) != SPLIT_OK ||
	                        !is_digit(span_first(cell_at(&grid->row.cells, numeric_column)))) &&
	                       scan_peek(grid->scan, 0, &grid->line) &&
	                       grid_line_is_empty(grid, grid->line.text);)
		scan_take(grid->scan);
	if (!scan_peek(grid->scan, 0, &grid->line) || grid_split(grid, grid->line.text) != SPLIT_OK ||
	    grid->row.cells.count < 2)
		return false;
	bool delimited = grid->dialect == DIALECT_DELIMITED;
	if (delimited ? is_digit(span_first(span_trim(cell_at(&grid->row.cells, numeric_column))))
	              : cells_have_number(&grid->row.cells))
		return false;
	scan_take(grid->scan);
	return true;
}

bool grid_row_is_valid(struct grid *grid)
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
		if (!grid_line_fits(grid, line.text)) {
			if (grid->scan->is_boundary(line.text))
				return;
			continue;
		}
		vec_each(column, columns)
			if ((grid->row.style = proof(cell_at(&grid->row.cells, *column), unproven)) != unproven)
				return;
	}
}

void grid_settle_fields(struct grid *grid, const struct field *fields, size_t count)
{
	struct indexes columns = {0};
	for (const struct field *field = fields; field < fields + count; field++)
		if (field_present(field) && field->unit.quantity != QUANTITY_BYTES)
			vec_add(&columns, field->column);
	grid_settle_style(grid, &columns, number_style_of);
	vec_free(&columns);
}

void grid_settle_counters(struct grid *grid, const struct indexes *columns)
{
	grid->row.style = STYLE_UNKNOWN;
	if (grid->dialect == DIALECT_DELIMITED)
		grid_settle_style(grid, columns, number_style_of);
	if (grid->row.style == STYLE_UNKNOWN && grid->splitter.delimiter == ',')
		grid->row.style = STYLE_POINT;
}
