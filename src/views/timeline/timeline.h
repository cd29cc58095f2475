/*
 * timeline.h - the view `timeline`, as other views and the screen reach it.
 */
#ifndef PROFSIFT_VIEWS_TIMELINE_TIMELINE_H
#define PROFSIFT_VIEWS_TIMELINE_TIMELINE_H

#include "views/view.h"

/* With this the table has no rows, and its attachment is a struct browser. */
extern const struct view_option browse_option;

/* The columns of text that a picture should fit in. */
extern const struct view_option text_width_option;

/*
 * Fills in a zeroed link that shows a row of any table on the timeline: a gap, what has a start, or
 * else the longest event of its name. False if the row has none of these.
 */
bool link_to_timeline(const struct table *table, size_t row, struct link *link);

#endif
