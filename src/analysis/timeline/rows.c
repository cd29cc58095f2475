#include "analysis/timeline/rows.h"

#include "names/copies.h"

/* Spans that nest deeper than this share the last level. */
enum { LEVELS = 32 };

/* A thread's rows, in order. */
static const struct host_kind {
	enum event_kind kind;
	const char *label;
	int open_levels; /* deeper ones fold into the last of these */
} host_kinds[] = {
	{EVENT_RANGE, "ranges", 3},   {EVENT_START_END_RANGE, "marked", 1},
	{EVENT_MODULE, "modules", 1}, {EVENT_OPERATOR, "ops", 1},
	{EVENT_CALL, "API", 1},       {EVENT_NESTED_CALL, "HSA", 1},
	{EVENT_SYSTEM_CALL, "OS", 1}, {EVENT_HOST_COPY, "copies", 1},
};

/* The first whose words a copy's name has. */
static const struct engine {
	const char *label, *words[2];
} engines[] = {
	{"to GPU", {"HtoD", "Host→Device"}},   {"to host", {"DtoH", "Device→Host"}},
	{"on GPU", {"DtoD", "Device→Device"}}, {"peer", {"PtoP", "Peer"}},
	{"fills", {"Memset", "memset"}},       {"other", {"", ""}},
};

struct dealer {
	struct timeline *timeline;
	size_t run;
	const struct trace *trace;
	VEC(const struct track *) tracks; /* in the order of their rows */
};

/* It takes the name and the label. The pointer lasts until the next row is added. */
static struct timeline_row *add_row(const struct dealer *dealer, enum row_kind kind, int depth,
                                    char *name, char *label)
{
	const struct timeline_run *run = &dealer->timeline->runs.items[dealer->run];
	struct timeline_row row = {.kind = kind,
	                           .run = dealer->run,
	                           .device = NO_INDEX,
	                           .depth = depth,
	                           .lane = {.trace = run->trace, .masks = run->masks}};
	row.name = name;
	row.label = label;
	return vec_push(&dealer->timeline->rows, row);
}

static void give_events(struct timeline_row *row, struct ids events)
{
	vec_shrink(&events);
	row->lane.own = events;
	row->lane.events = events.items;
	row->lane.count = events.count;
}

static void lend_track(struct timeline_row *row, const struct track *track)
{
	row->lane.events = track->events.items;
	row->lane.count = track->events.count;
}

/* Each list is in order already, so merging from the end needs no more memory. */
static void merge_track(struct ids *events, const struct trace *trace, const struct track *track)
{
	size_t old = events->count, added = track->events.count;
	vec_reserve(events, old + added);
	events->count += added;

	while (added) {
		size_t last = old + added - 1;
		if (old && trace->events.items[events->items[old - 1]].start >
		               track_event(trace, track, added - 1)->start)
			events->items[last] = events->items[--old];
		else
			events->items[last] = track->events.items[--added];
	}
}

static size_t engine_of(const struct label *label)
{
	struct text name = {0};
	if (!copy_label(&name, span_of(label->name->text)))
		text_add(&name, label->name->text);

	size_t engine = 0;
	while (!strstr(text_str(&name), engines[engine].words[0]) &&
	       !strstr(text_str(&name), engines[engine].words[1]))
		engine++;
	text_free(&name);
	return engine;
}

static void add_copies(const struct dealer *dealer, size_t head)
{
	const struct trace *trace = dealer->trace;
	const struct timeline_row gpu = dealer->timeline->rows.items[head];
	struct ids all = {0}, by_engine[ARRAY_LEN(engines)] = {0};
	uint8_t *known = xcalloc(trace->labels.count, sizeof *known); /* by label: its engine + 1 */
	for (size_t place = 0; place < gpu.lane.count; place++) {
		const struct trace_event *event = lane_event(&gpu.lane, place);
		if (event_kind(trace, event) != EVENT_COPY)
			continue;
		if (!known[event->label])
			known[event->label] = (uint8_t)(engine_of(label_of(trace, event)) + 1);
		vec_add(&all, gpu.lane.events[place]);
		vec_add(&by_engine[known[event->label] - 1], gpu.lane.events[place]);
	}
	free(known);
	if (!all.count)
		return;

	struct timeline_row *row =
		add_row(dealer, ROW_COPIES, 1, xasprintf("%s copies", gpu.name), xstrdup("copies"));
	row->device = gpu.device;
	row->folded = true;
	give_events(row, all);

	for (size_t i = 0; i < ARRAY_LEN(engines); i++) {
		if (!by_engine[i].count)
			continue;
		row = add_row(dealer, ROW_COPIES, 2, xasprintf("%s copies %s", gpu.name, engines[i].label),
		              xstrdup(engines[i].label));
		row->device = gpu.device;
		give_events(row, by_engine[i]);
	}
}

static char *numbered(const char *noun, int64_t number)
{
	return number == UNKNOWN ? xstrdup(noun) : xasprintf("%s %lld", noun, (long long)number);
}

/* Only where a name would otherwise stand twice. */
static char *with_pid(const struct dealer *dealer, char *name, const struct track *track)
{
	vec_each(other, &dealer->tracks) {
		if ((*other)->kind == track->kind && (*other)->device == track->device &&
		    (*other)->id == track->id && (*other)->pid != track->pid) {
			char *longer = xasprintf("%s of process %lld", name, (long long)track->pid);
			free(name);
			return longer;
		}
	}
	return name;
}

static char *device_label(const struct dealer *dealer, const char *name)
{
	const struct timeline *timeline = dealer->timeline;
	const char *run = timeline->runs.items[dealer->run].label;
	if (timeline->runs.count == 1)
		return xstrdup(name);
	return dealer->trace->devices.count == 1 ? xstrdup(run) : xasprintf("%s %s", run, name);
}

static void add_device(const struct dealer *dealer, uint32_t device)
{
	const struct trace *trace = dealer->trace;
	int64_t number = trace->devices.items[device].number;
	char *name = numbered("GPU", number == UNKNOWN ? device : number);
	size_t head = dealer->timeline->rows.count;
	add_row(dealer, ROW_DEVICE, 0, name, device_label(dealer, name))->device = device;

	VEC(const struct track *) streams = {0};
	vec_each(track, &dealer->tracks)
		if ((*track)->device == device)
			vec_add(&streams, *track);

	struct ids work = {0};
	vec_each(stream, &streams) {
		char *words = numbered("stream", (*stream)->id);
		struct timeline_row *row =
			add_row(dealer, ROW_STREAM, 1,
		            with_pid(dealer, xasprintf("%s %s", name, words), *stream), words);
		row->device = device;
		lend_track(row, *stream);
		if (streams.count > 1)
			merge_track(&work, trace, *stream);
	}

	if (streams.count == 1)
		lend_track(&dealer->timeline->rows.items[head], streams.items[0]);
	else
		give_events(&dealer->timeline->rows.items[head], work);
	vec_free(&streams);
	add_copies(dealer, head);
}

/* A span's level is the number of spans of its own kind around it. */
static void deal_thread(const struct trace *trace, const struct track *thread,
                        struct ids lists[EVENT_KINDS][LEVELS])
{
	int64_t ends[EVENT_KINDS][LEVELS] = {0};
	size_t depths[EVENT_KINDS] = {0};
	vec_each(index, &thread->events) {
		const struct trace_event *event = &trace->events.items[*index];
		enum event_kind kind = event_kind(trace, event);
		size_t level = depths[kind];
		while (level &&
		       (ends[kind][level - 1] < end_of(event) || ends[kind][level - 1] <= event->start))
			level--;
		vec_add(&lists[kind][level], *index);

		if (is_span(kind)) {
			ends[kind][level] = end_of(event);
			depths[kind] = MIN(level + 1, LEVELS - 1);
		}
	}
}

static char *thread_label(const struct dealer *dealer, const struct track *thread, int depth)
{
	const struct timeline *timeline = dealer->timeline;
	if (!depth && timeline->runs.count > 1 && thread->is_main)
		return xstrdup(timeline->runs.items[dealer->run].label);
	if (thread->is_main)
		return xstrdup("main");
	return thread->id == UNKNOWN ? xstrdup("host") : numbered("tid", thread->id);
}

/* The thread's first row stands for it, and the others fold into that. */
static void add_thread(const struct dealer *dealer, const struct track *thread, int depth)
{
	struct ids lists[EVENT_KINDS][LEVELS] = {0};
	deal_thread(dealer->trace, thread, lists);
	char *name = with_pid(dealer, numbered("thread", thread->id), thread);
	size_t head = dealer->timeline->rows.count;

	for (const struct host_kind *of = host_kinds; of < host_kinds + ARRAY_LEN(host_kinds); of++) {
		int open_levels = of->open_levels;
		for (int level = 0; level < LEVELS && lists[of->kind][level].count; level++) {
			char *words = numbered(of->label, level ? level + 1 : UNKNOWN);
			struct timeline_row *row =
				add_row(dealer, ROW_THREAD, depth + 1 + (level >= open_levels),
			            xasprintf("%s %s", name, words), words);
			row->folded = true;
			give_events(row, lists[of->kind][level]);
			if (row != &dealer->timeline->rows.items[head])
				continue;

			free(row->label);
			row->label = thread_label(dealer, thread, depth);
			row->depth = depth;
			row->folded = !thread->is_main && !lists[EVENT_CALL][0].count;
			open_levels = MAX(open_levels, 2);
		}
	}
	free(name);
}

static int compare_tracks(const void *a, const void *b)
{
	const struct track *x = *(const struct track *const *)a, *y = *(const struct track *const *)b;
	if (x->process != y->process)
		return COMPARE(x->process, y->process);
	if (x->is_main != y->is_main)
		return COMPARE(y->is_main, x->is_main);

	/* A program has many threads that only wait, so the busy ones come first. */
	if (x->kind != y->kind)
		return COMPARE(x->kind, y->kind);
	if (x->events.count != y->events.count)
		return COMPARE(y->events.count, x->events.count);
	return x->id != y->id ? COMPARE(x->id, y->id) : COMPARE(x, y);
}

static void add_threads(const struct dealer *dealer, const uint32_t *homes, uint32_t device)
{
	vec_each(track, &dealer->tracks)
		if ((*track)->kind == TRACK_THREAD && homes[(*track)->process] == device)
			add_thread(dealer, *track, device != NO_INDEX);
}

void timeline_add_rows(struct timeline *timeline, size_t run, const struct event_filter *filter)
{
	const struct trace *trace = timeline->runs.items[run].trace;
	struct dealer dealer = {.timeline = timeline, .run = run, .trace = trace};
	vec_each(track, &trace->tracks)
		if (track->events.count)
			vec_add(&dealer.tracks, track);
	vec_sort(&dealer.tracks, compare_tracks);

	/* By process: the device that its threads go under. */
	uint32_t *homes = xreallocarray(NULL, trace->processes.count + 1, sizeof *homes);
	for (size_t i = 0; i < trace->processes.count; i++)
		homes[i] = NO_INDEX;
	if (timeline->runs.count > 1 || (trace->processes.count > 1 && trace->devices.count > 1))
		vec_each(track, &dealer.tracks)
			homes[(*track)->process] = MIN(homes[(*track)->process], (*track)->device);

	size_t first = timeline->rows.count;
	for (uint32_t device = 0; device < trace->devices.count; device++) {
		if (filter_has_device(filter, &trace->devices.items[device])) {
			add_device(&dealer, device);
			add_threads(&dealer, homes, device);
		}
	}
	if (!filter->has_device || timeline->rows.count > first)
		add_threads(&dealer, homes, NO_INDEX);

	free(homes);
	vec_free(&dealer.tracks);
}
