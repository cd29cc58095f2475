/*
 * scroll.h - the arithmetic of a cursor in a list.
 */
#ifndef PROFSIFT_TUI_WIDGETS_SCROLL_H
#define PROFSIFT_TUI_WIDGETS_SCROLL_H

#include "base/mem.h"

/* The same place, moved by some lines and kept below the count. */
static inline size_t moved_within(size_t place, ptrdiff_t lines, size_t count)
{
	place = lines < 0 ? place - MIN(place, (size_t)-lines) : place + (size_t)lines;
	return MIN(place, count - (count > 0));
}

/* The place some steps on, or with a negative direction back, going round the ends. */
static inline size_t stepped_round(size_t place, size_t steps, int direction, size_t count)
{
	return (direction < 0 ? place + count - steps % count : place + steps) % count;
}

/* The first line of a window that has moved as little as it must to show the cursor. */
static inline size_t top_showing(size_t top, size_t cursor, int height)
{
	size_t above = (size_t)MAX(height, 1) - 1;
	return MAX(MIN(top, cursor), cursor - MIN(cursor, above));
}

#endif
