/*
 * app.h - the state of the screen, and what its parts ask of one another.
 *
 * Drawing never looks at the workspace, which may be half loaded. What the frame says about it is
 * copied into the banner whenever the page is refreshed.
 */
#ifndef PROFSIFT_TUI_APP_H
#define PROFSIFT_TUI_APP_H

#include "tui/page.h"
#include "tui/term/terminal.h"
#include "workspace/workspace.h"

/* One for each digit, from 1 to 0. */
enum { TAB_COUNT = 10, OTHER_TAB = TAB_COUNT };

/* The views of logs that have no digit, but a place in the bar. */
enum { LOG_TAB_COUNT = 5 };

struct banner {
	char *paths, *range;
	char *set, *set_facts; /* NULL on a page that has no sets */
	size_t set_count;
	size_t notes, warnings;
	bool has_data[TAB_COUNT], log_has_data[LOG_TAB_COUNT];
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

struct app {
	struct terminal terminal;
	struct workspace *workspace;
	const struct query *start;
	struct page *tabs[TAB_COUNT + 1]; /* made when first shown; the last holds any other view */
	size_t tab, previous_tab;
	VEC(struct page *) stack;     /* opened from the tab, the latest last */
	char *set, *baseline;         /* names of sets */
	struct option_values filters; /* on events, for the panes of every tab */
	char *search;
	struct banner banner;
	struct text message; /* until the next key */
	bool message_is_error;
	char *command; /* shown under the message, to be copied */
	struct prompt *prompt;
	struct strings histories[PROMPT_KINDS];
	VEC(int) typed_ahead;
	double waiting_since; /* the time of the last key or whole frame */
	bool partly_loaded;   /* the user cancelled a load of all files */
	bool quitting;
};

/* The page on top, which is NULL until the first is open; its focused widget; and that one's pane,
 * which may be NULL. */
struct page *app_page(const struct app *app);
struct widget *app_widget(const struct app *app);
struct pane *app_pane(const struct app *app);

/* The focused pane of the topmost page that has any: from details, the table behind them. */
struct pane *nearest_pane(const struct app *app);

void app_push(struct app *app, struct page *page);
void app_pop(struct app *app);

void app_say(struct app *app, const char *format, ...) PRINTF_LIKE(2, 3);

/* Shows the error's message, and clears it. */
void app_complain(struct app *app, struct error *err);

/* The next key, or PRESS_NONE after the timeout. Draws first. */
int app_key(struct app *app, int timeout_ms);

#endif
