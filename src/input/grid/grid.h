/*
 * grid.h - a table inside text, whatever its dialect: CSV, ruled, spaced, barred or JSON.
 *
 * A grid finds where its table ends, and notes the rows that it cannot split. Readers see only
 * a header and rows of cells. It borrows its scan.
 */
#ifndef PROFSIFT_INPUT_GRID_GRID_H
#define PROFSIFT_INPUT_GRID_GRID_H

#include "input/grid/row.h"
#include "input/grid/ruled.h"
#include "input/text/scan.h"

enum { GAP_LIMIT = 1000 }; /* lines of something else between two rows */

enum dialect { DIALECT_DELIMITED, DIALECT_RULED, DIALECT_SPACED, DIALECT_BARRED, DIALECT_JSON };

struct grid {
	struct scan *scan;
	enum dialect dialect;
	struct strings header;
	size_t header_line;
	struct row row;
	struct line line;      /* of the row; its text is not kept */
	bool row_is_unaligned; /* it was split at its gaps, as it does not follow the ruler */
	bool row_follows_loss; /* the line before it was skipped */

	/* A reader may change these. */
	size_t fewest_cells;
	bool first_cell_optional; /* of a spaced table, whose rows cannot show an empty cell */
	bool cells_have_gaps;     /* so the last cell of an unaligned row may start with numbers */
	size_t widest_last_cell;  /* SIZE_MAX if its tool shortens no name */

	struct splitter splitter;
	struct indexes ruler;
	struct indexes unit_columns; /* whose headings state a unit, so they hold numbers */
	size_t header_lines;         /* still to be taken from the scan */
	size_t rows_up_to;           /* a later row is known to be on this line */
	bool is_whole_file;          /* nothing but the table has been seen */
	bool double_spaced;          /* an empty line follows each of its lines */
	bool interrupted;            /* something else has come between its rows */
	struct text record;          /* several lines joined */
	size_t record_used;
	struct strings values; /* of a JSON object */
};

/* Tries the scan's next line as a header. Nothing is taken until a row is asked for. */
bool grid_open(struct grid *grid, struct scan *scan);

/* For a table whose header is known, but not in the file. */
bool grid_open_headless(struct grid *grid, struct scan *scan, const char *header);

void grid_close(struct grid *grid);

/* Takes the header from the scan, for a reader that goes through the lines itself. */
void grid_pass_header(struct grid *grid);

/* Moves to the next row that has the right cells. */
bool grid_next(struct grid *grid);

/* Takes the first row as a row of units, if it has no number in this column. */
bool grid_next_if_units(struct grid *grid, size_t numeric_column);

/* Passes over all rows, without a word about bad ones. */
void grid_skip(struct grid *grid);

/* Says whether the row's values were all valid. If not, notes why it is lost. */
bool grid_row_is_valid(struct grid *grid);

/* Looks ahead in these columns, until a number proves the row style. */
void grid_settle_style(struct grid *grid, const struct indexes *columns,
                       enum number_style (*proof)(struct span text, enum number_style otherwise));

/* The same in those of these fields that the table has, apart from sizes. Every table needs one. */
void grid_settle_fields(struct grid *grid, const struct field *fields, size_t count);

/*
 * For the counters of a tool that knows no locale. A spreadsheet may have grouped them, so without
 * proof, only a file that still has the tool's commas is taken to have its decimal points.
 */
void grid_settle_counters(struct grid *grid, const struct indexes *columns);

/* Whether cells, split from one line, make a row of this grid. */
bool grid_accepts(const struct grid *grid, const struct cells *cells);

/* A column's role, by its header text in any case and spacing and without its unit. */
struct heading {
	const char *text;
	int role;
	enum quantity quantity; /* that a cell without a unit has, in base units */
};

/* Fills one field for each role. Where two columns have the same role, the first has it. */
void grid_map(const struct grid *grid, const struct heading *headings, size_t heading_count,
              struct field *fields, size_t role_count);

/* The column with this heading, or NOT_FOUND. */
size_t grid_column(const struct grid *grid, const char *heading);

/* Of columns listed as "A,B|C", the first name of the only one that is absent, or an empty span. */
struct span grid_lacks_one(const struct grid *grid, const char *columns);

#endif
