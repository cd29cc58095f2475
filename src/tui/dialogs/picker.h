/*
 * picker.h - a list that narrows as the user types.
 */
#ifndef PROFSIFT_TUI_DIALOGS_PICKER_H
#define PROFSIFT_TUI_DIALOGS_PICKER_H

#include "tui/app.h"

struct choice {
	char *name, *detail;
	bool ticked, dimmed;
};

struct choices {
	VEC_FIELDS(struct choice);
};

/* The format gives the detail. The choice lasts until the next is added. */
struct choice *choices_add(struct choices *choices, const char *name, const char *format, ...)
	PRINTF_LIKE(3, 4);

/* Returns the index that Enter chose, or NOT_FOUND. */
size_t pick_one(struct app *app, const char *title, struct choices *choices, size_t start);

/* Tab turns a tick on or off, as does an Enter without it. Returns false on Esc. */
bool pick_many(struct app *app, const char *title, struct choices *choices);

void choices_free(struct choices *choices);

#endif
