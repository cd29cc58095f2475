#include "views/sections.h"

const struct section report_sections[] = {
	{.heading = "Sets", .view = &sets_view, .needs_several = true, .top = 40},
	{.heading = "What to fix first", .view = &findings_view, .may_be_empty = true, .top = 12},
	{.heading = "Where the time went",
     .view = &overview_view,
     .needs_several = true,
     .place = SECTION_OF_SET,
     .has_chart = true,
     .chart_kind = "pie",
     .chart_where = "part~split|sum"},
	{.heading = "Steps",
     .view = &steps_view,
     .place = SECTION_OF_SET,
     .steady_option = &steps_option,
     .steady_heading = "Steady steps",
     .top = 12,
     .has_chart = true},
	{.heading = "Timeline",
     .view = &timeline_view,
     .place = SECTION_OF_SET,
     .steady_option = &steps_option,
     .steady_heading = "Timeline of the steady steps"},
	{.heading = "GPUs",
     .view = &devices_view,
     .place = SECTION_OF_SET,
     .steady_option = &steps_option,
     .steady_heading = "GPUs, over the steady steps",
     .sort = "wait_ns:asc",
     .top = 16},
	{.heading = "Idle time",
     .view = &gaps_view,
     .place = SECTION_OF_SET,
     .option = &by_cause_option,
     .steady_option = &steps_option,
     .steady_heading = "Idle time, over the steady steps",
     .top = 6},
	{.heading = "Ranges, operators and kernels",
     .view = &tree_view,
     .place = SECTION_OF_SET,
     .steady_option = &per_step_option,
     .steady_heading = "Inside a typical step",
     .where = "share_pct>=3",
     .top = 40},
	{.heading = "Kernels",
     .view = &kernels_view,
     .place = SECTION_OF_SET,
     .top = 12,
     .has_chart = true},
	{.heading = "Copies", .view = &memory_view, .place = SECTION_OF_SET, .top = 8},
	{.heading = "API calls", .view = &api_view, .place = SECTION_OF_SET, .top = 6},
	{.heading = "Metrics", .view = &metrics_view, .place = SECTION_OF_SET, .top = 12},
	{.heading = "Roofline",
     .view = &roofline_view,
     .place = SECTION_LAST,
     .top = 12,
     .has_chart = true},
	{.heading = "Tuning",
     .view = &tuning_view,
     .place = SECTION_LAST,
     .sort = "loss_pct",
     .top = 20,
     .has_chart = true},
	{.heading = "Benchmarks", .view = &results_view, .place = SECTION_LAST, .top = 40},
	{.heading = "Iterations",
     .view = &iterations_view,
     .place = SECTION_LAST,
     .top = 8,
     .has_chart = true},
	{.heading = "What was skipped or guessed",
     .view = &notes_view,
     .place = SECTION_LAST,
     .top = 30},
	{0},
};

struct link section_link(const struct section *section, const char *set, bool is_steady)
{
	struct link link = {.view = section->view, .select = {.top = section->top}};
	string_replace(&link.set, set);
	string_replace(&link.select.sort, section->sort);
	if (section->where)
		strings_add(&link.select.where, section->where);

	if (section->option)
		option_set(&link.options, section->option, "");
	if (is_steady)
		option_set(&link.options, section->steady_option,
		           section->steady_option->argument ? "steady" : "");
	return link;
}
