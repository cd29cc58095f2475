/* profsift PATH...: the screen, or the first view where there is no terminal. */
#include "cli/show.h"

static int run(struct invocation *invocation, struct error *err)
{
	return show_view(invocation, 0, err);
}

const struct command explore_command = {
	.name = "",
	.usage = "[OPTION]... [PATH]...",
	.summary = "Explore GPU profiler reports and tuning logs. Press ? on the screen for its keys.",
	.groups =
		(const struct option_group *const[]){&destination_options, &shaping_options, &row_options,
                                             &run_options, &grouping_options, &trace_options,
                                             &rule_options, &log_options, &view_options,
                                             &model_options, &loading_options, NULL},
	.run = run,
};
