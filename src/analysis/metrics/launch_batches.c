#include "analysis/metrics/launch_batches.h"

enum { BATCH_LAUNCHES = 4096 };

struct batch_run {
	struct run run;
	struct part kernels; /* its timings are a slice of the whole run's */
	size_t left;         /* after that slice */
};

void launch_batches_start(struct launch_batches *batches, const struct runs *whole)
{
	*batches = (struct launch_batches){.copies = xcalloc(whole->count, sizeof *batches->copies)};
	for (size_t i = 0; i < whole->count; i++) {
		struct batch_run *copy = &batches->copies[i];
		copy->run = *whole->items[i];
		vec_add(&batches->runs, &copy->run);
		if (part_is_empty(copy->run.parts[PART_KERNELS]))
			continue;

		copy->kernels = *copy->run.parts[PART_KERNELS];
		copy->left = copy->kernels.timings.count;
		copy->kernels.timings.count = 0;
		copy->run.parts[PART_KERNELS] = copy->run.traces[PART_KERNELS] = &copy->kernels;
	}
}

static void take_slice(struct batch_run *copy, int64_t end)
{
	if (!copy->kernels.timings.items)
		return;

	struct timing *first = copy->kernels.timings.items + copy->kernels.timings.count;
	size_t count = 0;
	while (count < copy->left && strtoll(first[count].variant, NULL, 10) < end)
		count++;

	copy->kernels.timings.items = first;
	copy->kernels.timings.count = count;
	copy->left -= count;
}

bool launch_batches_next(struct launch_batches *batches)
{
	bool any_left = false;
	batches->end += BATCH_LAUNCHES;
	for (size_t i = 0; i < batches->runs.count; i++) {
		any_left |= batches->copies[i].left > 0;
		take_slice(&batches->copies[i], batches->end);
	}
	return any_left;
}

void launch_batches_free(struct launch_batches *batches)
{
	vec_free(&batches->runs);
	free(batches->copies);
}
