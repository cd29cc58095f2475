/* Whether "1,234" and "1.234" are thousands or fractions in a table. */
#include "input/grid/grid_split.h"

enum { SURVEYED_ROWS = 300 };

void grid_settle_style(struct grid *grid, const struct indexes *columns,
                       enum number_style (*proof)(struct span text, enum number_style otherwise))
{
	const enum number_style unproven = grid->row.style;
	struct line line;
	grid_pass_header(grid);
	if (grid->dialect == DIALECT_JSON)
		return;

	for (size_t ahead = 0, rows = 0;
	     rows < SURVEYED_ROWS && ahead < GAP_LIMIT && scan_peek(grid->scan, ahead, &line);
	     ahead++) {
		if (!grid_line_fits(grid, line.text)) {
			if (grid->scan->is_boundary(line.text))
				return;
			continue;
		}

		rows++;
		vec_each(column, columns) {
			grid->row.style = proof(cell_at(&grid->row.cells, *column), unproven);
			if (grid->row.style != unproven)
				return;
		}
	}
}

static void settle(struct grid *grid, const struct indexes *columns)
{
	grid_settle_style(grid, columns, number_style_of);
	if (grid->dialect == DIALECT_DELIMITED)
		grid->row.style = number_style_between(grid->splitter.delimiter, grid->row.style);
}

void grid_settle_fields(struct grid *grid, const struct field *fields, size_t count)
{
	struct indexes columns = {0};
	for (const struct field *field = fields; field < fields + count; field++)
		if (field_present(field) && field->unit.quantity != QUANTITY_BYTES)
			vec_add(&columns, field->column);

	settle(grid, &columns);
	vec_free(&columns);
}

void grid_settle_counters(struct grid *grid, const struct indexes *columns)
{
	/* Only a spreadsheet groups them, and it saves no text tables. */
	if (grid->dialect != DIALECT_DELIMITED) {
		grid->row.style = STYLE_POINT;
		return;
	}

	grid->row.style = STYLE_UNKNOWN;
	settle(grid, columns);
}
