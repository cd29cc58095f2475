/* profsift PATH...: the screen, or the first view where there is no terminal. */
#include <unistd.h>

#include "base/os/signals.h"
#include "cli/commands.h"
#include "cli/show.h"
#include "tui/tui.h"

static bool wants_screen(const struct invocation *invocation)
{
	const char *terminal = getenv("TERM");
	return isatty(STDOUT_FILENO) && !same_string(terminal, "dumb") && !invocation->output &&
	       !invocation->format_given;
}

static int run(struct invocation *invocation, struct error *err)
{
	if (invocation->operands.count && !check_first_word(invocation->operands.items[0], err))
		return STATUS_ERROR;
	if (!wants_screen(invocation))
		return show_view(invocation, 0, err);
	strings_add_all(&invocation->settings.paths, &invocation->operands);
	if (!invocation->operands.count)
		strings_add(&invocation->settings.paths, ".");
	if (strings_contain(&invocation->operands, "-") && isatty(STDIN_FILENO)) {
		error_set(err, "standard input is the terminal, so '-' has nothing to read");
		return STATUS_ERROR;
	}
	struct workspace *workspace = workspace_open(&invocation->settings, NULL, err);
	bool explored = workspace && tui_run(workspace, &invocation->query, err);
	if (workspace && !explored)
		batch_warn(workspace);
	int status = explored ? batch_status(invocation, workspace, err) : STATUS_ERROR;
	workspace_close(workspace);
	signals_reraise();
	return status;
}

const struct command explore_command = {
	.name = "",
	.usage = "[OPTION]... [PATH]...",
	.summary = "Explore GPU profiler reports and tuning logs. Press ? on the screen for its keys.",
	.groups =
		(const struct option_group *const[]){&destination_options, &select_flags, &row_options,
                                             &shape_options, &run_options, &shared_view_options,
                                             &rule_options, &log_options, &single_view_options,
                                             &loading_options, NULL},
	.run = run,
};
