#include "chart/vector/canvas.h"

static const char *const anchor_names[] = {
	[ANCHOR_START] = "start",
	[ANCHOR_MIDDLE] = "middle",
	[ANCHOR_END] = "end",
};

static const char *const entities[256] = {['<'] = "&lt;", ['>'] = "&gt;", ['&'] = "&amp;"};

static void write_attribute(struct text *out, const char *name, double number)
{
	text_addf(out, " %s=\"", name);
	canvas_write_number(out, number);
	text_add_char(out, '"');
}

static void write_colour(struct text *out, const char *name, uint32_t colour)
{
	text_addf(out, " %s=\"#%06x\"", name, (unsigned)colour);
}

static void write_figure(struct text *out, const struct figure *figure, const struct box *page)
{
	bool filled = figure->pen.width == 0;
	text_addf(out, "<%s points=\"", filled ? "polygon" : "polyline");
	vec_each(point, &figure->points) {
		canvas_write_point(out, *point, page);
		text_add_char(out, point == vec_last(&figure->points) ? '"' : ' ');
	}
	write_colour(out, filled ? "fill" : "stroke", figure->pen.colour);
	if (!filled)
		write_attribute(out, "stroke-width", figure->pen.width);
	text_add(out, "/>\n");
}

static void write_escaped(struct text *out, const char *text)
{
	for (; *text; text++) {
		const char *entity = entities[(unsigned char)*text];
		text_add_span(out, entity ? span_of(entity) : span_at(text, 1));
	}
}

static void write_label(struct text *out, const struct label *label, const struct box *page)
{
	const struct lettering *style = &label->style;
	struct point at = label_baseline(label);
	text_add(out, "<text");
	write_attribute(out, "x", at.x - page->left);
	write_attribute(out, "y", at.y - page->top);
	write_attribute(out, "font-size", style->font.size);
	write_colour(out, "fill", style->colour);
	text_addf(out, " text-anchor=\"%s\"", anchor_names[style->anchor]);
	if (style->font.bold)
		text_add(out, " font-weight=\"bold\"");
	if (style->degrees) {
		text_addf(out, " transform=\"rotate(%d ", -style->degrees);
		canvas_write_point(out, at, page);
		text_add(out, ")\"");
	}
	text_add_char(out, '>');
	write_escaped(out, label->text);
	text_add(out, "</text>\n");
}

void canvas_write_svg(const struct canvas *canvas, struct text *out)
{
	struct box page = canvas_page(canvas);
	double width = page.right - page.left, height = page.bottom - page.top;
	text_addf(out,
	          "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
	          "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0fpt\" height=\"%.0fpt\""
	          " viewBox=\"0 0 %.0f %.0f\" fill=\"none\" stroke-linejoin=\"round\""
	          " font-family=\"Helvetica, Arial, 'Liberation Sans', sans-serif\">\n"
	          "<rect width=\"100%%\" height=\"100%%\" fill=\"#ffffff\"/>\n",
	          width, height, width, height);
	vec_each(figure, &canvas->figures)
		write_figure(out, figure, &page);
	vec_each(label, &canvas->labels)
		write_label(out, label, &page);
	text_add(out, "</svg>\n");
}
