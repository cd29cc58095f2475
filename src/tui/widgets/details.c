#include "tui/widgets/details.h"

#include "tui/actions/actions.h"
#include "tui/widgets/scroll.h"
#include "tui/widgets/sheet.h"

#define TITLE "Details"

struct details {
	struct widget *sheet;
	struct ways ways;
	size_t chosen;
};

/* Where they do not all fit, the line starts at the chosen one. */
static void draw_ways(const struct details *details, struct draw_pos pos)
{
	draw_write(&pos, " Go to ", INK_DIM);

	size_t first = 0;
	int end = pos.x;
	for (size_t i = 0; i <= details->chosen; i++)
		end += (int)strlen(details->ways.items[i].label) + COLUMN_GAP;
	if (end > pos.right)
		first = details->chosen;

	for (size_t i = first; i < details->ways.count; i++) {
		const char *label = details->ways.items[i].label;
		if (i == details->chosen)
			draw_writef(&pos, INK_ACCENT | INK_REVERSE | INK_BOLD, "[%s]", label);
		else
			draw_writef(&pos, INK_PLAIN, " %s ", label);
	}
}

static void draw(struct widget *widget, bool focused)
{
	const struct details *details = widget->state;
	struct area area = widget->area;
	if (area.height > 1) {
		area.height--;
		draw_ways(details, draw_pos_at(widget->area, area.height));
	}

	sheet_widget_draw_as(details->sheet, area, TITLE, focused);
	widget->visible_lines = details->sheet->visible_lines;
}

static void scroll(struct app *app, struct widget *widget, ptrdiff_t lines, bool by_page)
{
	struct widget *sheet = ((struct details *)widget->state)->sheet;
	sheet->type->scroll(app, sheet, lines, by_page);
}

static void pan(struct widget *widget, int direction)
{
	struct details *details = widget->state;
	details->chosen = stepped_round(details->chosen, 1, direction, details->ways.count);
}

static bool search(struct app *app, struct widget *widget, const char *pattern, int direction,
                   struct error *err)
{
	struct widget *sheet = ((struct details *)widget->state)->sheet;
	return sheet->type->search(app, sheet, pattern, direction, err);
}

static void release(struct widget *widget)
{
	struct details *details = widget->state;
	widget_free(details->sheet);
	ways_free(&details->ways);
	free(details);
}

static void go_chosen_way(struct app *app)
{
	const struct details *details = app_widget(app)->state;
	follow_way(app, &details->ways.items[details->chosen]);
}

static const struct binding bindings[] = {
	{.keys = {PRESS_ENTER}, .run = go_chosen_way},
	{.keys = {PRESS_TAB}, .run_with = act_move_sideways, .argument = 1},
	{.keys = {PRESS_BACK_TAB}, .run_with = act_move_sideways, .argument = -1},
	SEARCH_BINDINGS,
};

static const struct widget_type details_widget = {
	.keys = KEY_GROUP(NULL, bindings),
	.hints = "Enter go|h/l where|j/k|PgDn|/|n",
	.draw = draw,
	.scroll = scroll,
	.pan = pan,
	.search = search,
	.release = release,
};

struct widget *details_widget_new(struct sheet *sheet, struct ways *ways)
{
	struct widget *plain = sheet_widget_new(TITLE, sheet);
	if (!ways->count)
		return plain;

	struct details *details = xmalloc(sizeof *details);
	*details = (struct details){.sheet = plain, .ways = *ways};
	*ways = (struct ways){0};
	return widget_new(&details_widget, details);
}
