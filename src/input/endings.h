/*
 * endings.h - splits the rows of a trace, and remembers the endings that repeat.
 *
 * After its timestamps, a row usually says just what an earlier launch of that kernel said. libcsv
 * parses such an ending once. How many leading cells differ is learnt on the way, and the cells
 * are always those that the splitter alone would give. They last until the next call.
 */
#ifndef PROFSIFT_INPUT_ENDINGS_H
#define PROFSIFT_INPUT_ENDINGS_H

#include "base/strpool.h"
#include "input/cells.h"

/* A zeroed one is ready. It serves one table. */
struct endings {
	size_t last_leading; /* the last cell that is not part of an ending */
	struct strpool texts, cell_texts;
	VEC(struct cells) cells; /* by text */
	size_t bytes;
	size_t tries, hits;
	struct span last_cell; /* of the last ending that was recalled; lasts until endings_free() */
};

enum split endings_split(struct endings *endings, struct splitter *splitter, struct span record,
                         struct cells *cells);
void endings_free(struct endings *endings);

#endif
