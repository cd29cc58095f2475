#include "analysis/narrow.h"

#include <stdio.h>

#include "analysis/steps/run_steps.h"
#include "analysis/trace/outlines.h"
#include "model/metrics_recorder.h"

struct narrowed_run {
	struct run run;
	struct kept_events kept;
};

static const struct outline empty_outline = {.has_spans = true,
                                             .extents = {{.span = NAN}, {.span = NAN}}};

struct narrowing {
	const struct event_filter *filter;
	struct names *names;
	struct progress *progress;
	struct narrowed *result;
	struct idmap shape_ids;
	VEC(const char *) shape_texts;
};

static const char *shape_text(struct narrowing *narrowing, const struct shape *shape)
{
	struct key key;
	_Static_assert(sizeof key == sizeof *shape, "a shape is its own key");
	memcpy(&key, shape, sizeof key);

	size_t id = idmap_add(&narrowing->shape_ids, key);
	if (id == narrowing->shape_texts.count) {
		struct dimensions grid = dimensions_text(shape->grid);
		struct dimensions block = dimensions_text(shape->block);
		char *text = xasprintf("%s / %s", grid.text, block.text);
		vec_add(&narrowing->shape_texts, names_string(narrowing->names, span_of(text)));
		free(text);
	}
	return narrowing->shape_texts.items[id];
}

/* What sets a kernel's launch apart at the filter's grain, or NULL. */
static const char *variant_of(struct narrowing *narrowing, const struct shape *shape, size_t number)
{
	if (narrowing->filter->grain == GRAIN_LAUNCH) {
		char digits[24];
		snprintf(digits, sizeof digits, "%zu", number);
		return names_string(narrowing->names, span_of(digits));
	}
	if (narrowing->filter->grain == GRAIN_SHAPE && shape->grid[0])
		return shape_text(narrowing, shape);
	return NULL;
}

static void start_recorder(const struct narrowing *narrowing, struct recorder *recorder,
                           const struct part *source)
{
	recorder_start(recorder, narrowing->result->tables, narrowing->names, 0, &source->origin);
}

/* The new table stands in for its source, so it tells the same of where it came from. */
static void replace_part(struct run *run, struct recorder *recorder, const struct part *source)
{
	struct part *part = recorder_part(recorder, source->kind);
	part->origin = source->origin;
	part->report = source->report;
	if (!part->device || source->origin.tool == TOOL_NCU)
		part->device = source->device;
	part->timed = source->timed;
	part->size_unit = source->size_unit;
	part->sms = source->sms;
	part->threads_per_sm = source->threads_per_sm;

	run->parts[source->kind] = part;
	run->traces[source->kind] = source->origin.traced ? part : NULL;
}

/* A row of one launch needs neither a look-up nor a list of its durations. */
static void add_launch_row(struct part *part, const struct event *event, const char *variant)
{
	struct timing *row = part_add_timing(part, event->label.name, variant);
	row->calls = 1;
	if (event->duration == UNKNOWN)
		return;

	row->timed_calls = 1;
	row->total = event->duration;
	row->median = row->min = row->max = (double)event->duration;
	row->sd = 0;
}

static void record_events(struct narrowing *narrowing, struct recorder *recorder,
                          const struct narrowed_run *narrowed,
                          const struct part *const sources[PART_KINDS])
{
	const struct run *run = &narrowed->run;
	const struct trace *trace = run->events;
	const bool *numbered = narrowed->kept.windowless;
	size_t launches = 0;
	vec_each(kept, &trace->events) {
		enum event_kind kind = event_kind(trace, kept);
		size_t number = launches;
		launches += kind == EVENT_KERNEL && (!numbered || numbered[index_of(trace, kept)]);
		if (!sources[event_part(kind)] || !run_keeps(run, kept))
			continue;
		if (progress_cancelled(narrowing->progress))
			return;

		struct event event = trace_expand(trace, kept);
		if (kind != EVENT_KERNEL) {
			recorder_add(recorder, &event);
			continue;
		}

		const char *variant = variant_of(narrowing, &event.label.shape, number);
		if (narrowing->filter->grain == GRAIN_LAUNCH)
			add_launch_row(recorder_part(recorder, PART_KERNELS), &event, variant);
		else
			recorder_add_as(recorder, &event, variant);
	}
}

static void summarise_events(struct narrowing *narrowing, struct narrowed_run *narrowed,
                             const struct part *const sources[PART_KINDS])
{
	struct recorder recorder;
	recorder_start(&recorder, narrowing->result->tables, narrowing->names, 0, &(struct origin){0});
	record_events(narrowing, &recorder, narrowed, sources);
	recorder_finish(&recorder);

	for (size_t kind = 0; kind < PART_KINDS; kind++)
		if (sources[kind])
			replace_part(&narrowed->run, &recorder, sources[kind]);
}

static void summarise_metrics(struct narrowing *narrowing, struct run *run,
                              const struct part *source)
{
	struct window window = window_on_clock(narrowing->filter->window, run->events);
	struct recorder recorder;
	struct metrics_recorder metrics;
	start_recorder(narrowing, &recorder, source);
	metrics_recorder_start(&metrics, &recorder,
	                       source->kind == PART_KERNELS ? PART_METRICS : source->kind);

	vec_each(launch, &source->launches) {
		const struct event *event = &launch->event;
		if (event->start == UNKNOWN || window_holds(&window, event->start))
			metrics_recorder_replay(&metrics, launch,
			                        variant_of(narrowing, &event->label.shape, launch->number));
	}

	metrics_recorder_finish(&metrics);
	recorder_finish(&recorder);
	replace_part(run, &recorder, source);
}

static bool can_narrow_to_range(const struct run *run)
{
	for (size_t kind = 0; kind < PART_KINDS; kind++)
		if (run->traces[kind] && run->traces[kind]->origin.abilities & CAN_RANGE)
			return true;
	return false;
}

static const struct part *able_source(const struct run *run, enum part_kind kind,
                                      unsigned abilities)
{
	const struct part *sources[] = {run->traces[kind], run->parts[kind]};
	for (size_t i = 0; i < ARRAY_LEN(sources); i++)
		if (sources[i] && !(abilities & ~sources[i]->origin.abilities))
			return sources[i];
	return NULL;
}

static void summarise_run(struct narrowing *narrowing, struct narrowed_run *narrowed)
{
	struct run *run = &narrowed->run;
	const struct part *traced[PART_KINDS] = {0};
	bool has_ranges = can_narrow_to_range(run);
	for (enum part_kind kind = 0; kind < PART_KINDS; kind++) {
		unsigned abilities = filter_abilities(narrowing->filter, kind);
		if (!abilities || !run->parts[kind])
			continue;

		/* The ranges may be in another of the run's files. */
		if (has_ranges && abilities & CAN_RANGE && kind < PART_METRICS)
			abilities = (abilities & ~(unsigned)CAN_RANGE) | CAN_WINDOW;

		const struct part *source = able_source(run, kind, abilities);
		if (!source)
			run->unable[kind] = run->traces[kind] ? run->traces[kind] : run->parts[kind];
		run->parts[kind] = run->traces[kind] = NULL;

		if (source && source->launches.count)
			summarise_metrics(narrowing, run, source);
		else if (source && source->trace && run->events)
			traced[kind] = source;
	}

	if (run->events)
		summarise_events(narrowing, narrowed, traced);
}

static void narrow_outline(struct narrowed_run *narrowed, const struct event_filter *filter)
{
	struct run *run = &narrowed->run;
	if (!outline_serves(run->outline, filter)) {
		run->outline = NULL;
		return;
	}

	narrowed->kept.steps_found = run->outline->steps.count;
	narrowed->kept.has_periods = filter->steps;
	if (!outline_is_kept(run->outline, filter))
		run->outline = &empty_outline;
}

static struct run *narrow_run(struct narrowing *narrowing, const struct event_filter *filter,
                              const struct run *whole, struct error *err)
{
	struct narrowed_run *narrowed = xcalloc(1, sizeof *narrowed);
	struct run *run = &narrowed->run;
	vec_add(&narrowing->result->runs, narrowed);
	*run = *whole;

	if (run->events && !filter_apply(filter, run->events, &narrowed->kept, err))
		return NULL;
	if (run->outline)
		narrow_outline(narrowed, narrowing->filter);
	run->kept = narrowed->kept.flags;
	run->periods = narrowed->kept.has_periods ? &narrowed->kept.periods : NULL;
	summarise_run(narrowing, narrowed);
	return run;
}

static bool narrow_set(struct narrowing *narrowing, const struct set *whole, struct error *err)
{
	struct set *set = xmalloc(sizeof *set);
	*set = *whole;
	set->name = xstrdup(whole->name);
	set->runs = set->all_runs = (struct runs){0};
	vec_add(&narrowing->result->sets, set);

	struct event_filter filter = *narrowing->filter;
	char *shared_steps = NULL;
	if (same_string(filter.steps, STEADY_STEPS))
		shared_steps = ranks_steady_steps(whole, filter.step);
	if (shared_steps)
		filter.steps = shared_steps;

	vec_each(each, &whole->all_runs) {
		struct run *run = narrow_run(narrowing, &filter, *each, err);
		if (!run)
			break;
		vec_add(&set->all_runs, run);
		if (!run->excluded)
			vec_add(&set->runs, run);
	}

	free(shared_steps);
	return set->all_runs.count == whole->all_runs.count;
}

static void relink_traced_sets(const struct sets *wholes, const struct sets *narrowed)
{
	vec_each(set, narrowed) {
		const struct set *traced = (*set)->traced_set;
		(*set)->traced_set = NULL;
		for (size_t i = 0; traced && i < narrowed->count; i++)
			if (wholes->items[i] == traced)
				(*set)->traced_set = narrowed->items[i];
	}
}

static bool misses_range(const struct narrowed *narrowed)
{
	bool searched = false;
	vec_each(each, &narrowed->runs) {
		if ((*each)->kept.range_found)
			return false;
		searched |= can_narrow_to_range(&(*each)->run);
	}
	return searched;
}

static bool misses_steps(const struct narrowed *narrowed)
{
	vec_each(each, &narrowed->runs)
		if ((*each)->kept.steps_found)
			return false;
	return true;
}

bool sets_narrow(const struct sets *sets, const struct event_filter *filter, struct names *names,
                 struct progress *progress, struct narrowed *narrowed, struct error *err)
{
	*narrowed = (struct narrowed){.tables = report_new("", "")};
	struct narrowing narrowing = {
		.filter = filter, .names = names, .progress = progress, .result = narrowed};

	bool valid = true;
	vec_each(set, sets)
		valid = valid && narrow_set(&narrowing, *set, err);
	relink_traced_sets(sets, &narrowed->sets);
	narrowed->range_missed = filter->range && misses_range(narrowed);
	narrowed->steps_missed = filter->steps && misses_steps(narrowed);

	idmap_free(&narrowing.shape_ids);
	vec_free(&narrowing.shape_texts);
	return valid;
}

void narrowed_free(struct narrowed *narrowed)
{
	vec_each(run, &narrowed->runs) {
		kept_events_free(&(*run)->kept);
		free(*run);
	}
	vec_free(&narrowed->runs);
	sets_free(&narrowed->sets);
	report_free(narrowed->tables);
	*narrowed = (struct narrowed){0};
}
