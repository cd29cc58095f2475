/* The keys that put a name or a command on the clipboard. */
#include "base/text/utf8.h"
#include "tui/actions/actions.h"
#include "views/timing/timing.h"

/* Terminals drop an OSC 52 much longer than this. */
enum { COPY_LIMIT = 74000 };

void copy_text(struct app *app, struct span text, const char *what)
{
	if (text.len > COPY_LIMIT) {
		app_say(app, "That is too long for a terminal to copy. Press e to export it.");
		return;
	}
	terminal_copy(text);
	app_say(app, "Copied %s", what);
}

void act_copy_name(struct app *app)
{
	const char *name = pane_name(nearest_pane(app));
	struct text safe = {0};
	utf8_add_printable(&safe, span_of(name));
	if (name)
		copy_text(app, text_span(&safe), "the full name.");
	text_free(&safe);
}

void act_copy_ncu(struct app *app)
{
	const struct pane *pane = nearest_pane(app);
	struct error ignored = {0};
	struct scope scope = {0};
	bool on_kernel = pane->query.view == &kernels_view && !pane->versus.base &&
	                 !pane->query.options.per_run && pane_row(pane) != NOT_FOUND &&
	                 pane->generation == app->workspace->generation &&
	                 workspace_scope(app->workspace, &pane->query, &scope, &ignored);
	char *command = on_kernel ? ncu_command_for(&scope, pane_row(pane)) : NULL;
	scope_free(&scope);
	error_clear(&ignored);
	if (!command) {
		app_say(app, "C copies an ncu command for a kernel, in the Kernels tab (2).");
		return;
	}
	copy_text(app, span_of(command), "this command:");
	app->command = command;
}
