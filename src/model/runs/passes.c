#include "model/runs/passes.h"

struct joiner {
	struct part *part;
	struct idmap kernel_ids, sum_ids;
	struct indexes sum_places; /* in their kernels' lists */
};

static void add_sum(struct joiner *joiner, size_t kernel, const struct metric_sum *added)
{
	struct kernel_metrics *metrics = &joiner->part->kernel_metrics.items[kernel];
	size_t id = idmap_add(&joiner->sum_ids, KEY(kernel, added->metric, 0));
	if (id == joiner->sum_places.count) {
		vec_add(&joiner->sum_places, metrics->sums.count);
		vec_add(&metrics->sums, *added);
		return;
	}

	struct metric_sum *sum = &metrics->sums.items[joiner->sum_places.items[id]];
	sum->sum += added->sum;
	sum->launches += added->launches;
	sum->min = fmin(sum->min, added->min);
	sum->max = fmax(sum->max, added->max);
}

static void add_launch(struct joiner *joiner, const struct measured_launch *launch, bool repeated)
{
	struct measured_launch copy = {.event = launch->event,
	                               .calls = launch->calls,
	                               .counted = launch->counted || repeated,
	                               .number = launch->number,
	                               .line = launch->line};

	/* Its time is on another execution's clock. */
	if (repeated)
		copy.event.start = UNKNOWN;

	vec_each(value, &launch->values)
		vec_add(&copy.values, *value);
	vec_add(&joiner->part->launches, copy);
}

static void add_pass(struct joiner *joiner, const struct part *pass)
{
	bool repeated = joiner->part;
	if (!repeated) {
		joiner->part = part_new(PART_METRICS, &pass->origin);
		joiner->part->report = pass->report;
		joiner->part->device = pass->device;
		joiner->part->timed = pass->timed;
	} else {
		joiner->part->origin.abilities &= ~(unsigned)CAN_WINDOW;
	}

	vec_each(kernel, &pass->kernel_metrics) {
		size_t id = idmap_add(&joiner->kernel_ids, KEY(kernel->name, kernel->variant, 0));
		if (id == joiner->part->kernel_metrics.count)
			vec_add(&joiner->part->kernel_metrics, (struct kernel_metrics){
													   .name = kernel->name,
													   .variant = kernel->variant,
													   .calls = kernel->calls,
													   .line = kernel->line,
												   });
		vec_each(sum, &kernel->sums)
			add_sum(joiner, id, sum);
	}

	vec_each(launch, &pass->launches)
		add_launch(joiner, launch, repeated);
}

void run_add_passes(struct run *run, const struct part *const *parts, size_t count)
{
	if (!count)
		return;

	struct joiner joiner = {0};
	if (run->parts[PART_METRICS])
		add_pass(&joiner, run->parts[PART_METRICS]);

	for (size_t i = 0; i < count; i++) {
		if (*vec_last(&run->reports) != parts[i]->report)
			vec_add(&run->reports, parts[i]->report);
		if (parts[i]->kind == PART_METRICS)
			add_pass(&joiner, parts[i]);
	}

	run->parts[PART_METRICS] = run->joined_passes = joiner.part;
	if (run->traces[PART_METRICS])
		run->traces[PART_METRICS] = joiner.part;

	vec_free(&joiner.sum_places);
	idmap_free(&joiner.sum_ids);
	idmap_free(&joiner.kernel_ids);
}
