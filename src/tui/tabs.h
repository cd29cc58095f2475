/*
 * tabs.h - the tabs, and the page that the screen opens on.
 */
#ifndef PROFSIFT_TUI_TABS_H
#define PROFSIFT_TUI_TABS_H

#include "tui/app.h"

/* NULL if that digit has no tab. */
const char *tab_title(size_t tab);
const char *tab_brief_title(size_t tab); /* for a narrow screen */
bool tab_has_data(size_t tab, const struct model *model);

/* The tabs without a digit. One key goes round those that have data. */
const struct view *log_tab_view(size_t tab);
size_t current_log_tab(const struct app *app); /* or NOT_FOUND */
void open_next_log_tab(struct app *app);

/* The view with a row for each set, from which the list of sets takes its totals. */
const struct view *set_totals_view(void);

/* Loads the workspace, and opens the first tab that has data. */
bool open_first_page(struct app *app, struct error *err);

void open_tab(struct app *app, size_t tab);

/* In its own tab if it has one. */
void open_view(struct app *app, const struct view *view);

/* Whether the top page was opened from another. */
bool can_go_back(const struct app *app);

/* Returns to that other page, if there is one. */
bool go_back(struct app *app);

#endif
