/* Each track's busy time in bins, and for people, the picture of it. */
#include "views/timeline/timeline.h"

#include "analysis/timeline/align.h"
#include "views/timeline/target.h"
#include "views/trace/shared.h"

enum { DEFAULT_BINS = 100, MOST_BINS = 100000, DEFAULT_TEXT_WIDTH = 120, CHART_CELLS = 720 };

/* A picture with a wider row would be no picture. */
enum { MOST_CELLS = 2000 };

static bool check_bins(const struct option_values *values, struct error *err);

static const struct view_option bins_option = {
	.name = "bins",
	.argument = "N",
	.help = "cut the time into N bins",
	.type = OPTION_COUNT,
	.check = check_bins,
};

static bool check_bins(const struct option_values *values, struct error *err)
{
	return option_number(values, &bins_option, 1) <= MOST_BINS ||
	       fail(err, "--bins takes at most %d; look closer with --from and --to", MOST_BINS);
}

const struct view_option browse_option = {.name = "browse", .flags = OPTION_INTERNAL};

const struct view_option text_width_option = {
	.name = "text-width", .argument = "N", .type = OPTION_COUNT, .flags = OPTION_INTERNAL};

enum { SET, RUN, TRACK, START, DURATION, BUSY, NAME, COLUMNS };

static const struct column_spec columns[COLUMNS] = {
	[SET] = SET_COLUMN,
	[RUN] = RUN_COLUMN(0),
	[TRACK] = {.name = "track",
               .title = "Track",
               .flags = COLUMN_KEY,
               .priority = 1,
               .role = ROLE_IDENTITY},
	[START] = START_COLUMN(2),
	[DURATION] = TIME_COLUMN("duration_ns", "Duration", 4),
	[BUSY] = {.name = "busy_ns",
              .title = "Busy",
              .quantity = QUANTITY_TIME,
              .flags = COLUMN_MEASURE,
              .priority = 1,
              .combine = COMBINE_SUM},
	[NAME] = {.name = "name", .title = "Mostly", .flags = COLUMN_KERNEL, .priority = 3},
};

/* Finds the name that has most of each bin of a lane in turn. */
struct name_tally {
	const struct lane *lane;
	size_t next;     /* the first event that has not started */
	struct ids open; /* places of those that reach into later bins */
	struct idmap ids;
	struct integers times; /* by id */
	const struct name *fullest;
	int64_t most;
};

/* Returns whether the event goes on after the bin. */
static bool tally_event(struct name_tally *tally, size_t place, struct period bin)
{
	const struct trace_event *event = lane_event(tally->lane, place);
	const struct name *name = label_of(tally->lane->trace, event)->name;
	int64_t overlap = period_overlap(period_of(event), bin);
	if (!overlap)
		return false;

	size_t id = idmap_add(&tally->ids, KEY(name, 0, 0));
	if (id == tally->times.count)
		vec_add(&tally->times, 0);
	int64_t *time = &tally->times.items[id];
	*time = MIN(*time + overlap, TIME_LIMIT);
	if (*time > tally->most) {
		tally->most = *time;
		tally->fullest = name;
	}
	return end_of(event) > bin.end;
}

static const struct name *fullest_name(struct name_tally *tally, struct period bin)
{
	idmap_clear(&tally->ids);
	tally->times.count = 0;
	tally->fullest = NULL;
	tally->most = 0;

	size_t kept = 0;
	vec_each(place, &tally->open)
		if (tally_event(tally, *place, bin))
			tally->open.items[kept++] = *place;
	tally->open.count = kept;

	for (size_t end = lane_count_before(tally->lane, bin.end); tally->next < end; tally->next++)
		if (tally_event(tally, tally->next, bin))
			vec_add(&tally->open, (uint32_t)tally->next);
	return tally->fullest;
}

static void add_bins(struct table *table, const struct set *set, const struct timeline_run *run,
                     const struct timeline_row *row, const struct bins *bins)
{
	struct name_tally tally = {.lane = &row->lane};
	struct known_texts known = {0};
	for (int i = 0; i < bins->count; i++) {
		struct period bin = {bins_edge(bins, i), bins_edge(bins, i + 1)};
		const struct name *name = fullest_name(&tally, bin);
		table_add_row(table);
		put_interned(table, &known, SET, set->name);
		put_interned(table, &known, RUN, run->name);
		put_interned(table, &known, TRACK, row->name);
		table_put_integer(table, START, bin.start);
		table_put_integer(table, DURATION, period_length(bin));
		table_put_integer(table, BUSY, lane_totals_in(&row->lane, bin).covered[COVER_ALL]);
		if (name)
			put_interned(table, &known, NAME, name->text);
	}

	known_texts_free(&known);
	vec_free(&tally.open);
	vec_free(&tally.times);
	idmap_free(&tally.ids);
}

/*
 * What the filter asks to see of a run, on its own clock, if `span` is all of it. To leave events
 * out would draw idle time that never was, so ranges and steps only say where to look.
 */
static struct period asked_period(const struct scope *scope, const struct set *set,
                                  const struct timeline_run *of, struct period span)
{
	span.end = MAX(span.end, span.start + 1);
	vec_each(run, &set->runs) {
		const struct periods *periods = (*run)->periods;
		if ((*run)->events != of->trace || !periods)
			continue;
		if (!periods->count)
			return (struct period){0};
		span = (struct period){periods->items[0].start, vec_last(periods)->end};
	}

	struct window window = window_on_clock(scope->filter.window, of->trace);
	if (window.has_from)
		span.start = MAX(MIN(window.from, TIME_LIMIT), -TIME_LIMIT);
	if (window.has_to)
		span.end = MAX(MIN(window.to, TIME_LIMIT), -TIME_LIMIT);
	return span;
}

/* The same on the axis, for all the runs of a timeline. */
static struct period asked_window(const struct scope *scope, const struct set *set,
                                  const struct timeline *timeline)
{
	const struct timeline_run *first = &timeline->runs.items[timeline->clock_run];
	struct period span = period_shifted(timeline_span(timeline), -first->shift);
	return period_shifted(asked_period(scope, set, first, span), first->shift);
}

static bool check_window(const struct scope *scope, const struct timeline *timeline,
                         struct period window, struct error *err)
{
	if (period_overlap(window, timeline->whole))
		return true;
	if (!window_is_set(&scope->filter.window))
		return fail_as(err, ERROR_NO_DATA, "no data for the timeline view in this range");

	char *whole = period_text(timeline->whole), *work = period_text(timeline_span(timeline));
	error_set(err, "the window is outside the run, which has events from %s", whole);
	if (strcmp(whole, work) != 0)
		error_set(err, "%s, and GPU work from %s", err->message, work);
	free(whole);
	free(work);
	return false;
}

static void add_picture(struct pictures *pictures, const struct set *set,
                        const struct composition *composition)
{
	const struct timeline *timeline = composition->timeline;
	struct period window = composition->bins.period;
	struct picture *picture = vec_push(pictures, (struct picture){0});
	compose_start(composition, picture);

	struct indexes rows = rows_in_view(timeline, window, NOT_FOUND);
	vec_each(row, &rows)
		compose_row(composition, *row, picture);
	vec_free(&rows);

	struct text subtitle = {0};
	char *period = period_text(window);
	long double cell = (long double)period_length(window) / composition->bins.count;
	text_addf(&subtitle, "%s · %s a cell", period, quantity_text(QUANTITY_TIME, cell).text);
	if (timeline->runs.count > 1)
		text_addf(&subtitle, " · %ss %s, in the time of %s", set_member_noun(set),
		          alignment_words(timeline->alignment),
		          timeline->runs.items[timeline->clock_run].label);
	picture->title = xasprintf("Timeline of %s", set->name);
	picture->subtitle = text_take(&subtitle);
	free(period);
}

static void add_pictures(struct table *table, const struct scope *scope, const struct set *set,
                         struct timeline *timeline, struct period window)
{
	int width = (int)option_number(scope->options, &text_width_option, DEFAULT_TEXT_WIDTH);
	int cells = (int)option_number(scope->options, &bins_option, picture_cells_in(width));
	struct bar_names names = bar_names_make(timeline);
	struct composition composition = {.timeline = timeline, .names = &names, .tick_cells = 10};
	timeline_fold(timeline, 1);

	composition.bins = bins_of(window, MIN(cells, MOST_CELLS));
	add_picture(&table->text_pictures, set, &composition);

	cells = (int)option_number(scope->options, &bins_option, CHART_CELLS);
	composition.bins = bins_of(window, MIN(cells, MOST_CELLS));
	composition.tick_cells = MAX(composition.bins.count / 14, 1);
	add_picture(&table->chart_pictures, set, &composition);
	bar_names_free(&names);
}

static bool add_set(struct table *table, const struct scope *scope, const struct set *set,
                    struct error *err)
{
	struct timeline timeline;
	timeline_make(&timeline, set, &scope->filter, scope->categories, scope->progress);
	if (!timeline.rows.count)
		return true;

	struct period window = asked_window(scope, set, &timeline);
	bool is_inside = check_window(scope, &timeline, window, err);
	if (is_inside)
		add_pictures(table, scope, set, &timeline, window);

	int count = (int)option_number(scope->options, &bins_option, DEFAULT_BINS);
	vec_each(run, &timeline.runs) {
		struct period period = asked_period(scope, set, run, run->span);
		if (!is_inside || period_length(period) <= 0)
			continue;

		struct bins bins = bins_of(period, count);
		vec_each(row, &timeline.rows)
			if (run_of_row(&timeline, row) == run && !progress_cancelled(scope->progress))
				add_bins(table, set, run, row, &bins);
	}

	timeline_free(&timeline);
	return is_inside;
}

/* A set that the window misses is passed over with a remark, unless they all are. */
static bool add_sets(struct table *table, const struct scope *scope, struct error *err)
{
	vec_each(set, &scope->sets)
		if (!add_set(table, scope, *set, err))
			strings_addf(&table->remarks, "%s is left out: %s", (*set)->name, err->message);
	if (table->row_count)
		error_clear(err);
	return !err->message;
}

static void release_browser(void *browser)
{
	browser_free(browser);
}

static bool add_browser(struct table *table, const struct scope *scope, struct error *err)
{
	struct browser *browser = browser_new(scope, err);
	table->attachment = browser;
	table->release = release_browser;
	if (!browser)
		return !err->message;

	const struct event_filter *filter = &scope->filter;
	if (window_is_set(&filter->window) || filter->steps || filter->range || filter->path)
		browser->opening = asked_window(scope, scope->sets.items[0], &browser->timeline);
	browser_find_target(browser, scope);
	return browser->has_target || check_window(scope, &browser->timeline, browser->opening, err);
}

static struct table *build(const struct scope *scope, struct error *err)
{
	struct table *table = table_new(scope->view->title, columns, COLUMNS);
	table->chart = (struct chart_layout){
		.kind = CHART_LINES, .categories = "start_ns", .series = "set,run,track"};
	if (scope->narrowed.range_missed || scope->narrowed.steps_missed)
		return table_or_no_data(table, scope, err);

	bool browses = option_given(scope->options, &browse_option);
	if (!(browses ? add_browser(table, scope, err) : add_sets(table, scope, err))) {
		table_free(table);
		return NULL;
	}

	text_addf(&table->summary, "%zu", table->row_count);
	return table->attachment ? table : table_or_no_data(table, scope, err);
}

/* An outline has no times of single events. */
static bool has_events(const struct set *set)
{
	static const enum part_kind kinds[] = {PART_KERNELS, PART_COPY_TIME, PART_NVTX, PART_OPS};
	vec_each(run, &set->runs)
		for (size_t i = 0; i < ARRAY_LEN(kinds); i++)
			if (run_has_timeline(*run, kinds[i]))
				return true;
	return false;
}

const struct view timeline_view = {
	.name = "timeline",
	.title = "Timeline",
	.summary = "what each GPU, stream and thread did, over time",
	TIMELINE_VIEW,
	.options = OPTION_LIST(&bins_option, EVENT_FILTERS, &browse_option, &text_width_option,
                           &target_option),
	.widget = "timeline",
	.set_has = has_events,
	.build = build,
};
