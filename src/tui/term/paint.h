/*
 * paint.h - text on the screen: made safe, and clipped to whatever size the terminal has.
 */
#ifndef PROFSIFT_TUI_TERM_PAINT_H
#define PROFSIFT_TUI_TERM_PAINT_H

#include "base/text/span.h"
#include "base/vec.h"

/* One colour, with any of the marks added. Colour is never the only signal. */
enum ink {
	INK_PLAIN,
	INK_ACCENT,
	INK_BAR,
	INK_GOOD,
	INK_BAD,
	INK_WARN,
	INK_COLOURS,
	INK_BOLD = 1 << 3,
	INK_DIM = 1 << 4,
	INK_REVERSE = 1 << 5,
	INK_UNDERLINE = 1 << 6,
};

enum { COLUMN_GAP = 2 };

struct area {
	int top, left, height, width;
};

/* A place on a line from which text is written, up to a right edge. */
struct draw_pos {
	int y, x, right;
};

void paint_setup(void);

struct area paint_screen(void);

/* Nothing that is erased or drawn reaches the terminal until it is shown. */
void paint_erase(void);

/* The cursor is hidden if y is negative. */
void paint_show(int cursor_y, int cursor_x);

static inline struct draw_pos draw_pos_at(struct area area, int line)
{
	return (struct draw_pos){.y = area.top + line,
	                         .x = area.left,
	                         .right = line < area.height ? area.left + area.width : area.left};
}

/* Appends text as lines of at most this width. */
void wrap_lines(struct strings *lines, struct span text, int width);

/* Writes what fits, with an ellipsis if something does not, and moves the pen on. */
void draw_write(struct draw_pos *pos, const char *text, unsigned ink);
void draw_writef(struct draw_pos *pos, unsigned ink, const char *format, ...) PRINTF_LIKE(3, 4);

/* Repeats a character up to column x. */
void draw_fill(struct draw_pos *pos, const char *character, int x, unsigned ink);

/* Wraps text inside an area's margins, after a blank line if there is room for that. */
void draw_paragraph(struct area area, const char *text, unsigned ink);

/* Without a column at either side. */
static inline struct area inside_margins(struct area area)
{
	area.left++;
	area.width -= 2;
	return area;
}

static inline bool has_room_for_box(struct area area)
{
	return area.height >= 4 && area.width >= 12;
}

/* What paint_box() will leave of an area. */
static inline struct area inside_box(struct area area)
{
	int border = has_room_for_box(area);
	return (struct area){.top = area.top + border,
	                     .left = area.left + border,
	                     .height = area.height - 2 * border,
	                     .width = area.width - 2 * border};
}

/*
 * Draws a border with a title, and returns what is inside. A title of several clauses goes on in
 * the lower edge if it must. Borders may share an edge.
 */
struct area paint_box(struct area area, const char *title, const char *corner_note, bool focused);

#endif
