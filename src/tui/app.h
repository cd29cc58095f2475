/*
 * app.h - the state of the screen, and what its parts ask of one another.
 *
 * Drawing never looks at the workspace, because a task on another thread may be changing it.
 * What the frame says about the workspace is copied into the banner after each task.
 */
#ifndef PROFSIFT_TUI_APP_H
#define PROFSIFT_TUI_APP_H

#include "tui/term/terminal.h"
#include "tui/widgets/pane.h"
#include "workspace/workspace.h"

enum { TAB_COUNT = 7, OTHER_TAB = TAB_COUNT, PANE_LIMIT = 4 };

struct app;
struct page;

struct page_type {
	void (*draw)(struct page *page, struct area area);
	/* Moves by this many lines. NULL for a page of panes, whose focused pane moves. */
	void (*scroll)(struct app *app, struct page *page, ptrdiff_t lines);
	/* Each of these may be NULL. */
	void (*pan)(struct page *page, int direction);
	/* A direction of 0 starts a search. Returns false if nothing matches. */
	bool (*search)(struct app *app, struct page *page, const struct regex *regex, int direction);
	/* Does what can wait until the page is on the screen. Returns true if it wants drawing again.
	 */
	bool (*complete)(struct app *app, struct page *page);
	void (*release)(struct page *page);
	const char *hints; /* as in hints.c; NULL for a page of panes */
};

/* What fills the screen between its header and its footer. */
struct page {
	const struct page_type *type;
	struct pane panes[PANE_LIMIT];
	size_t pane_count;
	size_t focus, wanted_focus; /* they differ while that pane is hidden */
	int visible_lines;          /* of a page that scrolls itself */
	bool is_help, is_aside;
	void *state; /* owned by its type */
};

struct banner {
	char *paths, *range;
	char *set, *set_facts; /* NULL on a page that has no sets */
	size_t set_count;
	size_t notes, warnings;
	bool has_data[TAB_COUNT];
	bool following;
};

/* Each kind has its own history. */
enum prompt_kind {
	PROMPT_SEARCH,
	PROMPT_FILTER,
	PROMPT_PATH,
	PROMPT_PATTERN,
	PROMPT_WORD,
	PROMPT_KINDS
};

struct prompt;
struct task;

struct app {
	struct terminal terminal;
	struct workspace *workspace;
	const struct query *start;
	struct page *tabs[TAB_COUNT + 1]; /* made when first shown; the last holds any other view */
	size_t tab, previous_tab;
	VEC(struct page *) stack; /* opened from the tab, the latest last */
	char *set, *baseline;     /* names of sets */
	char *search;
	struct banner banner;
	struct text message; /* until the next key */
	bool message_is_error;
	char *command; /* shown under the message, to be copied */
	struct prompt *prompt;
	const struct task *task;
	struct strings histories[PROMPT_KINDS];
	int key; /* that the running action was called for */
	VEC(int) typed_ahead;
	bool partly_loaded; /* the user cancelled a load of all files */
	bool quitting;
};

/* The page on top, and its focused pane. Either may be NULL. */
struct page *app_page(const struct app *app);
struct pane *app_pane(const struct app *app);

/* The focused pane of the topmost page that has any: from details, the table behind them. */
struct pane *nearest_pane(const struct app *app);

void app_push(struct app *app, struct page *page);
void app_pop(struct app *app);

struct page *page_new(const struct page_type *type, void *state);
void page_free(struct page *page);

void app_say(struct app *app, const char *format, ...) PRINTF_LIKE(2, 3);

/* Shows the error's message, and clears it. */
void app_complain(struct app *app, struct error *err);

void app_draw(struct app *app);

/* The line of the keys that matter most on the top page. */
void draw_hints(const struct app *app, struct draw_pos pos);

/* The next key, or PRESS_NONE after the timeout. Draws first. */
int app_key(struct app *app, int timeout_ms);

#endif
