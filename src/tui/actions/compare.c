/* The keys that compare one set, or one log, with another. */
#include "tui/actions/actions.h"
#include "tui/dialogs/picker.h"
#include "tui/pages/view_page.h"
#include "tui/refresh.h"
#include "tui/sets.h"
#include "tui/tabs.h"
#include "workspace/baseline.h"

#define ASK_FOR_BASE "Choose the base to compare with"
#define ASK_FOR_NEW "Choose what to compare with the base"

bool can_diff_sets(const struct app *app)
{
	const struct pane *pane = app_pane(app);
	return has_other_sets(app) && pane && !pane->query.is_diff && pane->query.view->compare;
}

void act_set_baseline(struct app *app)
{
	const struct set *set = shown_set(app);
	if (!set) {
		app_say(app, "No sets here. In the Tuning tab, a sets a baseline and d compares logs.");
		return;
	}
	string_replace(&app->baseline, set->name);
	if (app_pane(app) && app_pane(app)->all_sets)
		app_say(app, "Set %s is now the base.", set->name);
	else
		app_say(app, "Set %s is now the base. Move to another with , . or S, and press d.",
		        set->name);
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

/* Any set but one, without asking if there is no choice. */
static const struct set *pick_other(struct app *app, const char *title, const struct set *one)
{
	struct sets others = sets_except(app, one->name);
	const struct set *other = others.count == 1 ? others.items[0] : pick_set(app, title, &others);
	vec_free(&others);
	return other;
}

/* Even of two sets, either could be the base, and a wrong guess calls a loss a gain. */
static void compare_set(struct app *app, const struct pane *pane, const struct set *set)
{
	struct sets sets = page_sets(app);
	const struct set *base = base_set(app, &sets);
	if (!base)
		base = pick_set(app, ASK_FOR_BASE, &sets);
	vec_free(&sets);

	if (base == set)
		set = pick_other(app, ASK_FOR_NEW, base);
	if (!base || !set)
		return;

	string_replace(&app->set, set->name);
	string_replace(&app->baseline, base->name);

	struct page *page = diff_page(pane);
	struct pane *diff = page_main_pane(page);
	string_replace(&diff->base, base->name);
	page->names_sides = true;
	vec_add(&diff->query.sides[BASE].sets, exact_pattern(base->name));
	open_page(app, page);
}

/* Returns one of the logs other than `except`, which may be NULL; or NULL. */
static const char *pick_log(struct app *app, const char *title, const struct strings *logs,
                            const char *except)
{
	struct choices choices = {0};
	VEC(const char *) offered = {0};
	vec_each(log, logs) {
		if (!same_string(*log, except)) {
			choices_add(&choices, *log, "%s", "");
			vec_add(&offered, *log);
		}
	}

	size_t chosen = choices.count > 1 ? pick_one(app, title, &choices, 0) : 0;
	const char *log = chosen < offered.count ? offered.items[chosen] : NULL;
	choices_free(&choices);
	vec_free(&offered);
	return log;
}

static void compare_logs(struct app *app, const struct pane *pane, const struct strings *logs)
{
	size_t place = workspace_base_file(app->workspace, logs);
	const char *log = pane_file(pane);
	const char *base =
		place == NOT_FOUND ? pick_log(app, ASK_FOR_BASE, logs, NULL) : logs->items[place];
	if (base && (!log || same_string(base, log)))
		log = pick_log(app, ASK_FOR_NEW, logs, base);
	if (!base || !log)
		return;

	struct page *page = diff_page(pane);
	struct query_side *sides = page_main_pane(page)->query.sides;
	strings_add(&sides[BASE].files, base);
	strings_add(&sides[NEW].files, log);
	open_page(app, page);
}

void act_diff(struct app *app)
{
	const struct pane *pane = app_pane(app);
	const struct view *view = pane->query.view;
	struct strings logs = {0};
	vec_each(report, &app->workspace->model.reports)
		if (view->report_has && view->report_has(*report))
			strings_add(&logs, (*report)->path);

	if (pane->query.is_diff)
		go_back(app);
	else if (!view->compare)
		app_say(app, "This view has no diff. Those of times, steps, metrics and logs have one.");
	else if (logs.count > 1)
		compare_logs(app, pane, &logs);
	else if (logs.count)
		app_say(app, "There is no other %s log to compare with.", view->name);
	else if (has_other_sets(app))
		compare_set(app, pane, shown_set(app));
	else if (shown_set(app) && shown_set(app)->all_runs.count > 1)
		app_say(app, "These %zu %ss are one set. X splits it, and d then compares them.",
		        shown_set(app)->all_runs.count, set_member_noun(shown_set(app)));
	else
		app_say(app, "No other set has data for this view.");
	strings_free(&logs);
}
