#include "analysis/trace/range_work.h"

#include "analysis/trace/tree.h"

/* The sums of one run. */
struct sums {
	const struct run *run;
	const struct trace *trace;
	size_t *rows;           /* by label, or NOT_FOUND */
	double *times;          /* by row; NAN until one of its ranges is met */
	struct ids host_events; /* each after its parent */
};

static const struct trace_event *launch_of(const struct sums *sums, const struct trace_event *event)
{
	if (!is_work(event_kind(sums->trace, event)) || !is_timed(event) ||
	    !run_keeps(sums->run, event))
		return NULL;
	return parent_of(sums->trace, event);
}

static void list_event(void *context, uint32_t index)
{
	vec_add(&((struct sums *)context)->host_events, index);
}

static bool is_inside_own_row(const struct sums *sums, const struct trace_event *range)
{
	const struct trace_event *outer = parent_of(sums->trace, range);
	for (size_t depth = 0; outer && depth < TREE_DEPTH_LIMIT; depth++) {
		if (sums->rows[outer->label] == sums->rows[range->label])
			return true;
		outer = parent_of(sums->trace, outer);
	}
	return false;
}

static void add_nested_ranges(struct sums *sums)
{
	const struct trace *trace = sums->trace;
	double *below = xcalloc(trace->events.count, sizeof *below);
	vec_each(event, &trace->events)
		if (launch_of(sums, event))
			below[event->parent] += (double)event->duration;

	trace_walk_host(trace, list_event, sums);
	for (size_t i = sums->host_events.count; i-- > 0;) {
		uint32_t index = sums->host_events.items[i];
		const struct trace_event *event = &trace->events.items[index];
		if (parent_of(trace, event))
			below[event->parent] += below[index];

		size_t row = sums->rows[event->label];
		if (row != NOT_FOUND && event_kind(trace, event) == EVENT_RANGE &&
		    !is_inside_own_row(sums, event))
			sums->times[row] = fmax(sums->times[row], 0) + below[index];
	}

	vec_free(&sums->host_events);
	free(below);
}

struct launch {
	uint32_t process;
	int64_t time;
	double work; /* its own time, and after sorting, that of all launches up to it */
};

struct launches {
	VEC_FIELDS(struct launch);
};

static int compare_launches(const void *a, const void *b)
{
	const struct launch *x = a, *y = b;
	return x->process != y->process ? COMPARE(x->process, y->process) : COMPARE(x->time, y->time);
}

static struct launches list_launches(const struct sums *sums)
{
	struct launches launches = {0};
	vec_each(event, &sums->trace->events) {
		const struct trace_event *call = launch_of(sums, event);
		if (call)
			vec_add(&launches, (struct launch){.process = track_of(sums->trace, call)->process,
			                                   .time = call->start,
			                                   .work = (double)event->duration});
	}

	vec_sort(&launches, compare_launches);
	for (size_t i = 1; i < launches.count; i++)
		launches.items[i].work += launches.items[i - 1].work;
	return launches;
}

static double work_before(const struct launches *launches, uint32_t process, int64_t time)
{
	struct launch sought = {.process = process, .time = time};
	size_t low = 0;
	for (size_t high = launches->count; low < high;) {
		size_t middle = low + (high - low) / 2;
		if (compare_launches(&launches->items[middle], &sought) < 0)
			low = middle + 1;
		else
			high = middle;
	}
	return low ? launches->items[low - 1].work : 0;
}

static bool precedes_by_row(const void *context, uint32_t a, uint32_t b)
{
	const struct sums *sums = context;
	const struct trace_event *events = sums->trace->events.items;
	size_t x = sums->rows[events[a].label], y = sums->rows[events[b].label];
	return x != y ? x < y : opens_earlier(sums->trace, a, b);
}

/* These hold whatever their process launches meanwhile, and may overlap. */
static void add_start_end_ranges(struct sums *sums)
{
	const struct trace *trace = sums->trace;
	struct ids ranges = {0};
	vec_each(event, &trace->events)
		if (event_kind(trace, event) == EVENT_START_END_RANGE && is_timed(event) &&
		    sums->rows[event->label] != NOT_FOUND)
			vec_add(&ranges, (uint32_t)index_of(trace, event));
	sort_ids(ranges.items, ranges.count, precedes_by_row, sums);

	struct launches launches = list_launches(sums);
	double counted = 0; /* sums only grow along the launches, so this marks a place among them */
	vec_each(index, &ranges) {
		const struct trace_event *range = &trace->events.items[*index];
		uint32_t process = track_of(trace, range)->process;
		double *time = &sums->times[sums->rows[range->label]];
		if (isnan(*time))
			*time = counted = 0;

		double from = fmax(counted, work_before(&launches, process, range->start));
		counted = fmax(from, work_before(&launches, process, end_of(range)));
		*time += counted - from;
	}

	vec_free(&launches);
	vec_free(&ranges);
}

/* A run's rows may come from a summary, which spells names its own way. */
static size_t *find_rows(const struct trace *trace, const struct tally *ranges)
{
	struct idmap ids = {0};
	struct indexes places = {0};
	vec_each(row, &ranges->rows)
		vec_each(each, &row->contributions)
			if (idmap_add(&ids, KEY(each->timing->name->key, row->variant, 0)) == places.count)
				vec_add(&places, (size_t)(row - ranges->rows.items));

	size_t *rows = xcalloc(trace->labels.count, sizeof *rows);
	for (size_t i = 0; i < trace->labels.count; i++) {
		const struct label *label = &trace->labels.items[i];
		const struct name *name = label->row_name ? label->row_name : label->name;
		size_t id = idmap_find(&ids, KEY(name->key, label->variant, 0));
		rows[i] = is_range(label->kind) && id < places.count ? places.items[id] : NOT_FOUND;
	}

	vec_free(&places);
	idmap_free(&ids);
	return rows;
}

static void add_run(const struct tally *ranges, const struct run *run, struct moments *times)
{
	struct sums sums = {.run = run,
	                    .trace = run->events,
	                    .rows = find_rows(run->events, ranges),
	                    .times = xcalloc(ranges->rows.count, sizeof *sums.times)};
	for (size_t row = 0; row < ranges->rows.count; row++)
		sums.times[row] = NAN;

	add_nested_ranges(&sums);
	if (run->events->counts[EVENT_START_END_RANGE])
		add_start_end_ranges(&sums);
	for (size_t row = 0; row < ranges->rows.count; row++)
		moments_add(&times[row], sums.times[row]);

	free(sums.times);
	free(sums.rows);
}

double *range_work_times(const struct tally *ranges)
{
	struct moments *times = xcalloc(ranges->rows.count, sizeof *times);
	vec_each(run, ranges->runs)
		if ((*run)->events && (*run)->events->launched_count)
			add_run(ranges, *run, times);

	double *means = xcalloc(ranges->rows.count, sizeof *means);
	for (size_t row = 0; row < ranges->rows.count; row++)
		means[row] = (double)moments_mean(&times[row]);
	free(times);
	return means;
}
