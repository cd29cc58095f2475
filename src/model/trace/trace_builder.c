#include "model/trace/trace_builder.h"

#include "base/text/number.h"

enum { MOVED_AT_ONCE = 64 * 1024 };

/* No capture lasts three years, so a first event after that is dated from the epoch. */
#define LONGEST_CAPTURE INT64_C(100000000000000000)

static uint32_t label_id(struct trace_builder *builder, const struct label *label)
{
	/* Spelled out, since the padding of a struct holds anything. */
	struct {
		uint32_t kind, paging;
		const void *strings[3];
		double numbers[2];
		struct shape shape;
	} key = {label->kind,
	         label->paging,
	         {label->name, label->row_name, label->variant},
	         {label->bytes, label->occupancy_pct},
	         label->shape};

	size_t id = strpool_add(&builder->label_ids, span_at((const char *)&key, sizeof key));
	if (id == builder->trace.labels.count)
		vec_add(&builder->trace.labels, *label);
	return (uint32_t)id;
}

static uint32_t track_id(struct trace_builder *builder, struct track track)
{
	/* No device has an odd address, so threads get that in its place. */
	uint64_t owner = track.kind == TRACK_STREAM ? (uintptr_t)track.name : 1;
	size_t id = idmap_add(&builder->track_ids,
	                      (struct key){{owner, (uint64_t)track.pid, (uint64_t)track.id}});
	if (id == builder->trace.tracks.count)
		vec_add(&builder->trace.tracks, track);
	return (uint32_t)id;
}

static uint32_t thread_id(struct trace_builder *builder, int64_t process, int64_t thread)
{
	return track_id(builder, (struct track){.kind = TRACK_THREAD,
	                                        .pid = process,
	                                        .id = thread,
	                                        .is_main = process == thread});
}

struct track *trace_thread(struct trace_builder *builder, int64_t process, int64_t thread)
{
	uint32_t id = thread_id(builder, process, thread);
	return &builder->trace.tracks.items[id];
}

void trace_add(struct trace_builder *builder, const struct event *event)
{
	if (builder->trace.events.count == EARLY_CALL)
		out_of_memory();

	uint32_t track;
	if (is_work(event->label.kind))
		track = track_id(builder, (struct track){.kind = TRACK_STREAM,
		                                         .pid = event->process,
		                                         .id = event->stream,
		                                         .name = event->device});
	else
		track = thread_id(builder, event->process, event->thread);

	vec_add(&builder->trace.events, (struct trace_event){.start = event->start,
	                                                     .duration = event->duration,
	                                                     .label = label_id(builder, &event->label),
	                                                     .track = track,
	                                                     .id = (uint32_t)event->id,
	                                                     .parent = NO_INDEX});
}

static struct trace *take_trace(struct trace_builder *builder)
{
	struct trace *trace = xmalloc(sizeof *trace);
	*trace = builder->trace;
	strpool_free(&builder->label_ids);
	idmap_free(&builder->track_ids);
	*builder = (struct trace_builder){0};
	return trace;
}

void trace_absorb(struct trace_builder *builder, struct trace_builder *other)
{
	struct trace *to = &builder->trace, *from = take_trace(other);
	struct ids labels = {0}, tracks = {0};
	vec_each(label, &from->labels)
		vec_add(&labels, label_id(builder, label));
	vec_each(track, &from->tracks)
		vec_add(&tracks, track_id(builder, *track));

	size_t first = to->events.count;
	if (first + from->events.count >= EARLY_CALL)
		out_of_memory();
	vec_reserve(&to->events, first + from->events.count);
	to->events.count += from->events.count;

	/* From the end, giving memory back on the way, so that no event is held twice. */
	while (from->events.count) {
		struct trace_event event = from->events.items[--from->events.count];
		event.label = labels.items[event.label];
		event.track = tracks.items[event.track];
		to->events.items[first + from->events.count] = event;
		if (from->events.count % MOVED_AT_ONCE == 1)
			vec_shrink(&from->events);
	}

	vec_free(&labels);
	vec_free(&tracks);
	trace_free(from);
}

static void set_clock(struct trace *trace, enum trace_clock clock)
{
	int64_t first = INT64_MAX;
	vec_each(event, &trace->events)
		if (event->start != UNKNOWN)
			first = MIN(first, event->start);

	bool dated = first != INT64_MAX && first > LONGEST_CAPTURE;
	trace->clock = clock == TIME_SINCE_CAPTURE && dated ? TIME_ABSOLUTE : clock;
	if (trace->clock != TIME_ABSOLUTE || first == INT64_MAX)
		trace->origin = 0;
	else if (trace->origin <= LONGEST_CAPTURE)
		trace->origin = first;
	if (trace->clock != TIME_SINCE_FIRST_EVENT || first == INT64_MAX)
		return;

	trace->unix_ns = first;
	vec_each(event, &trace->events) {
		int64_t end;
		bool lost = event->start == UNKNOWN ||
		            __builtin_sub_overflow(event->start, first, &event->start) ||
		            __builtin_add_overflow(event->start, event->duration, &end);
		if (lost)
			event->start = UNKNOWN;
	}
}

static bool event_precedes(const void *context, uint32_t a, uint32_t b)
{
	const struct trace *trace = context;
	const struct trace_event *x = &trace->events.items[a], *y = &trace->events.items[b];
	if (x->start != y->start)
		return x->start < y->start;

	bool x_is_span = is_span(event_kind(trace, x));
	if (x_is_span != is_span(event_kind(trace, y)))
		return x_is_span;
	if (x->duration != y->duration)
		return x->duration > y->duration;

	/* A span without an id counts as having 0. */
	return x_is_span && (x->id == NO_INDEX ? 0 : x->id) < (y->id == NO_INDEX ? 0 : y->id);
}

static void list_events(struct trace *trace)
{
	vec_each(event, &trace->events) {
		if (is_timed(event)) {
			trace->tracks.items[event->track].events.count++;
			trace->counts[event_kind(trace, event)]++;
			trace->order.count++;
		}
	}
	trace->order.capacity = trace->order.count;
	trace->order.items = xreallocarray(NULL, trace->order.count + 1, sizeof *trace->order.items);

	uint32_t **ends = xcalloc(trace->tracks.count + 1, sizeof *ends);
	ends[0] = trace->order.items;
	for (size_t i = 0; i < trace->tracks.count; i++) {
		trace->tracks.items[i].events.items = ends[i];
		ends[i + 1] = ends[i] + trace->tracks.items[i].events.count;
	}
	vec_each(event, &trace->events)
		if (is_timed(event))
			*ends[event->track]++ = (uint32_t)index_of(trace, event);

	for (size_t i = 0; i < trace->tracks.count; i++) {
		size_t count = trace->tracks.items[i].events.count;
		sort_ids(ends[i] - count, count, event_precedes, trace);
	}
	free(ends);
}

/* A table of GPU work seldom names the process. If only one made calls, it is that one. */
static void share_sole_pid(struct trace *trace)
{
	int64_t pid = UNKNOWN;
	vec_each(track, &trace->tracks) {
		if (track->pid == UNKNOWN)
			continue;
		if (pid != UNKNOWN && pid != track->pid)
			return;
		pid = track->pid;
	}

	vec_each(track, &trace->tracks)
		track->pid = pid;
}

static int compare_processes(const void *a, const void *b)
{
	return COMPARE(((const struct process *)a)->pid, ((const struct process *)b)->pid);
}

static void list_processes(struct trace *trace)
{
	struct idmap pids = {0};
	vec_each(track, &trace->tracks)
		if (idmap_add(&pids, KEY(track->pid, 0, 0)) == trace->processes.count)
			vec_add(&trace->processes,
			        (struct process){.pid = track->pid, .main_thread = NO_INDEX});
	vec_sort(&trace->processes, compare_processes);

	idmap_clear(&pids);
	vec_each(process, &trace->processes)
		idmap_add(&pids, KEY(process->pid, 0, 0));
	vec_each(track, &trace->tracks) {
		track->process = (uint32_t)idmap_find(&pids, KEY(track->pid, 0, 0));

		/* Events that name no thread make a main one only for want of a real one. */
		uint32_t *main_thread = &trace->processes.items[track->process].main_thread;
		if (track->is_main && (track->id != UNKNOWN || *main_thread == NO_INDEX))
			*main_thread = (uint32_t)(track - trace->tracks.items);
	}
	idmap_free(&pids);
}

/* The 3 of "NVIDIA H100 (3)", "Agent 3" or "3". */
static int64_t device_number(const char *name)
{
	struct span rest = span_of(name);
	if (span_chop(&rest, ")"))
		rest = span_after(rest, span_find_last(rest, "(") + 1);
	span_skip(&rest, "Agent ");

	int64_t number;
	return number_parse_int(rest, &number) && number >= 0 ? number : UNKNOWN;
}

static int compare_devices(const void *a, const void *b)
{
	const struct device *x = a, *y = b;
	if (x->number != y->number)
		return COMPARE(x->number, y->number);
	return strcmp(x->name ? x->name : "", y->name ? y->name : "");
}

static void list_devices(struct trace *trace)
{
	struct idmap names = {0};
	vec_each(track, &trace->tracks)
		if (track->kind == TRACK_STREAM && track->events.count &&
		    idmap_add(&names, KEY(track->name, 0, 0)) == trace->devices.count)
			vec_add(&trace->devices,
			        (struct device){.name = track->name, .number = device_number(track->name)});
	vec_sort(&trace->devices, compare_devices);

	/* Some files do not say where a copy ran. That makes no device beside those that are named. */
	if (trace->devices.count > 1 && !trace->devices.items[0].name)
		memmove(trace->devices.items, trace->devices.items + 1,
		        --trace->devices.count * sizeof *trace->devices.items);

	idmap_clear(&names);
	vec_each(device, &trace->devices)
		idmap_add(&names, KEY(device->name, 0, 0));
	vec_each(track, &trace->tracks) {
		track->device = NO_INDEX;
		if (track->kind == TRACK_STREAM && !track->name && trace->devices.count == 1)
			track->device = 0;
		else if (track->kind == TRACK_STREAM)
			track->device = (uint32_t)idmap_find(&names, KEY(track->name, 0, 0));
	}
	idmap_free(&names);
}

struct trace *trace_finish(struct trace_builder *builder, enum trace_clock clock)
{
	struct trace *trace = take_trace(builder);
	vec_shrink(&trace->events);

	set_clock(trace, clock);
	list_events(trace);
	share_sole_pid(trace);
	list_processes(trace);
	list_devices(trace);
	trace_link(trace);
	return trace;
}
