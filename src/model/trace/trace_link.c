/* Each event's parent: the span around it, or the call that launched it. */
#include "model/trace/trace_builder.h"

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

static bool runs_backward_pass(const struct trace *trace, const struct track *thread)
{
	vec_each(index, &thread->events) {
		const struct label *label = label_of(trace, &trace->events.items[*index]);
		if (is_span(label->kind) && span_starts(span_of(label->name->key), "autograd::engine::"))
			return true;
	}
	return false;
}

/* PyTorch's backward pass runs on a thread of its own, while the main thread holds the range. */
static void join_main_thread(struct trace *trace, const struct track *thread, uint32_t main_thread)
{
	bool takes_spans = runs_backward_pass(trace, thread);
	vec_each(index, &thread->events) {
		struct trace_event *event = &trace->events.items[*index];
		enum event_kind kind = event_kind(trace, event);
		if (event->parent != NO_INDEX || !(is_call(kind) || (is_span(kind) && takes_spans)))
			continue;

		const struct trace_event *span = trace_span_at(trace, main_thread, event->start);
		while (span && event_kind(trace, span) == EVENT_OPERATOR)
			span = parent_of(trace, span);
		if (span)
			event->parent = (uint32_t)index_of(trace, span);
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

	for (uint32_t i = 0; trace_has_spans(trace) && i < trace->tracks.count; i++) {
		const struct track *track = &trace->tracks.items[i];
		uint32_t main_thread = trace->processes.items[track->process].main_thread;
		if (track->kind == TRACK_THREAD && i != main_thread)
			join_main_thread(trace, track, main_thread);
	}

	find_launching_calls(trace);
}
