/* Opening a grid: its dialect and its header. */
#include "input/grid/grid_split.h"

enum { LONGEST_HEADER = 2 * 1024 * 1024 };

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
	    grid_split(grid, text) != SPLIT_OK)
		return false;
	while (cells->count && !span_trim(*vec_last(cells)).len)
		cells->count--;
	vec_each(cell, cells)
		vec_add(&grid->header, span_dup(span_trim(*cell)));

	grid->fewest_cells = grid->header.count;
	grid_find_unit_columns(grid);
	return grid->header.count >= FEWEST_COLUMNS;
}

static bool open_json(struct grid *grid)
{
	grid->dialect = DIALECT_JSON;
	bool opened = grid_peek_object(grid, &grid->header, &grid->header_lines) == OBJECT_TAKEN;
	grid->record_used = 0;
	return opened && grid->header.count >= FEWEST_COLUMNS;
}

/* How many lines below the header its ruler is, or 0. Other output can come between the two. */
static size_t find_ruler(struct grid *grid, struct span header)
{
	struct cells *cells = &grid->row.cells;
	struct line line;
	split_spaced(header, SIZE_MAX, cells);
	size_t columns = cells->count;
	bool adjacent = true;

	for (size_t ahead = 1; ahead < GAP_LIMIT && scan_peek(grid->scan, ahead, &line); ahead++) {
		if (is_table_ruler(line.text)) {
			ruler_ends(line.text, &grid->ruler);
			grid->scan->saw_other_lines |= !adjacent;
			return adjacent || grid->ruler.count == columns ? ahead : 0;
		}
		if (columns < FEWEST_COLUMNS && line.text.len)
			return 0;

		/* A line that ends in a name under the last heading is a row. */
		split_spaced(line.text, SIZE_MAX, cells);
		bool is_row = cells->count + 1 >= columns && cells_have_number(cells) &&
		              line.text.len + strlen("Name") > header.len;
		if (is_row || grid->scan->is_boundary(line.text))
			return 0;
		adjacent &= !line.text.len;
	}
	return 0;
}

static bool open_text(struct grid *grid, struct span header)
{
	char delimiter = likeliest_delimiter(header);
	grid->header_lines = 1;

	if (span_first(span_trim(header)) == '|') {
		grid->dialect = DIALECT_BARRED;
	} else if (delimiter) {
		splitter_free(&grid->splitter);
		splitter_init(&grid->splitter, delimiter);
	} else {
		/* Some consoles double every line end. */
		struct line below;
		grid->double_spaced = scan_peek(grid->scan, 1, &below) && !below.text.len;

		size_t ruler = find_ruler(grid, header);
		grid->dialect = ruler ? DIALECT_RULED : DIALECT_SPACED;
		grid->header_lines += ruler;
	}
	return take_header(grid, header);
}

/* A logger labels only the first line of a message, and output without a line end runs into one. */
static struct span without_lead(struct span header)
{
	size_t quote = span_find(header, "\",\"");
	size_t opening = span_find_last(span_head(header, quote), "\"");
	if (quote != NOT_FOUND && opening != NOT_FOUND && opening > 0 &&
	    !is_one_of(header.data[opening - 1], ",\""))
		return span_after(header, opening);

	struct span first_cell = span_head(header, span_find(header, "  "));
	first_cell = span_head(first_cell, span_find(first_cell, ","));
	for (size_t at = first_cell.len; at-- > 0;)
		if (is_one_of(first_cell.data[at], ":]>"))
			return span_after(header, at + 1 + is_blank(span_first(span_after(header, at + 1))));
	return header;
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

	char *header = span_dup(without_lead(line.text));
	bool opened = open_text(grid, span_of(header));
	free(header);
	grid->is_whole_file = line.number == 1 && grid->dialect == DIALECT_DELIMITED;
	return opened;
}

bool grid_open_headless(struct grid *grid, struct scan *scan, const char *header)
{
	struct line line;
	return start(grid, scan, &line) && take_header(grid, span_of(header)) &&
	       grid_line_fits(grid, line.text) && grid->row.cells.count == grid->header.count;
}

void grid_close(struct grid *grid)
{
	splitter_free(&grid->splitter);
	strings_free(&grid->header);
	strings_free(&grid->values);
	vec_free(&grid->row.cells);
	vec_free(&grid->ruler);
	vec_free(&grid->unit_columns);
	text_free(&grid->record);
}
