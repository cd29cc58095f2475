/*
 * sort.h - puts 32-bit indexes in order, for arrays too large to move or to point into.
 */
#ifndef PROFSIFT_BASE_SORT_H
#define PROFSIFT_BASE_SORT_H

#include "base/vec.h"

struct ids {
	VEC_FIELDS(uint32_t);
};

typedef bool id_precedes(const void *context, uint32_t a, uint32_t b);

/* Stable. Unlike qsort(), it takes linear time and no memory for what is in order already. */
void sort_ids(uint32_t *ids, size_t count, id_precedes *precedes, const void *context);

#endif
