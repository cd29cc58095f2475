/* The keys that look closer at a row or a column. */
#include "tui/actions/actions.h"
#include "tui/refresh.h"
#include "tui/view_page.h"
#include "tui/widgets/chart.h"
#include "tui/widgets/log.h"
#include "tui/widgets/sheet.h"

/* Gives a page that is opened on the cursor's row its place in the trail. */
static struct page *below_row(struct pane *pane, struct page *page)
{
	char *name = pane_short_name(pane);
	page_named(page, "%s", name);
	free(name);
	return page;
}

void act_details(struct app *app)
{
	struct pane *pane = app_pane(app);
	/* The details are of the model, which must be the one that the table came from. */
	if (!refresh_page(app) || pane_row(pane) == NOT_FOUND)
		return;

	struct sheet sheet = {0};
	sheet_add_row(&sheet, pane->table, pane_row(pane));
	if (explain_row(app, pane, false, &sheet))
		app_push(app, below_row(pane, page_of(sheet_widget_new("Details", &sheet))));
	sheet_free(&sheet);
}

static void open_link(struct app *app, struct pane *from, const struct link *link)
{
	struct page *page = view_page_new(link->view);
	struct pane *pane = page_main_pane(page);
	query_free(&pane->query);
	query_from_link(&pane->query, link, &from->query);
	string_replace(&pane->caption, link->caption);
	if (link->set)
		string_replace(&app->set, link->set);

	open_page(app, link->caption ? page_named(page, "%s", link->caption) : below_row(from, page));
}

static void open_members(struct app *app, struct pane *from)
{
	struct page *page = view_page_like(from);
	struct select_options *select = &page_main_pane(page)->query.select;
	selection_members(&from->selection, from->answer, pane_row(from), select);
	if (!from->all_sets && !from->query.is_diff)
		string_replace(&select->sort, from->query.view->screen_sort);

	open_page(app, below_row(from, page));
}

void act_open(struct app *app)
{
	struct pane *pane = app_pane(app);
	struct link link = {0};
	if (pane_row(pane) == NOT_FOUND)
		return;

	if (pane->selection.shaped)
		open_members(app, pane);
	else if (!view_open(pane->query.view, pane->table, pane_row(pane), &link))
		act_details(app);
	else if (link.view)
		open_link(app, pane, &link);
	else
		open_log(app, link.file, link.line);
	link_free(&link);
}

void act_chart(struct app *app)
{
	const struct widget *widget = app_widget(app);
	struct plot_options options = {0};
	widget->type->describe_plot(widget, &options);
	open_page(app, page_named(page_of(chart_widget_new(widget->pane, options.column)), "chart"));
}
