/*
 * refresh.h - keeping the tables on screen true to the workspace.
 */
#ifndef PROFSIFT_TUI_REFRESH_H
#define PROFSIFT_TUI_REFRESH_H

#include "tui/app.h"

/* Builds the top page's tables anew where they are out of date. False if that was cancelled. */
bool refresh_page(struct app *app);

/* Opens a page over the top one and builds its tables. If that is cancelled, it is closed again. */
bool open_page(struct app *app, struct page *page);

/* Applies a pane's changed order, columns or filter. On failure, its rows stay as they were. */
bool reshape_pane(struct app *app, struct pane *pane, struct error *err);

/* Appends what the view knows of the cursor's row beyond its cells. False if that was cancelled. */
bool explain_row(struct app *app, const struct pane *pane, bool yields_to_keys,
                 struct sheet *sheet);

/* Applies a change to the settings' sets or excluded runs, and refreshes the page. */
void regroup_sets(struct app *app);

/* Looks for new and changed files. Without `asked`, it says nothing. */
void reload(struct app *app, bool asked);

/* Asks whether to convert any reports that are too large to convert unasked, and does. */
void offer_conversion(struct app *app);

/* Loads what a query needs, with progress on the screen. */
bool load_for(struct app *app, const struct query *query, bool rescan, struct error *err);

#endif
