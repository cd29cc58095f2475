/*
 * frame.h - drawing the whole screen: the header, the tabs, the top page, and the lines at the
 * foot.
 */
#ifndef PROFSIFT_TUI_FRAME_H
#define PROFSIFT_TUI_FRAME_H

#include "tui/task.h"

/* Lets the widgets catch up with their tables and areas, and then shows everything. */
void frame_show(struct app *app);

/* These draw without showing: all but the foot, or without the page either. */
void frame_draw_page(struct app *app);
void frame_draw_bare(const struct app *app);

/* Shows what was last drawn, with the task's progress at its foot. It leaves the page alone. */
void frame_show_progress(const struct app *app, const struct task *task);

#endif
