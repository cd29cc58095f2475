/* How long a run's GPUs were busy, with overlapping work counted once. */
#include "model/model.h"

static int compare_intervals(const void *a, const void *b)
{
	const struct interval *x = a, *y = b;
	return x->device != y->device ? COMPARE((uintptr_t)x->device, (uintptr_t)y->device)
	                              : COMPARE(x->start, y->start);
}

struct activity run_activity(const struct run *run)
{
	const struct part *sources[] = {run->traces[PART_KERNELS], run->traces[PART_COPY_TIME]};
	VEC(struct interval) intervals = {0};
	for (size_t i = 0; i < ARRAY_LEN(sources); i++) {
		if (sources[i] && sources[i]->activity.devices) {
			/* A digest keeps only the result, which holds if it took in both traces. */
			const struct part *other = sources[1 - i];
			bool whole = !other || same_string(other->report->digest, sources[i]->report->digest);
			vec_free(&intervals);
			return whole ? sources[i]->activity : (struct activity){.span = NAN, .busy = NAN};
		}
		if (sources[i])
			vec_each(interval, &sources[i]->intervals)
				vec_add(&intervals, *interval);
	}
	vec_sort(&intervals, compare_intervals);
	int64_t first = INT64_MAX, last = INT64_MIN, covered = 0;
	struct activity activity = {0};
	vec_each(interval, &intervals) {
		if (interval == intervals.items || interval->device != interval[-1].device) {
			activity.devices++;
			covered = interval->start;
		}
		activity.busy += (double)MAX(0, interval->end - MAX(interval->start, covered));
		covered = MAX(covered, interval->end);
		first = MIN(first, interval->start);
		last = MAX(last, interval->end);
	}
	vec_free(&intervals);
	activity.span = (double)((long double)last - first);
	return activity.devices ? activity : (struct activity){.span = NAN, .busy = NAN};
}
