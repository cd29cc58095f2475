/*
 * ways.h - the other views that can tell more of a row's kernel.
 */
#ifndef PROFSIFT_VIEWS_WAYS_H
#define PROFSIFT_VIEWS_WAYS_H

#include "views/view.h"

struct way {
	const char *label; /* static */
	struct link link;
	bool to_members; /* the row is a group of kernels, and this lists them */
};

struct ways {
	VEC_FIELDS(struct way);
};

/* A row of a view's table or diff. All is borrowed. */
struct way_start {
	const struct model *model;
	struct names *names;
	const struct view *view;
	const struct option_values *options;
	const struct set *set; /* that the row is of */
	const struct table *table;
	size_t row;
};

/* Appends those for which the files have data, the likeliest first. */
void ways_find(struct ways *ways, const struct way_start *start);
void ways_free(struct ways *ways);

#endif
