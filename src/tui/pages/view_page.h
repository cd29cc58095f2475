/*
 * view_page.h - the page of one view.
 */
#ifndef PROFSIFT_TUI_PAGES_VIEW_PAGE_H
#define PROFSIFT_TUI_PAGES_VIEW_PAGE_H

#include "tui/page.h"

/* Its table is built when the page is refreshed. */
struct page *view_page_new(const struct view *view);

/* Another page with the rows of a pane, to be shaped further. Its typed filter is now fixed. */
struct page *view_page_like(const struct pane *pane);

#endif
