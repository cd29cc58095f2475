#include "tui/widgets/timeline.h"

#include "base/text/utf8.h"
#include "chart/glyphs.h"
#include "tui/refresh.h"
#include "views/timeline/timeline.h"

enum { PAIR_LABEL_WIDTH = 8, LEAST_WIDTH = 12 };

struct timeline_state {
	/* The frame. Without lines there is none. */
	struct picture tracks, whole;
	struct cell_range window, measured; /* in the whole, and in the tracks */
	size_t rows_above, rows_below;
	struct description description;

	/* For the next browser of the same set, after a load. */
	char *set;
	struct viewpoint at;
	int cells;
	VEC(bool) folds;
};

struct timeline_layout {
	struct area upper, lower; /* boxes; the second may have no height */
	int strip_lines, track_lines;
	int label_width, cells;
};

/* On a short screen the strip of the whole run yields first, and then the words. */
static struct timeline_layout layout_of(struct area area)
{
	struct timeline_layout layout = {.upper = area};
	if (area.height >= 14 && area.width >= LEAST_WIDTH) {
		layout.lower = area;
		layout.upper = area_take_top(&layout.lower, area.height - (area.height >= 20 ? 7 : 5));
	}

	struct area inside = inside_box(layout.upper);
	layout.strip_lines = area.height >= 18 ? 2 : 0;
	layout.track_lines = MAX(inside.height - layout.strip_lines - 1, 1);
	layout.label_width = picture_label_width(inside.width);
	layout.cells = picture_cells_in(inside.width);
	return layout;
}

static struct browser *browser_of(const struct app *app, const struct widget *widget)
{
	const struct pane *pane = widget->pane;
	if (!pane->answer || pane->generation != app->workspace->generation)
		return NULL;
	return pane->answer->attachment;
}

struct browser *app_browser(const struct app *app)
{
	struct browser *browser = browser_of(app, app_widget(app));
	return browser && browser->cells ? browser : NULL;
}

static void start(struct widget *widget)
{
	widget->state = xcalloc(1, sizeof(struct timeline_state));
	widget->keys = &timeline_keys;
	option_set(&widget->pane->query.options, &browse_option, "");
}

static void forget_frame(struct timeline_state *state)
{
	picture_free(&state->tracks);
	picture_free(&state->whole);
	description_free(&state->description);
}

static void open_browser(struct app *app, struct timeline_state *state, struct browser *browser,
                         const struct timeline_layout *layout)
{
	if (!same_string(state->set, browser->set)) {
		browser_resize(browser, layout->cells, layout->track_lines);
		if (browser->remark)
			app_say(app, "%s", browser->remark);
		return;
	}

	browser_resize(browser, state->cells, layout->track_lines);
	if (state->folds.count == browser->timeline.rows.count)
		for (size_t i = 0; i < state->folds.count; i++)
			browser->timeline.rows.items[i].folded = state->folds.items[i];
	browser_restore(browser, state->at);
}

static void keep_place(struct timeline_state *state, const struct browser *browser)
{
	string_replace(&state->set, browser->set);
	state->at = browser->at;
	state->cells = browser->cells;
	state->folds.count = 0;
	vec_each(row, &browser->timeline.rows)
		vec_add(&state->folds, row->folded);
}

static bool refresh(struct app *app, struct widget *widget)
{
	struct timeline_state *state = widget->state;
	struct pane *pane = widget->pane;
	forget_frame(state);

	/* A link brings its own options, and so a table of bins. */
	if (pane->answer && !pane->answer->attachment) {
		option_set(&pane->query.options, &browse_option, "");
		pane->generation = 0;
		refresh_page(app);
		return true;
	}

	struct browser *browser = browser_of(app, widget);
	if (!browser)
		return false;

	struct timeline_layout layout = layout_of(widget->area);
	if (!browser->cells)
		open_browser(app, state, browser, &layout);
	browser_resize(browser, layout.cells, layout.track_lines);
	widget->visible_lines = layout.track_lines;

	browser_draw(browser, layout.track_lines, &state->tracks, &state->rows_above,
	             &state->rows_below);
	browser_draw_whole(browser, &state->whole, &state->window);
	browser_describe(browser, &state->description);

	struct bins bins = browser_bins(browser);
	state->measured = (struct cell_range){0};
	if (browser->is_measuring)
		state->measured = cells_touched(&bins, browser_stretch(browser));
	keep_place(state, browser);
	return false;
}

static unsigned ink_of_hue(enum hue hue)
{
	static const unsigned inks[HUES] = {
		[HUE_MATRIX] = INK_BAR,         [HUE_ATTENTION] = INK_GOOD, [HUE_COPY] = INK_BAD,
		[HUE_COMMUNICATION] = INK_WARN, [HUE_WAITING] = INK_BAD,
	};
	return inks[hue];
}

static unsigned ink_of(const struct glyph *glyph)
{
	if (glyph->selected)
		return ink_of_hue(glyph->hue) | INK_REVERSE | INK_BOLD;
	if (glyph->character == ' ')
		return INK_PLAIN;
	return glyph->dimmed ? INK_DIM : ink_of_hue(glyph->hue);
}

static void draw_cells(struct draw_pos *pos, const struct picture *picture,
                       const struct picture_line *line)
{
	struct glyph *glyphs = line_glyphs(picture, line);
	struct text run = {0};
	for (int x = 0; x < picture->cell_count; x++) {
		utf8_put(&run, glyphs[x].character);
		if (x + 1 == picture->cell_count || ink_of(&glyphs[x + 1]) != ink_of(&glyphs[x])) {
			draw_write(pos, text_str(&run), ink_of(&glyphs[x]));
			text_truncate(&run, 0);
		}
	}
	text_free(&run);
	free(glyphs);
}

static void draw_track(struct draw_pos pos, const struct picture *picture,
                       const struct picture_line *line, int label_width)
{
	struct text text = {0};
	line_write_label(&text, line, label_width);
	draw_write(&pos, text_str(&text), line->has_cursor ? INK_ACCENT | INK_BOLD : INK_PLAIN);
	draw_cells(&pos, picture, line);

	text_truncate(&text, 0);
	line_write_busy(&text, line);
	draw_write(&pos, text_str(&text), INK_DIM);
	text_free(&text);
}

/* A range of cells as └──┘, or if it is one cell, as an arrow. */
static void draw_brace(struct draw_pos pos, struct cell_range range, unsigned ink)
{
	int end = pos.x + range.end;
	pos.x += range.first;
	if (range.end - range.first == 1)
		draw_write(&pos, "▲", ink);
	if (range.end - range.first <= 1)
		return;

	draw_write(&pos, "└", ink);
	draw_fill(&pos, "─", end - 1, ink);
	draw_write(&pos, "┘", ink);
}

static void draw_strip(const struct timeline_state *state, struct area area, int label_width)
{
	struct draw_pos pos = draw_pos_at(area, 0);
	draw_write(&pos, "  whole run", INK_DIM);
	pos.x = area.left + label_width;
	draw_cells(&pos, &state->whole, state->whole.lines.items);

	pos = draw_pos_at(area, 1);
	pos.x += label_width;
	draw_brace(pos, state->window, INK_ACCENT | INK_BOLD);
}

static void draw_ruler(const struct timeline_state *state, struct draw_pos pos, int label_width)
{
	struct text ruler = {0};
	pos.x += label_width;
	struct draw_pos start = pos;
	picture_write_ruler(&ruler, &state->tracks);
	draw_writef(&pos, INK_DIM, "%s%*s", text_str(&ruler), PICTURE_BUSY_WIDTH, "busy");
	draw_brace(start, state->measured, INK_ACCENT | INK_REVERSE);
	text_free(&ruler);
}

static void draw_tracks(const struct timeline_state *state, const struct timeline_layout *layout,
                        bool focused)
{
	struct text note = {0};
	if (state->rows_above)
		text_addf(&note, "↑%zu", state->rows_above);
	if (state->rows_below) {
		text_separate(&note, " ");
		text_addf(&note, "↓%zu", state->rows_below);
	}
	char *title = xasprintf("Timeline · %s", state->description.window);
	struct area inside = paint_box(layout->upper, title, text_str(&note), focused);
	free(title);
	text_free(&note);

	int y = layout->strip_lines;
	if (y)
		draw_strip(state, inside, layout->label_width);
	if (inside.height > 1)
		draw_ruler(state, draw_pos_at(inside, y++), layout->label_width);
	vec_each(line, &state->tracks.lines)
		draw_track(draw_pos_at(inside, y++), &state->tracks, line, layout->label_width);
}

static void draw_pair(struct draw_pos pos, const struct item *pair)
{
	struct text value = {0};
	draw_writef(&pos, INK_DIM, "%-*s", PAIR_LABEL_WIDTH, pair->label);
	utf8_add_fitted(&value, span_of(pair->value), MAX(pos.right - pos.x, 0), CUT_MIDDLE);
	draw_write(&pos, text_str(&value), INK_PLAIN);
	text_free(&value);
}

/* On the box's lower edge: the colours in use, or as many as fit. */
static void draw_key(const struct timeline_state *state, struct area box)
{
	struct draw_pos pos = draw_pos_at(inside_margins(inside_margins(box)), box.height - 1);
	unsigned hues = picture_hues(&state->tracks);
	for (enum hue hue = 0; hue < HUES; hue++) {
		if (!(hues >> hue & 1) || hue == HUE_HOST ||
		    pos.x + (int)strlen(hue_names[hue]) + 4 > pos.right)
			continue;
		draw_writef(&pos, ink_of_hue(hue), " %s",
		            hue == HUE_COMMUNICATION ? COMMUNICATION_GLYPH : "█");
		draw_writef(&pos, INK_DIM, " %s ", hue_names[hue]);
	}
}

static void draw_words(const struct timeline_state *state, struct area box)
{
	const struct description *description = &state->description;
	struct area inside = inside_margins(paint_box(box, description->title, NULL, false));
	for (int y = 0; y < inside.height - 1 && y < (int)description->sheet.count; y++)
		draw_pair(draw_pos_at(inside, y), &description->sheet.items[y]);
	draw_pair(draw_pos_at(inside, inside.height - 1), description->split.items);
	draw_key(state, box);
}

static void draw(struct widget *widget, bool focused)
{
	const struct timeline_state *state = widget->state;
	struct timeline_layout layout = layout_of(widget->area);
	if (!state->tracks.lines.count) {
		struct area inside = paint_box(widget->area, "Timeline", NULL, focused);
		draw_paragraph(inside, widget->pane->error ? widget->pane->error : "", INK_PLAIN);
		return;
	}

	draw_tracks(state, &layout, focused);
	if (layout.lower.height)
		draw_words(state, layout.lower);
}

static void draw_foot(const struct widget *widget, struct draw_pos pos)
{
	const struct timeline_state *state = widget->state;
	if (!state->tracks.lines.count)
		return;

	pos.right--;
	draw_writef(&pos, INK_ACCENT, " %s", state->description.when);
	if (state->description.name)
		draw_writef(&pos, INK_PLAIN, " · %s", state->description.name);
}

static void release(struct widget *widget)
{
	struct timeline_state *state = widget->state;
	forget_frame(state);
	vec_free(&state->folds);
	free(state->set);
	free(state);
}

const struct widget_type timeline_widget = {
	.name = "timeline",
	.keys = {.next = &timeline_keys},
	.hints = "h/l|+/-|]|}|Enter|z|o|f|/|H/L|Space",
	.start = start,
	.refresh = refresh,
	.draw = draw,
	.draw_foot = draw_foot,
	.scroll = timeline_scroll,
	.search = timeline_find,
	.release = release,
};
