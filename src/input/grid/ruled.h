/*
 * ruled.h - a line of a table that is laid out for the eye, split into cells that borrow from it.
 */
#ifndef PROFSIFT_INPUT_GRID_RULED_H
#define PROFSIFT_INPUT_GRID_RULED_H

#include "input/grid/cells.h"

/* Splits at runs of two or more blanks. The last of `limit` cells takes the rest. */
void split_spaced(struct span line, size_t limit, struct cells *cells);

/* Splits "| a | b |" in the same way. */
void split_barred(struct span line, size_t limit, struct cells *cells);

/* Whether a line is nothing but runs of dashes, or the border of a barred table. */
bool is_ruler(struct span line);

/* The same, with a run for each of several columns. Any program may print a single one. */
bool is_table_ruler(struct span line);

/* Appends the character position at which each run of dashes ends. */
void ruler_ends(struct span ruler, struct indexes *ends);

/* Cuts a line at those ends. The last cell takes the rest. False if a word straddles a cut. */
bool split_ruled(struct span line, const struct indexes *ends, struct cells *cells);

#endif
