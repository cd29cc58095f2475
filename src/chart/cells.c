#include "chart/cells.h"

#include "base/text/utf8.h"
#include "chart/axis.h"

enum {
	DOTS_ACROSS = 2,
	DOTS_DOWN = 4,
	LINES_BELOW = 3, /* the x axis, its ticks and its title */
	WIDEST_KEY = 44,
	MOST_STEPS_ASIDE = 2,
	SIDE_KEY_FROM = 110,
	MARKER_PITCH = 3, /* a line whose points are closer has no markers */
};

static const char markers[] = "●■▲◆×+▼*";
static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

struct key_entry {
	struct chart_cell mark;
	const char *text;
};

struct plot {
	const struct chart *chart;
	struct chart_cells out;
	struct axis x_axis, y_axis;
	int left, top, width, height; /* of what the axes hold */
	VEC(struct key_entry) key;
};

static struct chart_cell *cell_at(const struct plot *plot, int x, int y)
{
	if (x < 0 || y < 0 || x >= plot->out.width || y >= plot->out.height)
		return NULL;
	return &plot->out.cells[y * plot->out.width + x];
}

static void put(const struct plot *plot, int x, int y, uint32_t character, unsigned shade)
{
	struct chart_cell *cell = cell_at(plot, x, y);
	if (cell)
		*cell = (struct chart_cell){.character = character, .shade = shade};
}

static int width_of(const char *text)
{
	return utf8_width(span_of(text));
}

static void put_text(const struct plot *plot, int x, int y, const char *text, int room,
                     unsigned shade)
{
	struct text fitted = {0};
	utf8_add_fitted(&fitted, span_of(text), MAX(MIN(room, plot->out.width - x), 1), CUT_MIDDLE);
	for (struct span rest = text_span(&fitted); rest.len; x++) {
		const char *start = rest.data;
		uint32_t character = utf8_take(&rest);
		put(plot, x, y, utf8_width(span_between(start, rest.data)) == 1 ? character : '?', shade);
	}
	text_free(&fitted);
}

static uint32_t character_of(const char *text, size_t index)
{
	struct span rest = span_of(text);
	while (index--)
		utf8_take(&rest);
	return utf8_take(&rest);
}

static uint32_t marker_of(size_t series)
{
	return character_of(markers, series % (size_t)width_of(markers));
}

static int dot_across(const struct plot *plot, double fraction)
{
	return plot->left * DOTS_ACROSS + (int)lround(fraction * (plot->width * DOTS_ACROSS - 1));
}

static int dot_down(const struct plot *plot, double fraction)
{
	return plot->top * DOTS_DOWN + (int)lround((1 - fraction) * (plot->height * DOTS_DOWN - 1));
}

static void put_dot(const struct plot *plot, int x, int y, unsigned shade)
{
	static const uint32_t bits[DOTS_DOWN][DOTS_ACROSS] = {{1, 8}, {2, 16}, {4, 32}, {64, 128}};
	struct chart_cell *cell = cell_at(plot, x / DOTS_ACROSS, y / DOTS_DOWN);
	if (!cell || (cell->character && cell->character >> 8 != BRAILLE_BLANK >> 8))
		return;

	cell->character |= BRAILLE_BLANK | bits[y % DOTS_DOWN][x % DOTS_ACROSS];
	cell->shade = shade;
}

static void draw_stretch(const struct plot *plot, struct place from, struct place to,
                         unsigned shade)
{
	int x = dot_across(plot, from.x), across = dot_across(plot, to.x) - x;
	int y = dot_down(plot, from.y), down = dot_down(plot, to.y) - y;
	int steps = MAX(MAX(abs(across), abs(down)), 1);
	for (int i = 0; i <= steps; i++)
		put_dot(plot, x + (int)lround((double)across * i / steps),
		        y + (int)lround((double)down * i / steps), shade);
}

static size_t point_count(const struct chart *chart, const struct series *series)
{
	return chart->has_x ? series->xs.count : chart->categories.count;
}

static double category_fraction(const struct chart *chart, size_t index)
{
	return ((double)index + 0.5) / (double)chart->categories.count;
}

static bool find_place(const struct plot *plot, const struct series *series, size_t index,
                       struct place *place)
{
	if (plot->chart->has_x)
		return series_place(series, index, &plot->x_axis, &plot->y_axis, place);

	long double value = series_datum(series, index).value;
	place->x = category_fraction(plot->chart, index);
	place->y = axis_fraction(&plot->y_axis, value);
	return !isnan(value);
}

static void draw_line(const struct plot *plot, size_t index)
{
	const struct series *series = &plot->chart->series.items[index];
	struct place previous = {0}, place;
	bool joins = false;
	for (size_t i = 0; i < point_count(plot->chart, series); i++) {
		bool is_there = find_place(plot, series, i, &place);
		if (is_there)
			draw_stretch(plot, joins ? previous : place, place, SHADE_SERIES + (unsigned)index);
		joins = is_there;
		previous = place;
	}
}

static void draw_guide(const struct plot *plot, const struct guide *guide)
{
	struct place ends[2], first = {0}, last = {.x = NAN};
	for (size_t corner = 0; corner + 1 < guide->xs.count; corner++) {
		if (guide_stretch(guide, corner, &plot->x_axis, &plot->y_axis, ends)) {
			draw_stretch(plot, ends[0], ends[1], SHADE_AXIS);
			first = ends[0];
			last = ends[1];
		}
	}
	if (isnan(last.x) || !guide->label)
		return;

	/* At its upper end, a slope's label would seem to be that of the level line beside it. */
	int room = MIN(width_of(guide->label), plot->width), shift = room - 1;
	if (last.y > first.y) {
		last = (struct place){.x = (first.x + 3 * last.x) / 4, .y = (first.y + 3 * last.y) / 4};
		shift = room + 3;
	}
	put_text(plot, MAX(dot_across(plot, last.x) / DOTS_ACROSS - shift, plot->left),
	         dot_down(plot, last.y) / DOTS_DOWN, guide->label, room, SHADE_AXIS);
}

static bool holds_letter(const struct plot *plot, int x, int y)
{
	const struct chart_cell *cell = cell_at(plot, x, y);
	return cell && cell->shade >= SHADE_SERIES && cell->character < 128 &&
	       is_letter((char)cell->character);
}

/* Versions of a kernel often share a cell, so a letter steps aside rather than hide another. */
static void draw_letters(const struct plot *plot, size_t index, size_t first_letter)
{
	const struct series *series = &plot->chart->series.items[index];
	for (size_t i = 0; i < series->labels.count && first_letter + i < strlen(letters); i++) {
		struct place place;
		if (!find_place(plot, series, i, &place))
			continue;

		int x = dot_across(plot, place.x) / DOTS_ACROSS, y = dot_down(plot, place.y) / DOTS_DOWN;
		int last = MIN(x + MOST_STEPS_ASIDE, plot->left + plot->width - 1);
		while (x < last && holds_letter(plot, x, y))
			x++;
		if (!holds_letter(plot, x, y))
			put(plot, x, y, (uint32_t)letters[first_letter + i], SHADE_SERIES + (unsigned)index);
	}
}

static void draw_markers(const struct plot *plot, size_t index)
{
	const struct series *series = &plot->chart->series.items[index];
	size_t count = point_count(plot->chart, series);
	if (plot->chart->kind == CHART_LINES && count * MARKER_PITCH > (size_t)plot->width)
		return;

	for (size_t i = 0; i < count; i++) {
		struct place place;
		if (find_place(plot, series, i, &place))
			put(plot, dot_across(plot, place.x) / DOTS_ACROSS, dot_down(plot, place.y) / DOTS_DOWN,
			    marker_of(index), SHADE_SERIES + (unsigned)index);
	}
}

static void draw_y_axis(const struct plot *plot)
{
	const struct axis *axis = &plot->y_axis;
	char *title = axis_title(axis, plot->chart->value_label);
	put_text(plot, 0, 0, title, plot->left + plot->width, SHADE_TEXT);
	free(title);

	for (int y = plot->top; y < plot->top + plot->height; y++)
		put(plot, plot->left - 1, y, character_of("│", 0), SHADE_AXIS);

	int previous = -1;
	for (int tick = axis->first_tick; tick <= axis->last_tick; tick++) {
		struct number_text words = axis_tick_text(axis, tick);
		int y = dot_down(plot, axis_tick_fraction(axis, tick)) / DOTS_DOWN;
		if (y == previous)
			continue;

		put(plot, plot->left - 1, y, character_of("┤", 0), SHADE_AXIS);
		put_text(plot, plot->left - 2 - width_of(words.text), y, words.text, plot->left,
		         SHADE_AXIS);
		previous = y;
	}
}

/* Leaves the tick out if its text would run into the last one's, which ended before *free_from. */
static void draw_x_tick(const struct plot *plot, double fraction, const char *text, int *free_from)
{
	int x = dot_across(plot, fraction) / DOTS_ACROSS, y = plot->top + plot->height;
	int width = MIN(width_of(text), MAX(plot->width / 4, 1));
	int start = MAX(MIN(x - width / 2, plot->left + plot->width - width), 0);
	if (start < *free_from)
		return;

	put(plot, x, y, character_of("┬", 0), SHADE_AXIS);
	put_text(plot, start, y + 1, text, width, SHADE_AXIS);
	*free_from = start + width + 2;
}

/* Every how many categories there is room for a name. */
static size_t category_stride(const struct plot *plot)
{
	int widest = 0;
	vec_each(name, &plot->chart->categories)
		widest = MAX(widest, MIN(width_of(*name), plot->width / 4));
	return 1 + plot->chart->categories.count * (size_t)(widest + 3) / (size_t)plot->width;
}

static void draw_x_axis(const struct plot *plot)
{
	const struct chart *chart = plot->chart;
	const struct axis *axis = &plot->x_axis;
	int y = plot->top + plot->height, free_from = 0;
	put(plot, plot->left - 1, y, character_of("└", 0), SHADE_AXIS);
	for (int x = plot->left; x < plot->left + plot->width; x++)
		put(plot, x, y, character_of("─", 0), SHADE_AXIS);

	for (int tick = axis->first_tick; chart->has_x && tick <= axis->last_tick; tick++)
		draw_x_tick(plot, axis_tick_fraction(axis, tick), axis_tick_text(axis, tick).text,
		            &free_from);
	size_t stride = category_stride(plot);
	for (size_t i = 0; !chart->has_x && i < chart->categories.count; i += stride)
		draw_x_tick(plot, category_fraction(chart, i), chart->categories.items[i], &free_from);

	char *title = axis_title(axis, chart->category_label);
	put_text(plot, plot->left + MAX(plot->width - width_of(title), 0) / 2, y + 2, title,
	         plot->width, SHADE_TEXT);
	free(title);
}

static void list_key(struct plot *plot)
{
	const struct chart *chart = plot->chart;
	for (size_t i = 0; chart->series.count > 1 && i < chart->series.count; i++)
		vec_add(&plot->key, (struct key_entry){.mark = {marker_of(i), SHADE_SERIES + (unsigned)i},
		                                       .text = chart->series.items[i].name});

	const char *letter = letters;
	for (size_t i = 0; i < chart->series.count; i++)
		vec_each(label, &chart->series.items[i].labels)
			if (*letter)
				vec_add(&plot->key, (struct key_entry){
										.mark = {(uint32_t)*letter++, SHADE_SERIES + (unsigned)i},
										.text = *label});
}

/* At the side of a wide plot, else below it. Takes its room from the plot's. */
static void draw_key(struct plot *plot)
{
	int pitch = 0, count = (int)plot->key.count;
	vec_each(entry, &plot->key)
		pitch = MAX(pitch, MIN(width_of(entry->text), WIDEST_KEY) + 4);
	if (!count)
		return;

	int left = 0, top = 1, columns = 1, lines = plot->out.height - top;
	if (plot->out.width >= SIDE_KEY_FROM) {
		plot->width -= pitch;
		left = plot->out.width - pitch + 2;
	} else {
		int most_lines = MAX(plot->out.height / 4, 1);
		columns = MAX(plot->out.width / pitch, MIN((count + most_lines - 1) / most_lines, 3));
		pitch = MIN(pitch, plot->out.width / columns);
		lines = MIN((count + columns - 1) / columns, most_lines);
		plot->height -= lines;
		top = plot->out.height - lines;
	}

	int room = lines * columns;
	for (int i = 0; i < MIN(count, room); i++) {
		const struct key_entry *entry = &plot->key.items[i];
		int x = left + i % columns * pitch, y = top + i / columns;
		if (i == room - 1 && count > room) {
			char *more = xasprintf("and %d more", count - i);
			put_text(plot, x, y, more, pitch, SHADE_AXIS);
			free(more);
		} else {
			put(plot, x, y, entry->mark.character, entry->mark.shade);
			put_text(plot, x + 2, y, entry->text, pitch - 4, SHADE_TEXT);
		}
	}
}

static void draw_data(const struct plot *plot)
{
	const struct chart *chart = plot->chart;
	vec_each(guide, &chart->guides)
		draw_guide(plot, guide);
	for (size_t i = 0; chart->kind == CHART_LINES && i < chart->series.count; i++)
		draw_line(plot, i);

	for (size_t i = 0; i < chart->series.count; i++)
		draw_markers(plot, i);

	size_t letter = 0;
	for (size_t i = 0; i < chart->series.count; i++) {
		draw_letters(plot, i, letter);
		letter += chart->series.items[i].labels.count;
	}
}

struct chart_cells chart_draw_cells(const struct chart *chart, int width, int height)
{
	struct plot plot = {.chart = chart, .y_axis = axis_for(chart), .top = 1};
	plot.x_axis = chart->has_x ? axis_for_x(chart) : (struct axis){.unit = ""};
	plot.out = (struct chart_cells){.width = MAX(width, 0), .height = MAX(height, 0)};
	plot.out.cells =
		xcalloc((size_t)plot.out.width * (size_t)plot.out.height, sizeof *plot.out.cells);

	for (int tick = plot.y_axis.first_tick; tick <= plot.y_axis.last_tick; tick++)
		plot.left = MAX(plot.left, width_of(axis_tick_text(&plot.y_axis, tick).text));
	plot.left += 2;
	plot.width = width - plot.left;
	plot.height = height - plot.top - LINES_BELOW;

	list_key(&plot);
	draw_key(&plot);
	vec_free(&plot.key);
	if (plot.width > 0 && plot.height > 0) {
		draw_y_axis(&plot);
		draw_x_axis(&plot);
		draw_data(&plot);
	}
	return plot.out;
}
