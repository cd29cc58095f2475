/*
 * view_page.h - the page of one view.
 */
#ifndef PROFSIFT_TUI_VIEW_PAGE_H
#define PROFSIFT_TUI_VIEW_PAGE_H

#include "tui/page.h"

/* Its table is built when the page is refreshed. */
struct page *view_page_new(const struct view *view);

#endif
