#include "analysis/steps/run_steps.h"

#include "analysis/trace/outlines.h"

static bool takes_pattern(const struct run *run, const char *pattern, struct error *err)
{
	return !pattern ||
	       fail(err, "--step needs events, which a digest does not keep; open its source, %s",
	            run->reports.items[0]->path);
}

bool run_find_steps(const struct run *run, const char *pattern, struct steps *steps,
                    struct error *err)
{
	if (!run->outline)
		return steps_find(steps, run->events, pattern, err);

	*steps = (struct steps){0};
	if (!takes_pattern(run, pattern, err))
		return false;
	outline_get_steps(run->outline, steps);
	return true;
}

int64_t run_step_pid(const struct run *run, const struct step *step)
{
	if (step->process == NO_INDEX)
		return UNKNOWN;
	if (!run->outline)
		return run->events->processes.count > 1 ? run->events->processes.items[step->process].pid
		                                        : UNKNOWN;

	vec_each(kept, &run->outline->steps)
		if (kept->process == step->process)
			return kept->pid;
	return UNKNOWN;
}

bool tree_of_run(struct tree *tree, const struct run *run, const char *pattern, struct error *err)
{
	if (run->outline) {
		extent_get_tree(run_extent(run), tree);
		return takes_pattern(run, pattern, err);
	}

	struct markers markers;
	bool valid = markers_find(&markers, run->events, pattern, err);
	if (valid)
		tree_of_trace(tree, run->events, run->kept, &markers);
	markers_free(&markers);
	return valid;
}

static bool uses_device(const struct trace *trace, const struct event_filter *filter,
                        const struct step *step)
{
	if (!filter->has_device || !trace)
		return true;

	bool *used = process_devices(trace, step->process), uses = false;
	for (uint32_t device = 0; device < trace->devices.count; device++)
		uses |= used[device] && filter_has_device(filter, &trace->devices.items[device]);
	free(used);
	return uses;
}

/* The periods may be NULL, and so is the trace of an outline. */
static void keep_asked(const struct trace *trace, const struct event_filter *filter,
                       const struct periods *periods, struct steps *steps)
{
	struct window window = window_on_clock(filter->window, trace);
	size_t count = 0;
	vec_each(step, steps)
		if (window_holds(&window, step->time.start) && uses_device(trace, filter, step) &&
		    (!filter->steps || step_is_listed(step, filter->steps)) &&
		    (!periods || periods_contain(periods, step->time)))
			steps->items[count++] = *step;
	steps->count = count;
}

void run_choose_steps(const struct run *run, const struct event_filter *filter,
                      struct categories *categories, struct steps *steps)
{
	const struct trace *trace = run->events;
	keep_asked(trace, filter, filter->range || filter->path ? run->periods : NULL, steps);
	if (run->outline)
		return;

	/* A step's times are of all that ran in it, so only the choice of a device applies. */
	struct kept_events kept;
	struct error impossible = {0};
	filter_apply(&(struct event_filter){.has_device = filter->has_device, .device = filter->device},
	             trace, &kept, &impossible);

	struct work work;
	work_list(&work, trace, kept.flags, categories);
	steps_split(steps, &work);
	steps_count_launches(steps, trace, kept.flags);

	work_free(&work);
	kept_events_free(&kept);
}

void tree_of_steps(struct tree *tree, const struct run *run, const struct event_filter *filter,
                   struct steps *steps)
{
	const struct trace *trace = run->events;
	keep_asked(trace, filter, NULL, steps);
	if (!steps->count)
		return;
	if (run->outline) {
		extent_get_tree(&run->outline->extents[EXTENT_STEADY], tree);
		return;
	}

	/* The window has chosen among the steps. Cutting into one would spoil their mean. */
	struct event_filter uncut = *filter;
	uncut.window = (struct window){0};
	uncut.steps = NULL;
	struct kept_events kept;
	struct error seen_before = {0};
	if (filter_apply(&uncut, trace, &kept, &seen_before)) {
		kept_events_within(&kept, trace, steps);
		tree_of_trace(tree, trace, kept.flags, &steps->markers);
	}

	kept_events_free(&kept);
	error_clear(&seen_before);
}

static int compare_numbers(const void *a, const void *b)
{
	return COMPARE(*(const int64_t *)a, *(const int64_t *)b);
}

/* Adds the numbers of a run's steady steps, and returns how many of its processes have steps. */
static size_t add_steady_numbers(const struct run *run, const char *pattern,
                                 struct integers *numbers)
{
	struct steps steps;
	struct error reported_later = {0};
	size_t processes = 0;
	steps_find(&steps, run->events, pattern, &reported_later);
	vec_each(step, &steps) {
		processes += step == steps.items || step[-1].process != step->process;
		if (step->status == STEP_STEADY)
			vec_add(numbers, step->number);
	}

	error_clear(&reported_later);
	steps_free(&steps);
	return processes;
}

/* As "2-4,6-6". The numbers are in order. */
static char *spell_list(const struct integers *numbers)
{
	struct text list = {0};
	vec_each(number, numbers) {
		if (number == numbers->items || number[-1] != *number - 1) {
			text_separate(&list, ",");
			text_addf(&list, "%lld-", (long long)*number);
		}
		if (number == vec_last(numbers) || number[1] - 1 != *number)
			text_addf(&list, "%lld", (long long)*number);
	}
	return text_take(&list);
}

char *ranks_steady_steps(const struct set *set, const char *pattern)
{
	struct integers numbers = {0}, shared = {0};
	size_t ranks = 0;
	vec_each(run, &set->runs)
		if (set->ranked && set->runs.count > 1 && (*run)->events)
			ranks += add_steady_numbers(*run, pattern, &numbers);

	vec_sort(&numbers, compare_numbers);
	size_t votes = 0;
	vec_each(number, &numbers) {
		votes = number > numbers.items && number[-1] == *number ? votes + 1 : 1;
		if (votes == ranks)
			vec_add(&shared, *number);
	}

	char *list = shared.count && shared.count * ranks < numbers.count ? spell_list(&shared) : NULL;
	vec_free(&shared);
	vec_free(&numbers);
	return list;
}
