#include "tui/app.h"

#include "base/os/clock.h"
#include "tui/frame.h"
#include "tui/refresh.h"
#include "tui/tabs.h"
#include "tui/tui.h"

enum { FOLLOW_POLL_MS = 500 };

struct page *app_page(const struct app *app)
{
	return app->stack.count ? *vec_last(&app->stack) : app->tabs[app->tab];
}

struct widget *app_widget(const struct app *app)
{
	return page_focus(app_page(app));
}

struct pane *app_pane(const struct app *app)
{
	return app_page(app) ? app_widget(app)->pane : NULL;
}

struct pane *nearest_pane(const struct app *app)
{
	for (size_t i = app->stack.count; i-- > 0;)
		if (page_focus(app->stack.items[i])->pane)
			return page_focus(app->stack.items[i])->pane;

	const struct page *tab = app->tabs[app->tab];
	return page_focus(tab)->pane ? page_focus(tab)->pane : page_main_pane(tab);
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

/* A key that is pending already, or PRESS_NONE. */
static int pending_key(struct app *app)
{
	if (app->quitting)
		return PRESS_GONE;
	if (!app->typed_ahead.count)
		return terminal_key(&app->terminal, 0, -1);

	int key = app->typed_ahead.items[0];
	memmove(app->typed_ahead.items, app->typed_ahead.items + 1,
	        --app->typed_ahead.count * sizeof key);
	return key;
}

static void use_idle_time(struct app *app, const struct page *page)
{
	bool is_stale = false;
	vec_each(widget, &page->widgets)
		if (!(*widget)->hidden && (*widget)->type->idle)
			is_stale |= (*widget)->type->idle(app, *widget);
	if (is_stale)
		frame_show(app);
}

int app_key(struct app *app, int timeout_ms)
{
	if (app->quitting)
		return PRESS_GONE;

	/* This also fits the columns, which the next key may move between. */
	frame_show(app);

	int key = pending_key(app);
	if (key == PRESS_NONE && app_page(app)) {
		use_idle_time(app, app_page(app));
		key = pending_key(app);
	}
	if (key == PRESS_NONE)
		key = terminal_key_when_idle(&app->terminal, timeout_ms);

	app->waiting_since = clock_seconds();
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
	options_free(&app->filters);
	vec_free(&app->stack);
	vec_free(&app->typed_ahead);
	text_free(&app->message);
}

bool tui_run(struct workspace *workspace, const struct query *start, struct error *err)
{
	struct app app = {.workspace = workspace, .start = start};
	if (!terminal_open(&app.terminal, err))
		return false;
	options_merge(&app.filters, &start->options, OPTION_FILTER);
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
