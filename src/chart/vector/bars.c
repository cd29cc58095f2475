#include "chart/vector/draw.h"
#include "chart/vector/frame.h"
#include "chart/vector/style.h"

#define LONE_BAR 13.0
#define GROUPED_BAR 11.0 /* still thick enough for a value label */
#define THICKEST_COLUMN 44.0
#define ROOMY_COLUMNS 640.0 /* how wide a plot may grow to keep its value labels level */
#define GROUP_SHARE 0.76    /* of a slot */
#define VALUE_GAP 3.0

struct bars {
	struct frame frame;
	double thickness;
	bool show_plus;
	struct lettering value_style;
};

static bool has_negative(const struct chart *chart)
{
	vec_each(series, &chart->series)
		for (size_t i = 0; i < chart->categories.count; i++)
			if (series_datum(series, i).value < 0)
				return true;
	return false;
}

/* The caller frees it. Missing is spelled out, as a gap would look like zero. */
static char *value_text(const struct chart *chart, long double value, bool show_plus)
{
	if (isnan(value))
		return xstrdup("n/a");
	struct number_text words = quantity_text(chart->quantity, value == 0 ? 0 : value);
	return xasprintf("%s%s", show_plus && value > 0 ? "+" : "", words.text);
}

static double widest_value(const struct chart *chart, const struct bars *bars)
{
	double widest = 0;
	vec_each(series, &chart->series) {
		for (size_t i = 0; i < chart->categories.count; i++) {
			char *text = value_text(chart, series_datum(series, i).value, bars->show_plus);
			widest = fmax(widest, font_width(bars->value_style.font, span_of(text)));
			free(text);
		}
	}
	return widest;
}

/* Always on the positive side, where even a negative bar leaves room and no name is in the way. */
static void draw_value(struct canvas *canvas, const struct chart *chart, const struct bars *bars,
                       double middle, struct datum datum)
{
	struct label label = {
		.text = value_text(chart, datum.value, bars->show_plus),
		.at = frame_point(&bars->frame, middle, fmaxl(datum.high, 0)),
		.style = bars->value_style,
	};
	if (bars->frame.sideways)
		label.at.x += VALUE_GAP;
	else
		label.at.y -= VALUE_GAP + (label.style.degrees ? 0 : label.style.font.size / 2);
	if (isnan(datum.value))
		label.style.colour = COLOUR_MUTED;

	/* Keeps grid lines from striking through the figures. */
	struct point corners[4];
	label_corners(&label, corners);
	canvas_polygon(canvas, corners, ARRAY_LEN(corners), COLOUR_PAPER);
	canvas_label(canvas, label.at, label.text, label.style);
	free(label.text);
}

static void draw_bar(struct canvas *canvas, const struct bars *bars, double middle,
                     struct datum datum, uint32_t colour)
{
	const struct frame *frame = &bars->frame;
	double half = bars->thickness / 2 - 0.4;
	canvas_rectangle(canvas, frame_point(frame, middle - half, 0),
	                 frame_point(frame, middle + half, datum.value), colour);
	style_draw_error_bar(canvas, frame_point(frame, middle, datum.low),
	                     frame_point(frame, middle, datum.high), fmin(half / 2, 4), COLOUR_INK);
}

static void draw_groups(struct canvas *canvas, const struct chart *chart, const struct bars *bars)
{
	for (size_t index = 0; index < chart->series.count; index++) {
		double offset = ((double)index - (double)(chart->series.count - 1) / 2) * bars->thickness;
		for (size_t i = 0; i < chart->categories.count; i++) {
			struct datum datum = series_datum(&chart->series.items[index], i);
			double middle = frame_middle(&bars->frame, i) + offset;
			if (!isnan(datum.value))
				draw_bar(canvas, bars, middle, datum, style_colour(index));
			draw_value(canvas, chart, bars, middle, datum);
		}
	}
	frame_draw_zero_line(canvas, &bars->frame);
}

static double slot_for(const struct chart *chart, double thickness)
{
	return (double)chart->series.count * thickness / GROUP_SHARE;
}

void chart_draw_bars(struct canvas *canvas, const struct chart *chart)
{
	struct bars bars = {
		.thickness = chart->series.count > 1 ? GROUPED_BAR : LONE_BAR,
		.show_plus = has_negative(chart),
		.value_style = style_lettering(TEXT_VALUE, ANCHOR_START),
	};
	bars.frame = frame_draw_sideways(canvas, chart, slot_for(chart, bars.thickness));
	draw_groups(canvas, chart, &bars);
}

void chart_draw_columns(struct canvas *canvas, const struct chart *chart)
{
	struct bars bars = {
		.show_plus = has_negative(chart),
		.value_style = style_lettering(TEXT_VALUE, ANCHOR_MIDDLE),
	};
	double level_thickness = widest_value(chart, &bars) + VALUE_GAP;
	double level_slot = slot_for(chart, fmax(level_thickness, GROUPED_BAR));
	bool roomy = level_slot * (double)chart->categories.count <= ROOMY_COLUMNS;
	bars.frame =
		frame_draw_upright(canvas, chart, roomy ? level_slot : slot_for(chart, GROUPED_BAR));
	bars.thickness =
		fmin(bars.frame.slot / slot_for(chart, 1), fmax(THICKEST_COLUMN, level_thickness));
	if (bars.frame.slot < level_slot) {
		bars.value_style.anchor = ANCHOR_START;
		bars.value_style.degrees = 90;
	}
	draw_groups(canvas, chart, &bars);
}
