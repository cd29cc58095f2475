#include "chart/vector/frame.h"

#include "chart/vector/style.h"

#define SIDEWAYS_LENGTH 380.0
#define UPRIGHT_LENGTH 230.0
#define NUMERIC_WIDTH 480.0
#define NUMERIC_HEIGHT 300.0
#define NARROWEST_PLOT 380.0
#define WIDEST_PLOT 760.0 /* before names are slanted */
#define TALL_PLOT 500.0   /* beyond which ticks are repeated at the top */
#define WIDEST_SIDEWAYS_NAME 320.0
#define WIDEST_UPRIGHT_NAME 240.0
#define LABEL_GAP 6.0
#define TICK_LENGTH 3.0

enum { NOTE_LINES = 12, AXIS_TITLE_LINES = 3, SLANT_DEGREES = 45 };

static const struct pen grid_pen = {.colour = COLOUR_GRID, .width = 0.5};
static const struct pen axis_pen = {.colour = COLOUR_MUTED, .width = 0.8};

/* A category's name and, after it, the lines of its note. */
struct caption {
	struct strings lines;
	double width, height;
};

static enum text_role role_of_line(size_t line)
{
	return line ? TEXT_NOTE : TEXT_NAME;
}

static void caption_add(struct caption *caption, struct span text, double widest)
{
	struct font font = style_lettering(role_of_line(caption->lines.count), ANCHOR_START).font;
	char *line = font_fit(font, text, widest);
	caption->width = fmax(caption->width, font_width(font, span_of(line)));
	caption->height += font_leading(font);
	vec_add(&caption->lines, line);
}

/* The caller frees its lines. */
static struct caption caption_of(const struct frame *frame, const struct chart *chart,
                                 size_t category)
{
	double widest = frame->sideways ? WIDEST_SIDEWAYS_NAME : WIDEST_UPRIGHT_NAME;
	struct caption caption = {0};
	caption_add(&caption, span_of(chart->categories.items[category]), widest);
	const struct strings *notes = &chart->category_notes;
	struct span note = span_of(category < notes->count ? notes->items[category] : NULL);
	while (note.len && caption.lines.count < NOTE_LINES)
		caption_add(&caption, span_take_until(&note, "\n"), widest);
	if (note.len)
		caption_add(&caption, note, widest);
	return caption;
}

/* The width and height that any caption fits in. */
static struct point caption_room(const struct frame *frame, const struct chart *chart)
{
	struct point room = {0};
	for (size_t i = 0; i < chart->categories.count; i++) {
		struct caption caption = caption_of(frame, chart, i);
		room = point_at(fmax(room.x, caption.width), fmax(room.y, caption.height));
		strings_free(&caption.lines);
	}
	return room;
}

static void draw_caption(struct canvas *canvas, const struct frame *frame,
                         const struct chart *chart, size_t category, bool slanted)
{
	struct caption caption = caption_of(frame, chart, category);
	double middle = frame_middle(frame, category), below = 0;
	for (size_t i = 0; i < caption.lines.count; i++) {
		struct lettering style = style_lettering(role_of_line(i), ANCHOR_END);
		double leading = font_leading(style.font);
		double from_middle = below + (leading - caption.height) / 2;
		struct point at;
		if (frame->sideways) {
			at = point_at(-LABEL_GAP, middle + from_middle);
		} else if (slanted) {
			at = point_at(middle + from_middle * M_SQRT2, frame->length + LABEL_GAP + TICK_LENGTH);
			style.degrees = SLANT_DEGREES;
		} else {
			at = point_at(middle, frame->length + LABEL_GAP + below + leading / 2);
			style.anchor = ANCHOR_MIDDLE;
		}
		canvas_label(canvas, at, caption.lines.items[i], style);
		below += leading;
	}
	strings_free(&caption.lines);
}

double frame_middle(const struct frame *frame, size_t category)
{
	return ((double)category + 0.5) * frame->slot;
}

static struct point point_at_fraction(const struct frame *frame, double along, double fraction)
{
	return frame->sideways ? point_at(fraction * frame->length, along)
	                       : point_at(along, (1 - fraction) * frame->length);
}

struct point frame_point(const struct frame *frame, double along, long double value)
{
	return point_at_fraction(frame, along, axis_fraction(&frame->axis, value));
}

void frame_draw_zero_line(struct canvas *canvas, const struct frame *frame)
{
	canvas_line(canvas, frame_point(frame, 0, 0), frame_point(frame, frame->breadth, 0), axis_pen);
}

static void draw_grid(struct canvas *canvas, const struct frame *frame)
{
	for (int tick = frame->axis.first_tick; tick <= frame->axis.last_tick; tick++) {
		double fraction = axis_tick_fraction(&frame->axis, tick);
		canvas_line(canvas, point_at_fraction(frame, 0, fraction),
		            point_at_fraction(frame, frame->breadth, fraction), grid_pen);
	}
}

static void draw_tick_labels(struct canvas *canvas, const struct frame *frame, double along)
{
	enum anchor anchor = frame->sideways ? ANCHOR_MIDDLE : ANCHOR_END;
	for (int tick = frame->axis.first_tick; tick <= frame->axis.last_tick; tick++) {
		struct number_text words = axis_tick_text(&frame->axis, tick);
		canvas_label(canvas,
		             point_at_fraction(frame, along, axis_tick_fraction(&frame->axis, tick)),
		             words.text, style_lettering(TEXT_TICK, anchor));
	}
}

static void draw_bottom_title(struct canvas *canvas, const char *title, double width)
{
	struct lettering style = style_lettering(TEXT_AXIS_TITLE, ANCHOR_MIDDLE);
	struct strings lines = {0};
	font_wrap(&lines, style.font, span_of(title), width, AXIS_TITLE_LINES);
	style_draw_lines(canvas, point_at(width / 2, canvas->bounds.bottom + LABEL_GAP), &lines, style);
	strings_free(&lines);
}

static void draw_left_title(struct canvas *canvas, const char *title, double height)
{
	struct lettering style = style_lettering(TEXT_AXIS_TITLE, ANCHOR_MIDDLE);
	style.degrees = 90;
	struct strings lines = {0};
	font_wrap(&lines, style.font, span_of(title), height, AXIS_TITLE_LINES);
	double x = canvas->bounds.left - LABEL_GAP - (double)lines.count * font_leading(style.font);
	style_draw_lines(canvas, point_at(x, height / 2), &lines, style);
	strings_free(&lines);
}

/* A short plot has no room for a turned title, so this one heads the names instead. */
static void draw_names_title(struct canvas *canvas, const char *title)
{
	struct lettering style = style_lettering(TEXT_AXIS_TITLE, ANCHOR_END);
	char *fitted = font_fit(style.font, span_of(title), WIDEST_SIDEWAYS_NAME);
	canvas_label(canvas, point_at(-LABEL_GAP, canvas->bounds.top - LABEL_GAP), fitted, style);
	free(fitted);
}

struct frame frame_draw_sideways(struct canvas *canvas, const struct chart *chart, double slot)
{
	struct frame frame = {.axis = axis_for(chart), .sideways = true, .length = SIDEWAYS_LENGTH};
	frame.slot = fmax(slot, caption_room(&frame, chart).y + LABEL_GAP);
	frame.breadth = frame.slot * (double)chart->categories.count;
	draw_grid(canvas, &frame);
	draw_tick_labels(canvas, &frame, frame.breadth + 1.5 * LABEL_GAP);
	if (frame.breadth > TALL_PLOT)
		draw_tick_labels(canvas, &frame, -1.5 * LABEL_GAP);
	for (size_t i = 0; i < chart->categories.count; i++)
		draw_caption(canvas, &frame, chart, i, false);
	draw_names_title(canvas, chart->category_label);
	char *title = axis_title(&frame.axis, chart->value_label);
	draw_bottom_title(canvas, title, frame.length);
	free(title);
	return frame;
}

static void draw_upright_captions(struct canvas *canvas, const struct frame *frame,
                                  const struct chart *chart, double pitch, bool slanted)
{
	size_t stride = (size_t)ceil(pitch / frame->slot), count = chart->categories.count;
	for (size_t i = (count - 1) % stride; i < count; i += stride) {
		double x = frame_middle(frame, i);
		canvas_line(canvas, point_at(x, frame->length), point_at(x, frame->length + TICK_LENGTH),
		            axis_pen);
		draw_caption(canvas, frame, chart, i, slanted);
	}
}

static struct frame draw_upright(struct canvas *canvas, const struct chart *chart,
                                 double least_slot, double most_slot)
{
	struct frame frame = {.axis = axis_for(chart), .length = UPRIGHT_LENGTH};
	double count = (double)chart->categories.count;
	struct point room = caption_room(&frame, chart);
	double level_pitch = room.x + 2 * LABEL_GAP, slanted_pitch = (room.y + LABEL_GAP) * M_SQRT2;
	bool slanted = level_pitch > fmax(fmax(least_slot, slanted_pitch), WIDEST_PLOT / count);
	double pitch = slanted ? slanted_pitch : level_pitch;
	frame.slot = fmin(fmax(fmax(least_slot, pitch), NARROWEST_PLOT / count), most_slot);
	frame.breadth = frame.slot * count;

	draw_grid(canvas, &frame);
	draw_tick_labels(canvas, &frame, -LABEL_GAP);
	/* Before the captions, so that long slanted ones do not push it away from its axis. */
	char *title = axis_title(&frame.axis, chart->value_label);
	draw_left_title(canvas, title, frame.length);
	free(title);
	draw_upright_captions(canvas, &frame, chart, pitch, slanted);
	draw_bottom_title(canvas, chart->category_label, frame.breadth);
	return frame;
}

struct frame frame_draw_upright(struct canvas *canvas, const struct chart *chart, double slot)
{
	return draw_upright(canvas, chart, slot, INFINITY);
}

struct frame frame_draw_thinned(struct canvas *canvas, const struct chart *chart)
{
	return draw_upright(canvas, chart, 0, WIDEST_PLOT / (double)chart->categories.count);
}

struct frame frame_draw_numeric(struct canvas *canvas, const struct chart *chart,
                                const struct axis *x_axis)
{
	struct frame frame = {
		.axis = axis_for(chart), .length = NUMERIC_HEIGHT, .breadth = NUMERIC_WIDTH};
	struct frame across = {
		.axis = *x_axis, .sideways = true, .length = NUMERIC_WIDTH, .breadth = NUMERIC_HEIGHT};
	draw_grid(canvas, &frame);
	draw_grid(canvas, &across);
	draw_tick_labels(canvas, &frame, -LABEL_GAP);

	char *y_title = axis_title(&frame.axis, chart->value_label);
	char *x_title = axis_title(x_axis, chart->category_label);
	draw_left_title(canvas, y_title, frame.length);
	draw_tick_labels(canvas, &across, frame.length + 1.5 * LABEL_GAP);
	draw_bottom_title(canvas, x_title, frame.breadth);
	free(x_title);
	free(y_title);
	return frame;
}
