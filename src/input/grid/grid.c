/* A grid's rows: which lines are rows, which are faulty, and where the table ends. */
#include "base/text/utf8.h"
#include "input/grid/grid_split.h"

enum {
	RECORD_LINE_LIMIT = 64, /* lines in one quoted cell */
	LONGEST_UNIT = 16,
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
		    (grid->dialect != DIALECT_BARRED && is_table_ruler(line.text)))
			break;
	}
	return false;
}

static size_t count_numbers(const struct cells *cells)
{
	size_t numbers = 0;
	vec_each(cell, cells)
		numbers += is_digit(span_first(*cell));
	return numbers;
}

/* The grid's cells must be those of the line. */
static bool resembles_row(const struct grid *grid, const struct line *line)
{
	const struct cells *cells = &grid->row.cells;
	char first = span_first(span_trim(line->text));

	/* Other output can run into the start of a row. */
	if (!grid->interrupted && cells->count >= grid->header.count &&
	    2 * count_numbers(cells) >= grid->header.count)
		return true;

	if (grid->dialect == DIALECT_DELIMITED)
		return (first == '"' || is_digit(first)) &&
		       (!line->terminated || span_count(line->text, grid->splitter.delimiter) > 1);
	if (grid->dialect == DIALECT_BARRED)
		return first == '|';

	bool has_cells = span_contains(span_trim(line->text), "  ") && cells->count > 2;
	return is_digit(first) && (has_cells || (!line->terminated && !grid->interrupted));
}

/* Why a line is no row, which the caller frees. The grid's cells must be those of the line. */
static char *explain_misfit(const struct grid *grid, const struct line *line, enum split split)
{
	const struct cells *cells = &grid->row.cells;
	size_t column = grid_misfit_column(grid, cells);

	if (!line->terminated)
		return xstrdup("the file is cut off inside it");
	if (split == SPLIT_OPEN_QUOTE)
		return xstrdup("a quote is never closed");
	if (split == SPLIT_BAD_QUOTE)
		return xstrdup("a quote is out of place");
	if (!cells->count && grid->dialect == DIALECT_RULED)
		return xstrdup("it does not line up with its table");
	if (cells->count != grid->header.count)
		return xasprintf("%zu cell%s where the header has %zu", cells->count, plural(cells->count),
		                 grid->header.count);
	if (column != NOT_FOUND)
		return xasprintf("'%.*s' does not fit under %s",
		                 SPAN_ARG(span_head(cell_at(cells, column), 40)),
		                 grid->header.items[column]);
	return xstrdup("it has no numbers where the header has them");
}

/* The scan gave up on a rank that had only just printed a row. */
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

/* Takes the line whose cells the grid has accepted. False if it is only the start of a row. */
static bool take_row(struct grid *grid, bool quiet)
{
	bool whole = grid->line.terminated || !is_cut_off(grid, &grid->line);
	if (!whole && !quiet)
		report_warn(grid->scan->report, grid->line.number,
		            "row skipped: the file is cut off inside it");

	grid->widest_last_cell =
		MAX(grid->widest_last_cell, span_trim(*vec_last(&grid->row.cells)).len);
	scan_take(grid->scan);
	return whole;
}

static bool starts_other_table(const struct grid *grid, bool resembles, bool after_gap)
{
	const struct cells *cells = &grid->row.cells;
	bool all_words = cells->count >= FEWEST_COLUMNS && !cells_have_number(cells);
	bool is_prose = span_contains(grid->line.text, ", ");

	if (after_gap && all_words && !is_prose && grid->dialect == DIALECT_DELIMITED)
		return true;
	return (all_words || !resembles) && grid->scan->is_boundary(grid->line.text);
}

enum verdict { LINE_SKIPPED, LINE_BEGAN_ROW, LINE_ENDS_TABLE };

/* Decides about a line that is neither a row nor empty. The grid's cells must be the line's. */
static enum verdict judge_misfit(struct grid *grid, enum split split, bool after_gap, bool quiet)
{
	const struct line line = grid->line;
	bool resembles = resembles_row(grid, &line);
	if (starts_other_table(grid, resembles, after_gap))
		return LINE_ENDS_TABLE;

	/* NVIDIA's tools print their own messages wherever they happen to be. */
	bool is_message = span_starts(line.text, "==");
	char *cause = explain_misfit(grid, &line, split);
	enum verdict verdict = LINE_SKIPPED;
	grid->is_whole_file &= !after_gap && !is_message;

	/* Looking ahead ends the life of the line's text. */
	if (split == SPLIT_OPEN_QUOTE && join_quoted_lines(grid))
		verdict = LINE_BEGAN_ROW;
	else if (!resembles && !grid->is_whole_file && line.number >= grid->rows_up_to &&
	         !more_rows_follow(grid))
		verdict = LINE_ENDS_TABLE;
	else if (!quiet && resembles)
		report_warn(grid->scan->report, line.number, "row skipped: %s", cause);
	else if (!quiet && !is_message && scan_peek(grid->scan, 0, &grid->line))
		scan_note_skipped(grid->scan, &grid->line, cause);

	grid->scan->saw_other_lines |= verdict == LINE_SKIPPED && !resembles;
	free(cause);
	return verdict;
}

static bool next_row(struct grid *grid, bool quiet)
{
	bool after_gap = false;
	grid_pass_header(grid);
	row_reset(&grid->row);
	grid->row_follows_loss = false;
	if (grid->dialect == DIALECT_JSON)
		return next_object(grid, quiet);

	while (scan_peek(grid->scan, 0, &grid->line)) {
		enum split split = grid_split(grid, grid->line.text);
		if (split == SPLIT_OK && grid_accepts(grid, &grid->row.cells))
			return take_row(grid, quiet);

		if (grid_line_is_empty(grid, grid->line.text)) {
			grid->interrupted |= after_gap || !grid->double_spaced;
			after_gap = true;
		} else {
			enum verdict verdict = judge_misfit(grid, split, after_gap, quiet);
			if (verdict != LINE_SKIPPED)
				return verdict == LINE_BEGAN_ROW;
			grid->row_follows_loss = true;
		}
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

static bool has_phrase(const struct cells *cells)
{
	vec_each(cell, cells)
		if (span_contains(span_trim(*cell), " "))
			return true;
	return false;
}

static bool is_units_row(struct grid *grid, struct span text, size_t numeric_column)
{
	const struct cells *cells = &grid->row.cells;
	if (grid_split(grid, text) != SPLIT_OK || cells->count < 2)
		return false;

	if (grid->dialect == DIALECT_DELIMITED)
		return 2 * cells->count > grid->header.count && !has_phrase(cells) &&
		       span_trim(cell_at(cells, numeric_column)).len < LONGEST_UNIT &&
		       !is_digit(span_first(span_trim(cell_at(cells, numeric_column)))) &&
		       !is_digit(span_first(text));

	struct unit unit;
	return !cells_have_number(cells) && unit_parse(cells->items[0], SIZES_BINARY, &unit);
}

bool grid_next_if_units(struct grid *grid, size_t numeric_column)
{
	size_t found = NOT_FOUND;
	struct line line;
	grid_pass_header(grid);
	row_reset(&grid->row);

	/* It can be all empty cells, but so can a spreadsheet's empty row, so the last one counts. */
	for (size_t ahead = 0; ahead < GAP_LIMIT && scan_peek(grid->scan, ahead, &line); ahead++) {
		if (grid->scan->is_boundary(line.text))
			break;
		if (is_units_row(grid, line.text, numeric_column)) {
			found = ahead;
			if (!grid_line_is_empty(grid, line.text))
				break;
		} else if (grid_line_fits(grid, line.text)) {
			break;
		}
	}
	if (found == NOT_FOUND)
		return false;

	grid->scan->saw_other_lines |= found > 0;
	take_lines(grid, found);
	scan_peek(grid->scan, 0, &grid->line);
	grid_split(grid, grid->line.text);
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
