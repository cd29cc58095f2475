#include "analysis/trace/gaps.h"

#include "analysis/trace/outlines.h"
#include "analysis/trace/work.h"
#include "names/range_names.h"

const char *const gap_cause_names[GAP_CAUSES] = {
	[GAP_QUEUE] = "queue", [GAP_UNKNOWN] = "unknown", [GAP_SYNC] = "sync",
	[GAP_COPY] = "copy",   [GAP_ALLOC] = "alloc",     [GAP_LAUNCH] = "launch",
	[GAP_API] = "api",     [GAP_HOST] = "host",       [GAP_PAGING] = "paging",
};

/* The first that a call's name contains decides. */
static const struct {
	const char *word;
	enum gap_cause cause;
} call_words[] = {
	{"Synchronize", GAP_SYNC},   {"Memcpy", GAP_COPY},          {"Memset", GAP_COPY},
	{"Malloc", GAP_ALLOC},       {"Alloc", GAP_ALLOC},          {"Free", GAP_ALLOC},
	{"HostRegister", GAP_ALLOC}, {"HostUnregister", GAP_ALLOC}, {"Launch", GAP_LAUNCH},
};

enum host_class { HOST_CALLS, HOST_SPANS, HOST_CLASSES };

static enum gap_cause cause_of_call(const char *name)
{
	for (size_t i = 0; i < ARRAY_LEN(call_words); i++)
		if (strstr(name, call_words[i].word))
			return call_words[i].cause;
	return GAP_API;
}

static bool covers_most(const struct trace_event *event, struct period gap)
{
	return 2 * period_overlap(period_of(event), gap) > gap.end - gap.start;
}

/* Whatever covers most of a gap is open then. */
static int64_t middle_of(struct period gap)
{
	return gap.start + (gap.end - gap.start) / 2;
}

static bool is_of(enum host_class class, const struct trace *trace, const struct trace_event *event)
{
	return class == HOST_CALLS ? is_call(event_kind(trace, event))
	                           : is_span(event_kind(trace, event));
}

static uint32_t *chain_open_events(const struct trace *trace, const struct track *thread,
                                   enum host_class class)
{
	uint32_t *chain = xcalloc(thread->events.count, sizeof *chain);
	uint32_t open = NO_INDEX;
	for (uint32_t place = 0; place < thread->events.count; place++) {
		const struct trace_event *event = track_event(trace, thread, place);
		while (open != NO_INDEX && end_of(track_event(trace, thread, open)) <= event->start)
			open = chain[open];

		chain[place] = open;
		if (is_of(class, trace, event))
			open = place;
	}
	return chain;
}

static int64_t longest_of(const struct trace *trace, const struct track *thread,
                          enum host_class class)
{
	int64_t longest = 0;
	for (size_t place = 0; place < thread->events.count; place++)
		if (is_of(class, trace, track_event(trace, thread, place)))
			longest = MAX(longest, track_event(trace, thread, place)->duration);
	return longest;
}

struct gap_finder gap_finder_for_few(const struct trace *trace)
{
	struct gap_finder finder = {.trace = trace};
	vec_each(track, &trace->tracks)
		for (enum host_class each = 0; each < HOST_CLASSES; each++)
			vec_add(&finder.longest,
			        track->kind == TRACK_THREAD ? longest_of(trace, track, each) : 0);
	return finder;
}

/* The place of the latest earlier event that may still be open at a time, or NO_INDEX. */
static uint32_t step_back(struct gap_finder *finder, uint32_t thread, enum host_class class,
                          uint32_t place, int64_t time)
{
	const struct trace *trace = finder->trace;
	const struct track *track = &trace->tracks.items[thread];
	size_t slot = (size_t)thread * HOST_CLASSES + class;

	if (finder->longest.count) {
		int64_t since = time - track_event(trace, track, place)->start;
		return since > finder->longest.items[slot] ? NO_INDEX : place - 1;
	}

	while (finder->chains.count <= slot)
		vec_add(&finder->chains, NULL);
	if (!finder->chains.items[slot])
		finder->chains.items[slot] = chain_open_events(trace, track, class);
	return finder->chains.items[slot][place];
}

/* The innermost. Parents would not do: a span that outlasts the one around it has none. */
static const struct trace_event *find_cover(struct gap_finder *finder, uint32_t thread,
                                            enum host_class class, struct period gap)
{
	if (thread == NO_INDEX)
		return NULL;

	const struct trace *trace = finder->trace;
	const struct track *track = &trace->tracks.items[thread];
	uint32_t place = (uint32_t)track_count_until(trace, track, middle_of(gap)) - 1;
	for (; place != NO_INDEX; place = step_back(finder, thread, class, place, middle_of(gap))) {
		const struct trace_event *event = track_event(trace, track, place);
		if (is_of(class, trace, event) && covers_most(event, gap))
			return event;
	}
	return NULL;
}

static bool is_migration(const struct label *label)
{
	return label->kind == EVENT_COPY && strstr(label->name->text, "Unified");
}

void gap_find_cause(struct gap_finder *finder, struct gap *gap)
{
	const struct trace *trace = finder->trace;
	const struct trace_event *after = &trace->events.items[gap->after];
	const struct trace_event *launch = parent_of(trace, after);
	if (after->parent == EARLY_CALL || (launch && end_of(launch) <= middle_of(gap->time))) {
		gap->cause = GAP_QUEUE;
		return;
	}
	if (!launch) {
		gap->cause = is_migration(label_of(trace, after)) ? GAP_PAGING : GAP_UNKNOWN;
		return;
	}

	const struct trace_event *host = find_cover(finder, launch->track, HOST_CALLS, gap->time);
	gap->cause = host ? cause_of_call(label_of(trace, host)->name->text) : GAP_HOST;
	if (!host)
		host = find_cover(finder, launch->track, HOST_SPANS, gap->time);
	if (!host)
		host = find_cover(finder, main_thread_of(trace, launch), HOST_SPANS, gap->time);
	if (host)
		gap->host = (uint32_t)index_of(trace, host);
}

void gap_finder_free(struct gap_finder *finder)
{
	vec_each(places, &finder->chains)
		free(*places);
	vec_free(&finder->chains);
	vec_free(&finder->longest);
}

/* Gaps are about as many as kernels, so those who only add them up keep none. */
struct gap_walk {
	const struct trace *trace;
	const struct event_filter *filter; /* NULL takes all */
	const struct periods *periods;     /* to which they are cut; may be NULL */
	void (*visit)(const struct trace *trace, const struct gap *gap, void *context);
	void *context;
};

static void visit_pieces(const struct gap_walk *walk, const struct gap *gap)
{
	const struct periods *periods = walk->periods;
	for (size_t i = periods_count_ended(periods, gap->time.start);
	     i < periods->count && periods->items[i].start < gap->time.end; i++) {
		struct gap piece = *gap;
		piece.time.start = MAX(gap->time.start, periods->items[i].start);
		piece.time.end = MIN(gap->time.end, periods->items[i].end);
		walk->visit(walk->trace, &piece, walk->context);
	}
}

static void visit_if_kept(const struct gap_walk *walk, const struct gap *gap)
{
	if (!walk->filter) {
		walk->visit(walk->trace, gap, walk->context);
		return;
	}
	if (!filter_has_device(walk->filter, gap_device(walk->trace, gap)))
		return;

	struct window window = window_on_clock(walk->filter->window, walk->trace);
	if (walk->periods)
		visit_pieces(walk, gap);
	else if (window_holds(&window, gap->time.start))
		walk->visit(walk->trace, gap, walk->context);
}

static void walk_device(const struct gap_walk *walk, struct gap_finder *finder,
                        const struct ids *work)
{
	const struct trace_event *events = walk->trace->events.items;
	uint32_t before = work->items[0];
	vec_each(after, work) {
		int64_t idle_since = end_of(&events[before]);
		if (events[*after].start > idle_since) {
			struct gap gap = {.time = {.start = idle_since, .end = events[*after].start},
			                  .before = before,
			                  .after = *after,
			                  .host = NO_INDEX};
			gap_find_cause(finder, &gap);
			visit_if_kept(walk, &gap);
		}
		if (end_of(&events[*after]) >= idle_since)
			before = *after;
	}
}

/* Other work may run between two pieces that a filter keeps, so gaps are found among all of it. */
static void walk_gaps(const struct gap_walk *walk)
{
	struct gap_finder finder = {.trace = walk->trace};
	struct work work;
	work_list(&work, walk->trace, NULL, NULL);
	for (size_t device = 0; device < walk->trace->devices.count; device++)
		walk_device(walk, &finder, &work.of_device[device]);

	work_free(&work);
	gap_finder_free(&finder);
}

static void walk_run(const struct run *run, const struct event_filter *filter, struct gap_walk walk)
{
	if (!run_has_work(run))
		return;

	walk.trace = run->events;
	walk.filter = filter_drops_events(filter) ? filter : NULL;
	walk.periods = run->periods;
	walk_gaps(&walk);
}

static void keep_gap(const struct trace *trace, const struct gap *gap, void *context)
{
	struct gaps *gaps = context;
	(void)trace;
	vec_add(gaps, *gap);
}

struct gaps gaps_find(const struct trace *trace)
{
	struct gaps gaps = {0};
	walk_gaps(&(struct gap_walk){.trace = trace, .visit = keep_gap, .context = &gaps});
	return gaps;
}

struct gaps run_gaps(const struct run *run, const struct event_filter *filter)
{
	struct gaps gaps = {0};
	walk_run(run, filter, (struct gap_walk){.visit = keep_gap, .context = &gaps});
	return gaps;
}

struct span gap_host_name(const struct trace *trace, const struct gap *gap)
{
	if (gap->host == NO_INDEX)
		return span_of("");
	return range_folded(label_of(trace, &trace->events.items[gap->host])->name);
}

struct gap_total *gap_total_for(struct gap_totals *totals, enum gap_cause cause, struct span host)
{
	const char *name = strpool_intern(&totals->hosts, host);
	size_t id = idmap_add(&totals->ids, KEY(cause, name, 0));
	if (id == totals->count)
		vec_add(totals, (struct gap_total){.cause = cause, .host = name});
	return &totals->items[id];
}

static bool keeps_any_work(const struct run *run)
{
	if (!run_has_work(run))
		return false;

	vec_each(event, &run->events->events)
		if (is_work(event_kind(run->events, event)) && run_keeps(run, event))
			return true;
	return false;
}

struct gap_tally {
	struct gap_totals *totals;
	size_t count;
};

static void add_to_total(const struct trace *trace, const struct gap *gap, void *context)
{
	struct gap_tally *tally = context;
	struct gap_total *total = gap_total_for(tally->totals, gap->cause, gap_host_name(trace, gap));
	double duration = (double)(gap->time.end - gap->time.start);

	total->count++;
	total->time += duration;
	total->longest = MAX(total->longest, duration);
	tally->count++;
}

bool run_add_gap_totals(const struct run *run, const struct event_filter *filter,
                        struct gap_totals *totals)
{
	if (run->outline) {
		extent_add_gap_totals(run_extent(run), totals);
		return run_extent(run)->devices.count;
	}

	struct gap_tally tally = {.totals = totals};
	walk_run(run, filter, (struct gap_walk){.visit = add_to_total, .context = &tally});

	/* A rank on another GPU than the filter's, or without its steps, must not lower a mean. */
	return tally.count || keeps_any_work(run);
}

void gap_totals_free(struct gap_totals *totals)
{
	vec_free(totals);
	strpool_free(&totals->hosts);
	idmap_free(&totals->ids);
}
