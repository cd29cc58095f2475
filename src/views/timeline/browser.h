/*
 * browser.h - a timeline that somebody moves about in: the window, the cursor, and the moves.
 *
 * The edges of the cells are multiples of a round time, so that panning never changes a cell. Like
 * its timeline, a browser lasts only until the next load; after that it can still be freed.
 */
#ifndef PROFSIFT_VIEWS_TIMELINE_BROWSER_H
#define PROFSIFT_VIEWS_TIMELINE_BROWSER_H

#include "analysis/trace/gaps.h"
#include "views/timeline/compose.h"
#include "views/view.h"

/* Where a browser is. It holds no pointer, so it can outlast one. */
struct viewpoint {
	int64_t start; /* of the window */
	int zoom;      /* counts the round times, from 1 ns a cell */
	struct cursor cursor;
	int64_t time; /* within the cursor: what a move to another row, or a zoom, keeps */
};

struct browser_step {
	int64_t number;
	struct period time;
};

/* Of one run. */
struct browsed_run {
	VEC(struct browser_step) steps; /* of its first process */
	bool steps_guessed;
	struct gap_finder finder;
};

struct browser {
	struct timeline timeline;
	char *set;
	struct bar_names names;
	struct browsed_run *runs; /* one for each of the timeline's */
	struct longest_gaps gaps;

	int cells; /* 0 until the first browser_resize(), which then shows `opening` */
	struct period opening;
	bool has_target; /* the cursor was set beforehand, and it opens on that */
	bool keeps_run;  /* only its run was */
	char *remark;    /* on what it opened on; may be NULL */
	struct viewpoint at;
	VEC(struct viewpoint) history; /* before each jump */
	size_t top_row;                /* the first that is drawn */

	char *pattern;     /* of the last search; may be NULL */
	bool is_searching; /* the rest is dimmed */
	bool is_measuring;
	struct period measured_from;
	struct cursor came_from, went_to; /* by the last browser_cross() */
};

/* Of the scope's first set. NULL if it has no events, or with err set, on a bad --step. */
struct browser *browser_new(const struct scope *scope, struct error *err);
void browser_free(struct browser *browser);

/* Keeps the time in view. */
void browser_resize(struct browser *browser, int cells, int lines);

int64_t browser_cell(const struct browser *browser);
struct bins browser_bins(const struct browser *browser);

/* From the anchor to the cursor while measuring, else the window; within what was recorded. */
struct period browser_stretch(const struct browser *browser);

/* The same as --from and --to would give it for one run. */
struct period browser_stretch_of_run(const struct browser *browser, const struct timeline_run *run);

/* Goes to where another browser of the same set was. */
void browser_restore(struct browser *browser, struct viewpoint viewpoint);

/* The cursor's place among the longest gaps, or NOT_FOUND. */
size_t browser_gap_rank(const struct browser *browser);

/* The run that the cursor is in, and its step there or NULL. */
struct browsed_run *browser_run(const struct browser *browser);
const struct browser_step *browser_current_step(const struct browser *browser);

/* The moves. Those that return false could not be made. A direction is -1 or 1. */
bool browser_step(struct browser *browser, int direction, bool exactly);
void browser_move_rows(struct browser *browser, ptrdiff_t count);
void browser_pan(struct browser *browser, int direction);
void browser_go_to_end(struct browser *browser, int direction);
void browser_zoom(struct browser *browser, int direction);
void browser_fit_cursor(struct browser *browser);
void browser_fit_all(struct browser *browser);
bool browser_next_gap(struct browser *browser, int direction);
bool browser_next_step(struct browser *browser, int direction);
bool browser_next_found(struct browser *browser, int direction);
bool browser_cross(struct browser *browser); /* between work and its call */
bool browser_fold(struct browser *browser);
void browser_measure(struct browser *browser);
bool browser_undo(struct browser *browser); /* the last jump */

/* Fill zeroed pictures: about so many lines with the cursor's among them; one for everything. */
void browser_draw(struct browser *browser, int lines, struct picture *picture, size_t *rows_above,
                  size_t *rows_below);
void browser_draw_whole(const struct browser *browser, struct picture *picture,
                        struct cell_range *window);

#endif
