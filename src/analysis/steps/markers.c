#include "analysis/steps/markers.h"

#include "analysis/trace/ranges.h"
#include "names/range_names.h"

int64_t launch_time(const struct trace *trace, const struct trace_event *work)
{
	if (!trace->launched_count)
		return work->start;
	if (work->parent == EARLY_CALL)
		return INT64_MIN;
	return parent_of(trace, work) ? parent_of(trace, work)->start : INT64_MAX;
}

bool opens_earlier(const void *trace, uint32_t a, uint32_t b)
{
	const struct trace_event *events = ((const struct trace *)trace)->events.items;
	const struct trace_event *x = &events[a], *y = &events[b];
	uint32_t x_process = track_of(trace, x)->process, y_process = track_of(trace, y)->process;

	if (x_process != y_process)
		return x_process < y_process;
	return x->start != y->start ? x->start < y->start : x->duration > y->duration;
}

static void add_markers(struct markers *markers, const struct trace *trace, struct ids *events,
                        bool prolongs)
{
	sort_ids(events->items, events->count, opens_earlier, trace);
	vec_each(index, events) {
		const struct trace_event *event = &trace->events.items[*index];
		struct marker marker = {.process = track_of(trace, event)->process,
		                        .open = period_of(event),
		                        .name = label_of(trace, event)->name->key,
		                        .number = 1};

		if (markers->count && vec_last(markers)->process == marker.process) {
			struct marker *previous = vec_last(markers);
			if (marker.open.start < previous->open.end) {
				if (prolongs)
					previous->open.end = MAX(previous->open.end, marker.open.end);
				continue;
			}
			marker.number = previous->number + 1;
		}
		vec_add(markers, marker);
		vec_add(&markers->events, *index);
	}
}

void markers_of_events(struct markers *markers, const struct trace *trace, struct ids *events)
{
	add_markers(markers, trace, events, false);
}

void markers_cover_events(struct markers *markers, const struct trace *trace, struct ids *events)
{
	add_markers(markers, trace, events, true);
}

static void add_labelled(struct markers *markers, const struct trace *trace, const bool *labels)
{
	struct ids events = trace_labelled(trace, labels);
	markers_of_events(markers, trace, &events);
	vec_free(&events);
}

static void find_profiler_steps(struct markers *markers, const struct trace *trace)
{
	int64_t number;
	bool *labels = xcalloc(trace->labels.count, sizeof *labels);
	for (size_t i = 0; i < trace->labels.count; i++) {
		const struct label *label = &trace->labels.items[i];
		labels[i] = is_range(label->kind) && range_is_profiler_step(label->name, &number);
	}
	add_labelled(markers, trace, labels);
	free(labels);

	for (size_t i = 0; i < markers->count; i++) {
		const struct trace_event *event = &trace->events.items[markers->events.items[i]];
		range_is_profiler_step(label_of(trace, event)->name, &markers->items[i].number);
	}
}

bool markers_find(struct markers *markers, const struct trace *trace, const char *pattern,
                  struct error *err)
{
	*markers = (struct markers){.rule = STEPS_BY_PATTERN};
	if (pattern) {
		bool *labels = ranges_match(trace, pattern, true, err);
		if (!labels)
			return false;
		add_labelled(markers, trace, labels);
		free(labels);
	}

	if (!markers->count) {
		markers->rule = STEPS_BY_PROFILER;
		find_profiler_steps(markers, trace);
	}
	if (!markers->count)
		markers_find_repeat(markers, trace);

	if (!markers->count)
		markers->rule = STEPS_NONE;
	return true;
}

void markers_free(struct markers *markers)
{
	vec_free(markers);
	vec_free(&markers->events);
	strpool_free(&markers->names);
}
