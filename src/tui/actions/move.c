/* The keys that move the cursor. */
#include "tui/actions/actions.h"
#include "tui/widgets/scroll.h"

static void scroll(struct app *app, ptrdiff_t lines, bool by_page)
{
	struct widget *widget = app_widget(app);
	if (widget->type->scroll)
		widget->type->scroll(app, widget, lines, by_page);
}

void act_move(struct app *app, int lines)
{
	scroll(app, lines, false);
}

void act_move_half_pages(struct app *app, int halves)
{
	ptrdiff_t lines = (MAX(app_widget(app)->visible_lines, 1) * abs(halves) + 1) / 2;
	scroll(app, halves < 0 ? -lines : lines, true);
}

void act_move_to_end(struct app *app, int direction)
{
	scroll(app, direction * (PTRDIFF_MAX / 2), false);
}

void act_move_sideways(struct app *app, int direction)
{
	struct widget *widget = app_widget(app);
	if (widget->type->pan)
		widget->type->pan(widget, direction);
}

void act_switch_pane(struct app *app, int direction)
{
	struct page *page = app_page(app);
	for (size_t i = 0; i < page->widgets.count; i++) {
		page->focus = stepped_round(page->focus, 1, direction, page->widgets.count);
		if (widget_takes_focus(page_focus(page)))
			break;
	}
	page->wanted_focus = page->focus;
}
