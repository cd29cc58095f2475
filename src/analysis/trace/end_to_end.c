#include "analysis/trace/end_to_end.h"

#include "analysis/tally.h"
#include "analysis/trace/activity.h"
#include "names/range_names.h"

void run_counted_steps(const struct run *run, const struct event_filter *filter,
                       struct categories *categories, struct steps *steps)
{
	struct event_filter counted = *filter;
	struct error seen_before = {0};
	if (!counted.steps)
		counted.steps = "steady";

	*steps = (struct steps){0};
	if (run_has_events_or_outline(run) && run_find_steps(run, filter->step, steps, &seen_before) &&
	    steps->count)
		run_choose_steps(run, &counted, categories, steps);
	error_clear(&seen_before);
}

static struct graph_sum graphs_of_extent(const struct extent *extent)
{
	struct graph_sum sum = {0};
	vec_each(node, &extent->nodes) {
		if (node->kind == NODE_GRAPH) {
			sum.name = node->name;
			sum.total += node->gpu;
			sum.calls += node->calls;
		}
	}
	return sum;
}

struct graph_sum run_graphs(const struct run *run)
{
	if (run->outline)
		return graphs_of_extent(run_extent(run));

	struct graph_sum sum = {0};
	if (!run->events || !run->events->counts[EVENT_GRAPH])
		return sum;

	vec_each(event, &run->events->events) {
		if (event_kind(run->events, event) == EVENT_GRAPH && is_timed(event) &&
		    run_keeps(run, event)) {
			sum.name = label_of(run->events, event)->name->text;
			sum.total += event->duration;
			sum.calls++;
		}
	}
	return sum;
}

static void add_whole(struct end_to_end *result, const struct run *run,
                      struct categories *categories)
{
	struct run_devices devices = run_devices(run, categories);
	struct activity activity = activity_of_devices(run, &devices);
	struct moments *whole = result->whole;

	if (activity.devices) {
		double busy = activity.busy / (double)activity.devices;
		moments_add(&result->gpus, activity.devices);
		moments_add(&whole[STRETCH_TIME], activity.span);
		moments_add(&whole[STRETCH_BUSY], busy);
		moments_add(&whole[STRETCH_IDLE], activity.span - busy);
	}
	if (devices.devices.count)
		moments_add(&whole[STRETCH_EXPOSED_COMM],
		            devices.sum.exposed_comm / (double)devices.devices.count);

	struct moments launches = {0};
	if (run->parts[PART_KERNELS])
		moments_add(&launches, part_calls(run->parts[PART_KERNELS]));
	moments_add(&launches, run_graphs(run).calls);
	moments_add(&whole[STRETCH_LAUNCHES], moments_sum(&launches));
	moments_add(&result->kernel_time, run_total(run, PART_KERNELS));
	vec_free(&devices.devices);
}

static void add_step(struct moments figures[STRETCH_FIGURES], const struct step *step)
{
	const struct time_split *split = &step->split;
	double devices = (double)step->devices;

	moments_add(&figures[STRETCH_TIME], step->time.end - step->time.start);
	if (!step->devices)
		return;

	moments_add(&figures[STRETCH_BUSY],
	            (split->compute + split->exposed_comm + split->exposed_copy) / devices);
	moments_add(&figures[STRETCH_IDLE], split->idle / devices);
	moments_add(&figures[STRETCH_EXPOSED_COMM], split->exposed_comm / devices);
	moments_add(&figures[STRETCH_LAUNCHES], step->kernels + step->graphs);
}

static struct counted_steps add_steps(struct end_to_end *result, const struct steps *steps)
{
	struct moments figures[STRETCH_FIGURES] = {0};
	struct doubles times = {0};
	double processes = 0;

	vec_each(step, steps) {
		add_step(figures, step);
		vec_add(&times, (double)(step->time.end - step->time.start));
		if (step == steps->items || step[-1].process != step->process)
			processes++;
	}

	struct counted_steps counted = {
		.count = (double)steps->count / processes,
		.total = (double)moments_sum(&figures[STRETCH_TIME]) / processes,
		.typical = median_of_doubles(&times),
	};
	vec_free(&times);

	for (size_t i = 0; i < STRETCH_FIGURES; i++)
		moments_add(&result->step[i], moments_mean(&figures[i]));
	moments_add(&result->typical_step, counted.typical);
	moments_add(&result->step_count, counted.count);
	return counted;
}

static void name_steps(struct end_to_end *result, const struct steps *steps)
{
	result->steps_guessed |= steps->markers.rule == STEPS_GUESSED;
	if (result->step_name)
		return;

	struct text name = {0};
	range_base(&name, &(struct name){.text = steps->items[0].name, .key = steps->items[0].name});
	result->step_name = text_take(&name);
}

void end_to_end_measure(struct end_to_end *result, const struct set *set,
                        const struct event_filter *filter, struct categories *categories,
                        const struct progress *progress)
{
	*result = (struct end_to_end){0};
	vec_each(run, &set->runs) {
		struct counted_steps *counted = vec_push(&result->runs, (struct counted_steps){0});
		if (progress_cancelled(progress))
			continue;

		struct steps steps;
		add_whole(result, *run, categories);
		run_counted_steps(*run, filter, categories, &steps);
		if (steps.count) {
			*counted = add_steps(result, &steps);
			name_steps(result, &steps);
		}
		steps_free(&steps);
	}
}

void end_to_end_free(struct end_to_end *result)
{
	vec_free(&result->runs);
	free(result->step_name);
	*result = (struct end_to_end){0};
}

/* A guess may take a model's layers for steps on one side alone. */
bool steps_are_alike(const struct end_to_end *a, const struct end_to_end *b)
{
	if (!a->step_name || !b->step_name)
		return false;
	if (!a->steps_guessed && !b->steps_guessed)
		return true;

	long double counts = moments_mean(&a->step_count) / moments_mean(&b->step_count);
	return strcmp(a->step_name, b->step_name) == 0 || (counts > 0.5 && counts < 2);
}
