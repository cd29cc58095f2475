#include "analysis/trace/operators.h"

/* Ranges and modules between two operators are ignored throughout. */

struct operator_sum {
	const struct name *name;
	const char *shapes;
	int64_t calls;
	long double cpu_total, cpu_inside, gpu_total, gpu_self;
};

struct summary {
	const struct run *run;
	const struct trace *trace;
	size_t *rows; /* by label */
	VEC(struct operator_sum) sums;
};

/* An operator that has not ended yet, and how far its children have covered it. */
struct open_operator {
	const struct trace_event *event;
	int64_t covered_until;
};

static void number_rows(struct summary *summary, bool by_shape)
{
	const struct trace *trace = summary->trace;
	struct idmap ids = {0};

	summary->rows = xcalloc(trace->labels.count, sizeof *summary->rows);
	for (size_t i = 0; i < trace->labels.count; i++) {
		const struct label *label = &trace->labels.items[i];
		const char *shapes = by_shape ? label->variant : NULL;
		if (label->kind != EVENT_OPERATOR)
			continue;

		summary->rows[i] = idmap_add(&ids, KEY(label->name, shapes, 0));
		if (summary->rows[i] == summary->sums.count)
			vec_add(&summary->sums, (struct operator_sum){.name = label->name, .shapes = shapes});
	}
	idmap_free(&ids);
}

static struct operator_sum *sum_of(const struct summary *summary, const struct trace_event *event)
{
	return &summary->sums.items[summary->rows[event->label]];
}

static const struct trace_event *operator_around(const struct trace *trace,
                                                 const struct trace_event *event)
{
	do
		event = trace_outer_span(trace, event);
	while (event && event_kind(trace, event) != EVENT_OPERATOR);
	return event;
}

/* A driver call inside a runtime call covers no more than the outer one did. */
static void cover(const struct summary *summary, struct open_operator *open,
                  const struct trace_event *child)
{
	int64_t from = MAX(child->start, open->covered_until);
	int64_t to = MIN(end_of(child), end_of(open->event));
	if (to <= from)
		return;

	open->covered_until = to;
	if (run_keeps(summary->run, open->event))
		sum_of(summary, open->event)->cpu_inside += to - from;
}

static void add_host_times(const struct summary *summary, const struct track *thread)
{
	const struct trace *trace = summary->trace;
	VEC(struct open_operator) stack = {0};

	vec_each(index, &thread->events) {
		const struct trace_event *event = &trace->events.items[*index];
		enum event_kind kind = event_kind(trace, event);
		if (kind != EVENT_OPERATOR && !is_call(kind))
			continue;

		const struct trace_event *parent = operator_around(trace, event);
		while (stack.count && vec_last(&stack)->event != parent)
			stack.count--;
		if (stack.count)
			cover(summary, vec_last(&stack), event);
		if (kind != EVENT_OPERATOR)
			continue;

		vec_add(&stack, (struct open_operator){.event = event, .covered_until = event->start});
		if (run_keeps(summary->run, event)) {
			sum_of(summary, event)->calls++;
			sum_of(summary, event)->cpu_total += event->duration;
		}
	}
	vec_free(&stack);
}

static void add_gpu_times(const struct summary *summary, const struct track *stream)
{
	const struct trace *trace = summary->trace;

	vec_each(index, &stream->events) {
		const struct trace_event *work = &trace->events.items[*index],
								 *call = parent_of(trace, work);
		const struct trace_event *around = call ? operator_around(trace, call) : NULL;

		/* Work counts with its operator, wherever a window's edge parts the two. */
		if (around && run_keeps(summary->run, around))
			sum_of(summary, around)->gpu_self += work->duration;
		for (; around; around = operator_around(trace, around))
			if (run_keeps(summary->run, around))
				sum_of(summary, around)->gpu_total += work->duration;
	}
}

static int compare_sums(const void *a, const void *b)
{
	const struct operator_sum *x = a, *y = b;

	if (x->gpu_total != y->gpu_total)
		return COMPARE(y->gpu_total, x->gpu_total);
	if (x->cpu_total != y->cpu_total)
		return COMPARE(y->cpu_total, x->cpu_total);
	if (x->name != y->name)
		return strcmp(x->name->text, y->name->text);
	return strcmp(x->shapes ? x->shapes : "", y->shapes ? y->shapes : "");
}

/* Without any GPU work, the GPU's columns repeat the CPU's, as in PyTorch's table. */
static void add_row(struct part *part, const struct operator_sum *sum, bool has_work)
{
	struct timing *timing = part_add_timing(part, sum->name, sum->shapes);
	double cpu_self = (double)(sum->cpu_total - sum->cpu_inside);
	struct op_times times = {.self = has_work ? (double)sum->gpu_self : cpu_self,
	                         .cpu_total = (double)sum->cpu_total,
	                         .cpu_self = cpu_self};

	timing->calls = timing->timed_calls = sum->calls;
	timing->total = has_work ? sum->gpu_total : sum->cpu_total;
	vec_add(&part->op_times, times);
	part->stated_total += times.self;
}

struct part *operators_summarise(const struct run *run, bool by_shape)
{
	const struct part *source = run->traces[PART_OPS];
	const struct trace *trace = run->events;
	if (!source || !trace || !trace->counts[EVENT_OPERATOR])
		return NULL;

	struct summary summary = {.run = run, .trace = trace};
	number_rows(&summary, by_shape);
	vec_each(track, &trace->tracks) {
		if (track->kind == TRACK_THREAD)
			add_host_times(&summary, track);
		else
			add_gpu_times(&summary, track);
	}

	struct part *part = part_new(PART_OPS, &source->origin);
	part->report = source->report;
	part->timed = true;
	part->stated_total = 0;
	vec_sort(&summary.sums, compare_sums);
	vec_each(sum, &summary.sums)
		if (sum->calls)
			add_row(part, sum, trace->devices.count);

	free(summary.rows);
	vec_free(&summary.sums);
	return part;
}

struct set *operator_sets_add(struct operator_sets *copies, const struct set *set, bool by_shape)
{
	struct set *copy = *vec_push(&copies->sets, xmalloc(sizeof *copy));

	*copy = *set;
	copy->runs = (struct runs){0};
	vec_each(original, &set->runs) {
		struct run *run = *vec_push(&copy->runs, xmalloc(sizeof *run));
		struct part *part = operators_summarise(*original, by_shape);

		*run = **original;
		if (part)
			run->parts[PART_OPS] = run->traces[PART_OPS] = *vec_push(&copies->parts, part);
	}
	return copy;
}

void operator_sets_free(struct operator_sets *copies)
{
	vec_each(set, &copies->sets) {
		vec_each(run, &(*set)->runs)
			free(*run);
		vec_free(&(*set)->runs);
		free(*set);
	}
	vec_each(part, &copies->parts)
		part_free(*part);

	vec_free(&copies->sets);
	vec_free(&copies->parts);
}
