/*
 * namesakes.h - finding a kernel in a list that another tool wrote.
 *
 * Tools drop namespaces, print only the function name, or cut a name short. A looser likeness
 * counts only where it fits exactly one name.
 */
#ifndef PROFSIFT_MODEL_NAMESAKES_H
#define PROFSIFT_MODEL_NAMESAKES_H

#include "base/strpool.h"
#include "model/names.h"

enum likeness { LIKE_KEY, LIKE_LOOSE_KEY, LIKE_BASE, LIKENESSES };

/* A zeroed one is empty. It borrows the names. */
struct namesakes {
	VEC(const struct name *) names;
	struct strpool forms[LIKENESSES];
	struct indexes holders[LIKENESSES]; /* NOT_FOUND where several share a form */
};

/* Names are numbered in the order that they are added. */
void namesakes_add(struct namesakes *list, const struct name *name);

/* The number of the one name that is this kernel, or NOT_FOUND. */
size_t namesakes_find(const struct namesakes *list, const struct name *name);

void namesakes_free(struct namesakes *list);

#endif
