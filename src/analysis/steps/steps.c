#include "analysis/steps/steps.h"

#include "base/text/number.h"

/* How far from the later steps one at the start must be to count as warm-up. */
enum { WARM_UP_PCT = 10, WARM_UP_DEVIATIONS = 5 };

const struct step *step_at(const struct steps *steps, uint32_t process, int64_t time)
{
	if (steps->markers.rule == STEPS_GUESSED)
		process = NO_INDEX;

	size_t after = 0;
	for (size_t high = steps->count; after < high;) {
		size_t middle = after + (high - after) / 2;
		const struct step *step = &steps->items[middle];
		if (step->process < process || (step->process == process && step->marker.start <= time))
			after = middle + 1;
		else
			high = middle;
	}

	const struct step *step = after ? &steps->items[after - 1] : NULL;
	return step && step->process == process && time < step->marker.end ? step : NULL;
}

const struct step *step_of(const struct steps *steps, const struct trace *trace,
                           const struct trace_event *event)
{
	if (!is_timed(event))
		return NULL;

	int64_t time = event->start;
	if (is_work(event_kind(trace, event)) && steps->markers.rule != STEPS_GUESSED)
		time = launch_time(trace, event);
	return step_at(steps, track_of(trace, event)->process, time);
}

void steps_count_launches(struct steps *steps, const struct trace *trace, const bool *kept)
{
	vec_each(step, steps)
		step->kernels = step->graphs = 0;

	vec_each(event, &trace->events) {
		enum event_kind kind = event_kind(trace, event);
		const struct step *owner = is_launch(kind) ? step_of(steps, trace, event) : NULL;
		if (owner && (!kept || kept[index_of(trace, event)])) {
			struct step *step = &steps->items[owner - steps->items];
			step->kernels += kind == EVENT_KERNEL;
			step->graphs += kind == EVENT_GRAPH;
		}
	}
}

/* The first step of a process whose marker ends after this time, or NULL. */
static struct step *next_to_close(const struct steps *steps, uint32_t process, int64_t time)
{
	size_t low = 0;
	for (size_t high = steps->count; low < high;) {
		size_t middle = low + (high - low) / 2;
		const struct step *step = &steps->items[middle];
		if (step->process < process || (step->process == process && step->marker.end <= time))
			low = middle + 1;
		else
			high = middle;
	}
	return low < steps->count && steps->items[low].process == process ? &steps->items[low] : NULL;
}

/* Work delays the end of the step that owns it, or else the start of the next. */
static void wait_for_work(struct steps *steps, const struct trace *trace)
{
	vec_each(event, &trace->events) {
		if (!is_work(event_kind(trace, event)) || !is_timed(event))
			continue;
		int64_t launched = launch_time(trace, event);
		struct step *step = next_to_close(steps, track_of(trace, event)->process, launched);
		if (step && launched >= step->marker.start)
			step->time.end = MAX(step->time.end, end_of(event));
		else if (step)
			step->time.start = MAX(step->time.start, end_of(event));
	}

	vec_each(step, steps) {
		if (step > steps->items && step[-1].process == step->process)
			step->time.start = MAX(step->time.start, step[-1].time.end);
		step->time.end = MAX(step->time.end, step->time.start);
	}
}

static double duration_of(const struct step *step)
{
	return (double)(step->time.end - step->time.start);
}

/* Of the steps still held to be steady. Sets the median's absolute deviation too. */
static double median_duration(const struct step *steps, size_t count, double *deviation)
{
	struct doubles times = {0};
	for (size_t i = 0; i < count; i++)
		if (steps[i].status == STEP_STEADY)
			vec_add(&times, duration_of(&steps[i]));
	double median = median_of_doubles(&times);

	vec_each(time, &times)
		*time = fabs(*time - median);
	*deviation = median_of_doubles(&times);
	vec_free(&times);
	return median;
}

/* Returns how many there are up to the last that is no stub. */
static size_t mark_stubs(struct step *steps, size_t count)
{
	bool any_launches = false;
	for (size_t i = 0; i < count; i++)
		any_launches |= steps[i].kernels || steps[i].graphs;
	for (size_t i = 0; any_launches && i < count; i++)
		if (!steps[i].kernels && !steps[i].graphs)
			steps[i].status = STEP_STUB;

	/* Against the fastest of the others, since any of them may be warming up. */
	double fastest = INFINITY;
	for (size_t i = 0; i + 1 < count; i++)
		if (steps[i].status == STEP_STEADY)
			fastest = fmin(fastest, duration_of(&steps[i]));

	/* With one other step and launches in both, it is the first that is likely to be odd. */
	bool comparable = isfinite(fastest) && (count >= FEWEST_STEPS || !any_launches);
	if (comparable && duration_of(&steps[count - 1]) < fastest / 2)
		steps[count - 1].status = STEP_STUB;

	while (count && steps[count - 1].status == STEP_STUB)
		count--;
	return count;
}

static void mark_warm_up(struct step *steps, size_t count)
{
	size_t half = count / 2;
	double deviation, median = median_duration(steps + half, count - half, &deviation);
	double tolerance = fmax(median * WARM_UP_PCT / 100, deviation * WARM_UP_DEVIATIONS);

	for (size_t i = 0; i < half; i++) {
		if (steps[i].status == STEP_STUB)
			continue;
		if (fabs(duration_of(&steps[i]) - median) <= tolerance)
			return;
		steps[i].status = STEP_WARM_UP;
	}
}

static size_t count_of_process(const struct steps *steps, size_t first)
{
	size_t end = first;
	while (end < steps->count && steps->items[end].process == steps->items[first].process)
		end++;
	return end - first;
}

static void judge(struct steps *steps, const struct trace *trace)
{
	steps_count_launches(steps, trace, NULL);
	for (size_t first = 0; first < steps->count;) {
		size_t count = count_of_process(steps, first);
		mark_warm_up(steps->items + first, mark_stubs(steps->items + first, count));
		first += count;
	}
}

void steps_of_markers(struct steps *steps, const struct trace *trace, struct markers *markers)
{
	*steps = (struct steps){.markers = *markers};
	vec_each(marker, markers)
		vec_add(steps, (struct step){.number = marker->number,
		                             .name = marker->name,
		                             .process = marker->process,
		                             .time = marker->open,
		                             .marker = marker->open});
	*markers = (struct markers){0};

	if (steps->count) {
		wait_for_work(steps, trace);
		judge(steps, trace);
	}
}

bool steps_find(struct steps *steps, const struct trace *trace, const char *pattern,
                struct error *err)
{
	struct markers markers;
	bool valid = markers_find(&markers, trace, pattern, err);
	steps_of_markers(steps, trace, &markers);

	if (valid && !steps->count) {
		steps_guess(steps, trace);
		judge(steps, trace);
	}
	return valid;
}

static void split_process(struct step *steps, size_t count, const struct work *work)
{
	struct period *periods = xcalloc(count, sizeof *periods);
	struct time_split *splits = xcalloc(count, sizeof *splits);
	for (size_t i = 0; i < count; i++)
		periods[i] = steps[i].time;

	size_t devices = 0;
	bool *used = process_devices(work->trace, steps->process);
	for (uint32_t device = 0; device < work->trace->devices.count; device++) {
		if (used[device] && work->of_device[device].count) {
			work_split(work, device, periods, count, splits);
			devices++;
		}
	}

	for (size_t i = 0; i < count; i++) {
		steps[i].split = splits[i];
		steps[i].devices = devices;
	}
	free(used);
	free(periods);
	free(splits);
}

void steps_split(struct steps *steps, const struct work *work)
{
	for (size_t first = 0; first < steps->count;) {
		size_t count = count_of_process(steps, first);
		split_process(steps->items + first, count, work);
		first += count;
	}
}

/* Reads "3", "5-8" or "10-". */
static bool parse_step_range(struct span item, int64_t *first, int64_t *last)
{
	bool has_dash = span_contains(item, "-");
	struct span digits = span_take_until(&item, "-");
	if (!span_all_digits(digits) || !number_parse_int(digits, first))
		return false;

	*last = has_dash ? INT64_MAX : *first;
	return !item.len || (span_all_digits(item) && number_parse_int(item, last) && *first <= *last);
}

bool step_list_is_valid(const char *list)
{
	int64_t first, last;
	for (struct span rest = span_of(list); rest.len;) {
		struct span item = span_trim(span_take_until(&rest, ","));
		if (!span_is(item, STEADY_STEPS) && !parse_step_range(item, &first, &last))
			return false;
	}
	return *list;
}

bool step_is_listed(const struct step *step, const char *list)
{
	int64_t first, last;
	for (struct span rest = span_of(list); rest.len;) {
		struct span item = span_trim(span_take_until(&rest, ","));
		if (span_is(item, STEADY_STEPS) && step->status == STEP_STEADY)
			return true;
		if (parse_step_range(item, &first, &last) && first <= step->number && step->number <= last)
			return true;
	}
	return false;
}

double steps_typical_time(const struct steps *steps)
{
	double deviation;
	return median_duration(steps->items, steps->count, &deviation);
}

void steps_free(struct steps *steps)
{
	vec_free(steps);
	markers_free(&steps->markers);
}
