/* The keys that lead to a kernel's source lines, and to the roofline. */
#include "base/os/path.h"
#include "tui/actions/actions.h"
#include "tui/dialogs/prompt.h"
#include "tui/refresh.h"
#include "tui/sets.h"
#include "tui/widgets/chart.h"
#include "views/metrics/metrics.h"
#include "views/source/source.h"

static const struct name *cursor_kernel(const struct app *app)
{
	const struct pane *pane = nearest_pane(app);
	if (!pane || pane_row(pane) == NOT_FOUND)
		return NULL;

	size_t column = table_column_flagged(pane->table, COLUMN_KERNEL);
	const char *name = table_text(pane->table, column, pane_row(pane));
	return name ? names_intern(app->workspace->names, NAME_KERNEL, span_of(name)) : NULL;
}

/* A page of details has no sets of its own, so the row that it is about is asked first. */
static const char *cursor_set(const struct app *app)
{
	const char *name = pane_set_name(nearest_pane(app));
	if (name)
		return name;

	const struct set *set = shown_set(app);
	return set ? set->name : NULL;
}

void act_source(struct app *app)
{
	const struct name *kernel = cursor_kernel(app);
	const char *set = kernel ? cursor_set(app) : NULL;
	struct way way = {.label = "Source"};
	if (!set)
		app_say(app, "L shows the source lines of the kernel under the cursor.");
	else if (link_to_kernel_source(&app->workspace->model, set, kernel, &way.link))
		follow_way(app, &way);
	else
		app_say(app, "No report has this kernel's lines: profile it with ncu --set full.");
	link_free(&way.link);
}

/* The chart opens over its table, which has the figures and the memory traffic. */
void act_roofline(struct app *app)
{
	struct way way = {.label = "Roofline"};
	const struct page *before = app_page(app);
	const struct pane *pane = app_pane(app);
	if (!link_to_roofline(&app->workspace->model, &way.link)) {
		app_say(app, "No report has a roofline: profile with ncu --set full.");
		return;
	}

	bool is_there = pane && pane->query.view == way.link.view;
	if (!is_there)
		follow_way(app, &way);
	if ((is_there || app_page(app) != before) && app_widget(app)->type != &chart_widget)
		open_page(app, page_named(page_of(chart_widget_new(app_pane(app), NULL)), "chart"));
	link_free(&way.link);
}

/* Only Nsight Compute's metrics give a kernel a bound. */
bool shows_ncu_kernel(const struct app *app)
{
	return app_pane(app) && pane_text(app_pane(app), "bound");
}

void act_add_source_folder(struct app *app)
{
	char *folder = ask_for_path(app, "Folder with the source files", "");
	if (folder && !path_is_folder(folder)) {
		app_say(app, "%s is not a folder.", folder);
	} else if (folder) {
		strings_add(&app->workspace->settings.source_folders, folder);
		app_pane(app)->generation = 0;
		refresh_page(app);
	}
	free(folder);
}
