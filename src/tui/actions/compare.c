/* The keys that choose a set, and what it is compared with. */
#include "tui/actions/actions.h"
#include "tui/refresh.h"
#include "tui/sets.h"
#include "tui/tabs.h"
#include "tui/view_page.h"
#include "tui/widgets/picker.h"
#include "tui/widgets/scroll.h"
#include "views/compare/diff.h"

static struct sets sets_except(const struct app *app, const char *except)
{
	struct sets all = page_sets(app), sets = {0};
	vec_each(set, &all)
		if (!same_string((*set)->name, except))
			vec_add(&sets, *set);
	vec_free(&all);
	return sets;
}

static const struct set *pick_set(struct app *app, const char *title, const struct sets *sets)
{
	struct choices choices = {0};
	vec_each(set, sets) {
		struct text detail = {0};
		describe_set(&detail, *set);
		choices_add(&choices, (*set)->name, "%s · %s%s", tool_name((*set)->tool), text_str(&detail),
		            same_string((*set)->name, app->baseline) ? " · base" : "");
		text_free(&detail);
	}
	size_t chosen = pick_one(app, title, &choices, shown_place(app, sets));
	choices_free(&choices);
	return chosen == NOT_FOUND ? NULL : sets->items[chosen];
}

/* A direction of 0 asks which. */
static void choose_set(struct app *app, int direction)
{
	const struct pane *pane = app_pane(app);
	struct sets sets = sets_except(app, pane ? pane->base : NULL);
	const struct set *set = NULL;
	if (!pane)
		app_say(app, "Go back to a table to choose its set.");
	else if (sets.count < 2)
		app_say(app, "No other set has data for this view.");
	else if (!direction)
		set = pick_set(app, "Sets", &sets);
	else
		set = sets.items[stepped_round(shown_place(app, &sets), 1, direction, sets.count)];

	if (set) {
		string_replace(&app->set, set->name);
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

bool can_diff_sets(const struct app *app)
{
	const struct pane *pane = app_pane(app);
	return has_other_sets(app) && pane && !pane->query.is_diff && pane->query.view->compare;
}

void act_set_baseline(struct app *app)
{
	const struct set *set = shown_set(app);
	if (!set) {
		app_say(app, "There are no sets here. In the Tuning tab, d compares two logs.");
		return;
	}
	string_replace(&app->baseline, set->name);
	app_say(app, "Set %s is now the base. Move to another with , . or S, and press d.", set->name);
	refresh_page(app);
}

static struct page *diff_page(const struct pane *pane)
{
	struct page *page = view_page_new(pane->query.view);
	struct query *query = &page_main_pane(page)->query;
	query->is_diff = true;
	query_inherit(query, &pane->query.options, 0);
	string_replace(&query->select.sort, NULL);
	return page_named(page, "diff");
}

static void compare_set(struct app *app, const struct pane *pane, const struct set *set)
{
	struct sets others = sets_except(app, set->name);
	const struct set *base = others.count == 1 ? others.items[0] : NULL;
	vec_each(other, &others)
		base = same_string((*other)->name, app->baseline) ? *other : base;
	if (!others.count)
		app_say(app, "No other set has data for this view.");
	else if (!base)
		base = pick_set(app, "Choose the base to compare with", &others);
	if (base) {
		string_replace(&app->set, set->name);
		string_replace(&app->baseline, base->name);

		struct page *page = diff_page(pane);
		struct pane *diff = page_main_pane(page);
		string_replace(&diff->base, base->name);
		vec_add(&diff->query.sides[BASE].sets, exact_pattern(base->name));
		open_page(app, page);
	}
	vec_free(&others);
}

static void compare_log(struct app *app, const struct pane *pane, const char *log)
{
	struct choices others = {0};
	vec_each(report, &app->workspace->model.reports)
		if (pane->query.view->report_has(*report) && strcmp((*report)->path, log) != 0)
			choices_add(&others, (*report)->path, "%s",
			            (*report)->problems.count ? (*report)->problems.items[0].tool : "");
	size_t chosen =
		others.count > 1 ? pick_one(app, "Choose the base to compare with", &others, 0) : 0;
	if (!others.count) {
		app_say(app, "There is no other %s log to compare with.", pane->query.view->name);
	} else if (chosen != NOT_FOUND) {
		struct page *page = diff_page(pane);
		struct query_side *sides = page_main_pane(page)->query.sides;
		strings_add(&sides[BASE].files, others.items[chosen].name);
		strings_add(&sides[NEW].files, log);
		open_page(app, page);
	}
	choices_free(&others);
}

void act_diff(struct app *app)
{
	struct pane *pane = app_pane(app);
	const struct set *set = shown_set(app);
	if (pane->query.is_diff)
		go_back(app);
	else if (pane->query.view->compare && pane->query.view->report_has && pane_file(pane))
		compare_log(app, pane, pane_file(pane));
	else if (set && pane->query.view->compare)
		compare_set(app, pane, set);
	else
		app_say(app, "Times, metrics and tuning problems have a diff. This view has none.");
}
