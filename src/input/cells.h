/*
 * cells.h - one line of text split into cells.
 *
 * Cells borrow from the line and from the splitter, so they last until either changes.
 */
#ifndef PROFSIFT_INPUT_CELLS_H
#define PROFSIFT_INPUT_CELLS_H

#include <csv.h>

#include "base/text.h"
#include "base/vec.h"

struct cells {
	VEC_FIELDS(struct span);
};

/* The cell, or an empty one past the end. */
static inline struct span cell_at(const struct cells *cells, size_t index)
{
	return index < cells->count ? cells->items[index] : span_at("", 0);
}

/* Splits delimited records with libcsv. */
struct splitter {
	struct csv_parser parser;
	char delimiter;
	VEC(char) unquoted;
	struct cells *cells;
	struct span rest; /* of the record from the next cell on, while that place is known */
};

enum split { SPLIT_OK, SPLIT_OPEN_QUOTE, SPLIT_BAD_QUOTE };

void splitter_init(struct splitter *splitter, char delimiter);
void splitter_free(struct splitter *splitter);
enum split splitter_split(struct splitter *splitter, struct span record, struct cells *cells);

/* Appends a cell, quoted by libcsv if it has to be. */
void cell_write(struct text *out, struct span cell, char delimiter);

/* Splits at runs of two or more blanks. The last of `limit` cells takes the rest. */
void split_spaced(struct span line, size_t limit, struct cells *cells);

/* Splits "| a | b |" in the same way. */
void split_barred(struct span line, size_t limit, struct cells *cells);

/* Whether a line is nothing but runs of dashes, or the border of a barred table. */
bool is_ruler(struct span line);

/* Appends the character position at which each run of dashes ends. */
void ruler_ends(struct span ruler, struct indexes *ends);

/* Cuts a line at those ends. The last cell takes the rest. False if a word straddles a cut. */
bool split_ruled(struct span line, const struct indexes *ends, struct cells *cells);

#endif
