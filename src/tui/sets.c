#include "tui/sets.h"

#include "workspace/baseline.h"
#include "workspace/choose_sets.h"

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
	if (!pane)
		return sets;

	/* The sets of one program share a name, and count once. */
	vec_each(set, &app->workspace->model.sets) {
		const struct set *twin = (*set)->traced_set;
		if (has_data_for(page, *set) && !(twin && view_has_set(pane->query.view, twin)))
			vec_add(&sets, *set);
	}
	return sets;
}

static size_t place_named(const struct sets *sets, const char *name)
{
	for (size_t i = 0; i < sets->count; i++)
		if (same_string(sets->items[i]->name, name))
			return i;
	return NOT_FOUND;
}

size_t shown_place(const struct app *app, const struct sets *sets)
{
	const struct pane *pane = app_pane(app);
	size_t place = pane && pane->all_sets ? place_named(sets, pane_set_name(pane)) : NOT_FOUND;
	if (place == NOT_FOUND)
		place = place_named(sets, app->set);
	return place == NOT_FOUND ? 0 : place;
}

const struct set *shown_set(const struct app *app)
{
	struct sets sets = page_sets(app);
	const struct set *set = sets.count ? sets.items[shown_place(app, &sets)] : NULL;
	vec_free(&sets);
	return set;
}

const struct set *base_set(const struct app *app, const struct sets *sets)
{
	size_t place = place_named(sets, app->baseline);
	return place == NOT_FOUND ? workspace_base_set(app->workspace, sets) : sets->items[place];
}

/* Takes the new list. Returns whether it differs from the old one. */
static bool replace_patterns(struct strings *patterns, struct strings *wanted)
{
	bool differs = patterns->count != wanted->count;
	for (size_t i = 0; !differs && i < wanted->count; i++)
		differs = strcmp(patterns->items[i], wanted->items[i]) != 0;

	strings_free(patterns);
	*patterns = *wanted;
	return differs;
}

/* With one set there is nothing to choose, which keeps an export's command short. */
static bool aim_at_one(struct app *app, struct pane *pane, const struct sets *sets)
{
	struct strings patterns = {0}, no_base = {0};
	if (sets->count && (app->workspace->model.sets.count > 1 || pane->query.is_diff))
		vec_add(&patterns, exact_pattern(sets->items[shown_place(app, sets)]->name));

	if (!pane->query.is_diff)
		replace_patterns(&pane->query.sides[BASE].sets, &no_base);
	return replace_patterns(&pane->query.sets, &patterns);
}

/* A --set that matches several sets limits the table to them. One only says where to start. */
static struct sets sets_to_span(const struct app *app)
{
	struct sets asked = {0};
	struct error ignored = {0};
	if (!app->start->sets.count ||
	    !choose_sets(&app->workspace->model, &app->start->sets, &asked, &ignored) ||
	    asked.count < 2)
		asked.count = 0;
	error_clear(&ignored);
	return asked;
}

static bool aim_at_all(struct app *app, struct pane *pane, const struct sets *sets)
{
	struct strings patterns = {0}, base = {0};
	struct sets asked = sets_to_span(app);
	if (asked.count)
		strings_add_all(&patterns, &app->start->sets);

	bool base_is_asked = !asked.count || place_named(&asked, app->baseline) != NOT_FOUND;
	if (base_is_asked && place_named(sets, app->baseline) != NOT_FOUND)
		vec_add(&base, exact_pattern(app->baseline));
	vec_free(&asked);

	bool base_moved = replace_patterns(&pane->query.sides[BASE].sets, &base);
	return replace_patterns(&pane->query.sets, &patterns) || base_moved;
}

static void name_sets(struct app *app, const struct sets *sets, bool all_sets)
{
	struct banner *banner = &app->banner;
	struct text facts = {0};
	string_replace(&banner->set, NULL);
	banner->set_count = sets->count;

	if (all_sets && sets->count > 1) {
		struct sets asked = sets_to_span(app);
		if (asked.count && asked.count < sets->count)
			text_addf(&facts, "%zu of ", asked.count);
		text_addf(&facts, "%zu sets", sets->count);
		vec_free(&asked);
	} else if (sets->count) {
		size_t place = shown_place(app, sets);
		const struct set *set = sets->items[place];
		string_replace(&banner->set, set->name);
		if (sets->count > 1)
			text_addf(&facts, " (%zu/%zu%s)", place + 1, sets->count,
			          same_string(app->baseline, set->name) ? ", base" : "");
		text_add(&facts, " · ");
		describe_set(&facts, set);
	}

	string_replace(&banner->set_facts, facts.len ? text_str(&facts) : NULL);
	text_free(&facts);
}

bool aim_at_sets(struct app *app, struct pane *pane)
{
	struct sets sets = page_sets(app);
	name_sets(app, &sets, pane->all_sets);
	if (pane->base && app->banner.set && app_page(app)->names_sides)
		page_named(app_page(app), "diff %s → %s", pane->base, app->banner.set);

	bool of_all = pane->all_sets && sets.count;
	bool moved = of_all ? aim_at_all(app, pane, &sets) : aim_at_one(app, pane, &sets);
	vec_free(&sets);
	return moved;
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
