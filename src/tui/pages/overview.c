/* The Overview: kernels, API calls and copies together, as far as the set has them. */
#include "tui/pages/overview.h"

#include "tui/widgets/headline.h"

enum { SPLIT_HEIGHT = 12, SPLIT_WIDTH = 60, WIDE = 150, CATEGORY_WIDTH = 61, TALLEST_PANE = 100 };

/* Not counting the lower border, which is also the upper one of the next pane. */
static int wanted_height(const struct widget *widget)
{
	const struct table *table = widget->pane->table;
	return (int)MIN(table ? table->row_count : 2, TALLEST_PANE) + 2;
}

/* Hides the panes that have nothing to say. Lists and counts those of the first three that stay. */
static size_t choose_panes(struct page *page, bool with_categories, struct widget **shown)
{
	struct widget **widgets = page->widgets.items;
	size_t count = 0;
	for (size_t i = 0; i < OVERVIEW_CATEGORIES; i++) {
		widgets[i]->hidden = !widgets[i]->pane->table && !widgets[i]->pane->error;
		if (!widgets[i]->hidden)
			shown[count++] = widgets[i];
	}
	if (!count) {
		widgets[OVERVIEW_KERNELS]->hidden = false;
		shown[count++] = widgets[OVERVIEW_KERNELS];
	}

	struct widget *categories = widgets[OVERVIEW_CATEGORIES];
	categories->hidden = !with_categories || !categories->pane->table;
	page_settle_focus(page);
	return count;
}

void overview_layout(struct page *page, struct area area)
{
	struct widget *shown[OVERVIEW_CATEGORIES];
	struct widget *categories = page->widgets.items[OVERVIEW_CATEGORIES];
	bool is_small = area.height < SPLIT_HEIGHT || area.width < SPLIT_WIDTH;
	size_t count = choose_panes(page, is_small || area.width >= WIDE, shown);
	if (is_small) {
		page_focus(page)->area = area;
		return;
	}

	struct widget *headline = page->widgets.items[OVERVIEW_HEADLINE];
	headline->area = area;
	headline->area.height = MIN(headline_height(headline, area.width), area.height - SPLIT_HEIGHT);
	area.top += headline->area.height;
	area.height -= headline->area.height;

	int above = wanted_height(shown[0]), below = 0, stacked = 0;
	if (!categories->hidden)
		above = MAX(above, wanted_height(categories));
	for (size_t i = 1; i < count; i++) {
		below = MAX(below, wanted_height(shown[i]));
		stacked += wanted_height(shown[i]);
	}

	/* Each row of panes takes what it needs of what the other leaves. */
	int lines = area.height - 1;
	struct area top = area;
	if (count > 1)
		top = area_take_top(&area, MIN(above, lines - MIN(below, lines * 2 / 5)));
	if (categories->hidden) {
		shown[0]->area = top;
	} else {
		shown[0]->area = area_take_left(&top, top.width - CATEGORY_WIDTH);
		categories->area = top;
	}

	if (count == 3 && area.width < WIDE && above + stacked <= lines)
		shown[1]->area = area_take_top(&area, wanted_height(shown[1]));
	else if (count == 3)
		shown[1]->area = area_take_left(&area, area.width / 2 - 2);
	if (count > 1)
		shown[count - 1]->area = area;
}
