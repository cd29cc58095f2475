#include "analysis/trace/filter.h"

#include "analysis/trace/ranges.h"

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
	return window_is_set(&filter->window) || filter->range;
}

unsigned filter_abilities(const struct event_filter *filter, enum part_kind kind)
{
	unsigned abilities = 0;
	if (window_is_set(&filter->window))
		abilities |= CAN_WINDOW;
	if (filter->range)
		abilities |= CAN_RANGE;

	if (part_name_class(kind) == NAME_KERNEL && filter->grain == GRAIN_SHAPE)
		abilities |= CAN_SHAPE;
	if (part_name_class(kind) == NAME_KERNEL && filter->grain == GRAIN_LAUNCH)
		abilities |= CAN_LAUNCH;
	return abilities;
}

static bool keep_ranges(const struct trace *trace, const char *pattern, struct kept_events *kept,
                        struct error *err)
{
	bool *matches = ranges_match(trace, pattern, err);
	if (!matches)
		return false;

	kept->range_found = memchr(matches, true, trace->labels.count);
	kept->flags = ranges_hold(trace, matches);
	free(matches);
	return true;
}

bool filter_apply(const struct event_filter *filter, const struct trace *trace,
                  struct kept_events *kept, struct error *err)
{
	*kept = (struct kept_events){0};
	if (!filter_drops_events(filter))
		return true;

	if (!filter->range)
		kept->flags = memset(xmalloc(trace->events.count + 1), true, trace->events.count);
	else if (!keep_ranges(trace, filter->range, kept, err))
		return false;

	if (filter->grain == GRAIN_LAUNCH)
		kept->windowless =
			memcpy(xmalloc(trace->events.count + 1), kept->flags, trace->events.count);

	struct window window = window_on_clock(filter->window, trace);
	vec_each(event, &trace->events)
		if (event->start != UNKNOWN && !window_holds(&window, event->start))
			kept->flags[index_of(trace, event)] = false;
	return true;
}

void kept_events_free(struct kept_events *kept)
{
	free(kept->flags);
	free(kept->windowless);
	*kept = (struct kept_events){0};
}
