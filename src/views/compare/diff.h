/*
 * diff.h - two sides compared, row by row. docs/diff.md explains the method.
 */
#ifndef PROFSIFT_VIEWS_COMPARE_DIFF_H
#define PROFSIFT_VIEWS_COMPARE_DIFF_H

#include "views/view.h"

/* The options that every diff takes, beside those of its view. A NULL ends them. */
extern const struct view_option *const diff_option_list[];
extern const struct view_option fail_above_option;

/*
 * Compares two scopes of one view, whose models share their names. Each has one set, or the sets
 * pair up by name. Returns NULL, with err set, if they cannot be compared. The caller frees the
 * table.
 */
struct table *diff_build(const struct scope *base, const struct scope *new, struct error *err);

/*
 * What a diff needs beyond its view, of enum need: the result end to end takes the events. NULL
 * stands for the usual view.
 */
unsigned diff_needs(const struct view *view);

/* As view_has_set(), but a diff of kernels can do with CUDA graphs alone. */
bool diff_has_set(const struct view *view, const struct set *set);

/* The view to compare if none is named. */
const struct view *diff_default_view(const struct model *base, const struct model *new);

#endif
