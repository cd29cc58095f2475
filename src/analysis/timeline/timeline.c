#include "analysis/timeline/timeline.h"

#include "analysis/timeline/align.h"
#include "analysis/timeline/rows.h"
#include "analysis/trace/run_events.h"
#include "base/text/number.h"

#define BIT(cover) (1U << (cover))

static unsigned kernel_mask(const char *category)
{
	unsigned mask = BIT(COVER_KERNELS);
	if (strcmp(category, CATEGORY_COMMUNICATION) != 0)
		mask |= BIT(COVER_COMPUTE);
	if (strcmp(category, "GEMM") == 0 || strcmp(category, "convolution") == 0)
		mask |= BIT(COVER_MATRIX);
	if (strcmp(category, "attention") == 0)
		mask |= BIT(COVER_ATTENTION);
	return mask;
}

static uint8_t *make_masks(const struct trace *trace, struct categories *categories)
{
	uint8_t *masks = xcalloc(trace->labels.count, sizeof *masks);
	vec_each(label, &trace->labels) {
		unsigned mask = BIT(COVER_ALL);
		if (label->kind == EVENT_KERNEL)
			mask |= kernel_mask(category_of(categories, label->name));
		else if (label->kind == EVENT_GRAPH)
			mask |= BIT(COVER_KERNELS) | BIT(COVER_COMPUTE);
		else if (is_call(label->kind) && strstr(label->name->text, "Synchronize"))
			mask |= BIT(COVER_WAITING);
		masks[label - trace->labels.items] = (uint8_t)mask;
	}
	return masks;
}

/* A rank's file is often named for its host, its process and the time. */
static char *run_label(const struct set *set, const struct run *run)
{
	int64_t rank = run->world_rank;
	if (set->ranked && (run->has_world_rank || number_parse_int(span_of(run->rank), &rank)))
		return xasprintf("rank %lld", (long long)rank);
	return xstrdup(run->name);
}

static void add_run(struct timeline *timeline, size_t index, const struct event_filter *filter)
{
	size_t first = timeline->rows.count;
	timeline_add_rows(timeline, index, filter);

	struct period work = NO_PERIOD, all = NO_PERIOD;
	for (size_t i = first; i < timeline->rows.count; i++) {
		struct timeline_row *row = &timeline->rows.items[i];
		lane_index(&row->lane);
		all = period_around(all, lane_span(&row->lane));
		if (row->kind == ROW_DEVICE)
			work = period_around(work, lane_span(&row->lane));
	}

	timeline->runs.items[index].recorded = all;
	timeline->runs.items[index].span = work.start <= work.end ? work : all;
}

static void free_run(struct timeline_run *run)
{
	free(run->name);
	free(run->label);
	free(run->masks);
}

/* A run without a row, as when it lacks the device, has no span to be lined up by. */
static void drop_empty_runs(struct timeline *timeline)
{
	size_t kept = 0;
	struct timeline_row *row = timeline->rows.items, *end = row + timeline->rows.count;
	for (size_t i = 0; i < timeline->runs.count; i++) {
		if (row == end || row->run != i) {
			free_run(&timeline->runs.items[i]);
			continue;
		}

		for (; row < end && row->run == i; row++)
			row->run = kept;
		timeline->runs.items[kept++] = timeline->runs.items[i];
	}
	timeline->runs.count = kept;
}

static struct period at_least_1ns(struct period period)
{
	period.end = MAX(period.end, period.start + 1);
	return period;
}

void timeline_make(struct timeline *timeline, const struct set *set,
                   const struct event_filter *filter, struct categories *categories,
                   const struct progress *progress)
{
	*timeline = (struct timeline){0};
	vec_each(run, &set->runs)
		if (run_has_events(*run))
			vec_add(&timeline->runs,
			        (struct timeline_run){.name = xstrdup((*run)->name),
			                              .label = run_label(set, *run),
			                              .trace = (*run)->events,
			                              .masks = make_masks((*run)->events, categories)});
	for (size_t i = 0; i < timeline->runs.count && !progress_cancelled(progress); i++)
		add_run(timeline, i, filter);
	if (!timeline->rows.count || progress_cancelled(progress)) {
		timeline_free(timeline);
		return;
	}

	drop_empty_runs(timeline);
	timeline_align(timeline, set->ranked);

	struct period whole = NO_PERIOD;
	vec_each(run, &timeline->runs)
		whole = period_around(whole, period_shifted(run->recorded, run->shift));
	timeline->whole = at_least_1ns(whole);
}

void timeline_free(struct timeline *timeline)
{
	vec_each(row, &timeline->rows) {
		free(row->name);
		free(row->label);
		lane_free(&row->lane);
	}
	vec_each(run, &timeline->runs)
		free_run(run);
	vec_free(&timeline->rows);
	vec_free(&timeline->runs);
}

struct period timeline_span(const struct timeline *timeline)
{
	struct period span = NO_PERIOD;
	vec_each(run, &timeline->runs)
		span = period_around(span, period_shifted(run->span, run->shift));
	return at_least_1ns(span);
}

bool timeline_search(struct timeline *timeline, const struct regex *regex)
{
	struct matcher *matcher = matcher_new();
	bool found = false;
	vec_each(run, &timeline->runs) {
		for (size_t i = 0; i < run->trace->labels.count; i++) {
			struct span name = span_of(run->trace->labels.items[i].name->text);
			run->masks[i] &= (uint8_t)~BIT(COVER_FOUND);
			if (matcher_run(matcher, regex, name) == MATCH_YES) {
				run->masks[i] |= BIT(COVER_FOUND);
				found = true;
			}
		}
	}
	matcher_free(matcher);

	vec_each(row, &timeline->rows)
		lane_index(&row->lane);
	return found;
}

size_t timeline_parent(const struct timeline *timeline, size_t row)
{
	int depth = timeline->rows.items[row].depth;
	while (depth && row--)
		if (timeline->rows.items[row].depth < depth)
			return row;
	return NOT_FOUND;
}

void timeline_reveal(struct timeline *timeline, size_t row)
{
	while ((row = timeline_parent(timeline, row)) != NOT_FOUND)
		timeline->rows.items[row].folded = false;
}

size_t timeline_device_row(const struct timeline *timeline, size_t row)
{
	const struct timeline_row *rows = timeline->rows.items;
	while (rows[row].depth)
		row = timeline_parent(timeline, row);
	if (rows[row].kind == ROW_DEVICE)
		return row;

	while (row && rows[row - 1].run == rows[row].run)
		row--;
	return row;
}

int timeline_device_count(const struct timeline *timeline)
{
	int count = 0;
	vec_each(row, &timeline->rows)
		count += row->kind == ROW_DEVICE;
	return count;
}

void timeline_fold(struct timeline *timeline, int open)
{
	if (timeline_device_count(timeline) == 1)
		open = 1;
	vec_each(row, &timeline->rows)
		if (row->kind == ROW_DEVICE)
			row->folded = open-- <= 0;
}
