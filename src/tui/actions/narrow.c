/* The keys that choose which runs, and which part of them, count. */
#include "tui/actions/actions.h"
#include "tui/refresh.h"
#include "tui/sets.h"
#include "tui/tabs.h"

static bool remove_string(struct strings *strings, const char *text)
{
	vec_each(item, strings) {
		if (strcmp(*item, text) == 0) {
			free(*item);
			*item = strings->items[--strings->count];
			return true;
		}
	}
	return false;
}

void act_leave_out(struct app *app)
{
	struct pane *pane = app_pane(app);
	struct strings *excluded = &app->workspace->settings.excluded_runs;
	const struct set *set = shown_set(app);
	if (!option_is_listed(pane->query.view->options, &with_excluded_option) || !set ||
	    !pane_text(pane, "run")) {
		app_say(app, "x leaves a run out of the means, in the Runs tab (7).");
		return;
	}
	char *name = xasprintf("%s/%s", pane_text(pane, "set"), pane_text(pane, "run")),
		 *pattern = exact_pattern(name);
	if (same_string(pane_text(pane, "status"), RUN_LEFT_OUT)) {
		if (!remove_string(excluded, pattern))
			app_say(app, "--exclude-run left this run out.");
	} else if (set->runs.count > 1) {
		strings_add(excluded, pattern);
	} else {
		app_say(app, "A set needs at least one run.");
	}
	free(pattern);
	free(name);
	regroup_sets(app);
}

static bool can_narrow(const struct set *set)
{
	vec_each(run, &set->runs)
		if ((*run)->traces[PART_NVTX] && (*run)->traces[PART_NVTX]->origin.abilities & CAN_RANGE)
			return true;
	return false;
}

void act_narrow(struct app *app)
{
	const struct pane *pane = app_pane(app);
	const struct set *set = shown_set(app);
	const char *name = NULL;
	if (pane && set && pane->query.view->narrows == &range_option && !pane->query.is_diff)
		name = pane_name(pane);

	if (app->banner.range && (!name || same_string(name, app->banner.range))) {
		options_widen(&app->filters);
		string_replace(&app->banner.range, NULL);
		refresh_page(app);
	} else if (!name) {
		app_say(
			app,
			"z narrows every pane to a range, in the NVTX view (v), or to the timeline's window.");
	} else if (!can_narrow(set)) {
		app_say(
			app,
			"Narrowing needs an Nsight Systems report or SQLite export, and this set has summaries.");
	} else {
		char *pattern = exact_pattern(name);
		option_set(&app->filters, &range_option, pattern);
		free(pattern);

		string_replace(&app->banner.range, name);
		string_replace(&app->set, set->name);
		open_tab(app, 0);
		app_say(app, "Only work launched inside %s. Press z or Esc to widen.", app->banner.range);
	}
}
