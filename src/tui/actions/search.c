/* The keys that search. */
#include "tui/actions/actions.h"
#include "tui/dialogs/prompt.h"

static void search_as_typed(struct app *app, struct prompt *prompt)
{
	struct widget *widget = app_widget(app);
	struct error ignored = {0};

	pane_move_to_row(widget->pane, *(const size_t *)prompt->context);
	widget->type->search(app, widget, text_str(&prompt->text), 0, &ignored);
	error_clear(&ignored);
}

void act_search(struct app *app)
{
	const struct widget *widget = app_widget(app);
	struct pane *pane = widget->pane;
	if (pane && !pane->table)
		return;

	size_t origin = pane ? pane_row(pane) : NOT_FOUND;
	struct prompt prompt = {.label = "/",
	                        .kind = PROMPT_SEARCH,
	                        .context = &origin,
	                        .changed = widget->type == &table_widget ? search_as_typed : NULL};
	bool accepted = prompt_run(app, &prompt);
	if (accepted && prompt.text.len)
		string_replace(&app->search, text_str(&prompt.text));
	else if (pane)
		pane_move_to_row(pane, origin);
	prompt_free(&prompt);

	if (accepted)
		act_search_again(app, 0);
}

void act_search_again(struct app *app, int direction)
{
	struct widget *widget = app_widget(app);
	struct error err = {0};
	if (!app->search)
		app_say(app, "Press / to search.");
	else if (!widget->type->search(app, widget, app->search, direction, &err))
		app_complain(app, &err);
}
