/* Each event's parent: the span around it, or the call that launched it. */
#include "model/trace_builder.h"

static bool holds(const struct trace *trace, const struct trace_event *span,
                  const struct trace_event *event)
{
	if (end_of(span) <= event->start)
		return false;
	return !is_span(event_kind(trace, event)) || end_of(event) <= end_of(span);
}

/* The spans that may still hold an event are the latest one and its ancestors. */
static void nest(struct trace *trace, const struct track *thread)
{
	const struct trace_event *open = NULL;
	vec_each(index, &thread->events) {
		struct trace_event *event = &trace->events.items[*index];
		while (open && !holds(trace, open, event))
			open = parent_of(trace, open);

		if (open)
			event->parent = (uint32_t)index_of(trace, open);
		if (is_span(event_kind(trace, event)))
			open = event;
	}
}

/* Correlation ids count within a process. */
static uint64_t correlation_of(const struct trace *trace, uint32_t index)
{
	const struct trace_event *event = &trace->events.items[index];
	return (uint64_t)track_of(trace, event)->process << 32 | event->id;
}

static bool call_precedes(const void *context, uint32_t a, uint32_t b)
{
	const struct trace *trace = context;
	uint64_t x = correlation_of(trace, a), y = correlation_of(trace, b);
	if (x != y)
		return x < y;
	return trace->events.items[a].start < trace->events.items[b].start;
}

/* The first call whose correlation is not below this one. It is seldom far past the last found. */
static size_t find_call(const struct trace *trace, const struct ids *calls, uint64_t correlation,
                        size_t near)
{
	size_t low = 0, high = calls->count;
	if (near < high && correlation_of(trace, calls->items[near]) < correlation) {
		size_t stride = 1;
		for (low = near + 1; low + stride < high; low += stride, stride *= 2) {
			if (correlation_of(trace, calls->items[low + stride - 1]) >= correlation) {
				high = low + stride - 1;
				break;
			}
		}
	}

	while (low < high) {
		size_t middle = low + (high - low) / 2;
		if (correlation_of(trace, calls->items[middle]) < correlation)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

static bool is_of_process(const struct trace *trace, const struct ids *calls, size_t place,
                          uint64_t correlation)
{
	return place < calls->count &&
	       correlation_of(trace, calls->items[place]) >> 32 == correlation >> 32;
}

static void find_launching_calls(struct trace *trace)
{
	struct ids calls = {0};
	vec_each(event, &trace->events)
		if (is_call(event_kind(trace, event)) && event->id != NO_INDEX && is_timed(event))
			vec_add(&calls, (uint32_t)index_of(trace, event));
	sort_ids(calls.items, calls.count, call_precedes, trace);

	size_t place = 0;
	vec_each(event, &trace->events) {
		if (!is_work(event_kind(trace, event)) || event->id == NO_INDEX)
			continue;
		uint64_t correlation = correlation_of(trace, (uint32_t)index_of(trace, event));
		place = find_call(trace, &calls, correlation, place);
		if (!is_of_process(trace, &calls, place, correlation))
			continue;

		if (correlation_of(trace, calls.items[place]) == correlation) {
			event->parent = calls.items[place];
			trace->launched_count++;
		} else if (event->id > 0 && !is_of_process(trace, &calls, place - 1, correlation)) {
			event->parent = EARLY_CALL;
		}
	}
	vec_free(&calls);
}

void trace_link(struct trace *trace)
{
	vec_each(track, &trace->tracks)
		if (track->kind == TRACK_THREAD)
			nest(trace, track);
	find_launching_calls(trace);
}
