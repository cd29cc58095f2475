#include "views/shared_options.h"

#include "analysis/steps/steps.h"

const struct view_option per_run_option = {
	.name = "per-run",
	.help = "give one row for each run and name",
	.heading = "Runs",
	.flags = OPTION_NOT_IN_DIFF,
};

const struct view_option group_option = {
	.name = "group",
	.argument = "BY",
	.help = "group kernels by name, base, category, shape or launch",
	.heading = "Runs",
	.type = OPTION_CHOICE,
	.choices = group_names,
	.noun = "grouping",
	.prompt = "Group by",
};

const struct view_option range_option = {
	.name = "range",
	.argument = "REGEX",
	.help = "count only work launched inside matching NVTX ranges",
	.heading = "Traces",
	.type = OPTION_PATTERN,
	.flags = OPTION_FILTER,
};

static bool check_window(const struct option_values *values, struct error *err)
{
	struct window window = options_window(values);
	return !window.has_from || !window.has_to || window.from < window.to ||
	       fail(err, "--from must come before --to");
}

const struct view_option from_option = {
	.name = "from",
	.argument = "TIME",
	.help = "count only events that start at TIME or later",
	.heading = "Traces",
	.type = OPTION_TIME,
	.flags = OPTION_FILTER,
	.check = check_window,
};

const struct view_option to_option = {
	.name = "to",
	.argument = "TIME",
	.help = "count only events that start before TIME",
	.heading = "Traces",
	.type = OPTION_TIME,
	.flags = OPTION_FILTER,
	.check = check_window,
};

const struct view_option device_option = {
	.name = "device",
	.argument = "N",
	.help = "count only the work of GPU number N",
	.heading = "Traces",
	.type = OPTION_INDEX,
	.flags = OPTION_FILTER,
};

static bool check_steps(const struct option_values *values, struct error *err)
{
	const char *list = option_text(values, &steps_option);
	return !list || step_list_is_valid(list) ||
	       fail(err, "--steps takes numbers, as in 3,5-8 or 2-, or the word steady; not '%s'",
	            list);
}

const struct view_option steps_option = {
	.name = "steps",
	.argument = "LIST",
	.help = "count only these steps, as in 3,5-8, or the steady ones",
	.heading = "Traces",
	.type = OPTION_TEXT,
	.flags = OPTION_FILTER,
	.check = check_steps,
};

const struct view_option step_option = {
	.name = "step",
	.argument = "REGEX",
	.help = "take each matching range or operator for a step",
	.heading = "Traces",
	.type = OPTION_PATTERN,
	.flags = OPTION_FILTER,
};

const struct view_option path_option = {
	.name = "path",
	.argument = "PATH",
	.help = "count only what is at or below this row of the tree",
	.heading = "Traces",
	.type = OPTION_TEXT,
	.flags = OPTION_FILTER,
};

enum group_by options_group(const struct option_values *values)
{
	return (enum group_by)option_number(values, &group_option, GROUP_NAME);
}

struct window options_window(const struct option_values *values)
{
	return (struct window){
		.has_from = option_given(values, &from_option),
		.has_to = option_given(values, &to_option),
		.from = (int64_t)option_number(values, &from_option, 0),
		.to = (int64_t)option_number(values, &to_option, 0),
	};
}

void options_widen(struct option_values *values)
{
	option_set(values, &range_option, NULL);
	option_set(values, &from_option, NULL);
	option_set(values, &to_option, NULL);
}

struct event_filter options_filter(const struct option_values *values)
{
	return (struct event_filter){.grain = group_grain(options_group(values)),
	                             .window = options_window(values),
	                             .range = option_text(values, &range_option),
	                             .path = option_text(values, &path_option),
	                             .steps = option_text(values, &steps_option),
	                             .step = option_text(values, &step_option),
	                             .has_device = option_given(values, &device_option),
	                             .device = (int64_t)option_number(values, &device_option, 0)};
}
