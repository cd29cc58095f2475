/*
 * shorten.h - short names that stay distinct.
 *
 * A kernel is shown by its function name, its operation, and the fewest tokens that tell it from
 * the others, with a hash only as a last resort. Short names are for display: nothing is matched on
 * them.
 */
#ifndef PROFSIFT_NAMES_SHORTEN_H
#define PROFSIFT_NAMES_SHORTEN_H

#include "base/text/span.h"
#include "base/vec.h"

enum { SHORT_NAME_WIDTH = 40 };

enum shortening {
	SHORTEN_KERNELS, /* drop what is not needed even where it would fit */
	SHORTEN_LABELS,  /* keep a name whole where it fits */
};

/* Appends to labels, for each of the distinct names in turn, one of at most width columns. */
void shorten_names(const struct span *names, size_t count, enum shortening how, int width,
                   struct strings *labels);

#endif
