/* Splits, gaps, steps and the tree of random traces, against their definitions taken tick by tick.
 */
#include "traces.h"

#include "analysis/steps/steps.h"
#include "analysis/trace/filter.h"
#include "analysis/trace/gaps.h"
#include "analysis/trace/tree.h"
#include "random.h"

enum { TRIALS = 300, STEP_TICKS = 60, STEPS = 4, TICKS = 400, PROCESSES = 2 };

static int64_t below(uint64_t *seed, int64_t limit)
{
	return (int64_t)random_below(seed, (size_t)limit);
}

static void add_launch(struct strings *lines, uint64_t *seed, int pid, int id)
{
	static const char *const calls[] = {"cudaLaunchKernel", "cudaMemcpy", "cudaMalloc"};
	static const char *const kinds[] = {"kernel", "kernel", "kernel", "graph", "copy"};
	static const char *const names[] = {"gemm", "relu", "ncclAllReduce", "graph", "copy"};
	long long at = 1 + below(seed, STEPS * STEP_TICKS + 20), start = at + below(seed, 30);
	size_t kind = random_below(seed, ARRAY_LEN(kinds));

	if (below(seed, 8))
		strings_addf(lines, "call %lld %lld %s id=%d pid=%d tid=%d", at, at + below(seed, 12),
		             calls[below(seed, 3)], id, pid, pid + 10 * (int)below(seed, 2));
	strings_addf(lines, "%s %lld %lld %s id=%d pid=%d gpu=%d stream=%d", kinds[kind], start,
	             start + below(seed, 14), names[kind], id, pid, pid - 1, (int)below(seed, 2));
}

/* Each process has a GPU, two threads, markers with pauses between them, and spans of any shape. */
static struct sample_trace random_trace(uint64_t *seed)
{
	struct strings lines = {0};
	for (int pid = 1; pid <= PROCESSES; pid++) {
		for (int step = 0; step < STEPS; step++)
			strings_addf(&lines, "range %d %d ProfilerStep#%d pid=%d", step * STEP_TICKS + 10,
			             (step + 1) * STEP_TICKS + 10 - (int)below(seed, 8), step, pid);
		for (int i = 0; i < 12; i++) {
			long long start = below(seed, (int64_t)STEPS * STEP_TICKS);
			strings_addf(&lines, "%s %lld %lld span%d pid=%d tid=%d", i % 2 ? "range" : "op", start,
			             start + below(seed, 50), i % 4, pid, pid + 10 * !below(seed, 4));
		}
		for (int id = 1; id <= 16; id++)
			add_launch(&lines, seed, pid, id);
	}

	vec_add(&lines, NULL);
	struct sample_trace sample = sample_trace_of((const char *const *)lines.items);
	strings_free(&lines);
	return sample;
}

static bool is_open(const struct trace_event *event, int64_t tick)
{
	return event->start <= tick && tick < end_of(event);
}

static struct time_split split_by_ticks(const struct sample_trace *sample, uint32_t device,
                                        struct period period)
{
	const struct trace *trace = sample->trace;
	struct time_split split = {0};
	for (int64_t tick = period.start; tick < period.end; tick++) {
		bool computes = false, talks = false, copies = false;
		vec_each(event, &trace->events) {
			if (track_of(trace, event)->device != device || !is_open(event, tick))
				continue;
			if (event_kind(trace, event) == EVENT_COPY)
				copies = true;
			else if (strstr(sample_name(sample, event), "nccl"))
				talks = true;
			else
				computes = true;
		}

		split.compute += computes;
		split.comm += talks;
		split.exposed_comm += talks && !computes;
		split.exposed_copy += copies && !talks && !computes;
		split.idle += !copies && !talks && !computes;
	}
	return split;
}

static void assert_same_split(const struct time_split *a, const struct time_split *b)
{
	assert_int_equal(a->compute, b->compute);
	assert_int_equal(a->comm, b->comm);
	assert_int_equal(a->exposed_comm, b->exposed_comm);
	assert_int_equal(a->exposed_copy, b->exposed_copy);
	assert_int_equal(a->idle, b->idle);
}

static void check_step(const struct sample_trace *sample, const struct step *step,
                       int64_t previous_end)
{
	const struct trace *trace = sample->trace;
	struct period time = {.start = MAX(step->marker.start, previous_end), .end = step->marker.end};
	size_t kernels = 0;
	vec_each(work, &trace->events) {
		const struct trace_event *call = parent_of(trace, work);
		if (!is_work(event_kind(trace, work)) || track_of(trace, work)->process != step->process)
			continue;

		if (work->parent == EARLY_CALL || (call && call->start < step->marker.start)) {
			time.start = MAX(time.start, end_of(work));
		} else if (call && call->start < step->marker.end) {
			time.end = MAX(time.end, end_of(work));
			kernels += event_kind(trace, work) == EVENT_KERNEL;
		}
	}

	assert_int_equal(step->time.start, time.start);
	assert_int_equal(step->time.end, MAX(time.start, time.end));
	assert_int_equal(step->kernels, kernels);
	struct time_split split = split_by_ticks(sample, step->process, step->time);
	assert_same_split(&step->split, &split);
}

static void steps_and_their_splits_are_as_defined(void **state)
{
	(void)state;
	uint64_t seed = 1;
	struct error err = {0};
	for (int trial = 0; trial < TRIALS; trial++) {
		struct categories *categories = categories_load(NULL, &err);
		struct sample_trace sample = random_trace(&seed);
		struct steps steps;
		struct work work;
		assert_true(steps_find(&steps, sample.trace, NULL, &err));
		assert_int_equal(steps.count, PROCESSES * STEPS);
		work_list(&work, sample.trace, NULL, categories);
		steps_split(&steps, &work);

		vec_each(step, &steps)
			check_step(&sample, step, step->number ? step[-1].time.end : 0);

		work_free(&work);
		steps_free(&steps);
		categories_free(categories);
		sample_trace_free(&sample);
	}
}

/* Of a thread's calls or spans that cover more than half of a gap, the last to open. */
static const struct trace_event *innermost_cover(const struct trace *trace, uint32_t thread,
                                                 bool of_calls, struct period gap)
{
	const struct trace_event *found = NULL;
	vec_each(index, &trace->tracks.items[thread].events) {
		const struct trace_event *event = &trace->events.items[*index];
		if (is_call(event_kind(trace, event)) == of_calls &&
		    2 * period_overlap(period_of(event), gap) > gap.end - gap.start)
			found = event;
	}
	return found;
}

static void check_cause(const struct trace *trace, const struct gap *gap)
{
	const struct trace_event *after = &trace->events.items[gap->after],
							 *call = parent_of(trace, after);
	if (after->parent == EARLY_CALL ||
	    (call && 2 * end_of(call) <= gap->time.start + gap->time.end)) {
		assert_int_equal(gap->cause, GAP_QUEUE);
		return;
	}
	if (!call) {
		assert_int_equal(gap->cause, GAP_UNKNOWN);
		return;
	}

	const struct trace_event *host = innermost_cover(trace, call->track, true, gap->time);
	assert_int_equal(gap->cause == GAP_HOST, !host);
	if (!host)
		host = innermost_cover(trace, call->track, false, gap->time);
	if (!host)
		host = innermost_cover(trace, main_thread_of(trace, call), false, gap->time);
	assert_int_equal(gap->host, host ? index_of(trace, host) : NO_INDEX);
}

static void gaps_are_the_idle_ticks_with_their_causes(void **state)
{
	(void)state;
	uint64_t seed = 2;
	size_t causes[GAP_CAUSES] = {0};
	for (int trial = 0; trial < TRIALS; trial++) {
		struct sample_trace sample = random_trace(&seed);
		const struct trace *trace = sample.trace;
		struct period spans[PROCESSES] = {{TICKS, 0}, {TICKS, 0}};
		vec_each(event, &trace->events) {
			uint32_t device = track_of(trace, event)->device;
			if (device != NO_INDEX)
				spans[device] = (struct period){MIN(spans[device].start, event->start),
				                                MAX(spans[device].end, end_of(event))};
		}

		int64_t idle[PROCESSES] = {0};
		struct gaps gaps = gaps_find(trace);
		vec_each(gap, &gaps) {
			uint32_t device = (uint32_t)gap_device(trace, gap)->number;
			assert_int_equal(split_by_ticks(&sample, device, gap->time).idle,
			                 gap->time.end - gap->time.start);
			idle[device] += gap->time.end - gap->time.start;
			causes[gap->cause]++;
			check_cause(trace, gap);
		}
		for (uint32_t device = 0; device < PROCESSES; device++)
			assert_int_equal(idle[device], split_by_ticks(&sample, device, spans[device]).idle);

		vec_free(&gaps);
		sample_trace_free(&sample);
	}
	assert_true(causes[GAP_QUEUE] && causes[GAP_UNKNOWN] && causes[GAP_ALLOC] && causes[GAP_HOST]);
}

static double time_of_work(const struct trace *trace, const bool *kept)
{
	double time = 0;
	vec_each(event, &trace->events)
		if (is_work(event_kind(trace, event)) && (!kept || kept[index_of(trace, event)]))
			time += (double)event->duration;
	return time;
}

static void check_row(const struct trace *trace, const struct tree *tree, uint32_t row)
{
	struct text path = {0};
	struct kept_events kept;
	struct error err = {0};
	tree_path(tree, row, &path);
	assert_true(filter_apply(&(struct event_filter){.path = text_str(&path)}, trace, &kept, &err));
	assert_int_equal(time_of_work(trace, kept.flags), tree->nodes.items[row].figures[NODE_GPU]);

	kept_events_free(&kept);
	text_free(&path);
}

static void the_tree_counts_all_work_once_where_its_path_finds_it(void **state)
{
	(void)state;
	uint64_t seed = 3;
	for (int trial = 0; trial < TRIALS / 10; trial++) {
		struct sample_trace sample = random_trace(&seed);
		struct tree tree = {0}, inverted = {0};
		struct markers markers;
		assert_true(markers_find(&markers, sample.trace, NULL, &(struct error){0}));
		tree_of_trace(&tree, sample.trace, NULL, &markers);
		tree_invert(&inverted, &tree);

		double own = 0, at_top = 0, inverted_at_top = 0;
		struct ids order = tree_order(&tree);
		vec_each(row, &order) {
			const struct tree_node *node = &tree.nodes.items[*row];
			own += node_is_work(node) ? 0 : node->figures[NODE_SELF_GPU];
			at_top += node->depth ? 0 : node->figures[NODE_GPU];
			check_row(sample.trace, &tree, *row);
		}
		vec_each(node, &inverted.nodes)
			inverted_at_top += node->depth ? 0 : node->figures[NODE_GPU];
		assert_int_equal(own, time_of_work(sample.trace, NULL));
		assert_int_equal(at_top, own);
		assert_int_equal(inverted_at_top, own);

		vec_free(&order);
		markers_free(&markers);
		tree_free(&inverted);
		tree_free(&tree);
		sample_trace_free(&sample);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(steps_and_their_splits_are_as_defined),
		cmocka_unit_test(gaps_are_the_idle_ticks_with_their_causes),
		cmocka_unit_test(the_tree_counts_all_work_once_where_its_path_finds_it),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
