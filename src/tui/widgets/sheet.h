/*
 * sheet.h - a widget for details, help or bars, which wraps to the width at hand.
 */
#ifndef PROFSIFT_TUI_WIDGETS_SHEET_H
#define PROFSIFT_TUI_WIDGETS_SHEET_H

#include "tui/widgets/widget.h"

/* Takes the sheet's items. */
struct widget *sheet_widget_new(const char *title, struct sheet *sheet);

#endif
