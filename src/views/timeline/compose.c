#include "views/timeline/compose.h"

#include <float.h>
#include <limits.h>
#include <stdio.h>

/* An event of this many cells has room for both its ends and a letter. */
enum { BAR_CELLS = 3 };

/* For the bars of one row. The second also has the heights of all its overlaps. */
enum { MOST_LINES = 4 };

enum { WIDEST_TICK = 8 };

static bool is_quiet(const struct timeline *timeline, const struct timeline_row *row,
                     struct period period)
{
	struct totals totals =
		lane_totals_in(&row->lane, period_shifted(period, -run_of_row(timeline, row)->shift));
	return !totals.started && !totals.covered[COVER_ALL];
}

struct indexes rows_in_view(const struct timeline *timeline, struct period period, size_t kept)
{
	/* From the end, so that a row knows whether anything under it shows. */
	bool *shows = xcalloc(timeline->rows.count, sizeof *shows);
	for (size_t i = timeline->rows.count; i-- > 0;) {
		const struct timeline_row *row = &timeline->rows.items[i];
		shows[i] =
			shows[i] || i == kept || row->kind == ROW_DEVICE || !is_quiet(timeline, row, period);
		if (shows[i] && row->depth)
			shows[timeline_parent(timeline, i)] = true;
	}

	struct indexes rows = {0};
	int deepest = INT_MAX;
	for (size_t i = 0; i < timeline->rows.count; i++) {
		const struct timeline_row *row = &timeline->rows.items[i];
		if (row->depth > deepest)
			continue;
		deepest = row->folded ? row->depth : INT_MAX;
		if (shows[i])
			vec_add(&rows, i);
	}
	free(shows);
	return rows;
}

/* A time with as many digits as tell it from one that is `resolution` later. */
static struct number_text instant_text(int64_t time, int64_t resolution)
{
	const char *unit;
	double scale =
		quantity_scale(QUANTITY_TIME, fmax(fabs((double)time), (double)resolution), &unit);
	int decimals = 0;
	for (int64_t last = (int64_t)scale; last > MAX(resolution, 1); last /= 10)
		decimals++;

	struct number_text result;
	snprintf(result.text, sizeof result.text, "%.*Lf %s", decimals, (long double)time / scale,
	         unit);
	return result;
}

char *period_text(struct period period)
{
	int64_t resolution = period_length(period) / 10;
	return xasprintf("%s to %s", instant_text(period.start, resolution).text,
	                 instant_text(period.end, resolution).text);
}

/* In cells from the left edge. */
static double position_of(const struct bins *bins, int64_t time)
{
	return (double)(((long double)time - bins->period.start) * bins->count /
	                period_length(bins->period));
}

static int clipped(const struct bins *bins, double position)
{
	return (int)fmin(fmax(position, 0), bins->count);
}

struct cell_range cells_touched(const struct bins *bins, struct period period)
{
	double first = floor(position_of(bins, period.start));
	double end = fmax(ceil(position_of(bins, period.end)), first + 1);
	return (struct cell_range){clipped(bins, first), clipped(bins, end)};
}

void compose_start(const struct composition *composition, struct picture *picture)
{
	const struct bins *bins = &composition->bins;
	picture->cell_count = bins->count;

	double least = fmin((double)period_length(bins->period) * composition->tick_cells / bins->count,
	                    (double)TIME_LIMIT / 4);
	int64_t spacing = 1;
	for (int i = 0; (double)spacing < least; i++)
		spacing = i % 3 == 1 ? spacing / 2 * 5 : spacing * 2;

	int64_t first = bins->period.start + (spacing - bins->period.start % spacing) % spacing;

	/* Where whole times would not fit between the ticks, all but the first count from that one. */
	size_t widest = strlen(instant_text(bins->period.end, spacing).text);
	for (int64_t time = first; time < bins->period.end; time += spacing) {
		char *text = time == first || widest <= WIDEST_TICK
		                 ? xstrdup(instant_text(time, spacing).text)
		                 : xasprintf("+%s", instant_text(time - first, spacing).text);
		vec_add(&picture->ticks, (struct picture_tick){position_of(bins, time), text});
	}
}

/* Compute hides communication, and both hide copies, as in the view `devices`. */
static enum hue hue_of(const struct timeline_row *row, const int64_t covered[COVERS])
{
	if (row->kind == ROW_THREAD)
		return covered[COVER_WAITING] > covered[COVER_ALL] / 2 ? HUE_WAITING : HUE_HOST;

	int64_t compute = covered[COVER_COMPUTE];
	int64_t communication = covered[COVER_KERNELS] - compute;
	int64_t copies = covered[COVER_ALL] - covered[COVER_KERNELS];
	if (communication > compute || copies > compute)
		return communication >= copies ? HUE_COMMUNICATION : HUE_COPY;

	int64_t matrix = covered[COVER_MATRIX], attention = covered[COVER_ATTENTION];
	if (MAX(matrix, attention) <= compute - matrix - attention)
		return HUE_KERNEL;
	return matrix >= attention ? HUE_MATRIX : HUE_ATTENTION;
}

static float fill_of(int64_t covered, int64_t length, bool has_event)
{
	if (covered == length)
		return 1;
	if (!covered && !has_event)
		return 0;
	return fminf(fmaxf((float)covered / (float)length, FLT_MIN), 1 - FLT_EPSILON);
}

/* One row while it is drawn. Its lines are the picture's last. */
struct drawing {
	const struct composition *composition;
	const struct timeline_row *row;
	int64_t shift;
	struct picture *picture;
	size_t first_line;
};

static struct picture_line *line_at(const struct drawing *drawing, size_t level)
{
	struct picture *picture = drawing->picture;
	if (drawing->first_line + level == picture->lines.count)
		picture_add_line(picture, "overlap", drawing->row->depth + 1)->busy_pct = NAN;
	return &picture->lines.items[drawing->first_line + level];
}

/* Returns the heights of the time that is covered twice, or NULL if no cell is mostly that. */
static struct picture_cell *draw_heights(const struct drawing *drawing)
{
	const struct composition *composition = drawing->composition;
	const struct bins *bins = &composition->bins;
	const struct lane *lane = &drawing->row->lane;
	struct picture_line *line = line_at(drawing, 0);
	struct picture_cell *twice = xcalloc((size_t)bins->count, sizeof *twice);
	bool overlaps = false;

	struct totals before = lane_totals_before(lane, bins->period.start - drawing->shift);
	int64_t busy = 0;
	for (int x = 0; x < bins->count; x++) {
		int64_t end = bins_edge(bins, x + 1), length = end - bins_edge(bins, x);
		struct totals after = lane_totals_before(lane, end - drawing->shift);
		struct totals in = totals_between(&before, &after);
		before = after;

		line->cells[x] = (struct picture_cell){
			.fill = fill_of(in.covered[COVER_ALL], length, in.started),
			.hue = hue_of(drawing->row, in.covered),
			.dimmed = composition->dims && !in.covered[COVER_FOUND],
		};
		twice[x] = line->cells[x];
		twice[x].fill = fill_of(in.covered[COVER_TWICE], length, false);
		overlaps |= in.covered[COVER_TWICE] >= length - length / 2;
		busy += in.covered[COVER_ALL];
	}

	int64_t recorded = period_length(
		run_recorded_in(run_of_row(composition->timeline, drawing->row), bins->period));
	line->busy_pct = recorded ? 100 * (double)busy / (double)recorded : NAN;
	if (overlaps)
		return twice;
	free(twice);
	return NULL;
}

static struct picture_bar make_bar(const struct drawing *drawing, size_t place)
{
	const struct composition *composition = drawing->composition;
	const struct lane *lane = &drawing->row->lane;
	const struct trace_event *event = lane_event(lane, place);
	const struct cursor *cursor = composition->cursor;
	const struct bins *bins = &composition->bins;

	int64_t covered[COVERS];
	for (enum cover cover = 0; cover < COVERS; cover++)
		covered[cover] = lane_covers(lane, place, cover);
	double first = round(position_of(bins, event->start + drawing->shift));
	double end = round(position_of(bins, end_of(event) + drawing->shift));

	return (struct picture_bar){
		.cells = {clipped(bins, first), clipped(bins, end)},
		.cut_left = first<0, .cut_right = end> bins->count,
		.hue = hue_of(drawing->row, covered),
		.dimmed = composition->dims && !covered[COVER_FOUND],
		.selected = line_at(drawing, 0)->has_cursor && !cursor->is_gap && cursor->place == place,
	};
}

/* A bar goes on the first line that is free. An overlap of under a cell does not take one. */
static void draw_bars(const struct drawing *drawing)
{
	const struct bins *bins = &drawing->composition->bins;
	const struct lane *lane = &drawing->row->lane;
	int64_t cell = period_length(bins->period) / bins->count;
	struct indexes wide = {0};
	lane_find_long(lane, period_shifted(bins->period, -drawing->shift),
	               MIN(cell, INT64_MAX / BAR_CELLS) * BAR_CELLS, (size_t)bins->count * MOST_LINES,
	               &wide);

	int64_t ends[MOST_LINES] = {0};
	size_t used = 0;
	vec_each(place, &wide) {
		const struct trace_event *event = lane_event(lane, *place);
		struct picture_bar bar = make_bar(drawing, *place);
		size_t level = 0;
		while (level < used && ends[level] - event->start >= cell)
			level++;
		if (level == MOST_LINES || bar.cells.first == bar.cells.end)
			continue;

		struct picture_line *line = line_at(drawing, level);
		if (line->bars.count)
			bar.cells.first = MAX(bar.cells.first, vec_last(&line->bars)->cells.end);
		if (bar.cells.first < bar.cells.end) {
			bar.text = bar_text(drawing->composition->names, label_of(lane->trace, event));
			vec_add(&line->bars, bar);
		}
		ends[level] = end_of(event);
		used = MAX(used, level + 1);
	}
	vec_free(&wide);
}

static void draw_cursor(const struct drawing *drawing)
{
	const struct composition *composition = drawing->composition;
	const struct bins *bins = &composition->bins;
	for (size_t i = drawing->first_line; i < drawing->picture->lines.count; i++)
		vec_each(bar, &drawing->picture->lines.items[i].bars)
			if (bar->selected)
				return;

	struct picture_line *line = line_at(drawing, 0);
	struct period time = cursor_period(composition->timeline, *composition->cursor);
	line->mark = cells_touched(bins, time);
	if (!composition->cursor->is_gap)
		return;

	/* The cells at a gap's ends also hold its neighbours, which should stay in sight. */
	struct cell_range empty = {clipped(bins, ceil(position_of(bins, time.start))),
	                           clipped(bins, floor(position_of(bins, time.end)))};
	if (empty.first < empty.end)
		line->mark = empty;
	line->mark_cut_left = time.start < bins->period.start;
	line->mark_cut_right = time.end > bins->period.end;
	line->mark_text = xstrdup(quantity_text(QUANTITY_TIME, period_length(time)).text);
}

void compose_row(const struct composition *composition, size_t index, struct picture *picture)
{
	const struct timeline *timeline = composition->timeline;
	const struct timeline_row *row = &timeline->rows.items[index];
	struct drawing drawing = {.composition = composition,
	                          .row = row,
	                          .shift = run_of_row(timeline, row)->shift,
	                          .picture = picture,
	                          .first_line = picture->lines.count};

	struct picture_line *line = picture_add_line(picture, row->label, row->depth);
	line->has_cursor = composition->cursor && composition->cursor->row == index;
	if (row_has_children(timeline, row))
		line->fold = row->folded ? FOLD_CLOSED : FOLD_OPEN;

	/* A device is the union of its streams, whose rows have the events and their overlaps. */
	struct picture_cell *twice = draw_heights(&drawing);
	if (row->kind != ROW_DEVICE)
		draw_bars(&drawing);
	if (row->kind != ROW_DEVICE && twice)
		memcpy(line_at(&drawing, 1)->cells, twice, (size_t)picture->cell_count * sizeof *twice);
	free(twice);

	if (line_at(&drawing, 0)->has_cursor)
		draw_cursor(&drawing);
}
