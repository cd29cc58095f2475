#include "analysis/trace/outlines.h"

/* readers/digest/records.c has a word for each value, and a new one needs a new version. */
_Static_assert(GAP_CAUSES == 9 && STEP_STUB == 2 && STEPS_GUESSED == 4 && NODE_GRAPH == 4,
               "a digest stores these enumerations");

#define STEADY_STEPS "steady"

static void keep_steps(struct outline *outline, const struct run *run, const struct steps *steps,
                       struct names *names)
{
	outline->step_rule = steps->markers.rule;
	vec_each(step, steps)
		vec_add(&outline->steps,
		        (struct outline_step){
					.number = step->number,
					.name = names_string(names, span_of(step->name)),
					.process = step->process == NO_INDEX ? UNKNOWN : (int64_t)step->process,
					.pid = run_step_pid(run, step),
					.status = step->status,
					.time = step->time,
					.marker = step->marker,
					.kernels = step->kernels,
					.graphs = step->graphs,
					.devices = step->devices,
					.split = step->split,
				});
}

void outline_get_steps(const struct outline *outline, struct steps *steps)
{
	steps->markers.rule = outline->step_rule;
	vec_each(step, &outline->steps)
		vec_add(steps, (struct step){
						   .number = step->number,
						   .name = step->name ? step->name : "",
						   .process = step->process == UNKNOWN ? NO_INDEX : (uint32_t)step->process,
						   .status = step->status,
						   .time = step->time,
						   .marker = step->marker,
						   .kernels = step->kernels,
						   .graphs = step->graphs,
						   .devices = step->devices,
						   .split = step->split,
					   });
}

static void keep_devices(struct extent *extent, const struct run *run,
                         struct categories *categories)
{
	struct run_devices devices = run_devices(run, categories);
	extent->span = devices.span;
	vec_each(each, &devices.devices)
		vec_add(&extent->devices,
		        (struct outline_device){each->device, each->split, each->compute_sum});
	vec_free(&devices.devices);
}

void extent_get_devices(const struct extent *extent, struct run_devices *devices)
{
	devices->span = extent->span;
	vec_each(each, &extent->devices) {
		vec_add(&devices->devices, (struct device_activity){.device = each->device,
		                                                    .split = each->split,
		                                                    .compute_sum = each->compute_sum});
		split_add(&devices->sum, &each->split);
	}
}

static void keep_gaps(struct extent *extent, const struct run *run,
                      const struct event_filter *filter, struct names *names)
{
	struct gap_totals totals = {0};
	run_add_gap_totals(run, filter, &totals);
	vec_each(total, &totals)
		vec_add(&extent->gaps,
		        (struct outline_gaps){total->cause, names_string(names, span_of(total->host)),
		                              total->count, total->time, total->longest});
	gap_totals_free(&totals);
}

void extent_add_gap_totals(const struct extent *extent, struct gap_totals *totals)
{
	vec_each(kept, &extent->gaps) {
		struct gap_total *total =
			gap_total_for(totals, kept->cause, span_of(kept->host ? kept->host : ""));
		total->count += kept->count;
		total->time += kept->time;
		total->longest = MAX(total->longest, kept->longest);
	}
}

static void keep_tree(struct extent *extent, const struct run *run, struct names *names)
{
	struct tree found = {0}, tree = {0};
	struct error impossible = {0};
	tree_of_run(&found, run, NULL, &impossible);

	/* This drops the nodes that the filter left nothing of. */
	tree_add_run(&tree, &found, 1);
	extent->too_deep = tree.too_deep;
	vec_each(node, &tree.nodes)
		vec_add(&extent->nodes,
		        (struct outline_node){
					.parent = node->parent == NO_INDEX ? UNKNOWN : (int64_t)node->parent,
					.kind = node->kind,
					.name = names_string(names, span_of(node->name)),
					.calls = node->figures[NODE_CALLS],
					.cpu = node->figures[NODE_CPU],
					.gpu = node->figures[NODE_GPU],
					.self_gpu = node->figures[NODE_SELF_GPU],
					.kernels = node->figures[NODE_KERNELS],
				});

	tree_free(&found);
	tree_free(&tree);
}

void extent_get_tree(const struct extent *extent, struct tree *tree)
{
	struct ids places = {0};
	vec_each(kept, &extent->nodes) {
		uint32_t parent = kept->parent == UNKNOWN ? NO_INDEX : places.items[kept->parent];
		uint32_t place =
			tree_child(tree, parent, kept->kind, span_of(kept->name ? kept->name : ""));
		vec_add(&places, place);

		struct tree_node *node = &tree->nodes.items[place];
		node->runs = 1;
		node_add(node, NODE_CALLS, kept->calls);
		node_add(node, NODE_CPU, kept->cpu);
		node_add(node, NODE_GPU, kept->gpu);
		node_add(node, NODE_SELF_GPU, kept->self_gpu);
		node_add(node, NODE_KERNELS, kept->kernels);
	}
	tree->too_deep = extent->too_deep;
	vec_free(&places);
}

static void keep_extent(struct extent *extent, const struct run *whole,
                        const struct event_filter *filter, struct categories *categories,
                        struct names *names)
{
	struct run run = *whole;
	struct kept_events kept;
	struct error impossible = {0};
	filter_apply(filter, run.events, &kept, &impossible);
	run.kept = kept.flags;
	run.periods = kept.has_periods ? &kept.periods : NULL;

	keep_devices(extent, &run, categories);
	keep_gaps(extent, &run, filter, names);
	keep_tree(extent, &run, names);
	kept_events_free(&kept);
}

struct outline *outline_make(const struct run *run, struct categories *categories,
                             struct names *names)
{
	static const struct event_filter filters[EXTENTS] = {[EXTENT_STEADY] = {.steps = STEADY_STEPS}};
	struct outline *outline = xcalloc(1, sizeof *outline);
	outline->has_spans = run_has_spans(run);
	outline->has_launch_calls = run_has_launch_calls(run);

	struct steps steps;
	struct error impossible = {0};
	run_find_steps(run, NULL, &steps, &impossible);
	run_choose_steps(run, &filters[EXTENT_WHOLE], categories, &steps);
	keep_steps(outline, run, &steps, names);
	steps_free(&steps);

	for (size_t i = 0; i < EXTENTS; i++)
		keep_extent(&outline->extents[i], run, &filters[i], categories, names);
	return outline;
}

bool outline_serves(const struct outline *outline, const struct event_filter *filter)
{
	if (window_is_set(&filter->window) || filter->range || filter->path || filter->step)
		return false;
	if (filter->has_device && outline->extents[EXTENT_WHOLE].devices.count > 1)
		return false;
	return !filter->steps || strcmp(filter->steps, STEADY_STEPS) == 0;
}

bool outline_is_kept(const struct outline *outline, const struct event_filter *filter)
{
	const struct extent *whole = &outline->extents[EXTENT_WHOLE];
	return !filter->has_device ||
	       (whole->devices.count && filter_has_device(filter, &whole->devices.items[0].device));
}
