/*
 * log.h - a widget that shows a log around one line, with only a window of it in memory.
 */
#ifndef PROFSIFT_TUI_WIDGETS_LOG_H
#define PROFSIFT_TUI_WIDGETS_LOG_H

#include "tui/app.h"

struct log_place {
	const char *path; /* borrowed, and as tables name it */
	size_t line;
};

/* It shows nothing until log_go_to(). */
struct widget *log_widget_new(void);

/* False if it was cancelled, or after saying why the file cannot be shown. */
bool log_go_to(struct app *app, struct widget *widget, struct log_place place);

/* Makes a pattern's matches stand out. A bad or empty one, or NULL, lights nothing. */
void log_light(struct widget *widget, const char *pattern);
bool log_shows_match(const struct widget *widget);

/* Where the cursor of any widget points: in a log, or at a row's line. The path may be NULL. */
struct log_place log_place_of(const struct widget *widget);

/* Opens a page with it, or says why it cannot. */
void open_log(struct app *app, const char *path, size_t line);

#endif
