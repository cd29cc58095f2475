/*
 * overview.h - the layout of the first tab.
 */
#ifndef PROFSIFT_TUI_PAGES_OVERVIEW_H
#define PROFSIFT_TUI_PAGES_OVERVIEW_H

#include "tui/page.h"

/* The places of its widgets. */
enum { OVERVIEW_KERNELS, OVERVIEW_API, OVERVIEW_MEMORY, OVERVIEW_CATEGORIES, OVERVIEW_HEADLINE };

void overview_layout(struct page *page, struct area area);

#endif
