#include "model/metrics_recorder.h"

/* Longer than any launch: a value past it is damage. */
#define DURATION_LIMIT 0x1p62L

/* Nsight Compute has a few dozen rules. */
enum { ADVICE_LIMIT = 1000 };

void metrics_recorder_start(struct metrics_recorder *metrics, struct recorder *recorder,
                            enum part_kind kind)
{
	*metrics = (struct metrics_recorder){.recorder = recorder, .kind = kind};
}

static struct metric_place *place_of(struct metrics_recorder *metrics, const struct metric *metric)
{
	size_t id = idmap_add(&metrics->metric_ids, KEY(metric, 0, 0));
	if (id == metrics->places.count)
		vec_add(&metrics->places, (struct metric_place){.serial = NOT_FOUND});
	return &metrics->places.items[id];
}

void metrics_recorder_add(struct metrics_recorder *metrics, const struct metric *metric,
                          struct measurement value)
{
	struct metric_place *place = place_of(metrics, metric);

	/* A label can repeat inside a section, with another meaning. The first one stands. */
	if (place->serial == metrics->serial)
		return;
	*place = (struct metric_place){.serial = metrics->serial,
	                               .index = metrics->launch.values.count,
	                               .passes = (size_t)!isnan(value.mean)};
	vec_add(&metrics->launch.values, (struct metric_value){.metric = metric, .value = value});
}

void metrics_recorder_add_number(struct metrics_recorder *metrics, const struct metric *metric,
                                 long double value)
{
	metrics_recorder_add(
		metrics, metric,
		(struct measurement){.mean = value, .min = (double)value, .max = (double)value});
}

void metrics_recorder_add_pass(struct metrics_recorder *metrics, const struct metric *metric,
                               long double value)
{
	struct metric_place *place = place_of(metrics, metric);
	if (place->serial != metrics->serial) {
		metrics_recorder_add_number(metrics, metric, value);
		return;
	}
	if (isnan(value))
		return;

	struct measurement *kept = &metrics->launch.values.items[place->index].value;
	long double earlier = place->passes ? kept->mean * place->passes : 0;
	kept->mean = (earlier + value) / ++place->passes;
	kept->min = fmin(kept->min, (double)value);
	kept->max = fmax(kept->max, (double)value);
}

void metrics_recorder_add_advice(struct metrics_recorder *metrics, const struct advice *advice)
{
	if (metrics->launch.advice.count < ADVICE_LIMIT)
		vec_add(&metrics->launch.advice, *advice);
}

static bool keeps_launches(const struct metrics_recorder *metrics)
{
	return metrics->recorder->needs & NEED_LAUNCH_METRICS;
}

bool metrics_recorder_has_advice(const struct metrics_recorder *metrics)
{
	size_t id = idmap_find(&metrics->profile_ids, KEY(metrics->launch.event.label.name, 0, 0));
	return !keeps_launches(metrics) && id != NOT_FOUND &&
	       metrics->recorder->parts[metrics->kind]->kernel_metrics.items[id].advice.count;
}

static const struct measurement *find_named(const struct measured_launch *launch, const char *name,
                                            const char *unit)
{
	vec_each(each, &launch->values)
		if (!isnan(each->value.mean) && metric_is(each->metric, name, unit))
			return &each->value;
	return NULL;
}

static const struct measurement *find_either(const struct measured_launch *launch, const char *name,
                                             const char *label, const char *unit)
{
	const struct measurement *found = find_named(launch, name, unit);
	if (!found)
		found = find_named(launch, label, unit);
	return found && found->mean >= 0 && found->mean < DURATION_LIMIT ? found : NULL;
}

static const struct measurement *find_duration(const struct measured_launch *launch)
{
	return find_either(launch, "gpu__time_duration.sum", "Duration", "ns");
}

/* Nsight Compute gives a launch's duration, and in old files its size, only as metrics. */
static void complete_ncu_launch(struct measured_launch *launch)
{
	struct label *label = &launch->event.label;
	const struct measurement *duration = find_duration(launch);
	if (duration)
		launch->event.duration = llroundl(duration->mean);

	const struct measurement *occupancy = find_either(
		launch, "sm__maximum_warps_per_active_cycle_pct", "Theoretical Occupancy", NULL);
	if (occupancy)
		label->occupancy_pct = (double)occupancy->mean;

	const struct measurement *grid = find_either(launch, "launch__grid_size", "Grid Size", NULL);
	const struct measurement *block = find_either(launch, "launch__block_size", "Block Size", NULL);
	if (!label->shape.grid[0] && grid && block && grid->mean <= UINT32_MAX &&
	    block->mean <= UINT32_MAX)
		label->shape = (struct shape){.grid = {(uint32_t)grid->mean, 1, 1},
		                              .block = {(uint32_t)block->mean, 1, 1}};
}

static void add_reading(struct metrics_recorder *metrics, struct kernel_metrics *profile,
                        size_t profile_id, const struct metric_value *added, double launches)
{
	size_t id = idmap_add(&metrics->reading_ids, KEY(profile_id, added->metric, 0));
	if (id == metrics->reading_places.count) {
		vec_add(&metrics->reading_places, profile->sums.count);
		vec_add(&profile->sums,
		        (struct metric_sum){.metric = added->metric, .min = NAN, .max = NAN});
	}

	struct metric_sum *reading = &profile->sums.items[metrics->reading_places.items[id]];
	if (!reading->word)
		reading->word = added->value.word;
	if (!isnan(added->value.mean)) {
		reading->sum += added->value.mean * launches;
		reading->launches += launches;
		reading->min = fmin(reading->min, added->value.min);
		reading->max = fmax(reading->max, added->value.max);
	}
}

static void add_to_profile(struct metrics_recorder *metrics, const struct measured_launch *launch,
                           const char *variant)
{
	const struct name *name = launch->event.label.name;
	struct part *part = recorder_part(metrics->recorder, metrics->kind);
	part->timed = true;
	if (!part->device)
		part->device = launch->event.device;

	size_t id = idmap_add(&metrics->profile_ids, KEY(name, variant, 0));
	if (id == part->kernel_metrics.count)
		vec_add(&part->kernel_metrics,
		        (struct kernel_metrics){.name = name, .variant = variant, .line = launch->line});
	struct kernel_metrics *profile = &part->kernel_metrics.items[id];

	int64_t calls = launch->calls == UNKNOWN ? 1 : launch->calls;
	if (!launch->counted)
		profile->calls += calls;
	vec_each(value, &launch->values)
		add_reading(metrics, profile, id, value, (double)calls);

	/* Later launches repeat the advice with other figures, so the first to have any speaks. */
	if (!profile->advice.count)
		vec_each(advice, &launch->advice)
			vec_add(&profile->advice, *advice);
}

static void add_summed_times(struct recorder *recorder, const struct measured_launch *launch,
                             const char *variant)
{
	struct timing times = {
		.name = launch->event.label.name, .variant = variant, .calls = launch->calls, .total = NAN};
	const struct measurement *duration = find_duration(launch);
	if (duration && recorder->origin.tool == TOOL_NCU) {
		times.total = duration->mean * launch->calls;
		times.min = duration->min;
		times.max = duration->max;
	}
	recorder_add_summary(recorder, &times);
}

void metrics_recorder_replay(struct metrics_recorder *metrics, const struct measured_launch *launch,
                             const char *variant)
{
	if (launch->values.count)
		add_to_profile(metrics, launch, variant);

	if (launch->counted)
		return;
	if (launch->calls == UNKNOWN)
		recorder_add_as(metrics->recorder, &launch->event, variant);
	else
		add_summed_times(metrics->recorder, launch, variant);
}

/* A trace has the times of single launches, but not those that the profiler added up. */
static void keep_summed_times(struct recorder *recorder, const struct measured_launch *launch)
{
	struct measured_launch times = {.event = launch->event, .calls = launch->calls};
	const struct measurement *duration = find_duration(launch);
	vec_each(each, &launch->values)
		if (&each->value == duration)
			vec_add(&times.values, *each);
	vec_add(&recorder_part(recorder, PART_KERNELS)->launches, times);
}

static void keep_launch(struct metrics_recorder *metrics)
{
	struct measured_launch *launch = &metrics->launch;
	if (launch->calls != UNKNOWN && !launch->counted)
		keep_summed_times(metrics->recorder, launch);
	if (!launch->values.count)
		return;

	vec_shrink(&launch->values);
	vec_shrink(&launch->advice);
	vec_add(&recorder_part(metrics->recorder, metrics->kind)->launches, *launch);
	*launch = (struct measured_launch){0};
}

static void end_launch(struct metrics_recorder *metrics)
{
	struct measured_launch *launch = &metrics->launch;
	if (!metrics->open)
		return;

	if (metrics->recorder->origin.tool == TOOL_NCU)
		complete_ncu_launch(launch);
	if (!launch->counted)
		launch->number = metrics->launch_count++;
	metrics_recorder_replay(metrics, launch, NULL);
	if (keeps_launches(metrics))
		keep_launch(metrics);

	metrics->open = false;
	launch->values.count = launch->advice.count = 0;
}

void metrics_recorder_begin(struct metrics_recorder *metrics, const struct name *kernel,
                            int64_t calls, size_t line)
{
	end_launch(metrics);
	metrics->open = true;
	metrics->serial++;

	metrics->launch.event = event_of(EVENT_KERNEL, kernel);
	metrics->launch.calls = calls;
	metrics->launch.counted = false;
	metrics->launch.line = line;
}

void metrics_recorder_finish(struct metrics_recorder *metrics)
{
	end_launch(metrics);
	vec_free(&metrics->launch.values);
	vec_free(&metrics->launch.advice);
	vec_free(&metrics->reading_places);
	vec_free(&metrics->places);
	idmap_free(&metrics->metric_ids);
	idmap_free(&metrics->profile_ids);
	idmap_free(&metrics->reading_ids);
}
