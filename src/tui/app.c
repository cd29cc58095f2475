#include "tui/app.h"

#include "base/os/clock.h"
#include "tui/keys.h"
#include "tui/refresh.h"
#include "tui/tabs.h"
#include "tui/tui.h"

enum { FOLLOW_POLL_MS = 500 };

struct page *app_page(const struct app *app)
{
	return app->stack.count ? *vec_last(&app->stack) : app->tabs[app->tab];
}

struct pane *app_pane(const struct app *app)
{
	struct page *page = app_page(app);
	return page && page->pane_count ? &page->panes[page->focus] : NULL;
}

struct pane *nearest_pane(const struct app *app)
{
	struct page *page = app->tabs[app->tab];
	vec_each(open, &app->stack)
		page = (*open)->pane_count ? *open : page;
	return &page->panes[page->focus];
}

struct page *page_new(const struct page_type *type, void *state)
{
	struct page *page = xcalloc(1, sizeof *page);
	page->type = type;
	page->state = state;
	return page;
}

void page_free(struct page *page)
{
	if (!page)
		return;
	for (size_t i = 0; i < page->pane_count; i++)
		pane_free(&page->panes[i]);
	if (page->type->release)
		page->type->release(page);
	free(page);
}

void app_push(struct app *app, struct page *page)
{
	vec_add(&app->stack, page);
}

void app_pop(struct app *app)
{
	if (app->stack.count)
		page_free(app->stack.items[--app->stack.count]);
}

void app_say(struct app *app, const char *format, ...)
{
	va_list values;
	va_start(values, format);
	char *message = xvasprintf(format, values);
	va_end(values);
	text_set(&app->message, span_of(message));
	app->message_is_error = false;
	string_replace(&app->command, NULL);
	free(message);
}

void app_complain(struct app *app, struct error *err)
{
	app_say(app, "%s", err->message ? err->message : "Cancelled.");
	app->message_is_error = true;
	error_clear(err);
}

static int await_key(struct app *app, int timeout_ms)
{
	struct page *page = app_page(app);
	int key = terminal_key(&app->terminal, 0, -1);
	if (key != PRESS_NONE)
		return key;
	if (page && page->type->complete && page->type->complete(app, page))
		app_draw(app);
	return terminal_key(&app->terminal, timeout_ms, -1);
}

int app_key(struct app *app, int timeout_ms)
{
	int key = PRESS_NONE;
	if (app->quitting)
		return PRESS_GONE;
	/* Drawing also fits the columns, which the next key may move between. */
	app_draw(app);
	if (app->typed_ahead.count) {
		key = app->typed_ahead.items[0];
		memmove(app->typed_ahead.items, app->typed_ahead.items + 1,
		        --app->typed_ahead.count * sizeof key);
	} else {
		key = await_key(app, timeout_ms);
	}
	app->quitting |= key == PRESS_GONE;
	if (key != PRESS_NONE && key != PRESS_RESIZE)
		text_truncate(&app->message, 0);
	return key;
}

static void app_free(struct app *app)
{
	while (app->stack.count)
		app_pop(app);
	for (size_t i = 0; i < ARRAY_LEN(app->tabs); i++)
		page_free(app->tabs[i]);
	for (size_t i = 0; i < ARRAY_LEN(app->histories); i++)
		strings_free(&app->histories[i]);
	char *strings[] = {app->set,        app->baseline,        app->search,
	                   app->command,    app->banner.paths,    app->banner.range,
	                   app->banner.set, app->banner.set_facts};
	for (size_t i = 0; i < ARRAY_LEN(strings); i++)
		free(strings[i]);
	vec_free(&app->stack);
	vec_free(&app->typed_ahead);
	text_free(&app->message);
}

bool tui_run(struct workspace *workspace, const struct query *start, struct error *err)
{
	struct app app = {.workspace = workspace, .start = start};
	if (!terminal_open(&app.terminal, err))
		return false;
	app.banner.paths = strings_join(&workspace->settings.paths, " ");
	bool opened = open_first_page(&app, err);
	for (double polled = clock_seconds(); opened && !app.quitting;) {
		bool following = workspace->settings.follow;
		keys_dispatch(&app, app_key(&app, following ? FOLLOW_POLL_MS : -1));
		if (following && !app.quitting && clock_seconds() - polled >= FOLLOW_POLL_MS / 1000.0) {
			reload(&app, false);
			polled = clock_seconds();
		}
	}
	terminal_close(&app.terminal);
	app_free(&app);
	return opened;
}
