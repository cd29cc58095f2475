/* The keys that choose which sets are shown. */
#include "tui/actions/actions.h"
#include "tui/refresh.h"
#include "tui/sets.h"
#include "tui/view_page.h"
#include "tui/widgets/picker.h"
#include "tui/widgets/scroll.h"

struct sets sets_except(const struct app *app, const char *except)
{
	struct sets all = page_sets(app), sets = {0};
	vec_each(set, &all)
		if (!same_string((*set)->name, except))
			vec_add(&sets, *set);
	vec_free(&all);
	return sets;
}

struct choices set_choices(struct app *app, const struct sets *sets)
{
	struct choices choices = {0};
	vec_each(set, sets) {
		struct text detail = {0};
		describe_set(&detail, *set);
		choices_add(&choices, (*set)->name, "%s · %s%s", tool_name((*set)->tool), text_str(&detail),
		            same_string((*set)->name, app->baseline) ? " · base" : "");
		text_free(&detail);
	}
	return choices;
}

const struct set *pick_set(struct app *app, const char *title, const struct sets *sets)
{
	struct choices choices = set_choices(app, sets);
	size_t chosen = pick_one(app, title, &choices, shown_place(app, sets));
	choices_free(&choices);
	return chosen == NOT_FOUND ? NULL : sets->items[chosen];
}

/* A direction of 0 asks which. */
static void choose_set(struct app *app, int direction)
{
	struct pane *pane = app_pane(app);
	struct sets sets = sets_except(app, pane ? pane->base : NULL);
	const struct set *set = NULL;
	if (!pane)
		app_say(app, "Go back to a table to choose its set.");
	else if (pane->query.view->flags & VIEW_SPANS_SETS)
		app_say(app, "This view shows all sets at once.");
	else if (sets.count < 2)
		app_say(app, "No other set has data for this view.");
	else if (!direction)
		set = pick_set(app, "Sets", &sets);
	else if (pane->all_sets)
		set = shown_set(app);
	else
		set = sets.items[stepped_round(shown_place(app, &sets), 1, direction, sets.count)];

	if (set) {
		string_replace(&app->set, set->name);
		if (pane->all_sets)
			pane_set_side_by_side(pane, false);
		refresh_page(app);
	}
	vec_free(&sets);
}

void act_step_set(struct app *app, int direction)
{
	choose_set(app, direction);
}

void act_list_sets(struct app *app)
{
	choose_set(app, 0);
}

bool has_other_sets(const struct app *app)
{
	return app->banner.set_count > 1;
}

bool can_go_side_by_side(const struct app *app)
{
	const struct pane *pane = app_pane(app);
	return has_other_sets(app) && pane && !pane->query.is_diff &&
	       !(pane->query.view->flags & VIEW_SPANS_SETS);
}

/* A pane that shares its page has too little room for that, so it gets one of its own. */
void act_side_by_side(struct app *app)
{
	struct pane *pane = app_pane(app);
	if (!can_go_side_by_side(app)) {
		app_say(app, "There are no sets to put side by side here.");
	} else if (pane->all_sets) {
		choose_set(app, 1);
	} else if (page_pane_count(app_page(app)) == 1) {
		pane_set_side_by_side(pane, true);
		refresh_page(app);
	} else {
		struct page *page = view_page_like(pane);
		pane_set_side_by_side(page_main_pane(page), true);
		open_page(app, page_named(page, "side by side"));
	}
}
