/*
 * tui.h - the screen.
 */
#ifndef PROFSIFT_TUI_TUI_H
#define PROFSIFT_TUI_TUI_H

#include "workspace/workspace.h"

/*
 * Loads the workspace and lets the user explore it, starting from the query's options. Returns
 * false, with the terminal restored, if there is no usable terminal or nothing to explore.
 */
bool tui_run(struct workspace *workspace, const struct query *start, struct error *err);

#endif
