/*
 * name_groups.h - names sorted by their function, with the tokens chosen that tell them apart.
 *
 * Only shorten.c includes this. Families borrow the names.
 */
#ifndef PROFSIFT_NAMES_NAME_GROUPS_H
#define PROFSIFT_NAMES_NAME_GROUPS_H

#include "names/distinguish.h"
#include "names/shorten.h"
#include "names/signature.h"

/* How much of a name's start must be left for it to be recognised. */
enum { NARROWEST_START = 6 };

/* A function name, which several kernels may share. */
struct name_group {
	struct span base;
	struct tokens pieces; /* of a base too long to show */
	size_t shared;        /* the most bytes with which another such base begins too */
	struct indexes members;
};

/* One of the names. */
struct relative {
	struct signature signature;
	struct tokens tokens;
	size_t group;
};

struct name_groups {
	struct relative *relatives; /* in the order of the names */
	size_t count;
	VEC(struct name_group) list;
	int width;
};

struct name_groups name_groups_make(const struct span *names, size_t count, enum shortening how,
                                    int width);
void name_groups_free(struct name_groups *groups);

#endif
