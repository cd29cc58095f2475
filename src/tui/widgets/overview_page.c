/* The Overview: kernels, API calls and copies together, as far as the set has them. */
#include "tui/widgets/pages.h"

enum { KERNELS, API, MEMORY, CATEGORIES };
enum { SPLIT_HEIGHT = 12, SPLIT_WIDTH = 60, WIDE = 150, CATEGORY_WIDTH = 61, TALLEST_PANE = 100 };

static void draw_at(struct page *page, size_t pane, struct area area)
{
	pane_draw(&page->panes[pane], area, pane == page->focus);
}

/* Not counting the lower border, which is also the upper one of the next pane. */
static int wanted_height(const struct pane *pane)
{
	return (int)MIN(pane->table ? pane->table->row_count : 2, TALLEST_PANE) + 2;
}

/* Hides the panes that have nothing to say. Returns how many of the first three remain. */
static size_t choose_panes(struct page *page, bool with_categories, size_t *shown)
{
	size_t count = 0;
	for (size_t i = 0; i < CATEGORIES; i++) {
		page->panes[i].hidden = !page->panes[i].table && !page->panes[i].error;
		if (!page->panes[i].hidden)
			shown[count++] = i;
	}
	if (!count)
		page->panes[shown[count++] = KERNELS].hidden = false;
	page->panes[CATEGORIES].hidden = !with_categories || !page->panes[CATEGORIES].table;
	page->focus = page->panes[page->wanted_focus].hidden ? shown[0] : page->wanted_focus;
	return count;
}

/* Takes columns off the left of an area, and returns them with the border that both now share. */
static struct area take_left(struct area *area, int columns)
{
	struct area left = *area;
	left.width = columns + 1;
	area->left += columns;
	area->width -= columns;
	return left;
}

/* The same for lines at the top. */
static struct area take_top(struct area *area, int lines)
{
	struct area top = *area;
	top.height = lines + 1;
	area->top += lines;
	area->height -= lines;
	return top;
}

static void draw_overview(struct page *page, struct area area)
{
	size_t shown[PANE_LIMIT];
	bool is_small = area.height < SPLIT_HEIGHT || area.width < SPLIT_WIDTH;
	size_t count = choose_panes(page, is_small || area.width >= WIDE, shown);
	if (is_small) {
		draw_at(page, page->focus, area);
		return;
	}
	bool has_categories = !page->panes[CATEGORIES].hidden;
	int lines = area.height - 1, above = wanted_height(&page->panes[shown[0]]), below = 0,
		stacked = 0;
	if (has_categories)
		above = MAX(above, wanted_height(&page->panes[CATEGORIES]));
	for (size_t i = 1; i < count; i++) {
		below = MAX(below, wanted_height(&page->panes[shown[i]]));
		stacked += wanted_height(&page->panes[shown[i]]);
	}
	/* Each row of panes takes what it needs of what the other leaves. */
	bool stacks = area.width < WIDE && above + stacked <= lines;
	struct area top =
		count == 1 ? area : take_top(&area, MIN(above, lines - MIN(below, lines * 2 / 5)));
	if (has_categories)
		draw_at(page, KERNELS, take_left(&top, top.width - CATEGORY_WIDTH));
	draw_at(page, has_categories ? CATEGORIES : shown[0], top);
	if (count == 3)
		draw_at(page, API,
		        stacks ? take_top(&area, wanted_height(&page->panes[API]))
		               : take_left(&area, area.width / 2 - 2));
	if (count > 1)
		draw_at(page, shown[count - 1], area);
}

static const struct page_type overview = {.draw = draw_overview};

struct page *overview_page_new(void)
{
	static const struct view *const views[PANE_LIMIT] = {[KERNELS] = &kernels_view,
	                                                     [API] = &api_view,
	                                                     [MEMORY] = &memory_view,
	                                                     [CATEGORIES] = &kernels_view};
	struct page *page = page_new(&overview, NULL);
	for (; page->pane_count < PANE_LIMIT; page->pane_count++)
		pane_start(&page->panes[page->pane_count], views[page->pane_count]);
	page->panes[CATEGORIES].query.options.group = GROUP_CATEGORY;
	return page;
}
