/*
 * page.h - what fills the screen between its header and its foot: widgets, and where they go.
 *
 * A page owns its widgets.
 */
#ifndef PROFSIFT_TUI_PAGE_H
#define PROFSIFT_TUI_PAGE_H

#include "tui/widgets/widget.h"

struct page;

/* Gives an area to each widget that is to be drawn, and hides those that have nothing to say. */
typedef void page_layout(struct page *page, struct area area);

struct page {
	VEC(struct widget *) widgets;
	page_layout *layout;
	char *crumb;                /* what it was opened on, for the trail; may be NULL */
	bool names_sides;           /* the crumb is of a diff, and follows the set on show */
	char *set_before;           /* shown again once it is closed; may be NULL */
	size_t focus, wanted_focus; /* they differ while the wanted widget is hidden */
};

struct page *page_new(page_layout *layout);

/* A page that one widget fills. */
struct page *page_of(struct widget *widget);

/* Sets the crumb, and returns the page. */
struct page *page_named(struct page *page, const char *format, ...) PRINTF_LIKE(2, 3);

void page_free(struct page *page);

static inline struct widget *page_focus(const struct page *page)
{
	return page->widgets.items[page->focus];
}

/* The pane of its first widget that has one and can take the focus, or NULL. */
struct pane *page_main_pane(const struct page *page);

/* How many such widgets it has. */
size_t page_pane_count(const struct page *page);

/* How many widgets Tab goes round. */
size_t page_focusable_count(const struct page *page);

/* For a layout that has hidden some widgets: moves the focus off them, or back to where it was. */
void page_settle_focus(struct page *page);

void page_arrange(struct page *page, struct area area);
void page_draw(const struct page *page);

/* For layouts: these cut a piece off an area, and return it with the border that both now share. */
struct area area_take_left(struct area *area, int columns);
struct area area_take_top(struct area *area, int lines);

#endif
