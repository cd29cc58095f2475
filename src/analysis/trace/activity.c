#include "analysis/trace/activity.h"

#include "analysis/trace/outlines.h"

static const struct activity no_activity = {.span = NAN, .busy = NAN};

static double compute_sum(const struct work *work, uint32_t device)
{
	double sum = 0;
	vec_each(index, &work->of_device[device]) {
		const struct trace_event *event = &work->trace->events.items[*index];
		if (work->classes[event->label] == WORK_COMPUTE)
			sum += (double)event->duration;
	}
	return sum;
}

static struct time_split split_of(const struct work *work, uint32_t device,
                                  const struct periods *periods)
{
	struct time_split sum = {0}, *splits = xcalloc(periods->count, sizeof *splits);
	work_split(work, device, periods->items, periods->count, splits);
	for (size_t i = 0; i < periods->count; i++)
		split_add(&sum, &splits[i]);
	free(splits);
	return sum;
}

/* The kept work says which devices count, and that which ran is what their time went to. */
static void measure_devices(struct run_devices *result, const struct work *kept,
                            const struct work *ran, const struct periods *periods)
{
	result->span = periods_length(periods);
	for (uint32_t device = 0; device < kept->trace->devices.count; device++) {
		if (!kept->of_device[device].count)
			continue;

		vec_add(&result->devices,
		        (struct device_activity){.device = kept->trace->devices.items[device],
		                                 .split = split_of(ran, device, periods),
		                                 .compute_sum = compute_sum(kept, device)});
		split_add(&result->sum, &vec_last(&result->devices)->split);
	}
}

struct run_devices run_devices(const struct run *run, struct categories *categories)
{
	struct run_devices result = {.span = NAN};
	if (run->outline)
		extent_get_devices(run_extent(run), &result);
	if (!run_has_work(run))
		return result;

	struct work kept, all;
	struct period span;
	work_list(&kept, run->events, run->kept, categories);
	bool has_work = work_span(&kept, &span);

	/* A GPU that runs something else during a range or step is not idle. */
	if (has_work && run->periods) {
		work_list(&all, run->events, NULL, categories);
		measure_devices(&result, &kept, &all, run->periods);
		work_free(&all);
	} else if (has_work) {
		measure_devices(&result, &kept, &kept, &(struct periods){.items = &span, .count = 1});
	}

	work_free(&kept);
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
