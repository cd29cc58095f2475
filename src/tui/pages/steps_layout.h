/*
 * steps_layout.h - the layout of the Steps tab.
 */
#ifndef PROFSIFT_TUI_PAGES_STEPS_LAYOUT_H
#define PROFSIFT_TUI_PAGES_STEPS_LAYOUT_H

#include "tui/page.h"

/* Its widgets are a step's tree, the GPUs, the causes of idle time and the steps, in that order. */
void steps_layout(struct page *page, struct area area);

#endif
