/*
 * layout.h - the columns of a table as people read it: scaled units, short names, none empty.
 *
 * A layout borrows the printer's selection until layout_free().
 */
#ifndef PROFSIFT_OUTPUT_LAYOUT_H
#define PROFSIFT_OUTPUT_LAYOUT_H

#include "output/printer.h"
#include "views/display/readable.h"

enum { COLUMN_GAP = 2 };

struct shown_column {
	size_t column;
	int limit, width;
};

struct layout {
	struct readable readable;
	VEC(struct shown_column) columns;
	struct strings left_out; /* names of the columns that did not fit */
	size_t depth_column;     /* of a tree that is printed as an outline, or NOT_FOUND */
	struct text cell;
};

void layout_start(struct layout *layout, const struct printer *printer);
void layout_free(struct layout *layout);

static inline const struct column_spec *layout_spec(const struct layout *layout,
                                                    const struct shown_column *shown)
{
	return table_spec(layout->readable.table, shown->column);
}

/* Lasts until the next call. NOT_FOUND stands for the row of titles. */
struct span layout_cell(struct layout *layout, const struct shown_column *shown, size_t row);

/* Appends what stands above a table: its caption, then its remarks and warnings. */
void layout_preamble(const struct selection *selection, struct strings *lines);

#endif
