/*
 * log.h - a widget that shows a log around one line, with only a window of it in memory.
 */
#ifndef PROFSIFT_TUI_WIDGETS_LOG_H
#define PROFSIFT_TUI_WIDGETS_LOG_H

#include "tui/app.h"

/* Opens a page with it, or says why it cannot. */
void open_log(struct app *app, const char *path, size_t line);

#endif
