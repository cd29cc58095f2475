/*
 * pages.h - the kinds of page.
 */
#ifndef PROFSIFT_TUI_WIDGETS_PAGES_H
#define PROFSIFT_TUI_WIDGETS_PAGES_H

#include "tui/app.h"

/* A page of one pane, or the Overview. Their tables are built when they are refreshed. */
struct page *table_page_new(const struct view *view);
struct page *overview_page_new(void);

/* Takes the sheet's items. */
struct page *sheet_page_new(const char *title, struct sheet *sheet);

/* Opens a log at a line, or says why it cannot. */
void open_log(struct app *app, const char *path, size_t line);

#endif
