/*
 * navigate.h - tabs, views and sets, and keeping the tables on screen true to the workspace.
 */
#ifndef PROFSIFT_TUI_NAVIGATE_H
#define PROFSIFT_TUI_NAVIGATE_H

#include "tui/app.h"

const char *tab_title(size_t tab);
bool tab_has_data(size_t tab, const struct model *model);

/* A page of one pane, or the Overview. Their tables are built when they are refreshed. */
struct page *table_page_new(const struct view *view);
struct page *overview_page_new(void);
const char *page_hints(const struct page *page);

/* Loads the workspace, and opens the first tab that has data. */
bool open_first_page(struct app *app, struct error *err);

void open_tab(struct app *app, size_t tab);

/* In its own tab if it has one. */
void open_view(struct app *app, const struct view *view);

/* Builds the top page's tables anew where they are out of date. False if that was cancelled. */
bool refresh_page(struct app *app);

/* Looks for new and changed files. Without `asked`, it says nothing. */
void reload(struct app *app, bool asked);

/* Moves to the next or previous set that has data for the top page. */
void step_set(struct app *app, int direction);

/* The set that the top page shows, or NULL. It lasts until the next load. */
const struct set *shown_set(const struct app *app);

/* Asks whether to convert any reports that are too large to convert unasked, and does. */
void offer_conversion(struct app *app);

/* Loads what a query needs, with progress on the screen. */
bool load_for(struct app *app, const struct query *query, bool rescan, struct error *err);

/* The table of a pane's query, or of its diff. Call it only where load_for() has been called. */
struct table *build_table(const struct workspace *workspace, const struct query *query,
                          const char *base_set, struct error *err);

#endif
