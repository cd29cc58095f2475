/* One view. In the room that a short table leaves, more on the cursor's row. */
#include "tui/view_page.h"

#include "tui/widgets/aside.h"

enum { LEAST_ASIDE_HEIGHT = 10, BORDERS_AND_TITLES = 3 };

static void layout(struct page *page, struct area area)
{
	struct widget *first = page->widgets.items[0], *aside = page->widgets.items[1];
	const struct table *table = first->pane->table;
	size_t needed = BORDERS_AND_TITLES;
	if (table)
		needed += table->row_count + table->remarks.count + table->warnings.count;

	first->area = area;
	aside->hidden =
		first->type != &table_widget || needed + LEAST_ASIDE_HEIGHT > (size_t)area.height;
	if (aside->hidden || aside_is_empty(aside))
		return;

	first->area.height = (int)needed;
	aside->area = area;
	aside->area.top += (int)needed;
	aside->area.height -= (int)needed;
}

struct page *view_page_new(const struct view *view)
{
	struct page *page = page_new(layout);
	struct widget *first = widget_for_view(view);
	vec_add(&page->widgets, first);
	vec_add(&page->widgets, aside_new(first->pane));
	return page;
}
