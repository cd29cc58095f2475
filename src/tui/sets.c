#include "tui/sets.h"

static bool has_data_for(const struct page *page, const struct set *set)
{
	vec_each(widget, &page->widgets)
		if ((*widget)->pane && view_has_set((*widget)->pane->query.view, set))
			return true;
	return false;
}

struct sets page_sets(const struct app *app)
{
	const struct page *page = app_page(app);
	const struct pane *pane = page ? page_main_pane(page) : NULL;
	struct sets sets = {0};
	if (!pane || pane->query.view->flags & VIEW_SPANS_SETS)
		return sets;

	/* The sets of one program share a name, and count once. */
	vec_each(set, &app->workspace->model.sets) {
		const struct set *twin = (*set)->traced_set;
		if (has_data_for(page, *set) && !(twin && view_has_set(pane->query.view, twin)))
			vec_add(&sets, *set);
	}
	return sets;
}

size_t shown_place(const struct app *app, const struct sets *sets)
{
	for (size_t i = 0; i < sets->count; i++)
		if (same_string(sets->items[i]->name, app->set))
			return i;
	return 0;
}

const struct set *shown_set(const struct app *app)
{
	struct sets sets = page_sets(app);
	const struct set *set = sets.count ? sets.items[shown_place(app, &sets)] : NULL;
	vec_free(&sets);
	return set;
}

void describe_set(struct text *text, const struct set *set)
{
	struct span device = set_device(set);
	span_skip(&device, "NVIDIA ");
	text_addf(text, "%zu", set->runs.count);
	if (set->runs.count < set->all_runs.count)
		text_addf(text, " of %zu", set->all_runs.count);
	text_addf(text, " %s%s", set_member_noun(set), plural(set->all_runs.count));
	if (device.len)
		text_addf(text, " · %.*s", SPAN_ARG(device));
}
