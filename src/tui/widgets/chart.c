#include "tui/widgets/chart.h"

#include "base/text/utf8.h"
#include "chart/axis.h"
#include "chart/cells.h"
#include "names/shorten.h"
#include "tui/actions/actions.h"
#include "tui/dialogs/picker.h"
#include "tui/task.h"
#include "tui/widgets/scroll.h"
#include "tui/widgets/sheet.h"

enum { ROW_LIMIT = 500, LABEL_WIDTH = SHORT_NAME_WIDTH - 8 };

struct chart_state {
	char *column, *x, *series; /* as the user chose them; may be NULL */
	bool log_x, linear_x, log_y;
	unsigned revision; /* of the pane, when the chart was made; 0 makes it anew */
	struct chart chart;
	struct error err;    /* why there is no chart */
	struct widget *bars; /* a sheet; NULL for a chart of points or lines */
};

static void start(struct widget *widget)
{
	widget->state = xcalloc(1, sizeof(struct chart_state));
}

static void describe_plot(const struct widget *widget, struct plot_options *options)
{
	const struct chart_state *state = widget->state;
	options->column = state->column;
	options->x = state->x;
	options->series = state->series;
	options->log_x = state->log_x;
	options->linear_x = state->linear_x;
	options->log_y = state->log_y;
}

static long double largest_magnitude(const struct chart *chart)
{
	long double largest = 0;
	vec_each(series, &chart->series)
		for (size_t i = 0; i < chart->categories.count; i++)
			largest = fmaxl(largest, fabsl(series_datum(series, i).value));
	return largest;
}

/* With several series, each category heads a bar for each. */
static void add_bars(struct sheet *sheet, const struct chart *chart)
{
	struct axis axis = axis_for(chart);
	long double largest = largest_magnitude(chart);
	bool has_groups = chart->series.count > 1;

	for (size_t i = 0; i < chart->categories.count; i++) {
		if (has_groups)
			sheet_heading(sheet, "%s", chart->categories.items[i]);

		vec_each(series, &chart->series) {
			long double value = series_datum(series, i).value;
			sheet_bar(sheet, has_groups ? series->name : chart->categories.items[i],
			          quantity_text(chart->quantity, value).text,
			          chart->log_y ? axis_fraction(&axis, value) : (double)(value / largest));
		}
	}
}

/* The caller frees it. */
static char *title_of(const struct widget *widget)
{
	const struct chart_state *state = widget->state;
	struct text title = {0};
	pane_write_name(widget->pane, &title);
	if (state->chart.value_label)
		text_addf(&title, " · %s", state->chart.value_label);
	if (state->bars && state->chart.log_y)
		text_add(&title, ", log scale");
	return text_take(&title);
}

static void make_chart(void *context, struct progress *progress)
{
	const struct widget *widget = context;
	struct chart_state *state = widget->state;
	struct chart *chart = &state->chart;
	struct plot_options options = {
		.row_limit = ROW_LIMIT, .label_width = LABEL_WIDTH, .progress = progress};
	describe_plot(widget, &options);
	if (!chart_from_selection(chart, &widget->pane->selection, &options, &state->err) ||
	    chart->has_x || chart->kind == CHART_LINES)
		return;

	struct sheet sheet = {0};
	add_bars(&sheet, chart);
	state->bars = sheet_widget_new("", &sheet);
}

static void forget_chart(struct chart_state *state)
{
	chart_free(&state->chart);
	error_clear(&state->err);
	widget_free(state->bars);
	state->bars = NULL;
}

static bool refresh(struct app *app, struct widget *widget)
{
	struct chart_state *state = widget->state;
	if (state->revision == widget->pane->revision)
		return false;

	forget_chart(state);
	state->revision = widget->pane->revision;
	if (widget->pane->table)
		task_do(app, "Working", make_chart, widget);
	return true;
}

static unsigned ink_of(unsigned shade)
{
	static const unsigned inks[] = {INK_BAR, INK_WARN, INK_GOOD, INK_PLAIN, INK_BAD};
	if (shade < SHADE_SERIES)
		return shade == SHADE_AXIS ? INK_DIM : INK_PLAIN;
	return inks[(shade - SHADE_SERIES) % ARRAY_LEN(inks)];
}

static void draw_cells(const struct chart *chart, struct area area)
{
	struct chart_cells cells = chart_draw_cells(chart, area.width, area.height);
	struct text run = {0};
	for (int y = 0; y < cells.height; y++) {
		const struct chart_cell *line = &cells.cells[(size_t)y * (size_t)cells.width];
		struct draw_pos pos = draw_pos_at(area, y);
		for (int x = 0; x < cells.width; x++) {
			utf8_put(&run, line[x].character ? line[x].character : ' ');
			if (x + 1 < cells.width && line[x + 1].shade == line[x].shade)
				continue;

			draw_write(&pos, text_str(&run), ink_of(line[x].shade));
			text_truncate(&run, 0);
		}
	}
	text_free(&run);
	free(cells.cells);
}

static void draw(struct widget *widget, bool focused)
{
	const struct chart_state *state = widget->state;
	char *title = title_of(widget);
	if (state->bars) {
		sheet_widget_draw_as(state->bars, widget->area, title, focused);
		widget->visible_lines = state->bars->visible_lines;
		free(title);
		return;
	}

	struct area inside = paint_box(widget->area, title, NULL, focused);
	const char *error = widget->pane->table ? state->err.message : widget->pane->error;
	if (error)
		draw_paragraph(inside, error, INK_PLAIN);
	else if (state->chart.title)
		draw_cells(&state->chart, inside_margins(inside));
	free(title);
}

static void draw_foot(const struct widget *widget, struct draw_pos pos)
{
	const struct chart *chart = &((const struct chart_state *)widget->state)->chart;
	for (struct span rest = span_of(chart->subtitle), clause; rest.len;) {
		clause = span_take_until(&rest, " · ");
		if (!span_is(clause, ERROR_BARS_CLAUSE))
			draw_writef(&pos, INK_PLAIN, "%s%.*s", pos.x ? " · " : " ", SPAN_ARG(clause));
	}
}

static void scroll(struct app *app, struct widget *widget, ptrdiff_t lines, bool by_page)
{
	struct widget *bars = ((struct chart_state *)widget->state)->bars;
	if (bars)
		bars->type->scroll(app, bars, lines, by_page);
}

static bool search(struct app *app, struct widget *widget, const char *pattern, int direction,
                   struct error *err)
{
	struct widget *bars = ((struct chart_state *)widget->state)->bars;
	return bars ? bars->type->search(app, bars, pattern, direction, err)
	            : fail(err, "Only bars can be searched.");
}

/* What was measured comes before the settings, where a column of values is wanted. */
static void put_settings_last(const struct table *table, struct indexes *columns)
{
	struct indexes order = {0};
	for (int settings = 0; settings <= 1; settings++)
		vec_each(column, columns)
			if (column_is_setting(table_spec(table, *column)) == settings)
				vec_add(&order, *column);

	vec_free(columns);
	*columns = order;
}

/* Asks for a column, or for none. False if the user gave up. */
static bool pick_column(struct app *app, const char *title, bool of_numbers, char **name)
{
	struct chart_state *state = app_widget(app)->state;
	const struct table *table = app_pane(app)->table;
	struct choices choices = {0};
	choices_add(&choices, "(usual)", "as suits the table");
	struct indexes columns = {0};
	size_t start = 0;

	readable_choices(table, &columns);
	if (of_numbers)
		put_settings_last(table, &columns);
	vec_each(column, &columns) {
		const struct column_spec *spec = table_spec(table, *column);
		if (of_numbers && !is_numeric(spec))
			continue;

		if (!start && !*name && !of_numbers && spec->flags & COLUMN_PARAMETER)
			start = choices.count;
		choices_add(&choices, spec->name, "%s",
		            same_string(spec->name, spec->title) ? "" : spec->title);
	}
	vec_free(&columns);

	size_t chosen = pick_one(app, title, &choices, start);
	if (chosen != NOT_FOUND) {
		string_replace(name, chosen ? choices.items[chosen].name : NULL);
		state->revision = 0;
	}
	choices_free(&choices);
	return chosen != NOT_FOUND;
}

static void choose_values(struct app *app)
{
	struct chart_state *state = app_widget(app)->state;
	pick_column(app, "Chart which column?", true, &state->column);
}

static void choose_x(struct app *app)
{
	struct chart_state *state = app_widget(app)->state;
	if (pick_column(app, "Over which column?", false, &state->x))
		state->log_x = state->linear_x = false;
}

static void choose_series(struct app *app)
{
	struct chart_state *state = app_widget(app)->state;
	pick_column(app, "A series for each value of which column?", false, &state->series);
}

static void toggle_log_x(struct app *app)
{
	struct chart_state *state = app_widget(app)->state;
	if (!state->chart.has_x && !state->log_x) {
		app_say(app, "Press x and choose a column of numbers first.");
		return;
	}
	state->linear_x = state->chart.log_x;
	state->log_x = state->chart.has_x && !state->chart.log_x;
	state->revision = 0;
}

static void toggle_log_y(struct app *app)
{
	struct chart_state *state = app_widget(app)->state;
	state->log_y ^= true;
	state->revision = 0;
}

static void release(struct widget *widget)
{
	struct chart_state *state = widget->state;
	forget_chart(state);
	free(state->column);
	free(state->x);
	free(state->series);
	free(state);
}

static const struct binding bindings[] = {
	{.keys = {'c'},
     .run = choose_values,
     .needs_table = true,
     .hint = "c column",
     .label = "c x s",
     .help = "Choose the column to chart, the x axis, the series"},
	{.keys = {'x'}, .run = choose_x, .needs_table = true, .hint = "x axis"},
	{.keys = {'s'}, .run = choose_series, .needs_table = true, .hint = "s series"},
	{.keys = {'l'},
     .run = toggle_log_y,
     .hint = "l/L log",
     .label = "l L",
     .help = "Log scale for the values, for the x axis"},
	{.keys = {'L'}, .run = toggle_log_x},
	{.keys = {'&'}, .run = act_filter, .needs_table = true, .hint = "& filter"},
	{.keys = {'p', PRESS_ENTER}, .run = act_escape},
	SEARCH_BINDINGS,
};

const struct widget_type chart_widget = {
	.name = "chart",
	.keys = KEY_GROUP("Charts", bindings),
	.hints = "c|x|s|l/L|e|&|S",
	.start = start,
	.refresh = refresh,
	.draw = draw,
	.draw_foot = draw_foot,
	.scroll = scroll,
	.search = search,
	.describe_plot = describe_plot,
	.release = release,
};

struct widget *chart_widget_new(const struct pane *from, const char *column)
{
	struct widget *widget = widget_with_pane(&chart_widget, from->query.view);
	struct chart_state *state = widget->state;
	pane_ask_as(widget->pane, from);
	string_replace(&state->column, column);
	return widget;
}
