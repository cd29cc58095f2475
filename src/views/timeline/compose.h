/*
 * compose.h - a stretch of a timeline as a picture, at a cost that follows the picture's size.
 */
#ifndef PROFSIFT_VIEWS_TIMELINE_COMPOSE_H
#define PROFSIFT_VIEWS_TIMELINE_COMPOSE_H

#include "analysis/timeline/cursor.h"
#include "base/text/units.h"
#include "table/picture.h"
#include "views/timeline/bar_names.h"

/* It borrows all that it points to. */
struct composition {
	const struct timeline *timeline;
	const struct bar_names *names;
	struct bins bins;
	int tick_cells;              /* the least room for a tick's text */
	bool dims;                   /* all that is not in COVER_FOUND */
	const struct cursor *cursor; /* may be NULL */
};

/*
 * The rows to draw: those that are not folded away, less those with nothing in the period. A device
 * always shows, and so does the row `kept`, which may be NOT_FOUND. Free it with vec_free().
 */
struct indexes rows_in_view(const struct timeline *timeline, struct period period, size_t kept);

/* Starts a zeroed picture with its ruler. */
void compose_start(const struct composition *composition, struct picture *picture);

/* Appends a row's line, and more if events overlap in it. */
void compose_row(const struct composition *composition, size_t index, struct picture *picture);

/* The cells that a period reaches into; at least one if it is in the bins. */
struct cell_range cells_touched(const struct bins *bins, struct period period);

/* As "412 ms to 444 ms", with the digits that tell its ends apart. The caller frees it. */
char *period_text(struct period period);

#endif
