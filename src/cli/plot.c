/* profsift plot: a view or a diff, with a chart for its output. */
#include "chart/chart.h"
#include "cli/diff.h"
#include "cli/show.h"

/* A table makes the column of a parameter only when it is asked for by name. */
static void ask_for_charted_columns(struct invocation *invocation)
{
	static const char *const flags[] = {"column", "x", "series"};
	for (size_t i = 0; i < ARRAY_LEN(flags); i++)
		if (invocation_value(invocation, flags[i]))
			strings_split(&invocation->query.select.also, invocation_value(invocation, flags[i]),
			              ",");
}

static int run_plot(struct invocation *invocation, struct error *err)
{
	struct strings *operands = &invocation->operands;
	if (!invocation->output || !chart_is_target(invocation->output)) {
		error_set(err, "plot needs -o with a name that ends in .svg or .pdf");
		return STATUS_ERROR;
	}
	if (invocation->format_given || invocation->settings.follow) {
		error_set(err, "plot takes neither --format nor --follow");
		return STATUS_ERROR;
	}

	ask_for_charted_columns(invocation);
	if (operands->count && strcmp(operands->items[0], "diff") == 0)
		return run_diff(invocation, 1, err);
	return run_show(invocation, err);
}

static const struct option_group chart_options = {
	.title = "Charts",
	.options =
		(const struct option_spec[]){
			{.name = "column", .argument = "NAME", .help = "chart this column"},
			{.name = "kind",
             .argument = "KIND",
             .help = "bars, columns, pie, lines or points",
             .choices = "bars columns pie lines points"},
			{.name = "x",
             .argument = "NAME",
             .help = "draw over this column: a numeric axis if it holds numbers"},
			{.name = "series",
             .argument = "A,B",
             .help = "one line or colour for each value of these columns"},
			{.name = "log-x", .help = "a log scale for that axis"},
			{.name = "linear-x", .help = "a linear one, even for sizes that double"},
			{.name = "log-y", .help = "a log scale for the values"},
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
