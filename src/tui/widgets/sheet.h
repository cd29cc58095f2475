/*
 * sheet.h - a widget for details, help or bars, which wraps to the width at hand.
 */
#ifndef PROFSIFT_TUI_WIDGETS_SHEET_H
#define PROFSIFT_TUI_WIDGETS_SHEET_H

#include "tui/widgets/widget.h"

/* Takes the sheet's items. */
struct widget *sheet_widget_new(const char *title, struct sheet *sheet);

/* For a widget that holds a sheet, and gives it its own area and title. */
void sheet_widget_draw_as(struct widget *widget, struct area area, const char *title, bool focused);

#endif
