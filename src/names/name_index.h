/*
 * name_index.h - finding a kernel in a list that another tool wrote.
 *
 * Tools drop namespaces, print only the function name, or cut a name short. A looser likeness
 * counts only where it fits exactly one name.
 */
#ifndef PROFSIFT_NAMES_NAME_INDEX_H
#define PROFSIFT_NAMES_NAME_INDEX_H

#include "base/strpool.h"
#include "names/names.h"

enum likeness { LIKE_KEY, LIKE_LOOSE_KEY, LIKE_BASE, LIKENESSES };

struct sorted_name {
	const char *text;
	size_t number;
};

/* A zeroed one is empty. It borrows the names. */
struct name_index {
	VEC(const struct name *) names;
	struct strpool forms[LIKENESSES];
	struct indexes holders[LIKENESSES]; /* NOT_FOUND where several share a form */

	/* For names that are cut short. */
	struct strpool starts; /* what is left of each */
	struct indexes start_holders, start_lengths;
	VEC(struct sorted_name) sorted; /* all the names, once one that is cut has been looked for */
};

/* Names are numbered in the order that they are added. */
void name_index_add(struct name_index *list, const struct name *name);

/* The number of the one name that is this kernel, or NOT_FOUND. */
size_t name_index_find(struct name_index *list, const struct name *name);

void name_index_free(struct name_index *list);

#endif
