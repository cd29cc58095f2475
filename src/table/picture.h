/*
 * picture.h - lines of time, cut into cells: what a table of bins looks like to people.
 *
 * What is narrow is a cell's height, and what is wide a bar with a name. The screen, a job's log
 * and a chart all draw one of these. A picture owns all that it holds; a zeroed one is empty.
 */
#ifndef PROFSIFT_TABLE_PICTURE_H
#define PROFSIFT_TABLE_PICTURE_H

#include "base/vec.h"

enum hue {
	HUE_MATRIX,
	HUE_ATTENTION,
	HUE_KERNEL, /* any other that computes */
	HUE_COMMUNICATION,
	HUE_COPY,
	HUE_HOST,
	HUE_WAITING,
	HUES,
};

extern const char *const hue_names[HUES];

struct picture_cell {
	float fill; /* above 0 if anything is there, and 1 only if it is full */
	enum hue hue;
	bool dimmed;
};

/* Cells from `first` up to `end`. */
struct cell_range {
	int first, end;
};

struct picture_bar {
	struct cell_range cells;
	bool cut_left, cut_right; /* it goes on beyond the picture */
	char *text;
	enum hue hue;
	bool dimmed, selected;
};

enum fold { FOLD_NONE, FOLD_OPEN, FOLD_CLOSED };

struct picture_line {
	char *label;
	int depth;
	enum fold fold;
	double busy_pct;
	struct picture_cell *cells;
	VEC(struct picture_bar) bars; /* in order, and over the cells */

	/* The cursor. Where it is on no bar, it marks cells: a narrow event, or with a text, a gap. */
	bool has_cursor;
	struct cell_range mark;
	char *mark_text;
	bool mark_cut_left, mark_cut_right;
};

struct picture_tick {
	double cell; /* where it is, from the left edge */
	char *text;
};

struct picture {
	char *title, *subtitle;
	int cell_count;
	VEC(struct picture_tick) ticks;
	VEC(struct picture_line) lines;
};

struct pictures {
	VEC_FIELDS(struct picture);
};

/* A line of empty cells. The pointer lasts until the next is added. */
struct picture_line *picture_add_line(struct picture *picture, const char *label, int depth);

/* A bit for each hue that it uses. */
unsigned picture_hues(const struct picture *picture);

void picture_free(struct picture *picture);
void pictures_free(struct pictures *pictures);

/* In text, a line has a label to the left of its cells, and how busy it is to the right. */
enum { PICTURE_BUSY_WIDTH = 5 };

static inline int picture_label_width(int width)
{
	return MIN(MAX(width / 8 + 4, 0), MIN(width / 3, 22));
}

static inline int picture_cells_in(int width)
{
	return MAX(width - picture_label_width(width) - PICTURE_BUSY_WIDTH, 1);
}

#endif
