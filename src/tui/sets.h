/*
 * sets.h - which sets the screen shows, and which is their base. Sets last until the next load.
 */
#ifndef PROFSIFT_TUI_SETS_H
#define PROFSIFT_TUI_SETS_H

#include "tui/app.h"

/* The sets that have something for the top page. Release them with vec_free(). */
struct sets page_sets(const struct app *app);

/* The one of those that is shown, or in a table of several, the one under the cursor; or NULL. */
const struct set *shown_set(const struct app *app);

/* The same, as its place among them. */
size_t shown_place(const struct app *app, const struct sets *sets);

/* The one that the user named, or else that the paths and names point to; or NULL. */
const struct set *base_set(const struct app *app, const struct sets *sets);

/* Makes a pane of the top page ask for the sets on show. Returns whether its query changed. */
bool aim_at_sets(struct app *app, struct pane *pane);

/* Appends "5 runs · H100". */
void describe_set(struct text *text, const struct set *set);

#endif
