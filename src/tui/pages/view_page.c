/* One view. In the room that a short table leaves, more on the cursor's row. */
#include "tui/pages/view_page.h"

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

struct page *view_page_like(const struct pane *pane)
{
	struct page *page = view_page_new(pane->query.view);
	struct pane *own = page_main_pane(page);
	pane_ask_as(own, pane);

	if (pane->filter && pane->answer) {
		struct text caption = {0};
		text_add(&caption, pane->caption ? pane->caption : "");
		text_separate(&caption, " · ");
		text_addf(&caption, "& %s", pane->filter);
		string_replace(&own->caption, text_str(&caption));
		text_free(&caption);

		select_options_free(&own->query.select);
		pane_select_options(pane, &own->query.select);
		string_replace(&own->filter, NULL);
	}
	return page;
}
