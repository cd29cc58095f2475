/*
 * tab_bar.h - the line that says where the user is: the tabs, or the trail down from one.
 */
#ifndef PROFSIFT_TUI_TAB_BAR_H
#define PROFSIFT_TUI_TAB_BAR_H

#include "tui/app.h"

void draw_tab_bar(const struct app *app, struct draw_pos pos);

#endif
