/* Steps that no profiler marked: a range that repeats, or phases that take turns. */
#include "analysis/steps/markers.h"
#include "analysis/steps/steps.h"
#include "names/range_names.h"

enum { FEWEST_PHASES = 2, MOST_PHASES = 6 };

struct search {
	const struct trace *trace;
	struct strpool bases;
	uint32_t *groups;          /* by label: the id of its base name, or NO_INDEX */
	struct integers *launches; /* by process: when its kernels were launched, in order */
	size_t kernels;
	struct markers *best;
	size_t best_kernels;
	double best_length;
};

/* The ranges of one group, which are neighbours in a sorted list. */
struct members {
	const uint32_t *items;
	size_t count;
};

struct groups {
	VEC_FIELDS(struct members);
};

static const struct trace_event *event_at(const struct search *search, uint32_t index)
{
	return &search->trace->events.items[index];
}

static uint32_t group_at(const struct search *search, uint32_t index)
{
	return search->groups[event_at(search, index)->label];
}

static uint32_t process_at(const struct search *search, uint32_t index)
{
	return track_of(search->trace, event_at(search, index))->process;
}

static void group_labels(struct search *search)
{
	const struct trace *trace = search->trace;
	struct text base = {0};
	search->groups = xcalloc(trace->labels.count, sizeof *search->groups);
	for (size_t i = 0; i < trace->labels.count; i++) {
		search->groups[i] = NO_INDEX;
		if (is_range(trace->labels.items[i].kind)) {
			range_base(&base, trace->labels.items[i].name);
			search->groups[i] = (uint32_t)strpool_add(&search->bases, text_span(&base));
		}
	}
	text_free(&base);
}

static int compare_times(const void *a, const void *b)
{
	return COMPARE(*(const int64_t *)a, *(const int64_t *)b);
}

static void list_launches(struct search *search)
{
	const struct trace *trace = search->trace;
	search->launches = xcalloc(trace->processes.count, sizeof *search->launches);
	vec_each(event, &trace->events) {
		if (is_launch(event_kind(trace, event)) && is_timed(event)) {
			vec_add(&search->launches[track_of(trace, event)->process], launch_time(trace, event));
			search->kernels++;
		}
	}

	for (size_t i = 0; i < trace->processes.count; i++)
		vec_sort(&search->launches[i], compare_times);
}

static size_t count_before(const struct integers *times, int64_t time)
{
	size_t low = 0, high = times->count;
	while (low < high) {
		size_t middle = low + (high - low) / 2;
		if (times->items[middle] < time)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/* How many kernels the markers launch, or 0 if they cannot be steps. */
static size_t count_kernels(const struct search *search, const struct markers *markers)
{
	size_t kernels = 0;
	for (size_t i = 0; i < markers->count; i++) {
		const struct marker *marker = &markers->items[i], *next = marker + 1;
		bool is_last = i + 1 == markers->count || next->process != marker->process;
		if (is_last ? marker->number < FEWEST_STEPS : next->open.start < marker->open.end)
			return 0;

		const struct integers *times = &search->launches[marker->process];
		size_t own =
			count_before(times, marker->open.end) - count_before(times, marker->open.start);
		if (!own)
			return 0;
		kernels += own;
	}
	return 2 * kernels > search->kernels ? kernels : 0;
}

static bool beats_best(const struct search *search, size_t kernels, size_t count, double length)
{
	if (kernels != search->best_kernels)
		return kernels > search->best_kernels;
	if (count != search->best->count)
		return count < search->best->count;
	return length > search->best_length;
}

/* Takes the candidate. */
static void consider(struct search *search, struct markers *candidate)
{
	size_t kernels = count_kernels(search, candidate);
	double length = 0;
	vec_each(marker, candidate)
		length += (double)(marker->open.end - marker->open.start);

	if (!kernels || !beats_best(search, kernels, candidate->count, length)) {
		markers_free(candidate);
		return;
	}
	markers_free(search->best);
	*search->best = *candidate;
	search->best_kernels = kernels;
	search->best_length = length;
}

static bool precedes_by_group(const void *context, uint32_t a, uint32_t b)
{
	const struct search *search = context;
	if (group_at(search, a) != group_at(search, b))
		return group_at(search, a) < group_at(search, b);
	return opens_earlier(search->trace, a, b);
}

/* Sorts the ranges, which the result borrows. */
static struct groups split_by_group(const struct search *search, struct ids *ranges)
{
	struct groups groups = {0};
	sort_ids(ranges->items, ranges->count, precedes_by_group, search);
	vec_each(index, ranges) {
		if (!groups.count || group_at(search, *index) != group_at(search, index[-1]))
			vec_add(&groups, (struct members){.items = index});
		vec_last(&groups)->count++;
	}
	return groups;
}

static void consider_groups(struct search *search, struct ids *ranges)
{
	struct groups groups = split_by_group(search, ranges);
	vec_each(members, &groups) {
		struct ids events = {.items = ranges->items + (members->items - ranges->items),
		                     .count = members->count};
		struct markers candidate = {0};
		markers_of_events(&candidate, search->trace, &events);

		/* Any that it skipped overlap another. */
		if (candidate.count == members->count)
			consider(search, &candidate);
		else
			markers_free(&candidate);
	}
	vec_free(&groups);
}

/* A phase keeps its digits unless they differ from one step to the next. */
static struct span phase_name(const struct search *search, const struct members *phase)
{
	struct span first =
		range_folded(label_of(search->trace, event_at(search, *phase->items))->name);
	vec_each(index, phase)
		if (!span_equal(first,
		                range_folded(label_of(search->trace, event_at(search, *index))->name)))
			return strpool_get(&search->bases, group_at(search, *index));
	return first;
}

static void add_turns(const struct search *search, const struct groups *phases,
                      struct markers *markers)
{
	struct text name = {0};
	vec_each(phase, phases) {
		text_separate(&name, " + ");
		text_add_span(&name, phase_name(search, phase));
	}

	for (size_t turn = 0; turn < phases->items[0].count; turn++) {
		struct marker marker = {.process = process_at(search, *phases->items[0].items),
		                        .open = {.start = INT64_MAX, .end = INT64_MIN},
		                        .name = strpool_intern(&markers->names, text_span(&name)),
		                        .number = (int64_t)turn + 1};
		vec_each(phase, phases) {
			const struct trace_event *event = event_at(search, phase->items[turn]);
			marker.open.start = MIN(marker.open.start, event->start);
			marker.open.end = MAX(marker.open.end, end_of(event));
			vec_add(&markers->events, phase->items[turn]);
		}
		vec_add(markers, marker);
	}
	text_free(&name);
}

/* The ranges are those of one process that have no parent. */
static void add_phases(const struct search *search, struct ids *ranges, struct markers *markers)
{
	struct groups groups = split_by_group(search, ranges), phases = {0};
	struct indexes sizes = {0};
	vec_each(members, &groups)
		vec_add(&sizes, members->count);
	size_t turns = commonest_repeat(&sizes);

	/* Sorted in by their first starts. */
	for (size_t i = 0; i < groups.count && phases.count <= MOST_PHASES; i++) {
		if (groups.items[i].count != turns)
			continue;
		struct members *place = vec_push(&phases, groups.items[i]);
		for (; place > phases.items &&
		       opens_earlier(search->trace, *groups.items[i].items, *place[-1].items);
		     place--)
			*place = place[-1];
		*place = groups.items[i];
	}

	if (phases.count >= FEWEST_PHASES && phases.count <= MOST_PHASES)
		add_turns(search, &phases, markers);
	vec_free(&sizes);
	vec_free(&phases);
	vec_free(&groups);
}

static void consider_phases(struct search *search, const struct ids *ranges)
{
	size_t processes = search->trace->processes.count;
	struct ids *outermost = xcalloc(processes, sizeof *outermost);
	vec_each(index, ranges)
		if (!parent_of(search->trace, event_at(search, *index)))
			vec_add(&outermost[process_at(search, *index)], *index);

	struct markers candidate = {0};
	for (size_t i = 0; i < processes; i++) {
		add_phases(search, &outermost[i], &candidate);
		vec_free(&outermost[i]);
	}
	free(outermost);
	consider(search, &candidate);
}

void markers_find_repeat(struct markers *markers, const struct trace *trace)
{
	if (!trace_has_ranges(trace))
		return;

	struct search search = {.trace = trace, .best = markers};
	group_labels(&search);
	list_launches(&search);

	struct ids ranges = {0};
	vec_each(event, &trace->events)
		if (search.groups[event->label] != NO_INDEX && is_timed(event))
			vec_add(&ranges, (uint32_t)index_of(trace, event));
	consider_groups(&search, &ranges);
	consider_phases(&search, &ranges);
	markers->rule = STEPS_BY_REPEAT;

	vec_free(&ranges);
	for (size_t i = 0; i < trace->processes.count; i++)
		vec_free(&search.launches[i]);
	free(search.launches);
	free(search.groups);
	strpool_free(&search.bases);
}
