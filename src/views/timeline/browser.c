#include "views/timeline/browser.h"

#include "analysis/steps/steps.h"
#include "analysis/timeline/align.h"

/* Nobody steps through more. */
enum { RANKED_GAPS = 1000 };

/* An unfolded device needs about as many lines, with its threads. */
enum { UNFOLDED_LINES = 10 };

/* Three of these double a time, and ten are a decade. */
enum { ZOOMS_A_KEY = 3, ZOOMS_A_DECADE = 10, LAST_ZOOM = 17 * ZOOMS_A_DECADE };

static int64_t cell_at_zoom(int zoom)
{
	static const int64_t tenths[ZOOMS_A_DECADE] = {10, 12, 15, 20, 25, 30, 40, 50, 60, 80};
	int64_t cell = tenths[zoom % ZOOMS_A_DECADE];
	for (int decade = 0; decade < zoom / ZOOMS_A_DECADE; decade++)
		cell *= 10;
	return cell / 10;
}

static int64_t round_down(int64_t time, int64_t cell)
{
	return time - (time % cell + cell) % cell;
}

/* The closest one whose window holds the period. */
static int zoom_to_fit(const struct browser *browser, struct period period)
{
	int zoom = 0;
	for (; zoom < LAST_ZOOM; zoom++) {
		int64_t cell = cell_at_zoom(zoom);
		if ((period.end - 1 - round_down(period.start, cell)) / cell < browser->cells)
			break;
	}
	return zoom;
}

int64_t browser_cell(const struct browser *browser)
{
	return cell_at_zoom(browser->at.zoom);
}

static int64_t window_length(const struct browser *browser)
{
	return browser_cell(browser) * browser->cells;
}

static struct period window_of(const struct browser *browser)
{
	return (struct period){browser->at.start, browser->at.start + window_length(browser)};
}

struct bins browser_bins(const struct browser *browser)
{
	return bins_of(window_of(browser), browser->cells);
}

static struct period cursor_time(const struct browser *browser)
{
	return cursor_period(&browser->timeline, browser->at.cursor);
}

struct period browser_stretch(const struct browser *browser)
{
	if (browser->is_measuring)
		return period_around(browser->measured_from, cursor_time(browser));

	struct period window = window_of(browser), whole = browser->timeline.whole;
	return (struct period){MAX(window.start, whole.start), MIN(window.end, whole.end)};
}

struct period browser_stretch_of_run(const struct browser *browser, const struct timeline_run *run)
{
	return period_shifted(browser_stretch(browser), -run->shift - run->trace->origin);
}

/* The window leaves what was recorded only at the right, and only if it is the wider. */
static void place_window(struct browser *browser, int zoom, int64_t start)
{
	struct period whole = browser->timeline.whole;
	int widest = zoom_to_fit(browser, whole);
	browser->at.zoom = MIN(MAX(zoom, 0), widest);

	int64_t cell = browser_cell(browser);
	int64_t latest = whole.end - 1 + cell - window_length(browser);
	browser->at.start = round_down(MAX(MIN(start, latest), whole.start), cell);
}

static void fit(struct browser *browser, struct period period)
{
	place_window(browser, zoom_to_fit(browser, period), period.start);
	int64_t spare = window_length(browser) - (period.end - browser->at.start);
	int64_t cell = browser_cell(browser);
	place_window(browser, browser->at.zoom, browser->at.start - MAX(spare, 0) / 2 / cell * cell);
}

/* With as much again at either side, which shows what led to it. */
static struct period with_margins(struct period period)
{
	int64_t margin = MIN(MAX(period_length(period), 10), TIME_LIMIT / 4);
	return (struct period){period.start - margin, period.end + margin};
}

static void put_cursor_at(struct browser *browser, size_t row, int64_t time)
{
	struct period window = window_of(browser), whole = browser->timeline.whole;
	time = MIN(time, MIN(window.end, whole.end) - 1);
	browser->at.time = MAX(time, MAX(window.start, whole.start));
	browser->at.cursor =
		cursor_at(&browser->timeline, row, browser->at.time, browser_cell(browser));
}

/* Pans only if it must, and then by much, so that most moves leave the picture as it is. */
static void put_cursor_on(struct browser *browser, struct cursor cursor)
{
	browser->at.cursor = cursor;
	timeline_reveal(&browser->timeline, cursor.row);

	struct period time = cursor_time(browser), window = window_of(browser);
	int64_t quarter = window_length(browser) / 4;
	time.end = MAX(time.end, time.start + 1);
	if (time.start >= window.end)
		place_window(browser, browser->at.zoom, time.start - quarter);
	else if (time.end <= window.start)
		place_window(browser, browser->at.zoom, time.end - 3 * quarter);

	window = window_of(browser);
	struct period seen = {MAX(time.start, window.start), MIN(time.end, window.end)};
	browser->at.time = seen.start + period_length(seen) / 2;
}

static void remember(struct browser *browser)
{
	vec_add(&browser->history, browser->at);
}

/* Sets `typical` to the number of the steady step that is nearest the median, if there is one. */
static bool find_steps(struct browser *browser, size_t index, const char *pattern, int64_t *typical,
                       struct error *err)
{
	const struct timeline_run *run = &browser->timeline.runs.items[index];
	struct browsed_run *browsed = &browser->runs[index];
	struct steps steps;
	if (!steps_find(&steps, run->trace, pattern, err))
		return false;

	double median = steps_typical_time(&steps), nearest = INFINITY;
	vec_each(step, &steps) {
		if (step->process != steps.items[0].process)
			break;
		struct period time = period_shifted(step->time, run->shift);
		vec_add(&browsed->steps, (struct browser_step){.number = step->number, .time = time});

		double distance = fabs((double)period_length(time) - median);
		if (step->status == STEP_STEADY && distance < nearest) {
			nearest = distance;
			*typical = step->number;
		}
	}

	browsed->steps_guessed = steps.markers.rule == STEPS_GUESSED;
	steps_free(&steps);
	return true;
}

/* It opens on a typical step as all the runs took it, or without one, on all their work. */
static bool open_runs(struct browser *browser, const char *pattern, struct error *err)
{
	const struct timeline *timeline = &browser->timeline;
	int64_t typical = UNKNOWN;
	for (size_t i = timeline->runs.count; i-- > 0;) {
		browser->runs[i].finder = gap_finder_for_few(timeline->runs.items[i].trace);
		if (!find_steps(browser, i, pattern, &typical, err))
			return false;
	}

	struct period opening = NO_PERIOD;
	for (size_t i = 0; i < timeline->runs.count; i++)
		vec_each(step, &browser->runs[i].steps)
			if (step->number == typical)
				opening = period_around(opening, step->time);
	browser->opening = period_overlap(opening, timeline->whole) ? opening : timeline_span(timeline);
	return true;
}

struct browser *browser_new(const struct scope *scope, struct error *err)
{
	struct browser *browser = xcalloc(1, sizeof *browser);
	struct timeline *timeline = &browser->timeline;
	browser->set = xstrdup(scope->sets.items[0]->name);
	timeline_make(timeline, scope->sets.items[0], &scope->filter, scope->categories,
	              scope->progress);
	browser->runs = xcalloc(timeline->runs.count, sizeof *browser->runs);
	if (!timeline->rows.count || !open_runs(browser, scope->filter.step, err)) {
		browser_free(browser);
		return NULL;
	}

	if (timeline->runs.count > 1)
		browser->remark = xasprintf(
			"The %ss are %s, in the time of %s.", set_member_noun(scope->sets.items[0]),
			alignment_words(timeline->alignment), timeline->runs.items[timeline->clock_run].label);
	browser->names = bar_names_make(timeline);
	browser->gaps = timeline_longest_gaps(timeline, RANKED_GAPS);
	return browser;
}

void browser_free(struct browser *browser)
{
	if (!browser)
		return;

	for (size_t i = 0; i < browser->timeline.runs.count; i++) {
		gap_finder_free(&browser->runs[i].finder);
		vec_free(&browser->runs[i].steps);
	}
	free(browser->runs);
	timeline_free(&browser->timeline);
	bar_names_free(&browser->names);
	vec_free(&browser->gaps);
	vec_free(&browser->history);
	free(browser->set);
	free(browser->remark);
	free(browser->pattern);
	free(browser);
}

/* The longest gap in the window is the likeliest question. */
static void put_first_cursor(struct browser *browser)
{
	struct period window = browser->opening;
	size_t run = cursor_row(&browser->timeline, browser->at.cursor)->run;
	put_cursor_at(browser, browser->at.cursor.row, window.start);

	vec_each(gap, &browser->gaps) {
		int64_t length = period_length(gap->time);
		if (browser->keeps_run && cursor_row(&browser->timeline, gap->cursor)->run != run)
			continue;
		if (period_overlap(gap->time, window) > length / 2) {
			put_cursor_on(browser, gap->cursor);
			return;
		}
	}
}

void browser_resize(struct browser *browser, int cells, int lines)
{
	if (cells == browser->cells)
		return;
	if (browser->cells) {
		struct period window = window_of(browser);
		browser->cells = cells;
		fit(browser, window);
		return;
	}

	browser->cells = cells;
	timeline_fold(&browser->timeline,
	              (lines - timeline_device_count(&browser->timeline)) / UNFOLDED_LINES);
	fit(browser, browser->has_target ? with_margins(cursor_time(browser)) : browser->opening);
	if (browser->has_target)
		put_cursor_on(browser, browser->at.cursor);
	else
		put_first_cursor(browser);
}

void browser_restore(struct browser *browser, struct viewpoint viewpoint)
{
	const struct timeline *timeline = &browser->timeline;
	struct cursor cursor = viewpoint.cursor;
	cursor.row = MIN(cursor.row, timeline->rows.count - 1);
	place_window(browser, viewpoint.zoom, viewpoint.start);
	put_cursor_at(browser, cursor.row, viewpoint.time);
	timeline_reveal(&browser->timeline, cursor.row);

	/* The files may have changed, so the old place counts only if it is still at that time. */
	if (cursor.place < cursor_row(timeline, cursor)->lane.count) {
		struct period time = cursor_period(timeline, cursor);
		if (time.start <= viewpoint.time && viewpoint.time <= time.end)
			browser->at.cursor = cursor;
	}
}

size_t browser_gap_rank(const struct browser *browser)
{
	vec_each(gap, &browser->gaps)
		if (cursors_equal(gap->cursor, browser->at.cursor))
			return (size_t)(gap - browser->gaps.items);
	return NOT_FOUND;
}

struct browsed_run *browser_run(const struct browser *browser)
{
	return &browser->runs[cursor_row(&browser->timeline, browser->at.cursor)->run];
}

/* The number of steps that have ended by the cursor's time. */
static size_t steps_ended(const struct browser *browser)
{
	const struct browsed_run *run = browser_run(browser);
	size_t ended = 0;
	while (ended < run->steps.count && run->steps.items[ended].time.end <= browser->at.time)
		ended++;
	return ended;
}

const struct browser_step *browser_current_step(const struct browser *browser)
{
	const struct browsed_run *run = browser_run(browser);
	size_t ended = steps_ended(browser);
	if (ended == run->steps.count || run->steps.items[ended].time.start > browser->at.time)
		return NULL;
	return &run->steps.items[ended];
}

bool browser_step(struct browser *browser, int direction, bool exactly)
{
	struct cursor cursor = browser->at.cursor;
	if (!cursor_step(&browser->timeline, &cursor, direction, exactly ? 1 : browser_cell(browser)))
		return false;
	put_cursor_on(browser, cursor);
	return true;
}

static size_t place_among(const struct indexes *rows, size_t row)
{
	size_t place = 0;
	while (place + 1 < rows->count && rows->items[place] < row)
		place++;
	return place;
}

void browser_move_rows(struct browser *browser, ptrdiff_t count)
{
	size_t row = browser->at.cursor.row;
	struct indexes rows = rows_in_view(&browser->timeline, window_of(browser), row);
	ptrdiff_t place = (ptrdiff_t)place_among(&rows, row) + count;
	size_t next = rows.items[MIN((size_t)MAX(place, 0), rows.count - 1)];
	if (next != row)
		put_cursor_at(browser, next, browser->at.time);
	vec_free(&rows);
}

/* The cursor keeps its place on the screen. */
static void slide(struct browser *browser, int64_t by)
{
	place_window(browser, browser->at.zoom, browser->at.start + by);
	put_cursor_at(browser, browser->at.cursor.row, browser->at.time + by);
}

void browser_pan(struct browser *browser, int direction)
{
	slide(browser, direction * browser_cell(browser) * MAX(browser->cells / 2, 1));
}

void browser_go_to_end(struct browser *browser, int direction)
{
	struct cursor cursor = {.row = browser->at.cursor.row};
	if (direction > 0)
		cursor.place = cursor_row(&browser->timeline, cursor)->lane.count - 1;
	remember(browser);
	put_cursor_on(browser, cursor);
}

void browser_zoom(struct browser *browser, int direction)
{
	int64_t column = (browser->at.time - browser->at.start) / browser_cell(browser);
	column = MAX(MIN(column, browser->cells - 1), 0);
	place_window(browser, browser->at.zoom - direction * ZOOMS_A_KEY, browser->at.start);
	place_window(browser, browser->at.zoom, browser->at.time - column * browser_cell(browser));
}

void browser_fit_cursor(struct browser *browser)
{
	struct period time = browser->is_measuring ? browser_stretch(browser) : cursor_time(browser);
	int64_t margin = period_length(time) / 16 + 1;
	remember(browser);
	fit(browser, (struct period){time.start - margin, time.end + margin});
	put_cursor_on(browser, browser->at.cursor);
}

void browser_fit_all(struct browser *browser)
{
	remember(browser);
	fit(browser, browser->timeline.whole);
}

bool browser_next_gap(struct browser *browser, int direction)
{
	/* The gap that it opens on is not one that the user went to, so the longest comes first. */
	size_t rank = NOT_FOUND;
	if (browser->history.count || browser->has_target)
		rank = browser_gap_rank(browser);
	rank = rank == NOT_FOUND ? 0 : rank + (size_t)direction;
	if (rank >= browser->gaps.count)
		return false;

	remember(browser);
	fit(browser, with_margins(browser->gaps.items[rank].time));
	put_cursor_on(browser, browser->gaps.items[rank].cursor);
	return true;
}

bool browser_next_step(struct browser *browser, int direction)
{
	const struct browser_step *now = browser_current_step(browser);
	size_t next = steps_ended(browser);
	if (now || direction < 0)
		next += (size_t)direction;
	if (next >= browser_run(browser)->steps.count)
		return false;

	/* A part of a step goes to the same part of the next, if that one is as long. */
	struct period time = browser_run(browser)->steps.items[next].time;
	int64_t offset = now ? browser->at.time - now->time.start : 0;
	remember(browser);
	if (now && offset < period_length(time) && window_length(browser) < period_length(now->time)) {
		slide(browser, time.start - now->time.start);
		return true;
	}

	fit(browser, time);
	put_cursor_at(browser, browser->at.cursor.row, MIN(time.start + offset, time.end - 1));
	return true;
}

bool browser_next_found(struct browser *browser, int direction)
{
	struct cursor cursor = browser->at.cursor;
	if (!cursor_to_found(&browser->timeline, &cursor, direction))
		return false;
	put_cursor_on(browser, cursor);
	return true;
}

bool browser_cross(struct browser *browser)
{
	const struct timeline *timeline = &browser->timeline;
	struct cursor from = browser->at.cursor, to = browser->came_from;

	/* One call launches all the kernels of a graph, so the way back has to be remembered. */
	if (!cursors_equal(from, browser->went_to) || cursors_equal(from, to)) {
		const struct trace_event *other = cursor_counterpart(timeline, from);
		if (!other || !cursor_to_event(timeline, &to, cursor_row(timeline, from)->run, other))
			return false;
	}

	browser->came_from = from;
	browser->went_to = to;
	put_cursor_on(browser, to);
	return true;
}

bool browser_fold(struct browser *browser)
{
	struct timeline_row *row = &browser->timeline.rows.items[browser->at.cursor.row];
	row->folded = !row->folded;
	return row_has_children(&browser->timeline, row);
}

void browser_measure(struct browser *browser)
{
	browser->is_measuring = !browser->is_measuring;
	browser->measured_from = cursor_time(browser);
}

bool browser_undo(struct browser *browser)
{
	if (!browser->history.count)
		return false;
	browser_restore(browser, browser->history.items[--browser->history.count]);
	return true;
}

static struct composition composition_of(const struct browser *browser)
{
	return (struct composition){.timeline = &browser->timeline,
	                            .names = &browser->names,
	                            .bins = browser_bins(browser),
	                            .tick_cells = 10,
	                            .dims = browser->is_searching,
	                            .cursor = &browser->at.cursor};
}

void browser_draw(struct browser *browser, int lines, struct picture *picture, size_t *rows_above,
                  size_t *rows_below)
{
	struct composition composition = composition_of(browser);
	size_t room = (size_t)MAX(lines, 1), row = browser->at.cursor.row;
	struct indexes rows = rows_in_view(&browser->timeline, window_of(browser), row);
	size_t cursor = place_among(&rows, row), top = place_among(&rows, browser->top_row);
	top = MIN(MIN(top, cursor), rows.count - MIN(rows.count, room));
	top = MAX(top, cursor - MIN(cursor, room - 1));

	/* Overlaps take lines of their own, which may push the cursor's row out. */
	size_t end;
	for (;; top++) {
		compose_start(&composition, picture);
		for (end = top; end < rows.count && picture->lines.count < room; end++)
			compose_row(&composition, rows.items[end], picture);
		if (top == cursor || cursor + (picture->lines.count > room) < end)
			break;
		picture_free(picture);
	}

	browser->top_row = rows.items[top];
	*rows_above = top;
	*rows_below = rows.count - end;
	vec_free(&rows);
}

void browser_draw_whole(const struct browser *browser, struct picture *picture,
                        struct cell_range *window)
{
	const struct timeline *timeline = &browser->timeline;
	struct composition composition = composition_of(browser);
	composition.bins = bins_of(timeline->whole, browser->cells);
	composition.cursor = NULL;

	compose_start(&composition, picture);
	compose_row(&composition, timeline_device_row(timeline, browser->at.cursor.row), picture);
	*window = cells_touched(&composition.bins, window_of(browser));
}
