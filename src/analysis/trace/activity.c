#include "analysis/trace/activity.h"

static const struct activity no_activity = {.span = NAN, .busy = NAN};

static struct device_activity measure_device(const struct work *work, uint32_t device,
                                             const struct periods *periods)
{
	const struct trace *trace = work->trace;
	struct device_activity activity = {.device = trace->devices.items[device]};

	struct time_split *splits = xcalloc(periods->count, sizeof *splits);
	work_split(work, device, periods->items, periods->count, splits);
	for (size_t i = 0; i < periods->count; i++)
		split_add(&activity.split, &splits[i]);
	free(splits);

	vec_each(index, &work->of_device[device]) {
		const struct trace_event *event = &trace->events.items[*index];
		if (work->classes[event->label] == WORK_COMPUTE)
			activity.compute_sum += (double)event->duration;
	}
	return activity;
}

static void measure_devices(struct run_devices *result, const struct work *work,
                            const struct periods *periods)
{
	result->span = periods_length(periods);
	for (uint32_t device = 0; device < work->trace->devices.count; device++) {
		if (work->of_device[device].count) {
			vec_add(&result->devices, measure_device(work, device, periods));
			split_add(&result->sum, &vec_last(&result->devices)->split);
		}
	}
}

struct run_devices run_devices(const struct run *run, struct categories *categories)
{
	struct run_devices result = {.span = NAN};
	if (!run_has_work(run))
		return result;

	struct work work;
	struct period span;
	work_list(&work, run->events, run->kept, categories);
	if (work_span(&work, &span)) {
		struct periods whole = {.items = &span, .count = 1};
		measure_devices(&result, &work, run->periods ? run->periods : &whole);
	}
	work_free(&work);
	return result;
}

struct activity activity_of_devices(const struct run *run, const struct run_devices *devices)
{
	const struct part *sources[] = {run->traces[PART_KERNELS], run->traces[PART_COPY_TIME]};
	for (size_t i = 0; i < ARRAY_LEN(sources); i++) {
		if (!sources[i] || !sources[i]->activity.devices)
			continue;

		/* A digest keeps only the result, which holds if it took in both traces. */
		const struct part *other = sources[1 - i];
		bool whole = !other || same_string(other->report->digest, sources[i]->report->digest);
		return whole ? sources[i]->activity : no_activity;
	}

	if (!devices->devices.count)
		return no_activity;
	const struct time_split *sum = &devices->sum;
	return (struct activity){.span = devices->span,
	                         .busy = sum->compute + sum->exposed_comm + sum->exposed_copy,
	                         .devices = devices->devices.count};
}

struct activity run_activity(const struct run *run)
{
	struct run_devices devices = run_devices(run, NULL);
	struct activity activity = activity_of_devices(run, &devices);
	vec_free(&devices.devices);
	return activity;
}
