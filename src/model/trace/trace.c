#include "model/trace/trace.h"

_Static_assert(sizeof(struct trace_event) == 32, "millions of these are kept");

void trace_free(struct trace *trace)
{
	if (!trace)
		return;

	vec_free(&trace->events);
	vec_free(&trace->labels);
	vec_free(&trace->tracks);
	vec_free(&trace->processes);
	vec_free(&trace->devices);
	vec_free(&trace->order);
	free(trace);
}

size_t trace_size(const struct trace *trace)
{
	return sizeof *trace + vec_bytes(&trace->events) + vec_bytes(&trace->labels) +
	       vec_bytes(&trace->tracks) + vec_bytes(&trace->order);
}

bool trace_has_ranges(const struct trace *trace)
{
	return trace->counts[EVENT_RANGE] || trace->counts[EVENT_START_END_RANGE];
}

bool trace_has_spans(const struct trace *trace)
{
	return trace->counts[EVENT_RANGE] || trace->counts[EVENT_OPERATOR] ||
	       trace->counts[EVENT_MODULE];
}

bool *process_devices(const struct trace *trace, uint32_t process)
{
	bool *used = xcalloc(trace->devices.count, sizeof *used);
	vec_each(track, &trace->tracks)
		if (track->device != NO_INDEX && track->events.count &&
		    (process == NO_INDEX || track->process == process))
			used[track->device] = true;
	return used;
}

struct ids trace_labelled(const struct trace *trace, const bool *flags)
{
	struct ids events = {0};
	if (memchr(flags, 1, trace->labels.count))
		vec_each(event, &trace->events)
			if (flags[event->label] && is_timed(event))
				vec_add(&events, (uint32_t)index_of(trace, event));
	return events;
}

void trace_walk_host(const struct trace *trace, void (*visit)(void *context, uint32_t index),
                     void *context)
{
	/* A parent comes earlier on the same thread, or is on the main one. */
	vec_each(process, &trace->processes)
		if (process->main_thread != NO_INDEX)
			vec_each(index, &trace->tracks.items[process->main_thread].events)
				visit(context, *index);

	for (uint32_t i = 0; i < trace->tracks.count; i++) {
		const struct track *track = &trace->tracks.items[i];
		if (track->kind == TRACK_THREAD && trace->processes.items[track->process].main_thread != i)
			vec_each(index, &track->events)
				visit(context, *index);
	}
}

struct event trace_expand(const struct trace *trace, const struct trace_event *event)
{
	const struct track *track = track_of(trace, event);
	bool on_stream = track->kind == TRACK_STREAM;

	return (struct event){
		.label = *label_of(trace, event),
		.start = event->start,
		.duration = event->duration,
		.process = track->pid,
		.device = on_stream ? track->name : NULL,
		.stream = on_stream ? track->id : UNKNOWN,
		.thread = on_stream ? UNKNOWN : track->id,
		.id = event->id == NO_INDEX ? UNKNOWN : (int64_t)event->id,
	};
}

size_t track_count_until(const struct trace *trace, const struct track *track, int64_t time)
{
	size_t low = 0, high = track->events.count;
	while (low < high) {
		size_t middle = low + (high - low) / 2;
		if (trace->events.items[track->events.items[middle]].start <= time)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

const struct trace_event *trace_outer_span(const struct trace *trace,
                                           const struct trace_event *event)
{
	const struct trace_event *parent = parent_of(trace, event);
	return parent && parent->track == event->track ? parent : NULL;
}

const struct trace_event *trace_span_at(const struct trace *trace, uint32_t thread, int64_t time)
{
	if (thread == NO_INDEX)
		return NULL;
	const struct track *track = &trace->tracks.items[thread];
	size_t started = track_count_until(trace, track, time);
	if (!started)
		return NULL;

	const struct trace_event *event = &trace->events.items[track->events.items[started - 1]];
	while (event && (!is_span(event_kind(trace, event)) || end_of(event) <= time))
		event = trace_outer_span(trace, event);
	return event;
}
