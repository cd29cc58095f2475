#include "tui/sets.h"

static bool is_per_set(const struct page *page)
{
	return page && page->pane_count && page->panes[0].query.view->accepts & ACCEPTS_SETS &&
	       !page->panes[0].query.view->spans_sets;
}

/* The sets of one program share a name, and count once. */
struct sets page_sets(const struct app *app)
{
	const struct model *model = &app->workspace->model;
	const struct page *page = app_page(app);
	struct sets sets = {0};
	for (size_t i = 0; is_per_set(page) && i < model->sets.count; i++) {
		struct set *set = model->sets.items[i];
		bool has_data = false;
		for (size_t pane = 0; pane < page->pane_count; pane++)
			has_data |= view_has_set(page->panes[pane].query.view, set);
		if (has_data &&
		    !(set->traced_set && view_has_set(page->panes[0].query.view, set->traced_set)))
			vec_add(&sets, set);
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
