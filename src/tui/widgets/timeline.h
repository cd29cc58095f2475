/*
 * timeline.h - a widget for the view `timeline`: tracks over time, and words on the cursor.
 *
 * The pane's table holds the browser. Each frame is composed from it before it is drawn, so drawing
 * never looks at a trace that a load may have freed.
 */
#ifndef PROFSIFT_TUI_WIDGETS_TIMELINE_H
#define PROFSIFT_TUI_WIDGETS_TIMELINE_H

#include "tui/app.h"
#include "views/timeline/describe.h"

extern const struct widget_type timeline_widget;
extern const struct key_group timeline_keys;

/* The browser of the focused widget, or NULL if it has none that is up to date. */
struct browser *app_browser(const struct app *app);

/* For the widget's type. */
void timeline_scroll(struct app *app, struct widget *widget, ptrdiff_t lines, bool by_page);
bool timeline_find(struct app *app, struct widget *widget, const char *pattern, int direction,
                   struct error *err);

#endif
