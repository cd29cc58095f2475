/*
 * The keys that take a table away. An export answers its query afresh, as `show` does, so that
 * the command that it then displays gives the same bytes.
 */
#include "base/os/process.h"
#include "chart/plot.h"
#include "output/print.h"
#include "tui/actions/actions.h"
#include "tui/dialogs/prompt.h"
#include "tui/task.h"
#include "tui/widgets/chart.h"

enum { COPIED_ROWS = 200 };

struct export_job {
	struct workspace *workspace;
	struct query query;
	const char *path;
	struct plot_options plotting;
	struct print_options printing;
	struct text copied; /* filled if there is no path */
	size_t row_count;
	bool succeeded;
	struct error err;
};

static char *selected_positions(const struct pane *pane)
{
	struct text list = {0};
	size_t status = table_column_flagged(pane->table, COLUMN_STATUS), position = 0;
	vec_each(row, pane->folds.branches ? &pane->folds.flat : &pane->selection.rows) {
		/* A run that is left out has no row outside the screen. */
		if (same_string(table_text(pane->table, status, *row), RUN_LEFT_OUT))
			continue;
		position++;
		if (pane->marks[*row]) {
			text_separate(&list, ",");
			text_addf(&list, "%zu", position);
		}
	}
	return list.len ? text_take(&list) : NULL;
}

static void export_start(struct export_job *export, const struct app *app, const struct pane *pane)
{
	*export = (struct export_job){.workspace = app->workspace};
	query_copy(&export->query, &pane->query);
	select_options_free(&export->query.select);
	pane_select_options(pane, &export->query.select);
	option_set(&export->query.options, &with_excluded_option, NULL);

	/* As for `diff`, which makes the table name its sides: a file has no trail to do that. */
	for (enum side side = BASE; pane->query.is_diff && side < SIDES; side++)
		export->query.sides[side].workspace = app->workspace;

	const struct widget *widget = app_widget(app);
	if (widget->type->describe_plot)
		widget->type->describe_plot(widget, &export->plotting);
	export->plotting.all_rows = export->query.select.top;
	if (pane->mark_count) {
		free(export->query.select.rows);
		export->query.select.rows = selected_positions(pane);
	}
}

static void export_work(void *context, struct progress *progress)
{
	struct export_job *export = context;
	struct table *table =
		workspace_answer(export->workspace, &export->query, progress, &export->err);
	export->query.select.progress = progress;
	export->plotting.progress = progress;

	struct selection selection;
	if (table && selection_make(&selection, table, &export->query.select, &export->err)) {
		export->row_count = selection.rows.count;
		if (!export->path)
			print_to_text(&selection, &export->printing, &export->copied);
		export->succeeded =
			!export->path ||
			(chart_is_target(export->path)
		         ? plot_to_file(&selection, &export->plotting, export->path, &export->err)
		         : print_to_file(&selection, &export->printing, export->path, &export->err));
		selection_free(&selection);
	}
	table_free(table);
}

static bool export_run(struct app *app, struct export_job *export)
{
	task_do(app, "Exporting", export_work, export);
	if (!export->succeeded)
		app_complain(app, &export->err);
	return export->succeeded;
}

static void export_free(struct export_job *export)
{
	query_free(&export->query);
	text_free(&export->copied);
	error_clear(&export->err);
}

static char *equivalent_command(const struct export_job *export)
{
	struct strings words = {0};
	bool is_chart = chart_is_target(export->path);
	strings_add(&words, "profsift");
	if (is_chart || !export->query.is_diff)
		strings_add(&words, is_chart ? "plot" : "show");
	if (export->query.is_diff)
		command_add(&words, "diff", "--view", NULL);
	strings_add(&words, export->query.view->name);

	command_add(&words, is_chart ? "-o" : "--format",
	            is_chart ? export->path : format_name(export->printing.format), NULL);
	if (is_chart)
		plot_options_to_argv(&export->plotting, &words);
	query_to_argv(&export->query, &export->workspace->settings, &words);

	char *command = command_quote(&words);
	strings_free(&words);
	return command;
}

void act_export(struct app *app)
{
	struct pane *pane = app_pane(app);
	char *suggestion =
		xasprintf("%s%s.%s", pane->query.view->name, pane->query.is_diff ? "-diff" : "",
	              app_widget(app)->type == &chart_widget ? "svg" : "csv");
	char *path = ask_for_target(app, "Export to: ", suggestion);
	if (path) {
		struct export_job export;
		export_start(&export, app, pane);
		export.path = path;
		export.printing.format = format_of_path(path, FORMAT_CSV);
		bool is_unknown =
			!chart_is_target(path) && format_of_path(path, FORMAT_COUNT) == FORMAT_COUNT;
		if (export_run(app, &export)) {
			app_say(app, "Wrote %zu row%s%s to %s. The same from a shell:", export.row_count,
			        plural(export.row_count), is_unknown ? " as CSV" : "", path);
			app->command = equivalent_command(&export);
		}
		export_free(&export);
	}
	free(path);
	free(suggestion);
}

void act_copy_view(struct app *app)
{
	struct pane *pane = app_pane(app);
	struct export_job export;
	export_start(&export, app, pane);
	export.printing.format = FORMAT_MARKDOWN;
	if (!export.query.select.rows && !export.query.select.top)
		export.query.select.top = COPIED_ROWS;
	if (export_run(app, &export)) {
		char *what =
			xasprintf("%zu row%s as Markdown.", export.row_count, plural(export.row_count));
		copy_text(app, text_span(&export.copied), what);
		free(what);
	}
	export_free(&export);
}
