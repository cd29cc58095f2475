#include "chart/vector/draw.h"

#include "chart/axis.h"
#include "chart/vector/style.h"

#define NARROWEST_HEADING 380.0
#define WIDEST_SERIES_NAME 300.0
#define KEY_GAP 5.0
#define ENTRY_GAP 16.0

enum { TITLE_LINES = 3, SUBTITLE_LINES = 6 };

static bool has_value(const struct chart *chart)
{
	vec_each(series, &chart->series)
		for (size_t i = 0; i < (chart->has_x ? series->xs.count : chart->categories.count); i++)
			if (!isnan(series_datum(series, i).value))
				return true;
	return false;
}

static bool has_slice(const struct chart *chart)
{
	for (size_t i = 0; chart->series.count && i < chart->categories.count; i++)
		if (series_datum(chart->series.items, i).value > 0)
			return true;
	return false;
}

static void draw_line_key(struct canvas *canvas, struct point middle, size_t index)
{
	canvas_line(canvas, point_at(middle.x - LINE_KEY_WIDTH / 2, middle.y),
	            point_at(middle.x + LINE_KEY_WIDTH / 2, middle.y), style_line_pen(index));
	style_draw_marker(canvas, middle, index);
}

static void draw_lines(struct canvas *canvas, const struct chart *chart)
{
	if (chart->has_x)
		chart_draw_points(canvas, chart);
	else
		chart_draw_lines(canvas, chart);
}

static const struct kind {
	bool (*has_data)(const struct chart *chart);
	void (*draw_plot)(struct canvas *canvas, const struct chart *chart);
	void (*draw_key)(struct canvas *canvas, struct point middle, size_t index); /* may be NULL */
	double key_width;
} kinds[] = {
	[CHART_BARS] = {.has_data = has_value,
                    .draw_plot = chart_draw_bars,
                    .draw_key = style_draw_swatch,
                    .key_width = SWATCH_SIZE},
	[CHART_COLUMNS] = {.has_data = has_value,
                       .draw_plot = chart_draw_columns,
                       .draw_key = style_draw_swatch,
                       .key_width = SWATCH_SIZE},
	[CHART_LINES] = {.has_data = has_value,
                     .draw_plot = draw_lines,
                     .draw_key = draw_line_key,
                     .key_width = LINE_KEY_WIDTH},
	[CHART_POINTS] = {.has_data = has_value,
                      .draw_plot = chart_draw_points,
                      .draw_key = style_draw_marker,
                      .key_width = SWATCH_SIZE},
	[CHART_PIE] = {.has_data = has_slice, .draw_plot = chart_draw_pie},
};

static double heading_width(const struct canvas *canvas)
{
	return fmax(canvas->bounds.right - canvas->bounds.left, NARROWEST_HEADING);
}

static void draw_legend(struct canvas *canvas, const struct chart *chart, const struct kind *kind)
{
	struct lettering style = style_lettering(TEXT_NAME, ANCHOR_START);
	double widest = 0;
	vec_each(series, &chart->series)
		widest = fmax(widest, font_width(style.font, span_of(series->name)));
	double pitch = kind->key_width + KEY_GAP + fmin(widest, WIDEST_SERIES_NAME) + ENTRY_GAP;
	size_t columns = (size_t)fmax((heading_width(canvas) + ENTRY_GAP) / pitch, 1);
	size_t rows = (chart->series.count + columns - 1) / columns;
	double leading = font_leading(style.font) + 2;
	double left = canvas->bounds.left, top = canvas->bounds.top - 4 - (double)rows * leading;

	for (size_t i = 0; i < chart->series.count; i++) {
		size_t row = i / columns, column = i % columns;
		double x = left + (double)column * pitch, y = top + (double)row * leading;
		char *name = font_fit(style.font, span_of(chart->series.items[i].name), WIDEST_SERIES_NAME);
		kind->draw_key(canvas, point_at(x + kind->key_width / 2, y), i);
		canvas_label(canvas, point_at(x + kind->key_width + KEY_GAP, y), name, style);
		free(name);
	}
}

/* Goes above all else, and returns the gap that the next heading should leave. */
static double draw_heading(struct canvas *canvas, const char *text, enum text_role role,
                           size_t line_limit, double gap)
{
	struct lettering style = style_lettering(role, ANCHOR_START);
	struct strings lines = {0};
	font_wrap(&lines, style.font, span_of(text), heading_width(canvas), line_limit);
	double height = (double)lines.count * font_leading(style.font);
	style_draw_lines(canvas, point_at(canvas->bounds.left, canvas->bounds.top - gap - height),
	                 &lines, style);
	strings_free(&lines);
	return height > 0 ? 2 : gap;
}

static void draw_placeholder(struct canvas *canvas)
{
	struct point size = point_at(NARROWEST_HEADING, 100);
	canvas_rectangle(canvas, point_at(0, 0), size, COLOUR_PANEL);
	canvas_label(canvas, point_at(size.x / 2, size.y / 2), "No values to plot",
	             style_lettering(TEXT_SUBTITLE, ANCHOR_MIDDLE));
}

void chart_draw(struct canvas *canvas, const struct chart *chart)
{
	if (chart->pictures) {
		chart_draw_pictures(canvas, chart->pictures);
		return;
	}

	const struct kind *kind = &kinds[chart->kind];
	if (kind->has_data(chart)) {
		kind->draw_plot(canvas, chart);
		if (kind->draw_key && chart->series.count > 1)
			draw_legend(canvas, chart, kind);
	} else {
		draw_placeholder(canvas);
	}
	double gap = draw_heading(canvas, chart->subtitle, TEXT_SUBTITLE, SUBTITLE_LINES, 10);
	draw_heading(canvas, chart->title, TEXT_TITLE, TITLE_LINES, gap);
}
