/* A picture's lines, one under another, with a ruler above and a key below. */
#include "chart/vector/draw.h"
#include "chart/vector/style.h"

#define WIDTH 720.0
#define LINE_HEIGHT 14.0
#define LINE_PITCH 17.0
#define LOWEST 0.8
#define LABEL_WIDTH 110.0
#define INDENT 8.0
#define GAP 6.0

static uint32_t colour_of(enum hue hue)
{
	/* Places in the palette. */
	static const size_t places[HUES] = {
		[HUE_MATRIX] = 0, [HUE_ATTENTION] = 2, [HUE_KERNEL] = 4,  [HUE_COMMUNICATION] = 1,
		[HUE_COPY] = 5,   [HUE_HOST] = 9,      [HUE_WAITING] = 3,
	};
	return style_colour(places[hue]);
}

/* Equal neighbours are one rectangle, which keeps the file small and leaves no seams. */
static void draw_cells(struct canvas *canvas, const struct picture_line *line,
                       struct cell_range range, double scale, double bottom)
{
	for (int first = range.first, end; first < range.end; first = end) {
		const struct picture_cell *cell = &line->cells[first];
		for (end = first + 1; end < range.end; end++)
			if (line->cells[end].fill != cell->fill || line->cells[end].hue != cell->hue)
				break;

		double top = bottom - fmax(cell->fill * LINE_HEIGHT, LOWEST);
		if (cell->fill > 0)
			canvas_rectangle(canvas, point_at(first * scale, top), point_at(end * scale, bottom),
			                 colour_of(cell->hue));
	}
}

static void draw_bar(struct canvas *canvas, const struct picture_bar *bar, double scale, double top)
{
	double left = bar->cells.first * scale, right = bar->cells.end * scale;
	struct lettering style = style_lettering(TEXT_VALUE, ANCHOR_START);
	uint32_t colour = colour_of(bar->hue);
	canvas_rectangle(canvas, point_at(left, top), point_at(right, top + LINE_HEIGHT), colour);
	canvas_rectangle(canvas, point_at(left + (bar->cut_left ? 0 : 0.5), top + 0.5),
	                 point_at(right - (bar->cut_right ? 0 : 0.5), top + LINE_HEIGHT - 0.5),
	                 style_pale(colour));
	if (right - left < 3 * style.font.size)
		return;

	char *text = font_fit(style.font, span_of(bar->text), right - left - 4);
	canvas_label(canvas, point_at(left + 2, top + LINE_HEIGHT / 2), text, style);
	free(text);
}

static void draw_line(struct canvas *canvas, const struct picture *picture,
                      const struct picture_line *line, double top)
{
	double scale = WIDTH / picture->cell_count, middle = top + LINE_HEIGHT / 2;
	int x = 0;
	vec_each(bar, &line->bars) {
		draw_cells(canvas, line, (struct cell_range){x, bar->cells.first}, scale,
		           top + LINE_HEIGHT);
		draw_bar(canvas, bar, scale, top);
		x = bar->cells.end;
	}
	draw_cells(canvas, line, (struct cell_range){x, picture->cell_count}, scale, top + LINE_HEIGHT);

	struct lettering style = style_lettering(TEXT_NAME, ANCHOR_START);
	style.font.bold = !line->depth;
	double indent = line->depth * INDENT;
	char *label = font_fit(style.font, span_of(line->label), LABEL_WIDTH - GAP - indent);
	canvas_label(canvas, point_at(indent - LABEL_WIDTH, middle), label, style);
	free(label);

	if (!isnan(line->busy_pct))
		canvas_label(canvas, point_at(WIDTH + GAP, middle),
		             quantity_text(QUANTITY_PERCENT, line->busy_pct).text,
		             style_lettering(TEXT_TICK, ANCHOR_START));
}

static void draw_ruler(struct canvas *canvas, const struct picture *picture, double top,
                       double bottom)
{
	struct lettering style = style_lettering(TEXT_TICK, ANCHOR_MIDDLE);
	vec_each(tick, &picture->ticks) {
		double x = tick->cell * WIDTH / picture->cell_count;
		canvas_line(canvas, point_at(x, top - 3), point_at(x, bottom),
		            (struct pen){.colour = COLOUR_GRID, .width = 0.5});
		if (x + font_width(style.font, span_of(tick->text)) / 2 < WIDTH)
			canvas_label(canvas, point_at(x, top - 10), tick->text, style);
	}
	canvas_label(canvas, point_at(WIDTH + GAP, top - 10), "busy",
	             style_lettering(TEXT_TICK, ANCHOR_START));
}

static void draw_key(struct canvas *canvas, unsigned hues, double y)
{
	struct lettering style = style_lettering(TEXT_NAME, ANCHOR_START);
	double x = 0;
	for (enum hue hue = 0; hue < HUES; hue++) {
		if (!(hues >> hue & 1))
			continue;
		canvas_rectangle(canvas, point_at(x, y - SWATCH_SIZE / 2),
		                 point_at(x + SWATCH_SIZE, y + SWATCH_SIZE / 2), colour_of(hue));
		canvas_label(canvas, point_at(x + SWATCH_SIZE + GAP, y), hue_names[hue], style);
		x += SWATCH_SIZE + 3 * GAP + font_width(style.font, span_of(hue_names[hue]));
	}
}

static void draw_heading(struct canvas *canvas, const char *text, enum text_role role, double y)
{
	struct lettering style = style_lettering(role, ANCHOR_START);
	char *fitted = font_fit(style.font, span_of(text), LABEL_WIDTH + WIDTH);
	canvas_label(canvas, point_at(-LABEL_WIDTH, y), fitted, style);
	free(fitted);
}

void chart_draw_pictures(struct canvas *canvas, const struct pictures *pictures)
{
	double y = 0;
	vec_each(picture, pictures) {
		draw_heading(canvas, picture->title, TEXT_TITLE, y);
		draw_heading(canvas, picture->subtitle, TEXT_SUBTITLE, y + LINE_PITCH);
		y += 3 * LINE_PITCH;

		draw_ruler(canvas, picture, y, y + (double)picture->lines.count * LINE_PITCH);
		vec_each(line, &picture->lines) {
			draw_line(canvas, picture, line, y);
			y += LINE_PITCH;
		}
		draw_key(canvas, picture_hues(picture), y + LINE_PITCH / 2);
		y += 3 * LINE_PITCH;
	}
}
