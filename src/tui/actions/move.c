/* The keys that move the cursor. */
#include "tui/keys.h"
#include "tui/widgets/scroll.h"

void act_move(struct app *app)
{
	struct page *page = app_page(app);
	struct pane *pane = app_pane(app);
	ptrdiff_t height = MAX(pane ? pane->visible_rows : page->visible_lines, 1),
			  all = PTRDIFF_MAX / 2;
	const struct {
		int key, other_key;
		ptrdiff_t lines;
	} moves[] = {
		{'j', PRESS_DOWN, 1},
		{'k', PRESS_UP, -1},
		{'G', PRESS_END, all},
		{'g', PRESS_HOME, -all},
		{PRESS_PAGE_DOWN, 0, height},
		{PRESS_PAGE_UP, 0, -height},
		{CONTROL('D'), 0, (height + 1) / 2},
		{CONTROL('U'), 0, -(height + 1) / 2},
	};
	for (size_t i = 0; i < ARRAY_LEN(moves); i++) {
		if (app->key != moves[i].key && app->key != moves[i].other_key)
			continue;
		if (!pane) {
			page->type->scroll(app, page, moves[i].lines);
			return;
		}
		pane->cursor = moved_within(pane->cursor, moves[i].lines, pane->selection.rows.count);
		if (!moves[i].other_key)
			pane->top = moved_within(pane->top, moves[i].lines, pane->selection.rows.count);
	}
}

void act_move_sideways(struct app *app)
{
	struct page *page = app_page(app);
	struct pane *pane = app_pane(app);
	int direction = app->key == 'l' || app->key == PRESS_RIGHT ? 1 : -1;
	if (pane && pane->columns.count)
		pane_step_column(pane, direction);
	else if (page->type->pan)
		page->type->pan(page, direction);
}

void act_switch_pane(struct app *app)
{
	struct page *page = app_page(app);
	for (size_t i = 0; i < page->pane_count; i++) {
		page->focus =
			stepped_round(page->focus, 1, app->key == PRESS_TAB ? 1 : -1, page->pane_count);
		if (!page->panes[page->focus].hidden)
			break;
	}
	page->wanted_focus = page->focus;
}
