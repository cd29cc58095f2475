#include "views/timeline/describe.h"

#include "base/text/utf8.h"

struct describer {
	struct browser *browser;
	const struct timeline_row *row;
	const struct trace *trace;
	struct sheet *sheet;
};

static struct number_text time_text(int64_t time)
{
	return quantity_text(QUANTITY_TIME, time);
}

static void add_event(const struct describer *describer, const char *label,
                      const struct trace_event *event)
{
	char *name = bar_name(&describer->browser->names, label_of(describer->trace, event));
	sheet_pair(describer->sheet, label, "%s · %s", name, time_text(event->duration).text);
	free(name);
}

/* The spans around an event, from the outermost down to itself. */
static void add_path(const struct describer *describer, const char *label,
                     const struct trace_event *event)
{
	VEC(const struct trace_event *) chain = {0};
	for (; event; event = parent_of(describer->trace, event))
		vec_add(&chain, event);

	struct text path = {0};
	while (chain.count) {
		const struct label *outer = label_of(describer->trace, chain.items[--chain.count]);
		char *name = bar_name(&describer->browser->names, outer);
		text_separate(&path, " › ");
		text_add(&path, name);
		free(name);
	}
	if (path.len)
		sheet_pair(describer->sheet, label, "%s", text_str(&path));
	text_free(&path);
	vec_free(&chain);
}

static void add_cause(const struct describer *describer, const struct gap *gap)
{
	static const char *const causes[GAP_CAUSES] = {
		[GAP_QUEUE] = "Latency, or a stream wait",  [GAP_SYNC] = "The host was synchronising",
		[GAP_COPY] = "The host was in a copy call", [GAP_ALLOC] = "The host was allocating",
		[GAP_LAUNCH] = "The host was in a launch",  [GAP_API] = "The host was in an API call",
		[GAP_HOST] = "Waiting for the host",
	};
	const struct trace_event *after = &describer->trace->events.items[gap->after];
	const struct trace_event *call = parent_of(describer->trace, after);
	if (gap->cause == GAP_PAGING) {
		sheet_pair(describer->sheet, "Why",
		           "Unified memory moves next, once a page is touched or prefetched.");
		return;
	}
	if (!call) {
		sheet_pair(describer->sheet, "Why", "%s",
		           gap->cause == GAP_QUEUE
		               ? "Latency, or a stream wait: next launch before the capture."
		               : "Unknown: the call that launched the next work is not recorded.");
		return;
	}

	if (gap->cause != GAP_HOST && gap->cause != GAP_QUEUE) {
		struct period host = period_of(&describer->trace->events.items[gap->host]);
		sheet_pair(describer->sheet, "Why", "%s for %s of the gap.", causes[gap->cause],
		           time_text(period_overlap(host, gap->time)).text);
		return;
	}

	int64_t late = call->start - gap->time.start;
	sheet_pair(describer->sheet, "Why", "%s: next launch %s %s the gap.", causes[gap->cause],
	           time_text(llabs(late)).text, late < 0 ? "before" : "into");
}

static void describe_idle_device(const struct describer *describer, struct gap *gap)
{
	const struct trace *trace = describer->trace;
	gap_find_cause(&browser_run(describer->browser)->finder, gap);
	add_cause(describer, gap);

	if (gap->host != NO_INDEX)
		add_path(describer, "Host", &trace->events.items[gap->host]);
	else if (gap->cause == GAP_HOST && trace_has_spans(trace))
		sheet_pair(describer->sheet, "Host", "in no one range or operator for most of the gap");
}

static void describe_gap(const struct describer *describer, struct cursor cursor,
                         struct period time)
{
	const struct lane *lane = &describer->row->lane;
	const struct trace_event *before = NULL, *after = NULL;
	if (cursor.place)
		before = lane_event(lane, lane_last_to_end(lane, cursor.place));
	if (cursor.place < lane->count)
		after = lane_event(lane, cursor.place);

	if (!before || !after) {
		sheet_pair(describer->sheet, "Why", "This is %s event of the track.",
		           before ? "after the last" : "before the first");
	} else if (describer->row->kind != ROW_THREAD) {
		struct gap gap = {.time = time, .after = lane->events[cursor.place], .host = NO_INDEX};
		describe_idle_device(describer, &gap);
	} else {
		const struct trace_event *span =
			trace_span_at(describer->trace, after->track, time.start + period_length(time) / 2);
		while (span && (span->start > time.start || end_of(span) < time.end))
			span = parent_of(describer->trace, span);
		add_path(describer, "Inside", span);
	}

	if (before)
		add_event(describer, "Before", before);
	if (after)
		add_event(describer, "After", after);
}

static void add_facts(const struct describer *describer, const struct trace_event *event)
{
	const struct label *label = label_of(describer->trace, event);
	const struct track *track = track_of(describer->trace, event);
	struct strings facts = {0};
	if (is_work(label->kind) && track->id != UNKNOWN)
		strings_addf(&facts, "stream %lld", (long long)track->id);
	if (label->shape.grid[0])
		strings_addf(&facts, "grid %s", dimensions_text(label->shape.grid).text);
	if (label->shape.block[0])
		strings_addf(&facts, "block %s", dimensions_text(label->shape.block).text);
	if (!isnan(label->bytes))
		strings_add(&facts, quantity_text(QUANTITY_BYTES, label->bytes).text);
	if (!isnan(label->bytes) && event->duration)
		strings_add(
			&facts,
			quantity_text(QUANTITY_BYTE_RATE, label->bytes * 1e9 / (double)event->duration).text);
	if (label->kind == EVENT_OPERATOR && label->variant)
		strings_addf(&facts, "inputs %s", label->variant);

	char *joined = strings_join(&facts, " · ");
	if (facts.count)
		sheet_pair(describer->sheet, "With", "%s", joined);
	free(joined);
	strings_free(&facts);
}

static void describe_event(const struct describer *describer, struct cursor cursor)
{
	const struct timeline *timeline = &describer->browser->timeline;
	const struct trace_event *event = cursor_event(timeline, cursor);
	const struct trace_event *other = cursor_counterpart(timeline, cursor);
	if (describer->row->kind != ROW_THREAD) {
		add_path(describer, "From", other);
		if (other)
			sheet_pair(describer->sheet, "Delay", "%s from the start of its call",
			           time_text(event->start - other->start).text);
		else if (event->parent == EARLY_CALL)
			sheet_pair(describer->sheet, "From", "a call before the capture began");
	} else {
		add_path(describer, "Inside", parent_of(describer->trace, event));
		if (other)
			add_event(describer, is_call(event_kind(describer->trace, event)) ? "Runs" : "First",
			          other);
	}
	add_facts(describer, event);
}

/* Where room is short, a part is left out whole, and one under 1% at once. */
static void add_share(struct text *text, const char *what, int64_t part, int64_t whole, int room)
{
	enum { ROOMY = 90 };
	if (part <= 0)
		return;

	double pct = 100 * (double)part / (double)whole;
	size_t before = text->len;
	if (pct >= 1)
		text_addf(text, " · %s %.0f%%", what, part < whole ? fmin(pct, 99) : pct);
	else if (room >= ROOMY)
		text_addf(text, " · %s <1%%", what);
	if (utf8_width(text_span(text)) > room)
		text_truncate(text, before);
}

static void describe_split(const struct browser *browser, struct sheet *sheet)
{
	const struct timeline *timeline = &browser->timeline;
	const struct timeline_row *row =
		&timeline->rows.items[timeline_device_row(timeline, browser->at.cursor.row)];
	struct period stretch = run_recorded_in(run_of_row(timeline, row), browser_stretch(browser));
	int64_t length = period_length(stretch);
	struct totals totals = lane_totals_in(&row->lane, stretch);
	const int64_t *covered = totals.covered;

	struct text text = {0};
	if (browser->is_measuring || row->kind != ROW_DEVICE)
		text_add(&text, time_text(period_length(browser_stretch(browser))).text);
	else
		utf8_add_fitted(&text, span_of(row->label), browser->cells / 5, CUT_START);
	if (length < period_length(browser_stretch(browser)))
		text_addf(&text, " (%s recorded)", length ? time_text(length).text : "not");

	/* The line also has the width of the tracks' labels, less its own. */
	int room = browser->cells + 8;
	if (row->kind == ROW_DEVICE) {
		add_share(&text, "compute", covered[COVER_COMPUTE], length, room);
		add_share(&text, "idle", length - covered[COVER_ALL], length, room);
		add_share(&text, "comm only", covered[COVER_KERNELS] - covered[COVER_COMPUTE], length,
		          room);
		add_share(&text, "copy only", covered[COVER_ALL] - covered[COVER_KERNELS], length, room);
	}
	sheet_pair(sheet, browser->is_measuring ? "Span" : "In view", "%s", text_str(&text));
	text_free(&text);
}

static char *window_title(const struct browser *browser)
{
	struct text text = {0};
	struct period window = browser_bins(browser).period, whole = browser->timeline.whole;
	const struct browser_step *step = browser_current_step(browser);
	if (step)
		text_addf(&text, "step %lld%s · ", (long long)step->number,
		          browser_run(browser)->steps_guessed ? " (a guess)" : "");
	else if (browser_run(browser)->steps.count)
		text_add(&text, "outside the steps · ");
	text_addf(&text, "%s of %s · %s a cell", time_text(period_overlap(window, whole)).text,
	          time_text(period_length(whole)).text, time_text(browser_cell(browser)).text);
	return text_take(&text);
}

static char *cursor_title(const struct browser *browser, struct period time)
{
	const struct timeline *timeline = &browser->timeline;
	const struct timeline_row *row = cursor_row(timeline, browser->at.cursor);
	const struct trace_event *event = cursor_event(timeline, browser->at.cursor);
	struct text text = {0};
	if (event) {
		char *name = bar_name(&browser->names, label_of(row->lane.trace, event));
		utf8_add_fitted(&text, span_of(name), MAX(browser->cells * 3 / 4, 8), CUT_MIDDLE);
		free(name);
	} else if (row->kind == ROW_THREAD || !browser->at.cursor.place ||
	           browser->at.cursor.place == row->lane.count) {
		text_add(&text, "Nothing recorded");
	} else {
		text_add(&text, row->kind == ROW_DEVICE ? "GPU idle" : "This track idle");
	}
	text_addf(&text, " · %s", time_text(period_length(time)).text);

	size_t rank = browser_gap_rank(browser);
	if (rank != NOT_FOUND)
		text_addf(&text, " · gap %zu of %zu by length", rank + 1, browser->gaps.total);
	return text_take(&text);
}

void browser_describe(struct browser *browser, struct description *description)
{
	const struct timeline *timeline = &browser->timeline;
	struct cursor cursor = browser->at.cursor;
	const struct timeline_row *row = cursor_row(timeline, cursor);
	const struct timeline_run *run = run_of_row(timeline, row);
	struct period time = period_shifted(cursor_period(timeline, cursor), -run->shift);

	*description =
		(struct description){.window = window_title(browser), .title = cursor_title(browser, time)};
	char *period = period_text(period_shifted(time, -run->trace->origin));
	if (timeline->runs.count == 1)
		description->when = xasprintf("%s · %s", row->name, period);
	else
		description->when = xasprintf("%s · %s in %s", row->name, period, run->label);
	free(period);

	struct describer describer = {
		.browser = browser, .row = row, .trace = run->trace, .sheet = &description->sheet};
	if (cursor.is_gap) {
		describe_gap(&describer, cursor, time);
	} else {
		description->name =
			xstrdup(label_of(run->trace, cursor_event(timeline, cursor))->name->text);
		describe_event(&describer, cursor);
	}
	describe_split(browser, &description->split);
}

void description_free(struct description *description)
{
	free(description->window);
	free(description->title);
	free(description->when);
	free(description->name);
	sheet_free(&description->sheet);
	sheet_free(&description->split);
	*description = (struct description){0};
}
