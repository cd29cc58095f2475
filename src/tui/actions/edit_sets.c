/* The keys that say which runs belong together. An export's command repeats what they did. */
#include "tui/actions/actions.h"
#include "tui/dialogs/picker.h"
#include "tui/refresh.h"
#include "tui/sets.h"

/* Sets are made anew, but runs stay, so one of those says which set to go on showing. */
static void apply_edits(struct app *app, const struct run *run)
{
	regroup_sets(app);
	vec_each(set, &app->workspace->model.sets)
		vec_each(member, &(*set)->all_runs)
			if (*member == run)
				string_replace(&app->set, (*set)->name);
	refresh_page(app);
}

static void add_selected(const struct pane *pane, struct strings *names)
{
	size_t column = pane->table ? table_column_named(pane->table, "set") : NOT_FOUND;
	for (size_t row = 0; pane->mark_count && row < pane->table->row_count; row++) {
		const char *name = table_text(pane->table, column, row);
		if (pane->marks[row] && name && !strings_contain(names, name))
			strings_add(names, name);
	}
}

/* False if the user gave up. */
static bool add_picked(struct app *app, const struct sets *sets, struct strings *names)
{
	struct choices choices = set_choices(app, sets);
	bool accepted = pick_many(app, "Join which sets? · Tab ticks, Enter is done", &choices);
	vec_each(choice, &choices)
		if (choice->ticked)
			strings_add(names, choice->name);
	choices_free(&choices);
	return accepted;
}

static void join(struct app *app, const struct sets *sets, const struct strings *names)
{
	const struct set *first = NULL;
	bool of_one_tool = true;
	vec_each(set, sets) {
		if (strings_contain(names, (*set)->name)) {
			first = first ? first : *set;
			of_one_tool &= (*set)->tool == first->tool;
		}
	}

	if (!first || names->count < 2) {
		app_say(app, "Joining takes two sets or more.");
	} else if (!of_one_tool) {
		app_say(app, "Runs of different profilers cannot be averaged.");
	} else {
		set_edits_join(&app->workspace->settings.set_edits, names);
		apply_edits(app, first->all_runs.items[0]);
		app_say(app, "Joined %zu sets as %s. U takes that back.", names->count, app->set);
	}
}

void act_join_sets(struct app *app)
{
	struct sets sets = page_sets(app);
	struct strings names = {0};
	if (sets.count < 2) {
		app_say(app, "There is no other set to join.");
	} else {
		add_selected(nearest_pane(app), &names);
		if (names.count || add_picked(app, &sets, &names))
			join(app, &sets, &names);
	}
	strings_free(&names);
	vec_free(&sets);
}

void act_split_set(struct app *app)
{
	const struct set *set = shown_set(app);
	if (!set || set->all_runs.count < 2) {
		app_say(app, "Only a set of several runs can be split.");
		return;
	}

	size_t count = set->all_runs.count;
	set_edits_split(&app->workspace->settings.set_edits, set->name);
	apply_edits(app, set->all_runs.items[0]);
	app_say(app, "Each of its %zu runs is now a set. U takes that back.", count);
}

void act_undo_set_edit(struct app *app)
{
	struct set_edits *edits = &app->workspace->settings.set_edits;
	const struct set *set = shown_set(app);
	if (!edits->count) {
		app_say(app, "No sets were joined or split.");
		return;
	}

	free(edits->items[--edits->count].pattern);
	apply_edits(app, set ? set->all_runs.items[0] : NULL);
}
