#include "analysis/trace/activity.h"

static const struct activity no_activity = {.span = NAN, .busy = NAN};

static bool starts_earlier(const void *context, uint32_t a, uint32_t b)
{
	const struct trace *trace = context;
	return trace->events.items[a].start < trace->events.items[b].start;
}

static struct activity traced_activity(const struct run *run)
{
	const struct trace *trace = run->events;
	struct activity activity = {0};
	int64_t first = INT64_MAX, last = INT64_MIN;

	for (uint32_t device = 0; device < trace->devices.count; device++) {
		struct ids work = {0};
		vec_each(track, &trace->tracks)
			if (track->device == device)
				vec_each(index, &track->events)
					if (run_keeps(run, &trace->events.items[*index]))
						vec_add(&work, *index);
		sort_ids(work.items, work.count, starts_earlier, trace);

		int64_t covered = INT64_MIN;
		vec_each(index, &work) {
			const struct trace_event *event = &trace->events.items[*index];
			activity.busy += (double)MAX(0, end_of(event) - MAX(event->start, covered));
			covered = MAX(covered, end_of(event));
			first = MIN(first, event->start);
			last = MAX(last, covered);
		}
		activity.devices += work.count > 0;
		vec_free(&work);
	}

	activity.span = (double)((long double)last - first);
	return activity.devices ? activity : no_activity;
}

struct activity run_activity(const struct run *run)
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

	return run->events && (sources[0] || sources[1]) ? traced_activity(run) : no_activity;
}
