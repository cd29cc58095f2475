/*
 * prompt.h - a line of input at the foot of the screen, edited as in a shell.
 */
#ifndef PROFSIFT_TUI_DIALOGS_PROMPT_H
#define PROFSIFT_TUI_DIALOGS_PROMPT_H

#include "tui/app.h"

/* Fill in what is needed, zero the rest, and release it with prompt_free(). */
struct prompt {
	const char *label;
	enum prompt_kind kind;
	struct text text;
	void *context;
	/* Called after each edit. May be NULL. */
	void (*changed)(struct app *app, struct prompt *prompt);
	/* Gets each key first, and returns whether it took it. May be NULL. */
	bool (*intercept)(struct app *app, struct prompt *prompt, int key);
	bool behind; /* `changed` was interrupted, and wants calling again */
	size_t cursor;
	size_t recalled; /* how far back in the history */
};

/* Returns true on Enter, and false on Esc. */
bool prompt_run(struct app *app, struct prompt *prompt);
void prompt_insert(struct prompt *prompt, struct span text);
void prompt_free(struct prompt *prompt);

/* Asks for one line. The caller frees it; NULL if the user gave up or typed nothing. */
char *ask(struct app *app, const char *label);

/* The same for a path, with Tab completion. */
char *ask_for_path(struct app *app, const char *label, const char *suggestion);

/* The same for a file to write. It refuses an input, and asks before it overwrites another. */
char *ask_for_target(struct app *app, const char *label, const char *suggestion);

/* Asks a question that one key answers. */
bool confirm(struct app *app, const char *format, ...) PRINTF_LIKE(2, 3);

/* Returns the column of the cursor. */
int prompt_draw(const struct prompt *prompt, struct draw_pos pos);

#endif
