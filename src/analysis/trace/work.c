#include "analysis/trace/work.h"

static enum work_class classify(const struct label *label, struct categories *categories)
{
	if (label->kind == EVENT_COPY)
		return WORK_COPY;
	if (label->kind == EVENT_KERNEL && categories &&
	    strcmp(category_of(categories, label->name), CATEGORY_COMMUNICATION) == 0)
		return WORK_COMMUNICATION;
	return WORK_COMPUTE;
}

static bool runs_earlier(const void *context, uint32_t a, uint32_t b)
{
	const struct trace *trace = context;
	const struct trace_event *x = &trace->events.items[a], *y = &trace->events.items[b];
	return x->start != y->start ? x->start < y->start : x->duration < y->duration;
}

void work_list(struct work *work, const struct trace *trace, const bool *kept,
               struct categories *categories)
{
	*work = (struct work){.trace = trace,
	                      .classes = xcalloc(trace->labels.count, sizeof *work->classes),
	                      .of_device = xcalloc(trace->devices.count, sizeof *work->of_device)};
	for (size_t i = 0; i < trace->labels.count; i++)
		work->classes[i] = classify(&trace->labels.items[i], categories);

	for (uint32_t i = 0; i < trace->events.count; i++) {
		const struct trace_event *event = &trace->events.items[i];
		uint32_t device = track_of(trace, event)->device;
		if (device != NO_INDEX && is_timed(event) && (!kept || kept[i]))
			vec_add(&work->of_device[device], i);
	}

	for (size_t i = 0; i < trace->devices.count; i++)
		sort_ids(work->of_device[i].items, work->of_device[i].count, runs_earlier, trace);
}

void work_free(struct work *work)
{
	for (size_t i = 0; i < work->trace->devices.count; i++)
		vec_free(&work->of_device[i]);
	free(work->of_device);
	free(work->classes);
}

bool work_span(const struct work *work, struct period *span)
{
	*span = (struct period){.start = INT64_MAX, .end = INT64_MIN};
	for (size_t device = 0; device < work->trace->devices.count; device++) {
		vec_each(index, &work->of_device[device]) {
			const struct trace_event *event = &work->trace->events.items[*index];
			span->start = MIN(span->start, event->start);
			span->end = MAX(span->end, end_of(event));
		}
	}
	return span->start <= span->end;
}

int64_t *work_idle_before(const struct work *work)
{
	const struct trace *trace = work->trace;
	int64_t *idle = xcalloc(trace->events.count, sizeof *idle);
	for (size_t i = 0; i < trace->events.count; i++)
		idle[i] = UNKNOWN;

	for (size_t device = 0; device < trace->devices.count; device++) {
		int64_t reached = INT64_MIN;
		vec_each(index, &work->of_device[device]) {
			const struct trace_event *event = &trace->events.items[*index];
			if (reached != INT64_MIN)
				idle[*index] = MAX(event->start - reached, 0);
			reached = MAX(reached, end_of(event));
		}
	}
	return idle;
}

void split_add(struct time_split *sum, const struct time_split *more)
{
	sum->compute += more->compute;
	sum->exposed_comm += more->exposed_comm;
	sum->exposed_copy += more->exposed_copy;
	sum->idle += more->idle;
	sum->comm += more->comm;
}

double split_overlap_pct(const struct time_split *split)
{
	return split->comm > 0 ? 100 * (split->comm - split->exposed_comm) / split->comm : NAN;
}

/* The union of some of a device's work, which is given in order of start, measured by period. */
struct cover {
	const struct period *periods;
	size_t count;
	size_t next;     /* the first period that has not ended */
	int64_t reached; /* the latest end so far */
	int64_t *lengths;
};

static void cover_add(struct cover *cover, const struct trace_event *event)
{
	struct period fresh = {.start = MAX(event->start, cover->reached), .end = end_of(event)};
	if (fresh.start >= fresh.end)
		return;
	cover->reached = fresh.end;

	while (cover->next < cover->count && cover->periods[cover->next].end <= fresh.start)
		cover->next++;
	for (size_t i = cover->next; i < cover->count && cover->periods[i].start < fresh.end; i++)
		cover->lengths[i] += period_overlap(cover->periods[i], fresh);
}

void work_split(const struct work *work, uint32_t device, const struct period *periods,
                size_t count, struct time_split *splits)
{
	/* Each of the first three takes in a class of work and those before it. */
	enum { COMPUTE = WORK_COMPUTE, KERNELS = WORK_COMMUNICATION, ALL = WORK_COPY, COMM, COVERS };
	struct cover covers[COVERS];
	for (size_t i = 0; i < COVERS; i++)
		covers[i] = (struct cover){.periods = periods,
		                           .count = count,
		                           .reached = INT64_MIN,
		                           .lengths = xcalloc(count, sizeof(int64_t))};

	vec_each(index, &work->of_device[device]) {
		const struct trace_event *event = &work->trace->events.items[*index];
		enum work_class class = work->classes[event->label];
		for (size_t i = class; i <= ALL; i++)
			cover_add(&covers[i], event);
		if (class == WORK_COMMUNICATION)
			cover_add(&covers[COMM], event);
	}

	for (size_t i = 0; i < count; i++) {
		splits[i].compute += (double)covers[COMPUTE].lengths[i];
		splits[i].exposed_comm += (double)(covers[KERNELS].lengths[i] - covers[COMPUTE].lengths[i]);
		splits[i].exposed_copy += (double)(covers[ALL].lengths[i] - covers[KERNELS].lengths[i]);
		splits[i].idle += (double)(periods[i].end - periods[i].start - covers[ALL].lengths[i]);
		splits[i].comm += (double)covers[COMM].lengths[i];
	}
	for (size_t i = 0; i < COVERS; i++)
		free(covers[i].lengths);
}
