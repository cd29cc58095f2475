/*
 * details.h - a widget with all that is known of one row, under a line of the ways down from it.
 */
#ifndef PROFSIFT_TUI_WIDGETS_DETAILS_H
#define PROFSIFT_TUI_WIDGETS_DETAILS_H

#include "tui/widgets/widget.h"
#include "views/ways.h"

/* Takes the sheet's items and the ways. */
struct widget *details_widget_new(struct sheet *sheet, struct ways *ways);

#endif
