#include "tui/term/paint.h"

#include <curses.h>

#include "base/text/utf8.h"

#define CLAUSE_JOINT " · "

enum { UP = 1, DOWN = 2, LEFT = 4, RIGHT = 8 };

/* By the directions in which they have a line. */
static const char *const junctions[] = {
	[UP | DOWN] = "│",
	[LEFT | RIGHT] = "─",
	[DOWN | RIGHT] = "┌",
	[DOWN | LEFT] = "┐",
	[UP | RIGHT] = "└",
	[UP | LEFT] = "┘",
	[UP | DOWN | RIGHT] = "├",
	[UP | DOWN | LEFT] = "┤",
	[DOWN | LEFT | RIGHT] = "┬",
	[UP | LEFT | RIGHT] = "┴",
	[UP | DOWN | LEFT | RIGHT] = "┼",
};

enum { GREY_PAIR = INK_COLOURS, DEFAULT_COLOUR = -1 };

/*
 * The background is the user's, and unknown. Of 256 colours, these are halfway between black and
 * white. Of the first eight, cyan is too pale for words on white, and blue too dark on black.
 */
static const struct {
	short of_256, of_8;
} colours[] = {
	[INK_ACCENT] = {.of_256 = 32, .of_8 = DEFAULT_COLOUR},
	[INK_BAR] = {.of_256 = 32, .of_8 = COLOR_CYAN},
	[INK_GOOD] = {.of_256 = 28, .of_8 = COLOR_GREEN},
	[INK_BAD] = {.of_256 = 196, .of_8 = COLOR_RED},
	[INK_WARN] = {.of_256 = 166, .of_8 = COLOR_MAGENTA},
	[GREY_PAIR] = {.of_256 = 244, .of_8 = DEFAULT_COLOUR},
};

static bool has_256_colours(void)
{
	/* A terminal of direct colour would take these numbers for shades of blue. */
	return COLORS == 256;
}

void paint_setup(void)
{
	const char *no_colour = getenv("NO_COLOR");
	if ((no_colour && *no_colour) || !has_colors() || start_color() != OK ||
	    use_default_colors() != OK)
		return;
	for (size_t pair = 1; pair < ARRAY_LEN(colours); pair++)
		init_pair((short)pair,
		          (short)(has_256_colours() ? colours[pair].of_256 : colours[pair].of_8),
		          DEFAULT_COLOUR);
}

struct area paint_screen(void)
{
	return (struct area){.height = LINES, .width = COLS};
}

void paint_erase(void)
{
	erase();
}

void paint_show(int cursor_y, int cursor_x)
{
	curs_set(cursor_y >= 0);
	move(cursor_y >= 0 ? cursor_y : LINES - 1, cursor_y >= 0 ? MIN(cursor_x, COLS - 1) : 0);
	refresh();
}

static void use_ink(unsigned ink)
{
	unsigned pair = COLOR_PAIRS > 0 ? ink % INK_BOLD : 0;
	/* Some terminals dim by darkening, which does nothing to black on white. */
	if (ink == INK_DIM && has_256_colours()) {
		ink = INK_PLAIN;
		pair = GREY_PAIR;
	}
	attr_t attributes = (ink & INK_BOLD ? A_BOLD : 0) | (ink & INK_DIM ? A_DIM : 0) |
	                    (ink & INK_REVERSE ? A_REVERSE : 0) |
	                    (ink & INK_UNDERLINE ? A_UNDERLINE : 0);
	attr_set(attributes, (short)pair, NULL);
}

void wrap_lines(struct strings *lines, struct span text, int width)
{
	while (text.len)
		utf8_wrap(lines, span_take_until(&text, "\n"), MAX(width, 2));
}

void draw_write(struct draw_pos *pos, const char *text, unsigned ink)
{
	int room = MIN(pos->right, COLS) - pos->x;
	if (room <= 0 || pos->x < 0 || pos->y < 0 || pos->y >= LINES)
		return;
	struct text fitted = {0}, safe = {0};
	utf8_add_fitted(&fitted, span_of(text), room, CUT_END);
	utf8_add_displayable(&safe, text_span(&fitted));
	use_ink(ink);
	mvaddstr(pos->y, pos->x, text_str(&safe));
	pos->x += utf8_width(text_span(&safe));
	text_free(&fitted);
	text_free(&safe);
}

void draw_writef(struct draw_pos *pos, unsigned ink, const char *format, ...)
{
	va_list values;
	va_start(values, format);
	char *text = xvasprintf(format, values);
	va_end(values);
	draw_write(pos, text, ink);
	free(text);
}

void draw_fill(struct draw_pos *pos, const char *character, int x, unsigned ink)
{
	struct text run = {0};
	text_repeat(&run, character, MIN(x, MIN(pos->right, COLS)) - pos->x);
	draw_write(pos, text_str(&run), ink);
	text_free(&run);
}

void draw_paragraph(struct area area, const char *text, unsigned ink)
{
	struct strings lines = {0};
	area = inside_margins(area);
	wrap_lines(&lines, span_of(text), area.width);

	int line = area.height > (int)lines.count;
	vec_each(each, &lines) {
		struct draw_pos pos = draw_pos_at(area, line++);
		draw_write(&pos, *each, ink);
	}
	strings_free(&lines);
}

static unsigned directions_at(int y, int x)
{
	wchar_t shown[2] = {0};
	struct text character = {0};
	unsigned found = 0;
	if (mvinnwstr(y, x, shown, 1) != ERR)
		utf8_put(&character, (uint32_t)shown[0]);
	for (unsigned directions = 0; directions < ARRAY_LEN(junctions); directions++)
		found = same_string(junctions[directions], text_str(&character)) ? directions : found;
	text_free(&character);
	return found;
}

static void draw_corner(int y, int x, unsigned directions)
{
	draw_write(&(struct draw_pos){.y = y, .x = x, .right = x + 1},
	           junctions[directions | directions_at(y, x)], INK_DIM);
}

/* Removes from a title the clauses that fit. If not even one does, that one will be cut. */
static struct span take_clauses(struct span *title, int width)
{
	struct span taken = span_take_until(title, CLAUSE_JOINT);
	for (struct span rest = *title; rest.len; *title = rest) {
		struct span more = span_between(taken.data, span_end(span_take_until(&rest, CLAUSE_JOINT)));
		if (utf8_width(more) > width)
			break;
		taken = more;
	}
	return taken;
}

static void draw_edge(struct draw_pos pos, struct span words, unsigned ink)
{
	if (words.len) {
		draw_write(&pos, "─ ", INK_DIM);
		pos.right--;
		draw_writef(&pos, ink, "%.*s", SPAN_ARG(words));
		pos.right++;
		draw_write(&pos, " ", INK_PLAIN);
	}
	draw_fill(&pos, "─", pos.right, INK_DIM);
}

struct area paint_box(struct area area, const char *title, const char *corner_note, bool focused)
{
	int bottom = area.top + area.height - 1, right = area.left + area.width - 1;
	if (!has_room_for_box(area))
		return area;
	struct draw_pos top = {.y = area.top, .x = area.left + 1, .right = right};
	struct draw_pos under = {.y = bottom, .x = area.left + 1, .right = right};
	int note_width = corner_note && *corner_note ? utf8_width(span_of(corner_note)) + 3 : 0;
	if (note_width && note_width <= area.width / 2) {
		top.right -= note_width;
		draw_writef(&(struct draw_pos){.y = top.y, .x = top.right, .right = right}, INK_DIM,
		            " %s ─", corner_note);
	}
	unsigned ink = focused ? INK_ACCENT | INK_BOLD : INK_PLAIN;
	struct span rest = span_of(title);
	draw_edge(top, take_clauses(&rest, top.right - top.x - 3), ink);
	draw_edge(under, rest, ink);
	for (int y = area.top + 1; y < bottom; y++) {
		draw_write(&(struct draw_pos){.y = y, .x = area.left, .right = right + 1}, "│", INK_DIM);
		draw_write(&(struct draw_pos){.y = y, .x = right, .right = right + 1}, "│", INK_DIM);
	}
	draw_corner(area.top, area.left, DOWN | RIGHT);
	draw_corner(area.top, right, DOWN | LEFT);
	draw_corner(bottom, area.left, UP | RIGHT);
	draw_corner(bottom, right, UP | LEFT);
	return inside_box(area);
}
