#include "model/recorder.h"

#include "base/text/text.h"

void recorder_start(struct recorder *recorder, struct report *report, struct names *names,
                    const struct request *request, const struct origin *origin)
{
	*recorder =
		(struct recorder){.report = report, .names = names, .request = request, .origin = *origin};
}

struct part *recorder_part(struct recorder *recorder, enum part_kind kind)
{
	if (!recorder->parts[kind])
		recorder->parts[kind] = report_add_part(recorder->report, kind, &recorder->origin);
	return recorder->parts[kind];
}

static const char *intern_label(struct recorder *recorder, char *label)
{
	const char *interned = names_string(recorder->names, span_of(label));
	free(label);
	return interned;
}

const char *recorder_next_variant(struct recorder *recorder, const struct shape *shape)
{
	size_t number = recorder->launch_count++;
	if (recorder->request->grain == GRAIN_LAUNCH)
		return intern_label(recorder, xasprintf("%zu", number));
	if (recorder->request->grain == GRAIN_NAME || !shape->grid[0])
		return NULL;
	struct key key;
	_Static_assert(sizeof key == sizeof *shape, "a shape is its own key");
	memcpy(&key, shape, sizeof key);
	size_t id = idmap_add(&recorder->shape_ids, key);
	if (id == recorder->shape_labels.count) {
		struct dimensions grid = dimensions_text(shape->grid),
						  block = dimensions_text(shape->block);
		vec_add(&recorder->shape_labels,
		        intern_label(recorder, xasprintf("%s / %s", grid.text, block.text)));
	}
	return recorder->shape_labels.items[id];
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

static void add_size(struct recorder *recorder, const struct event *event)
{
	struct timing *size = timing_for(recorder, PART_COPY_SIZE, event->name, NULL);
	size->total = size->calls++ ? size->total + event->bytes : event->bytes;
	size->timed_calls++;
	recorder->parts[PART_COPY_SIZE]->timed = true;
}

static void add_interval(struct part *part, const struct event *event)
{
	struct interval next = {
		.device = event->device, .start = event->start, .end = event->start + event->duration};
	struct interval *last = part->intervals.count ? vec_last(&part->intervals) : NULL;
	if (last && last->device == next.device && next.start >= last->start && next.start <= last->end)
		last->end = MAX(last->end, next.end);
	else
		vec_add(&part->intervals, next);
}

static void keep_what_is_asked(const struct recorder *recorder, struct part *part,
                               const struct event *event)
{
	unsigned needs = recorder->request->needs;
	bool on_gpu = event->kind == PART_KERNELS || event->kind == PART_COPY_TIME;
	if (needs & NEED_ACTIVITY && on_gpu && event->start != UNKNOWN && event->duration != UNKNOWN)
		add_interval(part, event);
	if (needs & NEED_LAUNCHES && event->kind == PART_KERNELS)
		vec_add(&part->launches, (struct launch){.name = event->name,
		                                         .device = event->device,
		                                         .start = event->start,
		                                         .duration = event->duration,
		                                         .stream = event->stream,
		                                         .shape = event->shape,
		                                         .occupancy_pct = event->occupancy_pct});
}

void recorder_add(struct recorder *recorder, const struct event *event)
{
	struct part *part = recorder_part(recorder, event->kind);
	if (recorder->absolute_clock && event->start != UNKNOWN &&
	    (part->first_start == UNKNOWN || event->start < part->first_start))
		part->first_start = event->start;
	const char *variant = event->variant;
	if (!variant && event->kind == PART_KERNELS)
		variant = recorder_next_variant(recorder, &event->shape);
	part->timed |= event->duration != UNKNOWN;
	if (event->start != UNKNOWN && !window_holds(&recorder->request->window, event->start))
		return;
	struct timing *timing = timing_for(recorder, event->kind, event->name, variant);
	timing->calls++;
	if (event->duration != UNKNOWN) {
		if (!timing->samples)
			timing->samples = xcalloc(1, sizeof *timing->samples);
		vec_add(&timing->samples->durations, event->duration);
	}
	if (!part->device)
		part->device = event->device;
	if (!isnan(event->bytes))
		add_size(recorder, event);
	keep_what_is_asked(recorder, part, event);
}

void recorder_add_busy(struct recorder *recorder, const struct event *event)
{
	struct part *part = recorder_part(recorder, PART_KERNELS);
	if (recorder->request->needs & NEED_ACTIVITY)
		add_interval(part, event);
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

static void summarise(struct timing *timing)
{
	struct integers *durations = &timing->samples->durations;
	int64_t min = INT64_MAX, max = 0;
	long double total = 0;
	vec_each(duration, durations) {
		total += *duration;
		min = MIN(min, *duration);
		max = MAX(max, *duration);
	}
	double mean = (double)(total / durations->count), squares = 0;
	vec_each(duration, durations)
		squares += ((double)*duration - mean) * ((double)*duration - mean);
	timing->total = total;
	timing->timed_calls = (int64_t)durations->count;
	timing->min = (double)min;
	timing->max = (double)max;
	timing->sd = durations->count > 1 ? sqrt(squares / (double)(durations->count - 1)) : 0;
	timing->median = median_of_integers(durations);
	vec_shrink(durations);
}

void recorder_finish(struct recorder *recorder)
{
	for (size_t kind = 0; kind < PART_KINDS; kind++) {
		struct part *part = recorder->parts[kind];
		idmap_free(&recorder->rows[kind]);
		if (!part)
			continue;
		part->origin = recorder->origin;
		vec_each(timing, &part->timings)
			if (timing->samples)
				summarise(timing);
	}
	idmap_free(&recorder->shape_ids);
	vec_free(&recorder->shape_labels);
}
