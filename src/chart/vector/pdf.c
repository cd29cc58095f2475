#include <math.h>

#include "chart/vector/canvas.h"

/* Objects are written in this order. */
enum { CATALOG = 1, PAGE_TREE, PAGE, CONTENT, REGULAR_FONT, BOLD_FONT };

struct document {
	struct text bytes;
	struct indexes offsets; /* of each object */
};

static void write_operand(struct text *out, double number)
{
	canvas_write_number(out, number);
	text_add_char(out, ' ');
}

static void write_colour(struct text *out, uint32_t colour, const char *command)
{
	for (int shift = 16; shift >= 0; shift -= 8)
		write_operand(out, (colour >> shift & 0xff) / 255.0);
	text_addf(out, "%s\n", command);
}

static void write_figure(struct text *out, const struct figure *figure, const struct box *page)
{
	bool filled = figure->pen.width == 0;
	write_colour(out, figure->pen.colour, filled ? "rg" : "RG");
	if (!filled) {
		write_operand(out, figure->pen.width);
		text_add(out, "w\n");
	}
	vec_each(point, &figure->points) {
		canvas_write_point(out, *point, page);
		text_add(out, point == figure->points.items ? " m\n" : " l\n");
	}
	text_add(out, filled ? "h f\n" : "S\n");
}

static void write_string(struct text *out, const char *encoded)
{
	text_add_char(out, '(');
	for (; *encoded; encoded++) {
		unsigned byte = (unsigned char)*encoded;
		if (byte >= 0x80)
			text_addf(out, "\\%o", byte);
		else
			text_addf(out, "%s%c", is_one_of(*encoded, "()\\") ? "\\" : "", *encoded);
	}
	text_add_char(out, ')');
}

static void write_label(struct text *out, const struct label *label, const struct box *page)
{
	struct font font = label->style.font;
	struct text encoded = {0};
	font_encode(&encoded, span_of(label->text));
	write_colour(out, label->style.colour, "rg");
	text_addf(out, "BT /%s ", font.bold ? "Bold" : "Regular");
	write_operand(out, font.size);
	text_add(out, "Tf ");

	/* The page is flipped, so the letters are flipped back as they are turned. */
	double angle = label->style.degrees * M_PI / 180;
	const double turn[] = {cos(angle), -sin(angle), -sin(angle), -cos(angle)};
	for (size_t i = 0; i < ARRAY_LEN(turn); i++)
		write_operand(out, turn[i]);
	double width = font_encoded_width(font, text_span(&encoded));
	canvas_write_point(out, label_start(label, width), page);
	text_add(out, " Tm ");
	write_string(out, text_str(&encoded));
	text_add(out, " Tj ET\n");
	text_free(&encoded);
}

static void write_drawing(struct text *out, const struct canvas *canvas, const struct box *page)
{
	/* Make y grow downward as on the canvas, and round the joins of lines. */
	text_addf(out, "1 0 0 -1 0 %.0f cm 1 j\n", page->bottom - page->top);
	vec_each(figure, &canvas->figures)
		write_figure(out, figure, page);
	vec_each(label, &canvas->labels)
		write_label(out, label, page);
}

static void add_object(struct document *document, const char *format, ...) PRINTF_LIKE(2, 3);

static void add_object(struct document *document, const char *format, ...)
{
	va_list values;
	va_start(values, format);
	char *body = xvasprintf(format, values);
	va_end(values);
	vec_add(&document->offsets, document->bytes.len);
	text_addf(&document->bytes, "%zu 0 obj\n%s\nendobj\n", document->offsets.count, body);
	free(body);
}

static void add_font(struct document *document, const char *name)
{
	add_object(document,
	           "<< /Type /Font /Subtype /Type1 /BaseFont /%s /Encoding /WinAnsiEncoding >>", name);
}

static void add_cross_references(struct document *document)
{
	struct text *out = &document->bytes;
	size_t start = out->len, size = document->offsets.count + 1;
	/* Each entry must be exactly 20 bytes, hence the blank before its newline. */
	text_addf(out, "xref\n0 %zu\n0000000000 65535 f \n", size);
	vec_each(offset, &document->offsets)
		text_addf(out, "%010zu 00000 n \n", *offset);
	text_addf(out, "trailer\n<< /Size %zu /Root %d 0 R >>\nstartxref\n%zu\n%%%%EOF\n", size,
	          CATALOG, start);
}

void canvas_write_pdf(const struct canvas *canvas, struct text *out)
{
	struct box page = canvas_page(canvas);
	struct text drawing = {0};
	write_drawing(&drawing, canvas, &page);

	struct document document = {0};
	/* The high bytes tell tools not to convert line ends, which would spoil the offsets. */
	text_add(&document.bytes, "%PDF-1.4\n%\xb5\xb6\xb7\xb8\n");
	add_object(&document, "<< /Type /Catalog /Pages %d 0 R >>", PAGE_TREE);
	add_object(&document, "<< /Type /Pages /Kids [%d 0 R] /Count 1 >>", PAGE);
	add_object(&document,
	           "<< /Type /Page /Parent %d 0 R /MediaBox [0 0 %.0f %.0f] /Contents %d 0 R\n"
	           "/Resources << /Font << /Regular %d 0 R /Bold %d 0 R >> >> >>",
	           PAGE_TREE, page.right - page.left, page.bottom - page.top, CONTENT, REGULAR_FONT,
	           BOLD_FONT);
	add_object(&document, "<< /Length %zu >>\nstream\n%s\nendstream", drawing.len,
	           text_str(&drawing));
	add_font(&document, "Helvetica");
	add_font(&document, "Helvetica-Bold");
	add_cross_references(&document);

	text_add_span(out, text_span(&document.bytes));
	text_free(&document.bytes);
	vec_free(&document.offsets);
	text_free(&drawing);
}
