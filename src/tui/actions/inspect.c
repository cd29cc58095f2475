/* The keys that look closer at a row or a column. */
#include "tui/actions/actions.h"
#include "tui/pages/view_page.h"
#include "tui/refresh.h"
#include "tui/sets.h"
#include "tui/widgets/chart.h"
#include "tui/widgets/details.h"
#include "tui/widgets/log.h"
#include "views/timeline/timeline.h"

/* Gives a page that is opened on the cursor's row its place in the trail. */
static struct page *below_row(const struct app *app, struct pane *pane, struct page *page)
{
	char *name = pane_short_name(pane);
	const char *set = pane->all_sets ? pane_text(pane, "set") : NULL;
	page_named(page, "%s", set && same_string(name, app_page(app)->crumb) ? set : name);
	free(name);
	return page;
}

static struct ways ways_from(const struct app *app, const struct pane *pane)
{
	struct ways ways = {0};
	struct way_start start = {.model = &app->workspace->model,
	                          .names = app->workspace->names,
	                          .view = pane->query.view,
	                          .options = &pane->query.options,
	                          .set = pane->selection.shaped ? NULL : shown_set(app),
	                          .table = pane->table,
	                          .row = pane_row(pane)};
	ways_find(&ways, &start);
	return ways;
}

void act_details(struct app *app)
{
	struct pane *pane = app_pane(app);
	/* The details are of the model, which must be the one that the table came from. */
	if (!refresh_page(app) || pane_row(pane) == NOT_FOUND)
		return;

	struct sheet sheet = {0};
	struct ways ways = ways_from(app, pane);
	sheet_add_row(&sheet, pane->table, pane_row(pane));
	if (explain_row(app, pane, false, &sheet)) {
		sheet_add_long_name(&sheet, pane->table, pane_row(pane));
		app_push(app, below_row(app, pane, page_of(details_widget_new(&sheet, &ways))));
	}
	ways_free(&ways);
	sheet_free(&sheet);
}

/* Without a crumb, the trail has the name of the cursor's row. */
static void open_link(struct app *app, const struct link *link, const char *crumb)
{
	struct pane *from = nearest_pane(app);
	struct page *page = view_page_new(link->view);
	struct pane *pane = page_main_pane(page);
	query_free(&pane->query);
	query_from_link(&pane->query, link, &from->query);
	string_replace(&pane->caption, link->caption);
	if (link->is_diff)
		string_replace(&pane->base, from->base);
	if (crumb)
		page_named(page, "%s", crumb);
	else
		below_row(app, from, page);

	if (link->set) {
		string_replace(&page->set_before, app->set);
		string_replace(&app->set, link->set);
	}
	open_page(app, page);
}

void follow_way(struct app *app, const struct way *way)
{
	open_link(app, &way->link, way->to_members ? NULL : way->label);
}

static void open_members(struct app *app, struct pane *from)
{
	struct page *page = view_page_like(from);
	struct select_options *select = &page_main_pane(page)->query.select;
	selection_members(&from->selection, from->answer, pane_row(from), select);
	if (!from->all_sets && !from->query.is_diff)
		string_replace(&select->sort, from->query.view->screen_sort);

	open_page(app, below_row(app, from, page));
}

void act_open(struct app *app)
{
	struct pane *pane = app_pane(app);
	if (pane_row(pane) == NOT_FOUND)
		return;

	struct link link = {0};
	struct ways ways = ways_from(app, pane);
	if (pane->selection.shaped)
		open_members(app, pane);
	else if (ways.count && ways.items[0].to_members)
		follow_way(app, ways.items);
	else if (!view_open(pane->query.view, pane->table, pane_row(pane), &link))
		act_details(app);
	else if (link.view)
		open_link(app, &link, link.caption);
	else
		open_log(app, link.file, link.line);

	link_free(&link);
	ways_free(&ways);
}

void act_timeline(struct app *app)
{
	struct pane *pane = app_pane(app);
	struct link link = {0};
	if (pane->query.view->flags & VIEW_OF_SETS && pane_row(pane) != NOT_FOUND &&
	    link_to_timeline(pane->table, pane_row(pane), &link))
		open_link(app, &link, NULL);
	else
		app_say(app, "T shows a kernel, call, range, step or gap on the timeline.");
	link_free(&link);
}

void act_chart(struct app *app)
{
	const struct widget *widget = app_widget(app);
	struct plot_options options = {0};
	widget->type->describe_plot(widget, &options);
	open_page(app, page_named(page_of(chart_widget_new(widget->pane, options.column)), "chart"));
}
