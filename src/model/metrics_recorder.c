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

void metrics_recorder_add(struct metrics_recorder *metrics, const struct metric *metric,
                          struct measurement value)
{
	size_t id = idmap_add(&metrics->metric_ids, KEY(metric, 0, 0));
	if (id == metrics->metric_serials.count)
		vec_add(&metrics->metric_serials, NOT_FOUND);

	/* A label can repeat inside a section, with another meaning. The first one stands. */
	if (metrics->metric_serials.items[id] == metrics->serial)
		return;
	metrics->metric_serials.items[id] = metrics->serial;
	vec_add(&metrics->values, (struct pending_value){.metric = metric, .value = value});
}

void metrics_recorder_add_number(struct metrics_recorder *metrics, const struct metric *metric,
                                 long double value)
{
	metrics_recorder_add(
		metrics, metric,
		(struct measurement){.mean = value, .min = (double)value, .max = (double)value});
}

void metrics_recorder_add_advice(struct metrics_recorder *metrics, const struct advice *advice)
{
	if (metrics->advice.count < ADVICE_LIMIT)
		vec_add(&metrics->advice, *advice);
}

bool metrics_recorder_has_advice(const struct metrics_recorder *metrics)
{
	size_t id = idmap_find(&metrics->profile_ids, KEY(metrics->launch.name, 0, 0));
	return id != NOT_FOUND &&
	       metrics->recorder->parts[metrics->kind]->kernel_metrics.items[id].advice.count;
}

static const struct measurement *find_named(const struct metrics_recorder *metrics,
                                            const char *name, const char *unit)
{
	vec_each(pending, &metrics->values)
		if (!isnan(pending->value.mean) && metric_is(pending->metric, name, unit))
			return &pending->value;
	return NULL;
}

static const struct measurement *find_either(const struct metrics_recorder *metrics,
                                             const char *name, const char *label, const char *unit)
{
	const struct measurement *found = find_named(metrics, name, unit);
	found = found ? found : find_named(metrics, label, unit);
	return found && found->mean >= 0 && found->mean < DURATION_LIMIT ? found : NULL;
}

/* Nsight Compute gives a launch's duration, and in old files its size, only as metrics. */
static const struct measurement *complete_launch(struct metrics_recorder *metrics)
{
	struct event *launch = &metrics->launch;
	if (metrics->recorder->origin.tool != TOOL_NCU)
		return NULL;
	const struct measurement *duration =
		find_either(metrics, "gpu__time_duration.sum", "Duration", "ns");
	const struct measurement *occupancy = find_either(
		metrics, "sm__maximum_warps_per_active_cycle_pct", "Theoretical Occupancy", NULL);
	const struct measurement *grid = find_either(metrics, "launch__grid_size", "Grid Size", NULL);
	const struct measurement *block =
		find_either(metrics, "launch__block_size", "Block Size", NULL);
	if (duration)
		launch->duration = llroundl(duration->mean);
	if (occupancy)
		launch->occupancy_pct = (double)occupancy->mean;
	if (!launch->shape.grid[0] && grid && block && grid->mean <= UINT32_MAX &&
	    block->mean <= UINT32_MAX)
		launch->shape = (struct shape){.grid = {(uint32_t)grid->mean, 1, 1},
		                               .block = {(uint32_t)block->mean, 1, 1}};
	return duration;
}

static void add_reading(struct metrics_recorder *metrics, struct kernel_metrics *profile,
                        size_t profile_id, const struct pending_value *pending, double launches)
{
	size_t id = idmap_add(&metrics->reading_ids, KEY(profile_id, pending->metric, 0));
	if (id == metrics->reading_places.count) {
		vec_add(&metrics->reading_places, profile->sums.count);
		vec_add(&profile->sums,
		        (struct metric_sum){.metric = pending->metric, .min = NAN, .max = NAN});
	}
	struct metric_sum *reading = &profile->sums.items[metrics->reading_places.items[id]];
	if (!reading->word)
		reading->word = pending->value.word;
	if (!isnan(pending->value.mean)) {
		reading->sum += pending->value.mean * launches;
		reading->launches += launches;
		reading->min = fmin(reading->min, pending->value.min);
		reading->max = fmax(reading->max, pending->value.max);
	}
}

static void add_to_profile(struct metrics_recorder *metrics, int64_t calls)
{
	const struct event *launch = &metrics->launch;
	struct part *part = recorder_part(metrics->recorder, metrics->kind);
	size_t id = idmap_add(&metrics->profile_ids, KEY(launch->name, launch->variant, 0));
	if (id == part->kernel_metrics.count)
		vec_add(&part->kernel_metrics, (struct kernel_metrics){.name = launch->name,
		                                                       .variant = launch->variant,
		                                                       .line = metrics->line});
	struct kernel_metrics *profile = &part->kernel_metrics.items[id];
	profile->calls += metrics->counted ? 0 : calls;
	part->timed = true;
	if (!part->device)
		part->device = launch->device;
	vec_each(pending, &metrics->values)
		add_reading(metrics, profile, id, pending, (double)calls);
	/* Later launches repeat the advice with other figures, so the first to have any speaks. */
	if (!profile->advice.count)
		vec_each(advice, &metrics->advice)
			vec_add(&profile->advice, *advice);
}

static void end_launch(struct metrics_recorder *metrics)
{
	if (!metrics->open)
		return;
	struct event *launch = &metrics->launch;
	const struct measurement *duration = complete_launch(metrics);
	launch->variant = recorder_next_variant(metrics->recorder, &launch->shape);
	bool wanted = launch->start == UNKNOWN ||
	              window_holds(&metrics->recorder->request->window, launch->start);
	if (wanted && metrics->values.count)
		add_to_profile(metrics, metrics->calls == UNKNOWN ? 1 : metrics->calls);
	if (metrics->calls == UNKNOWN && !metrics->counted)
		recorder_add(metrics->recorder, launch);
	else if (!metrics->counted)
		recorder_add_summary(
			metrics->recorder,
			&(struct timing){.name = launch->name,
		                     .variant = launch->variant,
		                     .calls = metrics->calls,
		                     .total = duration ? duration->mean * metrics->calls : NAN,
		                     .min = duration ? duration->min : NAN,
		                     .max = duration ? duration->max : NAN});
	metrics->open = false;
	metrics->values.count = metrics->advice.count = 0;
}

void metrics_recorder_begin(struct metrics_recorder *metrics, const struct name *kernel,
                            int64_t calls, size_t line)
{
	end_launch(metrics);
	metrics->open = true;
	metrics->counted = false;
	metrics->serial++;
	metrics->launch = event_of(PART_KERNELS, kernel);
	metrics->calls = calls;
	metrics->line = line;
}

void metrics_recorder_finish(struct metrics_recorder *metrics)
{
	end_launch(metrics);
	vec_free(&metrics->values);
	vec_free(&metrics->advice);
	vec_free(&metrics->reading_places);
	vec_free(&metrics->metric_serials);
	idmap_free(&metrics->metric_ids);
	idmap_free(&metrics->profile_ids);
	idmap_free(&metrics->reading_ids);
}
