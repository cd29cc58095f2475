/* One table. In the room that a short one leaves, more on the cursor's row. */
#include "tui/widgets/pages.h"

enum { LEAST_ASIDE_HEIGHT = 10, BORDERS_AND_TITLES = 3 };

struct aside {
	bool has_room;     /* when the page was last drawn */
	struct page *page; /* NULL if there is no more to say */
	size_t row;
	unsigned revision; /* of the pane */
};

static void draw(struct page *page, struct area area)
{
	struct aside *aside = page->state;
	struct pane *pane = page->panes;
	size_t needed = pane->table ? pane->table->row_count + pane->table->remarks.count : 0;
	needed += BORDERS_AND_TITLES;
	aside->has_room = needed + LEAST_ASIDE_HEIGHT <= (size_t)area.height;
	if (aside->has_room && aside->page) {
		struct area below = area;
		below.top += (int)needed;
		below.height -= (int)needed;
		area.height = (int)needed;
		aside->page->type->draw(aside->page, below);
	}
	pane_draw(pane, area, true);
}

static bool complete(struct app *app, struct page *page)
{
	struct aside *aside = page->state;
	const struct pane *pane = page->panes;
	size_t row = pane->generation == app->workspace->generation ? pane_row(pane) : NOT_FOUND;
	struct sheet sheet = {0};
	if (!aside->has_room || (aside->row == row && aside->revision == pane->revision))
		return false;
	if (row != NOT_FOUND)
		versus_explain(app->workspace, &pane->query, &pane->versus, row, &sheet);
	page_free(aside->page);
	aside->page = sheet.count ? sheet_page_new("More on this row", &sheet) : NULL;
	if (aside->page)
		aside->page->is_aside = true;
	aside->row = row;
	aside->revision = pane->revision;
	return true;
}

static void release(struct page *page)
{
	struct aside *aside = page->state;
	page_free(aside->page);
	free(aside);
}

static const struct page_type one_table = {.draw = draw, .complete = complete, .release = release};

struct page *table_page_new(const struct view *view)
{
	struct page *page = page_new(&one_table, xcalloc(1, sizeof(struct aside)));
	pane_start(&page->panes[page->pane_count++], view);
	return page;
}
