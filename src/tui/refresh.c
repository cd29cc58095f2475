#include "tui/refresh.h"

#include "tui/dialogs/prompt.h"
#include "tui/sets.h"
#include "tui/tabs.h"
#include "tui/task.h"

struct load_job {
	struct workspace *workspace;
	const struct query *query;
	bool rescan, succeeded;
	struct error *err;
};

static void load_files(void *context, struct progress *progress)
{
	struct load_job *job = context;
	job->succeeded = workspace_load(job->workspace, job->query, job->rescan, progress, job->err);
}

bool load_for(struct app *app, const struct query *query, bool rescan, struct error *err)
{
	struct load_job job = {
		.workspace = app->workspace, .query = query, .rescan = rescan, .err = err};
	if (!rescan && workspace_is_ready(app->workspace, query))
		return true;
	struct task task = {
		.label = "Loading", .work = load_files, .context = &job, .visible = !app_page(app)};
	return task_run(app, &task) && job.succeeded;
}

static void update_banner(struct app *app)
{
	const struct workspace *workspace = app->workspace;
	const struct model *model = &workspace->model;
	struct banner *banner = &app->banner;
	banner->notes = model->notes.count + model->set_notes.count;
	vec_each(report, &model->reports)
		banner->notes += (*report)->notes.count;
	banner->warnings = model_warning_count(model);
	banner->following = workspace->settings.follow;
	for (size_t tab = 0; tab < TAB_COUNT; tab++)
		banner->has_data[tab] = tab_has_data(tab, model);
	for (size_t tab = 0; tab < LOG_TAB_COUNT; tab++)
		banner->log_has_data[tab] = view_has_data(log_tab_view(tab), model);
}

/* An error is worded for the command line, whose flags are keys here. The caller frees it. */
static char *error_for_screen(const struct error *err)
{
	const struct view_option *option = err->option ? view_option_named(err->option) : NULL;
	struct span cause = span_of(err->message);
	cause.len -= err->advice_len;

	if (option && err->code == ERROR_NEEDS_OPTION && option->prompt)
		return xasprintf("%.*spress a and choose one", SPAN_ARG(cause));
	if (option && err->code == ERROR_NEEDS_OPTION)
		return xasprintf("%.*sstart profsift with %s", SPAN_ARG(cause),
		                 strstr(span_end(cause), "--"));
	if (option == &range_option && span_skip(&cause, "--range"))
		return xasprintf("narrowing to a range%s", cause.data);
	return xstrdup(err->message);
}

struct pane_job {
	struct workspace *workspace;
	struct pane *pane;
	bool may_hide; /* if it has no data */
	bool succeeded;
	struct error *err;
};

/* A set without steps has no steady ones, but its whole run is still worth showing. */
static struct table *answer_as_preferred(struct workspace *workspace, struct pane *pane,
                                         struct progress *progress, struct error *err)
{
	struct query *query = &pane->query;
	options_merge(&query->options, &pane->preferred_options, 0);
	struct table *table = workspace_answer(workspace, query, progress, err);
	if (table || !pane->preferred_options.count || progress_cancelled(progress))
		return table;

	error_clear(err);
	vec_each(value, &pane->preferred_options)
		option_set(&query->options, value->option, NULL);
	return workspace_answer(workspace, query, progress, err);
}

static void build_table(void *context, struct progress *progress)
{
	struct pane_job *job = context;
	struct pane *pane = job->pane;
	struct error err = {0};
	struct table *table = answer_as_preferred(job->workspace, pane, progress, &err);

	if (table) {
		pane_set_answer(pane, table, progress, job->err);
	} else {
		bool hides = job->may_hide && err.code == ERROR_NO_DATA;
		char *error = err.message && !hides ? error_for_screen(&err) : NULL;
		pane_set_error(pane, error);
		free(error);
	}

	pane->generation = job->workspace->generation;
	job->succeeded = !progress_cancelled(progress);
	error_clear(&err);
}

static void give_up(struct pane *pane, const char *why)
{
	pane_set_error(pane, why);
	pane->generation = 0;
}

static void apply_filters(const struct app *app, struct pane *pane)
{
	struct strings before = {0}, after = {0};
	struct query *query = &pane->query;
	options_to_argv(&query->options, query->view->options, &before);

	options_widen(&query->options);
	query_inherit(query, &app->filters, OPTION_FILTER);
	options_to_argv(&query->options, query->view->options, &after);

	bool same = before.count == after.count;
	for (size_t i = 0; same && i < before.count; i++)
		same = strcmp(before.items[i], after.items[i]) == 0;
	if (!same)
		pane->generation = 0;
	strings_free(&before);
	strings_free(&after);
}

static bool refresh_pane(struct app *app, struct pane *pane)
{
	struct error err = {0};
	/* A page that was opened from another keeps the filters that it was given. */
	if (!app->stack.count)
		apply_filters(app, pane);

	/* After a cancelled first load, what was read is shown rather than read on. */
	pane->query.as_loaded = app->partly_loaded && !pane->query.view->needs &&
	                        options_group(&pane->query.options) == GROUP_NAME;
	if (!pane->query.as_loaded && !load_for(app, &pane->query, false, &err)) {
		give_up(pane, err.message ? err.message : "Loading was cancelled. Press r to try again.");
		error_clear(&err);
		return false;
	}

	bool moved = aim_at_sets(app, pane);
	if (!moved && pane->generation == app->workspace->generation)
		return true;

	const struct page *page = app_page(app);
	struct pane_job job = {.workspace = app->workspace, .pane = pane, .err = &err};
	job.may_hide = page_pane_count(page) > 1 && (pane != page_main_pane(page) || app->banner.set);
	task_do(app, "Working", build_table, &job);
	if (!job.succeeded)
		give_up(pane, "Cancelled. Press r to try again.");
	else if (err.message && pane == page_main_pane(page))
		app_complain(app, &err);
	error_clear(&err);
	return job.succeeded;
}

bool refresh_page(struct app *app)
{
	bool finished = true;
	vec_each(widget, &app_page(app)->widgets) {
		struct pane *pane = (*widget)->pane;
		if (pane && finished)
			finished = refresh_pane(app, pane);
		else if (pane)
			give_up(pane, NULL);
	}

	update_banner(app);
	return finished;
}

bool open_page(struct app *app, struct page *page)
{
	app_push(app, page);
	if (refresh_page(app))
		return true;

	app_say(app, "Cancelled.");
	go_back(app);
	return false;
}

static void reshape(void *context, struct progress *progress)
{
	struct pane_job *job = context;
	job->succeeded = pane_reshape(job->pane, progress, job->err);
}

bool reshape_pane(struct app *app, struct pane *pane, struct error *err)
{
	struct pane_job job = {.pane = pane, .err = err};
	task_do(app, "Working", reshape, &job);
	return job.succeeded;
}

struct explain_job {
	struct workspace *workspace;
	const struct pane *pane;
	struct sheet *sheet;
};

static void explain(void *context, struct progress *progress)
{
	const struct explain_job *job = context;
	const struct pane *pane = job->pane;
	workspace_explain(job->workspace, &pane->query, pane->table, pane_row(pane), progress,
	                  job->sheet);
}

bool explain_row(struct app *app, const struct pane *pane, bool yields_to_keys, struct sheet *sheet)
{
	struct explain_job job = {.workspace = app->workspace, .pane = pane, .sheet = sheet};
	struct task task = {
		.label = "Working", .work = explain, .context = &job, .yields_to_keys = yields_to_keys};
	return task_run(app, &task);
}

static void regroup(void *context, struct progress *progress)
{
	struct load_job *job = context;
	(void)progress;
	job->succeeded = workspace_regroup(job->workspace, job->err);
}

void regroup_sets(struct app *app)
{
	struct error err = {0};
	struct load_job job = {.workspace = app->workspace, .err = &err};
	task_do(app, "Working", regroup, &job);
	if (!job.succeeded)
		app_complain(app, &err);
	refresh_page(app);
}

void offer_conversion(struct app *app)
{
	size_t count = loader_awaiting_consent(&app->workspace->loader);
	struct error err = {0};
	if (!count ||
	    !confirm(app, "Convert %zu report%s of over 200 MB with nsys? It can take minutes.", count,
	             plural(count)))
		return;
	app->workspace->settings.convert = true;
	if (!load_for(app, &(struct query){.options = app->filters}, false, &err))
		app_complain(app, &err);
}

void reload(struct app *app, bool asked)
{
	struct error err = {0};
	unsigned generation = app->workspace->generation;
	bool loaded = load_for(app, &nearest_pane(app)->query, true, &err);
	app->partly_loaded = !loaded && !err.message;
	if (asked && loaded)
		offer_conversion(app);
	if (asked || generation != app->workspace->generation)
		refresh_page(app);
	if (asked && loaded)
		app_say(app,
		        generation == app->workspace->generation ? "Nothing has changed." : "Reloaded.");
	else if (asked)
		app_complain(app, &err);
	error_clear(&err);
}
