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
	"Charts", (const struct option_spec[]){{"column", 0, "NAME", "chart this column", NULL},
                                           {"kind", 0, "KIND", "bars, columns, pie or lines", NULL},
                                           {0}}};

const struct command plot_command = {
	.name = "plot",
	.usage = "VIEW -o FILE [OPTION]... PATH...",
	.summary = "Chart one view, or a diff, as SVG or PDF.",
	.groups =
		(const struct option_group *const[]){
			&destination_options, &select_flags, &chart_options, &row_options, &run_options,
			&grouping_options, &trace_options, &rule_options, &log_options, &single_view_options,
			&event_cost_options, &comparing_options, &loading_options, NULL},
	.run = run_plot,
};
