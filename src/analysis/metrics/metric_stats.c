#include "analysis/metrics/metric_stats.h"

/* What the run being added has given so far. */
struct subtotal {
	size_t kernel, measure;
	enum part_kind kind;
	long double sum;
	double launches;
};

struct call_count {
	int64_t of_metrics, of_counters;
};

struct builder {
	struct measures *measures;
	struct idmap kernel_ids, measure_ids, subtotal_ids;
	struct indexes measure_places;
	VEC(struct subtotal) subtotals;
	VEC(struct call_count) calls; /* by kernel */
};

static size_t kernel_for(struct builder *builder, struct matching *matching,
                         const struct part *part, const struct kernel_metrics *profile)
{
	const char *label;
	size_t identity = matching_identify(matching, profile->name, profile->variant, &label);
	size_t id = idmap_add(&builder->kernel_ids, KEY(identity, 0, 0));
	if (id == builder->measures->kernels.count) {
		vec_add(&builder->measures->kernels, (struct measured_kernel){.label = label,
		                                                              .name = profile->name,
		                                                              .variant = profile->variant,
		                                                              .identity = identity,
		                                                              .part = part,
		                                                              .profile = profile});
		vec_add(&builder->calls, (struct call_count){0});
	}
	return id;
}

static void add_reading(struct builder *builder, size_t kernel_id, enum part_kind kind,
                        const struct metric_sum *reading)
{
	struct measured_kernel *kernel = &builder->measures->kernels.items[kernel_id];
	const struct metric *metric = reading->metric;
	size_t id = idmap_add(&builder->measure_ids, KEY(kernel_id, metric, 0));
	if (id == builder->measure_places.count) {
		vec_add(&builder->measure_places, kernel->measures.count);
		vec_add(
			&kernel->measures,
			(struct metric_stats){.metric = metric, .word = reading->word, .min = NAN, .max = NAN});
	}
	size_t place = builder->measure_places.items[id];
	size_t subtotal_id = idmap_add(&builder->subtotal_ids, KEY(id, 0, 0));
	if (subtotal_id == builder->subtotals.count)
		vec_add(&builder->subtotals,
		        (struct subtotal){.kernel = kernel_id, .measure = place, .kind = kind});
	struct subtotal *subtotal = &builder->subtotals.items[subtotal_id];
	/* nvprof has an event and a metric of the same name. The metric counts. */
	if (subtotal->kind != kind)
		return;
	subtotal->sum += reading->sum;
	subtotal->launches += reading->launches;
	struct metric_stats *measure = &kernel->measures.items[place];
	measure->min = fmin(measure->min, reading->min);
	measure->max = fmax(measure->max, reading->max);
}

static void add_part(struct builder *builder, struct matching *matching, const struct part *part)
{
	if (!part)
		return;
	matching_next_table(matching);
	vec_each(profile, &part->kernel_metrics) {
		size_t id = kernel_for(builder, matching, part, profile);
		struct call_count *calls = &builder->calls.items[id];
		*(part->kind == PART_METRICS ? &calls->of_metrics : &calls->of_counters) += profile->calls;
		vec_each(reading, &profile->sums)
			add_reading(builder, id, part->kind, reading);
	}
}

static void close_run(struct builder *builder)
{
	struct measured_kernel *kernels = builder->measures->kernels.items;
	vec_each(subtotal, &builder->subtotals)
		if (subtotal->launches > 0)
			moments_add(&kernels[subtotal->kernel].measures.items[subtotal->measure].runs,
			            subtotal->sum / subtotal->launches);
	for (size_t id = 0; id < builder->calls.count; id++) {
		struct call_count *calls = &builder->calls.items[id];
		if (calls->of_metrics || calls->of_counters)
			moments_add(&kernels[id].calls, MAX(calls->of_metrics, calls->of_counters));
		*calls = (struct call_count){0};
	}
	builder->subtotals.count = 0;
	idmap_clear(&builder->subtotal_ids);
}

void measures_make(struct measures *measures, struct matching *matching, const struct runs *runs)
{
	struct builder builder = {.measures = measures};
	*measures = (struct measures){0};
	vec_each(run, runs) {
		add_part(&builder, matching, (*run)->parts[PART_METRICS]);
		add_part(&builder, matching, (*run)->parts[PART_COUNTERS]);
		close_run(&builder);
	}
	idmap_free(&builder.kernel_ids);
	idmap_free(&builder.measure_ids);
	idmap_free(&builder.subtotal_ids);
	vec_free(&builder.measure_places);
	vec_free(&builder.subtotals);
	vec_free(&builder.calls);
}

void measures_free(struct measures *measures)
{
	vec_each(kernel, &measures->kernels)
		vec_free(&kernel->measures);
	vec_free(&measures->kernels);
}

double measure_value(const struct measured_kernel *kernel, const char *name, const char *unit)
{
	vec_each(measure, &kernel->measures)
		if (measure->runs.count && metric_is(measure->metric, name, unit))
			return (double)moments_mean(&measure->runs);
	return NAN;
}
