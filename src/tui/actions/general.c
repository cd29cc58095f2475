/* The keys that go between views, and those for the program as a whole. */
#include "tui/actions/actions.h"
#include "tui/dialogs/picker.h"
#include "tui/refresh.h"
#include "tui/tabs.h"

void act_list_views(struct app *app)
{
	const struct model *model = &app->workspace->model;
	struct choices choices = {0};
	for (const struct view *const *view = all_views; *view; view++) {
		bool has_data = view_has_data(*view, model);
		choices_add(&choices, (*view)->name, "%s%s", has_data ? "" : "(no data) ", (*view)->summary)
			->dimmed = !has_data;
	}

	size_t chosen = pick_one(app, "Views", &choices, NOT_FOUND);
	choices_free(&choices);
	if (chosen == NOT_FOUND)
		return;

	if (all_views[chosen]->flags & VIEW_OF_PATTERN && !view_has_data(all_views[chosen], model))
		act_mine(app);
	else
		open_view(app, all_views[chosen]);
}

void act_notes(struct app *app)
{
	open_view(app, view_flagged(VIEW_OF_NOTES));
}

void act_escape(struct app *app)
{
	struct pane *pane = app_pane(app);
	struct error ignored = {0};
	if (pane && pane->table && pane->mark_count) {
		memset(pane->marks, 0, pane->table->row_count * sizeof *pane->marks);
		pane->mark_count = 0;
	} else if (pane && pane->table && pane->filter) {
		size_t row = pane_row(pane);
		string_replace(&pane->filter, NULL);
		reshape_pane(app, pane, &ignored);
		pane_go_to_row(pane, row);
	} else if (can_go_back(app)) {
		go_back(app);
	} else if (can_go_side_by_side(app) && pane->all_sets) {
		act_side_by_side(app);
	} else if (app->banner.range) {
		act_narrow(app);
	}
	error_clear(&ignored);
}

void act_back(struct app *app)
{
	app->quitting |= !go_back(app);
}

void act_quit(struct app *app)
{
	app->quitting = true;
}

void act_reload(struct app *app)
{
	reload(app, true);
}

void act_follow(struct app *app)
{
	app->workspace->settings.follow ^= true;
	reload(app, false);
	refresh_page(app);
	app_say(app, app->workspace->settings.follow ? "Following the files as they grow."
	                                             : "No longer following.");
}

void act_terminal(struct app *app, int key)
{
	(void)app;
	terminal_obey(key);
}
