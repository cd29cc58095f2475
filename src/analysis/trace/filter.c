#include "analysis/trace/filter.h"

#include "analysis/steps/steps.h"
#include "analysis/trace/ranges.h"
#include "analysis/trace/tree.h"

struct window window_on_clock(struct window window, const struct trace *trace)
{
	int64_t origin = trace ? trace->origin : 0;
	int64_t *bounds[] = {&window.from, &window.to};
	for (size_t i = 0; origin > 0 && i < ARRAY_LEN(bounds); i++)
		if (*bounds[i] < origin && *bounds[i] <= INT64_MAX - origin)
			*bounds[i] += origin;
	return window;
}

bool filter_drops_events(const struct event_filter *filter)
{
	return window_is_set(&filter->window) || filter->range || filter->path || filter->steps ||
	       filter->has_device;
}

unsigned filter_abilities(const struct event_filter *filter, enum part_kind kind)
{
	unsigned abilities = 0;
	if (window_is_set(&filter->window) || filter->path || filter->steps || filter->has_device)
		abilities |= CAN_WINDOW;
	if (filter->range)
		abilities |= CAN_RANGE;

	if (part_name_class(kind) == NAME_KERNEL && filter->grain == GRAIN_SHAPE)
		abilities |= CAN_SHAPE;
	if (part_name_class(kind) == NAME_KERNEL && filter->grain == GRAIN_LAUNCH)
		abilities |= CAN_LAUNCH;
	return abilities;
}

static bool *flags_of(struct kept_events *kept, const struct trace *trace)
{
	if (!kept->flags)
		kept->flags = memset(xmalloc(trace->events.count + 1), true, trace->events.count);
	return kept->flags;
}

/* Takes the flags. */
static void keep_flagged(struct kept_events *kept, const struct trace *trace, bool *wanted)
{
	bool *flags = flags_of(kept, trace);
	for (size_t i = 0; i < trace->events.count; i++)
		flags[i] &= wanted[i];
	free(wanted);
}

/* Several processes take their steps side by side, and that time counts once. */
static void keep_time_of(struct kept_events *kept, const struct steps *steps)
{
	struct periods periods = {0};
	vec_each(step, steps)
		vec_add(&periods, step->time);
	periods_merge(&periods);

	if (kept->has_periods)
		periods_intersect(&periods, &kept->periods);
	vec_free(&kept->periods);
	kept->periods = periods;
	kept->has_periods = true;
}

/* So that the time between two instances of a range is not called idle. Takes the list. */
static void keep_time_of_spans(struct kept_events *kept, const struct trace *trace,
                               struct ids *spans)
{
	struct markers markers = {0};
	struct steps steps;
	markers_cover_events(&markers, trace, spans);
	steps_of_markers(&steps, trace, &markers);
	keep_time_of(kept, &steps);

	steps_free(&steps);
	vec_free(spans);
}

static bool keep_ranges(const struct trace *trace, const char *pattern, struct kept_events *kept,
                        struct error *err)
{
	bool *matches = ranges_match(trace, pattern, false, err);
	if (!matches)
		return false;

	struct ids ranges = trace_labelled(trace, matches);
	kept->range_found = ranges.count;
	keep_flagged(kept, trace, ranges_hold(trace, matches));
	keep_time_of_spans(kept, trace, &ranges);
	free(matches);
	return true;
}

static bool keep_path(const struct trace *trace, const struct event_filter *filter,
                      struct kept_events *kept, struct error *err)
{
	struct markers markers;
	bool valid = markers_find(&markers, trace, filter->step, err);
	if (valid) {
		struct ids spans = {0};
		keep_flagged(kept, trace, tree_path_holds(trace, &markers, filter->path, &spans));
		if (spans.count)
			keep_time_of_spans(kept, trace, &spans);
	}
	markers_free(&markers);
	return valid;
}

void kept_events_within(struct kept_events *kept, const struct trace *trace,
                        const struct steps *steps)
{
	bool *flags = flags_of(kept, trace);
	for (size_t i = 0; i < trace->events.count; i++)
		flags[i] = flags[i] && step_of(steps, trace, &trace->events.items[i]);
	keep_time_of(kept, steps);
}

static bool keep_steps(const struct trace *trace, const struct event_filter *filter,
                       struct kept_events *kept, struct error *err)
{
	struct steps steps;
	bool valid = steps_find(&steps, trace, filter->step, err);
	kept->steps_found = steps.count;

	size_t count = 0;
	vec_each(step, &steps)
		if (step_is_listed(step, filter->steps))
			steps.items[count++] = *step;
	steps.count = count;

	kept_events_within(kept, trace, &steps);
	steps_free(&steps);
	return valid;
}

/* Its work, and all that the processes that use it did on the host. */
static void keep_device(const struct trace *trace, const struct event_filter *filter,
                        struct kept_events *kept)
{
	bool *tracks = xcalloc(trace->tracks.count, sizeof *tracks);
	bool *processes = xcalloc(trace->processes.count, sizeof *processes);
	for (size_t i = 0; i < trace->tracks.count; i++) {
		const struct track *track = &trace->tracks.items[i];
		if (track->device != NO_INDEX &&
		    filter_has_device(filter, &trace->devices.items[track->device]))
			tracks[i] = processes[track->process] = true;
	}
	for (size_t i = 0; i < trace->tracks.count; i++)
		if (trace->tracks.items[i].kind == TRACK_THREAD)
			tracks[i] = processes[trace->tracks.items[i].process];

	bool *flags = flags_of(kept, trace);
	for (size_t i = 0; i < trace->events.count; i++)
		flags[i] &= tracks[trace->events.items[i].track];
	free(tracks);
	free(processes);
}

static void keep_window(const struct trace *trace, struct window window, struct kept_events *kept)
{
	bool *flags = flags_of(kept, trace);
	vec_each(event, &trace->events)
		if (event->start != UNKNOWN && !window_holds(&window, event->start))
			flags[index_of(trace, event)] = false;

	struct period whole = {.start = window.has_from ? window.from : INT64_MIN,
	                       .end = window.has_to ? window.to : INT64_MAX};
	periods_intersect(&kept->periods, &(struct periods){.items = &whole, .count = 1});
}

bool filter_apply(const struct event_filter *filter, const struct trace *trace,
                  struct kept_events *kept, struct error *err)
{
	*kept = (struct kept_events){0};
	if (filter->range && !keep_ranges(trace, filter->range, kept, err))
		return false;
	if (filter->path && !keep_path(trace, filter, kept, err))
		return false;
	if (filter->steps && !keep_steps(trace, filter, kept, err))
		return false;
	if (filter->has_device)
		keep_device(trace, filter, kept);

	if (kept->flags && filter->grain == GRAIN_LAUNCH)
		kept->windowless =
			memcpy(xmalloc(trace->events.count + 1), kept->flags, trace->events.count);
	if (window_is_set(&filter->window))
		keep_window(trace, window_on_clock(filter->window, trace), kept);
	return true;
}

void kept_events_free(struct kept_events *kept)
{
	free(kept->flags);
	free(kept->windowless);
	vec_free(&kept->periods);
	*kept = (struct kept_events){0};
}
