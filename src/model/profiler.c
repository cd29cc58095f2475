#include "model/profiler.h"

/* Longer than any launch: a value past it is damage. */
#define DURATION_LIMIT 0x1p62L

void profiler_start(struct profiler *profiler, struct recorder *recorder, enum part_kind kind)
{
	*profiler = (struct profiler){.recorder = recorder, .kind = kind};
}

void profiler_begin(struct profiler *profiler, const struct name *kernel, int64_t calls,
                    size_t line)
{
	profiler_end(profiler);
	profiler->open = true;
	profiler->counted = false;
	profiler->serial++;
	profiler->launch = event_of(PART_KERNELS, kernel);
	profiler->calls = calls;
	profiler->line = line;
}

void profiler_add(struct profiler *profiler, const struct metric *metric, struct measurement value)
{
	vec_add(&profiler->values, (struct pending_value){.metric = metric, .value = value});
}

void profiler_add_number(struct profiler *profiler, const struct metric *metric, long double value)
{
	profiler_add(profiler, metric,
	             (struct measurement){.mean = value, .min = (double)value, .max = (double)value});
}

void profiler_add_advice(struct profiler *profiler, const struct advice *advice)
{
	vec_add(&profiler->advice, *advice);
}

bool profiler_has_advice(const struct profiler *profiler)
{
	size_t id = idmap_find(&profiler->profile_ids, KEY(profiler->launch.name, 0, 0));
	return id != NOT_FOUND &&
	       profiler->recorder->parts[profiler->kind]->profiles.items[id].advice.count;
}

const struct measurement *profiler_find(const struct profiler *profiler, const char *name)
{
	vec_each(pending, &profiler->values)
		if (!isnan(pending->value.mean) &&
		    (strcmp(pending->metric->name, name) == 0 || strcmp(pending->metric->label, name) == 0))
			return &pending->value;
	return NULL;
}

static const struct measurement *find_either(const struct profiler *profiler, const char *name,
                                             const char *label)
{
	const struct measurement *found = profiler_find(profiler, name);
	found = found ? found : profiler_find(profiler, label);
	return found && found->mean >= 0 && found->mean < DURATION_LIMIT ? found : NULL;
}

/* Nsight Compute gives a launch's duration, and in old files its size, only as metrics. */
static const struct measurement *complete_launch(struct profiler *profiler)
{
	struct event *launch = &profiler->launch;
	if (profiler->recorder->origin.tool != TOOL_NCU)
		return NULL;
	const struct measurement *duration =
		find_either(profiler, "gpu__time_duration.sum", "Duration");
	const struct measurement *occupancy =
		find_either(profiler, "sm__maximum_warps_per_active_cycle_pct", "Theoretical Occupancy");
	const struct measurement *grid = find_either(profiler, "launch__grid_size", "Grid Size");
	const struct measurement *block = find_either(profiler, "launch__block_size", "Block Size");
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

static void add_reading(struct profiler *profiler, struct profile *profile, size_t profile_id,
                        const struct pending_value *pending, double launches)
{
	size_t id = idmap_add(&profiler->reading_ids, KEY(profile_id, pending->metric, 0));
	if (id == profiler->reading_places.count) {
		vec_add(&profiler->reading_places,
		        (struct reading_place){.index = profile->readings.count});
		vec_add(&profile->readings,
		        (struct reading){.metric = pending->metric, .min = NAN, .max = NAN});
	}
	/* A label can repeat inside a section, with another meaning. The first one stands. */
	struct reading_place *place = &profiler->reading_places.items[id];
	if (place->serial == profiler->serial)
		return;
	place->serial = profiler->serial;
	struct reading *reading = &profile->readings.items[place->index];
	if (!reading->word)
		reading->word = pending->value.word;
	if (!isnan(pending->value.mean)) {
		reading->sum += pending->value.mean * launches;
		reading->launches += launches;
		reading->min = fmin(reading->min, pending->value.min);
		reading->max = fmax(reading->max, pending->value.max);
	}
}

static void add_to_profile(struct profiler *profiler, int64_t calls)
{
	const struct event *launch = &profiler->launch;
	struct part *part = recorder_part(profiler->recorder, profiler->kind);
	size_t id = idmap_add(&profiler->profile_ids, KEY(launch->name, launch->variant, 0));
	if (id == part->profiles.count)
		vec_add(&part->profiles, (struct profile){.name = launch->name,
		                                          .variant = launch->variant,
		                                          .line = profiler->line});
	struct profile *profile = &part->profiles.items[id];
	profile->calls += profiler->counted ? 0 : calls;
	part->timed = true;
	if (!part->device)
		part->device = launch->device;
	vec_each(pending, &profiler->values)
		add_reading(profiler, profile, id, pending, (double)calls);
	/* Later launches repeat the advice with other figures, so the first to have any speaks. */
	if (!profile->advice.count)
		vec_each(advice, &profiler->advice)
			vec_add(&profile->advice, *advice);
}

void profiler_end(struct profiler *profiler)
{
	if (!profiler->open)
		return;
	struct event *launch = &profiler->launch;
	const struct measurement *duration = complete_launch(profiler);
	launch->variant = recorder_next_variant(profiler->recorder, &launch->shape);
	bool wanted = launch->start == UNKNOWN ||
	              window_holds(&profiler->recorder->request->window, launch->start);
	if (wanted && profiler->values.count)
		add_to_profile(profiler, profiler->calls == UNKNOWN ? 1 : profiler->calls);
	if (profiler->calls == UNKNOWN && !profiler->counted)
		recorder_add(profiler->recorder, launch);
	else if (!profiler->counted)
		recorder_add_summary(
			profiler->recorder,
			&(struct timing){.name = launch->name,
		                     .variant = launch->variant,
		                     .calls = profiler->calls,
		                     .total = duration ? duration->mean * profiler->calls : NAN,
		                     .min = duration ? duration->min : NAN,
		                     .max = duration ? duration->max : NAN});
	profiler->open = false;
	profiler->values.count = profiler->advice.count = 0;
}

void profiler_finish(struct profiler *profiler)
{
	profiler_end(profiler);
	vec_free(&profiler->values);
	vec_free(&profiler->advice);
	vec_free(&profiler->reading_places);
	idmap_free(&profiler->profile_ids);
	idmap_free(&profiler->reading_ids);
}
