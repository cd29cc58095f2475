/*
 * suffix_cache.h - splits the rows of a trace, and remembers the suffixes that repeat.
 *
 * After its timestamps, a row usually says just what an earlier launch of that kernel said. Such a
 * suffix is split once. How many leading cells differ is learnt on the way, and the cells
 * are always those that the splitter alone would give. They last until the next call.
 *
 * It saves about 60% of the CPU time of the benchmark's trace, and is not worth keeping below 15%.
 */
#ifndef PROFSIFT_INPUT_GRID_SUFFIX_CACHE_H
#define PROFSIFT_INPUT_GRID_SUFFIX_CACHE_H

#include "base/strpool.h"
#include "input/grid/cells.h"

/* Where a cell lies in its suffix. These are small so that thousands stay in a core's cache. */
struct cell_place {
	uint16_t start, len;
};

/* A zeroed one is ready. It serves one table. */
struct suffix_cache {
	size_t last_leading; /* the last cell that is not part of a suffix */
	struct strpool texts;
	VEC(struct cell_place) places; /* of each text's cells in turn */
	VEC(uint32_t) ends;            /* of each text's places */
	size_t bytes;                  /* added since the suffixes last became shorter */
	size_t tries, hits;

	/* Of the last suffix that was recalled. The cell lasts until suffix_cache_free(). */
	size_t last_id;
	struct span last_cell;
};

enum split suffix_cache_split(struct suffix_cache *cache, struct splitter *splitter,
                              struct span record, struct cells *cells);
void suffix_cache_free(struct suffix_cache *cache);

#endif
