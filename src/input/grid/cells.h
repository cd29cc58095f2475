/*
 * cells.h - one line of delimited text split into cells.
 *
 * Cells borrow from the line and from the splitter, so they last until either changes.
 */
#ifndef PROFSIFT_INPUT_GRID_CELLS_H
#define PROFSIFT_INPUT_GRID_CELLS_H

#include <csv.h>

#include "base/text/text.h"
#include "base/vec.h"

struct cells {
	VEC_FIELDS(struct span);
};

/* The cell, or an empty one past the end. */
static inline struct span cell_at(const struct cells *cells, size_t index)
{
	return index < cells->count ? cells->items[index] : span_at("", 0);
}

/* The index may be the count. */
void cells_insert(struct cells *cells, size_t index, struct span cell);

/*
 * Replaces the cells with up to `limit` leading ones that end at a delimiter, and have no quote or
 * blank to be parsed. Returns the rest of the record.
 */
struct span take_bare_cells(struct span record, char delimiter, size_t limit, struct cells *cells);

/* Splits delimited records. What follows the bare cells is parsed by libcsv. */
struct splitter {
	struct csv_parser parser;
	char delimiter;
	VEC(char) unquoted;
	struct cells *cells;
};

enum split { SPLIT_OK, SPLIT_OPEN_QUOTE, SPLIT_BAD_QUOTE };

void splitter_init(struct splitter *splitter, char delimiter);
void splitter_free(struct splitter *splitter);
enum split splitter_split(struct splitter *splitter, struct span record, struct cells *cells);

/* Appends a cell, quoted by libcsv if it has to be. */
void cell_write(struct text *out, struct span cell, char delimiter);

#endif
