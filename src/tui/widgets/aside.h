/*
 * aside.h - a widget that follows a pane's cursor, and says more about its row.
 */
#ifndef PROFSIFT_TUI_WIDGETS_ASIDE_H
#define PROFSIFT_TUI_WIDGETS_ASIDE_H

#include "tui/widgets/widget.h"

/* It borrows the pane. */
struct widget *aside_new(const struct pane *pane);

bool aside_is_empty(const struct widget *aside);

#endif
