/*
 * grid_split.h - one line split in a grid's dialect. Only the grid's own files include this.
 *
 * Splitting replaces the cells of the grid's row, which borrow from the line or from the grid.
 */
#ifndef PROFSIFT_INPUT_GRID_GRID_SPLIT_H
#define PROFSIFT_INPUT_GRID_GRID_SPLIT_H

#include "input/grid/grid.h"

enum { FEWEST_COLUMNS = 3 };

bool cells_have_number(const struct cells *cells);

/* The first column whose cell cannot be what its heading says, or NOT_FOUND. */
size_t grid_misfit_column(const struct grid *grid, const struct cells *cells);

/* Notes the columns whose headings state a unit. */
void grid_find_unit_columns(struct grid *grid);

bool grid_line_is_empty(const struct grid *grid, struct span text);
enum split grid_split(struct grid *grid, struct span text);

/* Splits the line, and says whether it makes a row. */
bool grid_line_fits(struct grid *grid, struct span text);

enum object_step { OBJECT_TAKEN, OBJECT_NEEDS_MORE, OBJECTS_END, OBJECT_INVALID };

/* Parses the next object, joining lines as needed. *lines counts those joined but not taken. */
enum object_step grid_peek_object(struct grid *grid, struct strings *keys, size_t *lines);

#endif
