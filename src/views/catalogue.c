#include "base/text/fuzzy.h"
#include "views/view.h"

const struct view *const all_views[] = {
	&kernels_view,    &api_view,        &memory_view,   &metrics_view,    &tuning_view,
	&ops_view,        &nvtx_view,       &osrt_view,     &iterations_view, &nvme_view,
	&history_view,    &matches_view,    &launches_view, &stalls_view,     &layers_view,
	&event_cost_view, &candidates_view, &runs_view,     &notes_view,      NULL,
};

const struct view *view_named(const char *name, struct error *err)
{
	struct strings names = {0};
	for (const struct view *const *view = all_views; *view; view++)
		if (strcmp((*view)->name, name) == 0)
			return *view;
	for (const struct view *const *view = all_views; *view; view++)
		strings_add(&names, (*view)->name);
	fail_unknown(err, "view", name, &names);
	return NULL;
}

bool view_has_set(const struct view *view, const struct set *set)
{
	if (!(view->accepts & ACCEPTS_SETS))
		return false;
	return view->set_has ? view->set_has(set) : runs_have(&set->runs, view->kind);
}

bool view_has_data(const struct view *view, const struct model *model)
{
	vec_each(set, &model->sets)
		if (view_has_set(view, *set))
			return true;
	vec_each(report, &model->reports)
		if (view->report_has && view->report_has(*report))
			return true;
	return view == &notes_view;
}
