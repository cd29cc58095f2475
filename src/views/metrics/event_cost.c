/* What a kernel costs per event when many events share the GPU. docs/metrics.md has the model. */
#include "names/signature.h"
#include "views/metrics/cost_columns.h"

#define DEFAULT_MARKER "ccl_kernel"

enum { MARKERS_LISTED = 8 };

static const struct {
	const char *name, *alias;
} aliases[] = {
	{"DeviceRadixSortUpsweepKernel", "Thrust::sort"},
	{"DeviceRadixSortDownsweepKernel", "Thrust::sort"},
	{"DeviceRadixSortSingleTileKernel", "Thrust::sort"},
	{"DeviceRadixSortHistogramKernel", "Thrust::sort"},
	{"DeviceRadixSortOnesweepKernel", "Thrust::sort"},
	{"DeviceRadixSortExclusiveSumKernel", "Thrust::sort"},
	{"RadixSortScanBinsKernel", "Thrust::sort"},
	{"DeviceMergeSortBlockSortKernel", "Thrust::sort"},
	{"DeviceMergeSortMergeKernel", "Thrust::sort"},
	{"DeviceMergeSortPartitionKernel", "Thrust::sort"},
	{"_kernel_agent", "unknown"},
	{"static_kernel", "unknown"},
};

static void suggest_markers(const struct scope *scope, struct suggestions *suggestions);

static const struct view_option marker_option = {
	.name = "marker",
	.argument = "NAME",
	.help = "the kernel that opens an event",
	.type = OPTION_TEXT,
	.prompt = "Choose the kernel that begins each event",
	.suggest = suggest_markers,
};

static const struct view_option sms_option = {
	.name = "sms",
	.argument = "N",
	.help = "the GPU's multiprocessors",
	.type = OPTION_COUNT,
};

static const struct view_option threads_option = {
	.name = "threads-per-sm",
	.argument = "N",
	.help = "the threads that each can hold",
	.type = OPTION_COUNT,
};

struct cost {
	const char *name;
	size_t launches;
	double event_latency, event_cost; /* in the open event */
	bool ran, spoilt;
	struct moments throughput, reciprocal, latency;
};

struct costing {
	const struct option_values *options;
	const char *marker;
	struct strpool names;
	VEC(struct cost) costs;
	size_t events, dropped, unusable;
};

static struct cost *cost_of(struct costing *costing, const struct name *kernel)
{
	struct span name = signature_parse(span_of(kernel->text)).base;
	for (size_t i = 0; i < ARRAY_LEN(aliases); i++)
		name = span_is(name, aliases[i].name) ? span_of(aliases[i].alias) : name;
	size_t id = strpool_add(&costing->names, name);
	if (id == costing->costs.count)
		vec_add(&costing->costs, (struct cost){.name = strpool_get(&costing->names, id).data});
	return &costing->costs.items[id];
}

/* The share of its waves that a launch fills. */
static double filled_share(const struct label *launch, double gpu_threads)
{
	double threads = 1, occupancy = launch->occupancy_pct;
	for (size_t axis = 0; axis < 3; axis++)
		threads *= (double)launch->shape.grid[axis] * launch->shape.block[axis];
	double waves = threads / (gpu_threads * occupancy / 100);
	/* An occupancy printed as 33.33 must not push exactly one wave into a second. */
	double rounding = fmod(occupancy, 0.25) == 0 ? 1e-12 : 0.00501 / occupancy;
	if (waves >= 1 && waves - floor(waves) <= waves * rounding)
		return 1;
	return waves > 0 ? waves / ceil(waves) : NAN;
}

static void close_event(struct costing *costing)
{
	vec_each(cost, &costing->costs) {
		if (cost->ran && !cost->spoilt) {
			moments_add(&cost->throughput, cost->event_cost > 0 ? 1e9 / cost->event_cost : NAN);
			moments_add(&cost->reciprocal, cost->event_cost);
			moments_add(&cost->latency, cost->event_latency);
		}
		cost->ran = cost->spoilt = false;
		cost->event_cost = cost->event_latency = 0;
	}
}

static bool add_run(struct costing *costing, const struct run *run, struct error *err)
{
	const struct part *trace = run->traces[PART_KERNELS];
	double sms = (double)option_number(costing->options, &sms_option, trace->sms);
	double threads =
		(double)option_number(costing->options, &threads_option, trace->threads_per_sm);
	if (!(sms > 0) || !(threads > 0)) {
		error_set(err, "%s does not give the GPU's size", trace->report->path);
		error_advise(err, sms_option.name, "add --sms and --threads-per-sm");
		return false;
	}

	bool begun = false;
	struct ids launches = run_launches(run);
	vec_each(index, &launches) {
		const struct trace_event *launch = &run->events->events.items[*index];
		const struct label *label = label_of(run->events, launch);
		struct cost *cost = cost_of(costing, label->name);
		cost->launches++;
		if (strcmp(cost->name, costing->marker) == 0) {
			close_event(costing);
			costing->events++;
			begun = true;
		}
		double share = filled_share(label, sms * threads);
		bool usable = launch->duration != UNKNOWN && isfinite(share);
		costing->dropped += !begun;
		costing->unusable += begun && !usable;
		cost->ran |= begun;
		cost->spoilt |= begun && !usable;
		cost->event_latency += (double)launch->duration;
		cost->event_cost += (double)launch->duration * share;
	}

	close_event(costing);
	vec_free(&launches);
	return true;
}

/* A marker runs once for each event, so the kernels launched least often are the likely ones. */
static struct ranking rank_markers(const struct costing *costing)
{
	struct ranking order = {0};
	for (size_t i = 0; i < costing->costs.count; i++)
		vec_add(&order,
		        (struct weighted){.index = i, .weight = -(double)costing->costs.items[i].launches});
	ranking_sort(&order);
	return order;
}

static void suggest_markers(const struct scope *scope, struct suggestions *suggestions)
{
	struct costing costing = {0};
	vec_each(run, &scope->sets.items[0]->runs)
		if (run_has_launches(*run))
			vec_each(timing, &(*run)->traces[PART_KERNELS]->timings)
				cost_of(&costing, timing->name)->launches += (size_t)timing->calls;

	struct ranking order = rank_markers(&costing);
	vec_each(place, &order) {
		const struct cost *cost = &costing.costs.items[place->index];
		strings_add(&suggestions->values, cost->name);
		strings_addf(&suggestions->details, "%zu launch%s", cost->launches,
		             cost->launches == 1 ? "" : "es");
	}

	vec_free(&order);
	strpool_free(&costing.names);
	vec_free(&costing.costs);
}

static bool fail_marker(const struct costing *costing, struct error *err)
{
	struct ranking order = rank_markers(costing);
	struct text likely = {0};
	for (size_t i = 0; i < MIN(order.count, MARKERS_LISTED); i++) {
		const struct cost *cost = &costing->costs.items[order.items[i].index];
		text_separate(&likely, ", ");
		text_addf(&likely, "%s (%zu launch%s)", cost->name, cost->launches,
		          cost->launches == 1 ? "" : "es");
	}

	error_set(err, "no kernel is called '%s', so no event begins", costing->marker);
	error_advise(err, marker_option.name, "give --marker one of %s", text_str(&likely));
	text_free(&likely);
	vec_free(&order);
	return false;
}

static int compare_names(const void *a, const void *b)
{
	return strcmp(((const struct cost *)a)->name, ((const struct cost *)b)->name);
}

static void put_spread(double *figures, const struct moments *moments)
{
	figures[0] = (double)moments_mean(moments);
	figures[1] = moments->count == 1 ? 0 : moments_sd(moments);
}

static void put_rows(struct table *table, const struct set *set, struct costing *costing)
{
	vec_sort(&costing->costs, compare_names);
	vec_each(cost, &costing->costs) {
		double figures[COST_FIGURES] = {[COST_EVENTS] = (double)cost->latency.count};
		put_spread(&figures[COST_THROUGHPUT], &cost->throughput);
		put_spread(&figures[COST_RECIPROCAL], &cost->reciprocal);
		put_spread(&figures[COST_LATENCY], &cost->latency);
		if (cost->latency.count) {
			table_add_row(table);
			put_costs(table, 0, set->name, cost->name, figures);
		}
	}
	if (costing->dropped)
		strings_addf(&table->remarks, "%zu launch%s before the first %s dropped", costing->dropped,
		             costing->dropped == 1 ? "" : "es", costing->marker);
	if (costing->unusable)
		strings_addf(
			&table->remarks,
			"%zu launch%s without a duration, size or theoretical occupancy: those kernels are left out of those events",
			costing->unusable, costing->unusable == 1 ? "" : "es");
}

static bool add_set(struct table *table, const struct scope *scope, const struct set *set,
                    struct error *err)
{
	const char *marker = option_text(scope->options, &marker_option);
	struct costing costing = {.options = scope->options,
	                          .marker = marker ? marker : DEFAULT_MARKER};

	bool valid = true;
	vec_each(run, &set->runs)
		valid = valid && (!run_has_launches(*run) || add_run(&costing, *run, err));
	valid = valid && (costing.events || fail_marker(&costing, err));
	size_t rows_before = table->row_count;
	if (valid)
		put_rows(table, set, &costing);
	strpool_free(&costing.names);
	vec_free(&costing.costs);
	return valid &&
	       (table->row_count > rows_before ||
	        fail(
				err,
				"%s lacks durations or theoretical occupancy; profile with --section LaunchStats --section Occupancy --metrics gpu__time_duration.sum",
				set->name));
}

static struct table *build(const struct scope *scope, struct error *err)
{
	struct table *table = table_new(scope->view->title, NULL, 0);
	add_cost_columns(table);
	vec_each(set, &scope->sets) {
		if (!add_set(table, scope, *set, err)) {
			table_free(table);
			return NULL;
		}
	}
	text_addf(&table->summary, "%zu", table->row_count);
	return table;
}

static bool has_replayed_launches(const struct set *set)
{
	return set->tool == TOOL_NCU && view_has_set(&launches_view, set);
}

const struct view event_cost_view = {
	.name = "event-cost",
	.title = "Cost per event",
	.summary = "what each kernel costs per event when events share the GPU",
	.flags = VIEW_OF_SETS | VIEW_SKIPS_QUIETLY,
	.options = OPTION_LIST(&marker_option, &sms_option, &threads_option),
	.hints = "Enter|a marker",
	.needs = NEED_EVENTS,
	.abilities = CAN_LAUNCH,
	.kind = PART_KERNELS,
	.set_has = has_replayed_launches,
	.build = build,
};
