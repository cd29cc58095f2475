/*
 * pages.h - the pages that are not tables.
 */
#ifndef PROFSIFT_TUI_PAGES_H
#define PROFSIFT_TUI_PAGES_H

#include "tui/app.h"

/* Takes the sheet's items. */
struct page *sheet_page_new(const char *title, struct sheet *sheet);

/* Opens a log at a line, or says why it cannot. */
void open_log(struct app *app, const char *path, size_t line);

struct choice {
	char *name, *detail;
	bool ticked, dimmed;
};

struct choices {
	VEC_FIELDS(struct choice);
};

/*
 * Lets the user narrow a list by typing. Returns the index that Enter chose, or NOT_FOUND. With
 * `ticking`, Tab and Enter also turn a choice's tick on or off.
 */
size_t pick(struct app *app, const char *title, struct choices *choices, bool ticking);
void choices_free(struct choices *choices);

/* The same place, moved by some lines and kept below the count. */
size_t moved_within(size_t place, ptrdiff_t lines, size_t count);

#endif
