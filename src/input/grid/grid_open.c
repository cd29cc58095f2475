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
	return grid->header.count >= FEWEST_COLUMNS;
}

static bool open_json(struct grid *grid)
{
	grid->dialect = DIALECT_JSON;
	bool opened = grid_peek_object(grid, &grid->header, &grid->header_lines) == OBJECT_TAKEN;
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
	       grid_line_fits(grid, line.text) && grid->row.cells.count == grid->header.count;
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
