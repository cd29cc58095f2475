/*
 * links.h - where Enter on a row of a diff leads: to a finer diff of the same two sides.
 */
#ifndef PROFSIFT_VIEWS_COMPARE_LINKS_H
#define PROFSIFT_VIEWS_COMPARE_LINKS_H

#include "views/view.h"

/* Fills in a zeroed link for a row of this view's diff, or returns false. */
bool diff_open(const struct view *view, const struct table *table, size_t row, struct link *link);

/* As a view's hints, as "Enter tree". NULL if its rows lead nowhere. */
const char *diff_hint(const struct view *view);

#endif
