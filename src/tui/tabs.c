#include "tui/tabs.h"

#include "tui/pages/overview.h"
#include "tui/pages/steps_layout.h"
#include "tui/pages/view_page.h"
#include "tui/refresh.h"
#include "tui/widgets/headline.h"
#include "workspace/opening.h"
#include "workspace/preview.h"

/* Kernels that were only replayed have no API calls or copies to stand beside. */
static bool has_overview(const struct model *model)
{
	vec_each(set, &model->sets)
		if (view_has_set(&api_view, *set) || view_has_set(&memory_view, *set) ||
		    (view_has_set(&kernels_view, *set) && !runs_have(&(*set)->runs, PART_METRICS)))
			return true;
	return false;
}

static struct page *overview_page(void)
{
	struct page *page = page_new(overview_layout);
	vec_add(&page->widgets, widget_for_view(&kernels_view));
	vec_add(&page->widgets, widget_for_view(&api_view));
	vec_add(&page->widgets, widget_for_view(&memory_view));
	vec_add(&page->widgets, widget_for_view(&kernels_view));
	option_set_number(&page->widgets.items[OVERVIEW_CATEGORIES]->pane->query.options, &group_option,
	                  GROUP_CATEGORY);
	vec_add(&page->widgets, headline_new(page->widgets.items[OVERVIEW_KERNELS]->pane,
	                                     &overview_view, &findings_view));
	return page;
}

static struct pane *add_pane(struct page *page, const struct view *view)
{
	return (*vec_push(&page->widgets, widget_for_view(view)))->pane;
}

static struct page *steps_page(void)
{
	struct page *page = page_new(steps_layout);
	struct pane *tree = add_pane(page, &tree_view);
	option_set(&tree->preferred_options, &per_step_option, "");

	/* Shares, since times over all steps would be mistaken for those of one, as in the tree. */
	struct pane *devices = add_pane(page, &devices_view);
	option_set(&devices->preferred_options, &steps_option, "steady");
	devices->preferred_columns =
		"rank/run,device,status,busy_compute_pct,exposed_comm_pct,exposed_copy_pct,idle_pct,wait_ns,run";
	string_replace(&devices->query.select.sort, "lost_ns");

	struct pane *idle = add_pane(page, &gaps_view);
	option_set(&idle->query.options, &by_cause_option, "");
	option_set(&idle->preferred_options, &steps_option, "steady");

	add_pane(page, &steps_view)->preferred_columns =
		"step,rank,duration_ns,status,run,pid,idle_ns,busy_compute_ns,exposed_comm_ns,exposed_copy_ns,"
		"host_ns,kernels";
	return page;
}

static bool has_steps_page(const struct model *model)
{
	return view_has_data(&tree_view, model);
}

/* In the order of the digits. A tab has one view, or else makes a page of several. */
static const struct tab {
	const char *title, *brief_title; /* the second may be NULL */
	const struct view *view;
	struct page *(*make_page)(void);
	bool (*has_data)(const struct model *model);
} tabs[TAB_COUNT] = {
	{.title = "Overview",
     .brief_title = "All",
     .make_page = overview_page,
     .has_data = has_overview},
	{.title = "Kernels", .brief_title = "Kern", .view = &kernels_view},
	{.title = "API", .view = &api_view},
	{.title = "Memory", .brief_title = "Mem", .view = &memory_view},
	{.title = "Metrics", .brief_title = "Metr", .view = &metrics_view},
	{.title = "Tuning", .brief_title = "Tune", .view = &tuning_view},
	{.title = "Runs", .view = &runs_view},
	{.title = "Steps", .brief_title = "Step", .make_page = steps_page, .has_data = has_steps_page},
	{.title = "Timeline", .brief_title = "Time", .view = &timeline_view},
	[TAB_COUNT - 1] = {.title = "Findings", .brief_title = "Find", .view = &findings_view},
};

static const struct view *const log_tabs[LOG_TAB_COUNT] = {
	&candidates_view, &results_view, &iterations_view, &nvme_view, &matches_view,
};

const struct view *log_tab_view(size_t tab)
{
	return log_tabs[tab];
}

size_t current_log_tab(const struct app *app)
{
	if (app->tab != OTHER_TAB || !app->tabs[OTHER_TAB])
		return NOT_FOUND;

	for (size_t tab = 0; tab < LOG_TAB_COUNT; tab++)
		if (log_tabs[tab] == page_main_pane(app->tabs[OTHER_TAB])->query.view)
			return tab;
	return NOT_FOUND;
}

const struct view *set_totals_view(void)
{
	return &sets_view;
}

const char *tab_title(size_t tab)
{
	return tabs[tab].title;
}

const char *tab_brief_title(size_t tab)
{
	return tabs[tab].brief_title ? tabs[tab].brief_title : tabs[tab].title;
}

bool tab_has_data(size_t tab, const struct model *model)
{
	if (tabs[tab].has_data)
		return tabs[tab].has_data(model);
	return tabs[tab].view && view_has_data(tabs[tab].view, model);
}

/* The options of the command line go to every view that they can apply to. */
static void inherit(struct pane *pane, const struct query *start)
{
	struct query *query = &pane->query;
	char *own_sort = query->select.sort;
	select_options_copy(&query->select, &start->select);
	if (!query->select.sort)
		string_replace(&query->select.sort, own_sort);
	free(own_sort);
	pane->all_sets |=
		same_string(query->select.pivot, "set") || strings_contain(&query->select.group_by, "set");

	vec_each(value, &start->options)
		option_set(&pane->preferred_options, value->option, NULL);

	enum group_by own_group = options_group(&query->options);
	query_inherit(query, &start->options, 0);
	if (own_group != GROUP_NAME)
		option_set_number(&query->options, &group_option, own_group);
}

/* Its tables are not built yet. */
static struct page *page_for(struct app *app, size_t tab, const struct view *view)
{
	struct page **page = &app->tabs[tab];
	if (*page && (!view || page_main_pane(*page)->query.view == view))
		return *page;

	page_free(*page);
	*page = view ? view_page_new(view) : tabs[tab].make_page();
	vec_each(widget, &(*page)->widgets)
		if ((*widget)->pane)
			inherit((*widget)->pane, app->start);
	return *page;
}

static void show_page(struct app *app, size_t tab, const struct view *view)
{
	while (app->stack.count)
		app_pop(app);
	page_for(app, tab, view);

	if (tab == OTHER_TAB && app->tab != OTHER_TAB && app->tabs[app->tab])
		app->previous_tab = app->tab;
	app->tab = tab;
	refresh_page(app);
}

void open_tab(struct app *app, size_t tab)
{
	show_page(app, tab, tabs[tab].view);
}

static size_t tab_of(const struct view *view)
{
	size_t tab = 0;
	while (tab < TAB_COUNT && tabs[tab].view != view)
		tab++;
	return tab;
}

void open_view(struct app *app, const struct view *view)
{
	show_page(app, tab_of(view), view);
}

void open_next_log_tab(struct app *app)
{
	size_t current = current_log_tab(app), first = current == NOT_FOUND ? 0 : current + 1;

	for (size_t i = 0; i < LOG_TAB_COUNT; i++) {
		size_t tab = (first + i) % LOG_TAB_COUNT;
		if (app->banner.log_has_data[tab]) {
			open_view(app, log_tabs[tab]);
			return;
		}
	}
	app_say(app, "No log has candidates, results or iterations.");
}

bool can_go_back(const struct app *app)
{
	return app->stack.count || (app->tab == OTHER_TAB && app->previous_tab != NOT_FOUND);
}

bool go_back(struct app *app)
{
	if (!can_go_back(app))
		return false;
	if (app->stack.count) {
		if (app_page(app)->set_before)
			string_replace(&app->set, app_page(app)->set_before);
		app_pop(app);
		refresh_page(app);
	} else {
		open_tab(app, app->previous_tab);
	}
	return true;
}

static bool choose_first_set(struct app *app, struct error *err)
{
	struct query query = {.view = &runs_view, .sets = app->start->sets};
	struct scope scope;
	if (!query.sets.count) {
		const struct set *set = workspace_opening_set(app->workspace);
		string_replace(&app->set, set ? set->name : NULL);
		return true;
	}

	if (!workspace_scope(app->workspace, &query, &scope, err))
		return false;
	string_replace(&app->set, scope.sets.items[0]->name);
	scope_free(&scope);
	return true;
}

/* The view that has most to say of what was loaded, or NULL for the Overview. */
static const struct view *opening_view(const struct app *app, const struct view *first)
{
	const struct workspace *workspace = app->workspace;
	const struct select_options *select = &app->start->select;
	bool is_shaped = options_group(&app->start->options) >= GROUP_SHAPE || select->pivot ||
	                 select->group_by.count;

	if (!first)
		return workspace->settings.follow ? &tuning_view : &notes_view;
	if (first == &matches_view || (first == &kernels_view && is_shaped))
		return first;
	if (tab_has_data(0, &workspace->model))
		return NULL;
	return view_has_data(&metrics_view, &workspace->model) ? &metrics_view : first;
}

static void open_first_view(struct app *app, const struct view *first)
{
	const struct view *view = opening_view(app, first), *of_sets = view ? view : first;
	const struct query *start = app->start;
	bool is_free_to_choose = !start->sets.count && !start->select.pivot && !start->select.sort &&
	                         !start->select.columns.count;

	if (is_free_to_choose && workspace_opens_side_by_side(app->workspace, of_sets)) {
		view = of_sets;
		pane_set_side_by_side(page_main_pane(page_for(app, tab_of(view), view)), true);
	}
	show_page(app, view ? tab_of(view) : 0, view);
}

bool open_first_page(struct app *app, struct error *err)
{
	const struct workspace *workspace = app->workspace;
	app->previous_tab = NOT_FOUND;
	app->partly_loaded = !load_for(app, &(struct query){.options = app->filters}, false, err);
	if (err->message || app->quitting)
		return !err->message;
	offer_conversion(app);
	const struct view *first = workspace_first_view(workspace);
	if (!first && !workspace_has_text(workspace) && !workspace->settings.follow &&
	    !app->partly_loaded)
		return workspace_fail_empty(workspace, err);
	if (!choose_first_set(app, err))
		return false;
	string_replace(&app->banner.range, option_text(&app->filters, &range_option));
	open_first_view(app, first);

	if (app->partly_loaded)
		app_say(app, "Loading was cancelled, so some files are missing. Press r to read them.");
	else if (!first && !workspace->settings.follow)
		app_say(app, "No rule knows these logs. Press m to mine them with a pattern.");
	return true;
}
