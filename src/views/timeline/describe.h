/*
 * describe.h - what a browser's cursor is on, and how the time in view was spent, in words.
 */
#ifndef PROFSIFT_VIEWS_TIMELINE_DESCRIBE_H
#define PROFSIFT_VIEWS_TIMELINE_DESCRIBE_H

#include "views/timeline/browser.h"

/* It owns all that it holds. */
struct description {
	char *window;       /* as "step 12 · 32 ms of 1.28 s · 500 µs a cell" */
	char *title;        /* of the cursor, as "Idle · 6.0 ms" */
	char *when;         /* its track, and its time on the run's own clock */
	char *name;         /* in full; NULL for a gap */
	struct sheet sheet; /* pairs, the most telling first */
	struct sheet split; /* one pair: for the window, or what is measured */
};

void browser_describe(struct browser *browser, struct description *description);
void description_free(struct description *description);

#endif
