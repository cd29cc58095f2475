/*
 * side_by_side.h - a table of several sets, read against one of them.
 */
#ifndef PROFSIFT_VIEWS_SIDE_BY_SIDE_H
#define PROFSIFT_VIEWS_SIDE_BY_SIDE_H

#include "views/view.h"

/*
 * Names the base for a pivot, and says which sets ran on another GPU. Adds `vs_base_pct`, the
 * change in the main number, if the view has its sets as rows or the options name that column.
 */
void set_side_by_side(struct table *table, const struct scope *scope,
                      const struct select_options *select);

#endif
