/* The keys that look closer at a row or a column. */
#include "chart/plot.h"
#include "names/shorten.h"
#include "tui/actions/actions.h"
#include "tui/refresh.h"
#include "tui/task.h"
#include "tui/view_page.h"
#include "tui/widgets/chart.h"
#include "tui/widgets/log.h"
#include "tui/widgets/sheet.h"

enum { CHART_ROWS = 500, CHART_LABEL_WIDTH = SHORT_NAME_WIDTH - 8 };

void act_details(struct app *app)
{
	const struct pane *pane = app_pane(app);
	/* The details are of the model, which must be the one that the table came from. */
	if (!refresh_page(app) || pane_row(pane) == NOT_FOUND)
		return;

	struct sheet sheet = {0};
	sheet_add_row(&sheet, pane->table, pane_row(pane));
	if (explain_row(app, pane, false, &sheet))
		app_push(app, page_of(sheet_widget_new("Details", &sheet)));
	sheet_free(&sheet);
}

static void open_link(struct app *app, const struct pane *from, const struct link *link)
{
	struct page *page = view_page_new(link->view);
	struct pane *pane = page_main_pane(page);
	query_free(&pane->query);
	query_from_link(&pane->query, link, &from->query);
	string_replace(&pane->caption, link->caption);
	if (link->set)
		string_replace(&app->set, link->set);
	open_page(app, page);
}

void act_open(struct app *app)
{
	const struct pane *pane = app_pane(app);
	struct link link = {0};
	if (pane_row(pane) == NOT_FOUND ||
	    !view_open(pane->query.view, pane->table, pane_row(pane), &link))
		act_details(app);
	else if (link.view)
		open_link(app, pane, &link);
	else
		open_log(app, link.file, link.line);
	link_free(&link);
}

struct chart_job {
	const struct selection *selection;
	struct plot_options options;
	struct chart chart;
	bool succeeded;
};

static void make_chart(void *context, struct progress *progress)
{
	struct chart_job *job = context;
	struct error ignored = {0};
	(void)progress;
	job->succeeded = chart_from_selection(&job->chart, job->selection, &job->options, &ignored);
	error_clear(&ignored);
}

void act_chart(struct app *app)
{
	const struct pane *pane = app_pane(app);
	const struct table *table = pane->table;
	size_t column = pane->column;
	if (!is_numeric(table_spec(table, column)))
		column = table_column_flagged(table, COLUMN_MEASURE);

	struct chart_job job = {
		.selection = &pane->selection,
		.options = {.kind = "bars", .row_limit = CHART_ROWS, .label_width = CHART_LABEL_WIDTH}};
	if (column != NOT_FOUND) {
		job.options.column = table_spec(table, column)->name;
		task_do(app, "Working", make_chart, &job);
	}

	if (job.succeeded) {
		char *title = xasprintf("%s · %s", table->title, job.options.column);
		app_push(app, page_of(chart_widget_new(title, &job.chart)));
		free(title);
	} else {
		app_say(app, "Move to a column of numbers to chart it.");
	}
	chart_free(&job.chart);
}
