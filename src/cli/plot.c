/* profsift plot: a view or a diff, with a chart for its output. */
#include "chart/chart.h"
#include "cli/diff.h"
#include "cli/show.h"

static int run_plot(struct invocation *invocation, struct error *err)
{
	struct strings *operands = &invocation->operands;
	bool usable = invocation->output && chart_is_target(invocation->output) &&
	              !invocation->format_given && !invocation->settings.follow;
	if (usable && operands->count && strcmp(operands->items[0], "diff") == 0)
		return run_diff(invocation, 1, err);
	if (usable)
		return run_show(invocation, err);
	error_set(
		err,
		"plot needs -o with a name that ends in .svg or .pdf, and neither --format nor --follow");
	return STATUS_ERROR;
}

static const struct option_group chart_options = {
	.title = "Charts",
	.options =
		(const struct option_spec[]){
			{.name = "column", .argument = "NAME", .help = "chart this column"},
			{.name = "kind",
             .argument = "KIND",
             .help = "bars, columns, pie or lines",
             .choices = "bars columns pie lines"},
			{0},
		},
};

const struct command plot_command = {
	.name = "plot",
	.usage = "VIEW -o FILE [OPTION]... PATH...",
	.summary = "Chart one view, or a diff, as SVG or PDF.",
	.groups =
		(const struct option_group *const[]){
			&destination_options, &select_flags, &chart_options, &row_options, &shape_options,
			&run_options, &shared_view_options, &rule_options, &log_options, &single_view_options,
			&side_options, &comparing_options, &loading_options, NULL},
	.names_view = true,
	.run = run_plot,
};
