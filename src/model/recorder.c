#include "model/recorder.h"

void recorder_start(struct recorder *recorder, struct report *report, struct names *names,
                    unsigned needs, const struct origin *origin)
{
	*recorder =
		(struct recorder){.report = report, .names = names, .needs = needs, .origin = *origin};
}

struct part *recorder_part(struct recorder *recorder, enum part_kind kind)
{
	if (!recorder->parts[kind])
		recorder->parts[kind] = report_add_part(recorder->report, kind, &recorder->origin);
	return recorder->parts[kind];
}

static struct timing *timing_for(struct recorder *recorder, enum part_kind kind,
                                 const struct name *name, const char *variant)
{
	struct part *part = recorder_part(recorder, kind);
	size_t row = idmap_add(&recorder->rows[kind], KEY(name, variant, 0));
	if (row == part->timings.count)
		part_add_timing(part, name, variant)->calls = 0;
	return &part->timings.items[row];
}

static void add_size(struct recorder *recorder, const struct label *copy)
{
	struct timing *size = timing_for(recorder, PART_COPY_SIZE, copy->name, NULL);
	size->total = size->calls++ ? size->total + copy->bytes : copy->bytes;
	size->timed_calls++;
	recorder->parts[PART_COPY_SIZE]->timed = true;
}

void recorder_add_as(struct recorder *recorder, const struct event *event, const char *variant)
{
	const struct label *label = &event->label;
	enum part_kind kind = event_part(label->kind);
	struct part *part = recorder_part(recorder, kind);
	if (recorder_keeps_events(recorder))
		trace_add(&recorder->events, event);
	if (label->kind == EVENT_GRAPH || label->kind == EVENT_MODULE)
		return;

	const struct name *name = label->row_name ? label->row_name : label->name;
	struct timing *timing = timing_for(recorder, kind, name, variant);
	timing->calls++;
	if (event->duration != UNKNOWN) {
		if (!timing->samples) {
			timing->samples = xcalloc(1, sizeof *timing->samples);
			timing->samples->first_shape = label->shape;
		}
		samples_add(timing->samples, event->duration);
		part->timed = true;
		if (label->paging == PAGING_PAGEABLE)
			timing->samples->pageable += (double)event->duration;
		else if (label->paging == PAGING_NONE)
			timing->samples->not_pageable += (double)event->duration;
	}

	if (!part->device)
		part->device = event->device;
	if (!isnan(label->bytes))
		add_size(recorder, label);
}

void recorder_add(struct recorder *recorder, const struct event *event)
{
	/* An operator's shapes part its rows only where they are asked for. */
	bool is_operator = event->label.kind == EVENT_OPERATOR;
	recorder_add_as(recorder, event, is_operator ? NULL : event->label.variant);
}

void recorder_offer_shape(struct recorder *recorder, const struct name *kernel, struct shape shape)
{
	size_t row = idmap_find(&recorder->rows[PART_KERNELS], KEY(kernel, NULL, 0));
	if (row == NOT_FOUND)
		return;

	struct samples *samples = recorder->parts[PART_KERNELS]->timings.items[row].samples;
	if (samples && !samples->first_shape.grid[0])
		samples->first_shape = shape;
}

void recorder_add_summary(struct recorder *recorder, const struct timing *launches)
{
	struct timing *timing = timing_for(recorder, PART_KERNELS, launches->name, launches->variant);
	timing->calls += launches->calls;
	if (isnan(launches->total))
		return;
	timing->total = timing->timed_calls ? timing->total + launches->total : launches->total;
	timing->timed_calls += launches->calls;
	timing->min = fmin(timing->min, launches->min);
	timing->max = fmax(timing->max, launches->max);
	recorder->parts[PART_KERNELS]->timed = true;
}

void recorder_rename_device(struct recorder *recorder, const char *from, const char *to)
{
	for (size_t kind = 0; kind < PART_KINDS; kind++)
		if (recorder->parts[kind] && recorder->parts[kind]->device == from)
			recorder->parts[kind]->device = to;

	vec_each(track, &recorder->events.trace.tracks)
		if (track->kind == TRACK_STREAM && track->name == from)
			track->name = to;
}

void recorder_absorb(struct recorder *recorder, struct recorder *other)
{
	vec_each(part, &other->report->parts) {
		(*part)->report = recorder->report;
		recorder->parts[(*part)->kind] = *part;
		vec_add(&recorder->report->parts, *part);
		idmap_free(&other->rows[(*part)->kind]);
	}
	other->report->parts.count = 0;

	trace_absorb(&recorder->events, &other->events);
}

static void summarise(struct timing *timing)
{
	struct integers durations = {0};
	vec_shrink(&timing->samples->brief);
	samples_list(timing->samples, &durations);

	int64_t min = INT64_MAX, max = 0;
	long double total = 0;
	vec_each(duration, &durations) {
		total += *duration;
		min = MIN(min, *duration);
		max = MAX(max, *duration);
	}

	double mean = (double)(total / durations.count), squares = 0;
	vec_each(duration, &durations)
		squares += ((double)*duration - mean) * ((double)*duration - mean);

	timing->total = total;
	timing->timed_calls = (int64_t)durations.count;
	timing->min = (double)min;
	timing->max = (double)max;
	timing->sd = durations.count > 1 ? sqrt(squares / (double)(durations.count - 1)) : 0;
	timing->median = median_of_integers(&durations);
	vec_free(&durations);
}

void recorder_summarise(struct recorder *recorder)
{
	for (size_t kind = 0; kind < PART_KINDS; kind++)
		if (recorder->parts[kind])
			vec_each(timing, &recorder->parts[kind]->timings)
				if (timing->samples && isnan(timing->median))
					summarise(timing);
}

void recorder_finish(struct recorder *recorder)
{
	recorder_summarise(recorder);
	if (recorder->parts[PART_NVTX] && recorder->origin.abilities & CAN_WINDOW)
		recorder->origin.abilities |= CAN_RANGE;

	struct trace *trace = NULL;
	if (recorder_keeps_events(recorder))
		trace = trace_finish(&recorder->events, recorder->clock);

	bool owned = false;
	for (size_t kind = 0; kind < PART_KINDS; kind++) {
		struct part *part = recorder->parts[kind];
		idmap_free(&recorder->rows[kind]);
		if (!part)
			continue;

		part->origin = recorder->origin;
		part->trace = trace;
		part->owns_trace = trace && !owned;
		owned = true;
	}
	if (!owned)
		trace_free(trace);
}
