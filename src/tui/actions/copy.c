/* The keys that put a name or a command on the clipboard. */
#include "base/text/utf8.h"
#include "tui/actions/actions.h"
#include "tui/task.h"

/* Terminals drop an OSC 52 much longer than this. */
enum { COPY_LIMIT = 74000 };

void copy_text(struct app *app, struct span text, const char *what)
{
	if (text.len > COPY_LIMIT) {
		app_say(app, "That is too long for a terminal to copy. Press e to export it.");
		return;
	}
	terminal_copy(text);
	app_say(app, "Sent to the terminal's clipboard: %s", what);
}

void act_copy_name(struct app *app)
{
	const char *name = pane_name(nearest_pane(app));
	struct text safe = {0};
	utf8_add_printable(&safe, span_of(name));
	if (name)
		copy_text(app, text_span(&safe), "the full name.");
	text_free(&safe);
}

struct command_job {
	struct workspace *workspace;
	const struct pane *pane;
	char *command;
};

static void find_command(void *context, struct progress *progress)
{
	struct command_job *job = context;
	const struct pane *pane = job->pane;
	job->command =
		workspace_row_command(job->workspace, &pane->query, pane->table, pane_row(pane), progress);
}

void act_copy_ncu(struct app *app)
{
	struct command_job job = {.workspace = app->workspace, .pane = nearest_pane(app)};
	if (pane_row(job.pane) != NOT_FOUND)
		task_do(app, "Working", find_command, &job);

	char *command = job.command;
	if (!command) {
		app_say(app, "C copies an ncu command for a kernel, in the Kernels tab (2).");
		return;
	}
	copy_text(app, span_of(command), "this command.");
	app->command = command;
}
