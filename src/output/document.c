#include "output/document.h"

#include "base/os/outfile.h"
#include "base/text/markup.h"
#include "base/text/utf8.h"
#include "chart/axis.h"
#include "chart/cells.h"
#include "output/html.h"
#include "output/printer.h"
#include "views/display/readable.h"

/* Markdown has no pictures of its own, so its charts are drawn in text. */
enum { CHART_WIDTH = 76, CHART_HEIGHT = 16, LABEL_WIDTH = 34, BAR_CELLS = 28 };

/* A table keeps the columns that a terminal this wide would. */
enum { TABLE_WIDTH = 120 };

#define CODE_INDENT "    "

void document_start(struct document *document, enum format format, const char *title)
{
	*document = (struct document){.format = format};
	if (format == FORMAT_HTML)
		html_begin_page(&document->content, title);
	document_add_heading(document, 1, title);
}

void document_add_heading(struct document *document, int level, const char *text)
{
	if (document->format == FORMAT_HTML) {
		const char tag[] = {'h', (char)('0' + level), '\0'};
		html_add_element(&document->content, tag, NULL, text);
		return;
	}

	text_repeat(&document->content, "#", level);
	text_add_char(&document->content, ' ');
	document_add_paragraph(document, text);
}

void document_add_paragraph(struct document *document, const char *text)
{
	if (document->format == FORMAT_HTML) {
		html_add_element(&document->content, "p", NULL, text);
		return;
	}

	markdown_add_text(&document->content, span_of(text));
	text_add(&document->content, "\n\n");
}

static void add_svg(struct text *out, const struct chart *chart)
{
	struct text file = {0};
	chart_add_svg(&file, chart);

	struct span svg = text_span(&file);
	text_add(out, "<div class=\"scroll\">");
	text_add_span(out, span_after(svg, span_find(svg, "<svg")));
	text_add(out, "</div>\n");
	text_free(&file);
}

/* As a terminal would show it, in a block of code. */
static void add_text_picture(struct text *out, const struct selection *selection)
{
	struct text picture = {0};
	print_to_text(selection, &(struct print_options){.format = FORMAT_TEXT}, &picture);
	for (struct span rest = text_span(&picture); rest.len;) {
		struct span line = span_take_until(&rest, "\n");
		text_addf(out, CODE_INDENT "%.*s\n", SPAN_ARG(line));
	}

	text_add_char(out, '\n');
	text_free(&picture);
}

static void add_pictures(struct document *document, const struct selection *selection)
{
	if (document->format == FORMAT_HTML)
		add_svg(&document->content, &(struct chart){.pictures = &selection->table->chart_pictures});
	else
		add_text_picture(&document->content, selection);
}

void document_add_table(struct document *document, const struct selection *selection)
{
	if (selection->table->chart_pictures.count) {
		add_pictures(document, selection);
		return;
	}

	struct print_options options = {.format = document->format, .width = TABLE_WIDTH};
	struct printer printer = {
		.selection = selection, .options = &options, .out = &document->content};

	if (document->format == FORMAT_HTML) {
		print_html_table(&printer);
		return;
	}

	print_markdown(&printer);
	if (!span_ends(text_span(&document->content), "\n\n"))
		text_add_char(&document->content, '\n');
}

static void add_text_plot(struct text *out, const struct chart *chart)
{
	struct chart_cells drawn = chart_draw_cells(chart, CHART_WIDTH, CHART_HEIGHT);
	const struct chart_cell *cell = drawn.cells;
	struct text line = {0};

	for (int y = 0; y < drawn.height; y++) {
		text_set(&line, span_of(CODE_INDENT));
		for (int x = 0; x < drawn.width; x++, cell++)
			utf8_put(&line, cell->character ? cell->character : ' ');
		while (span_ends(text_span(&line), " "))
			text_truncate(&line, line.len - 1);
		text_addf(out, "%s\n", text_str(&line));
	}

	text_free(&line);
	free(drawn.cells);
}

static void add_code_text(struct text *out, const char *text, int width)
{
	struct text fitted = {0};
	utf8_add_fitted(&fitted, span_of(text), width, CUT_MIDDLE);
	text_add(out, CODE_INDENT);
	utf8_add_printable(out, text_span(&fitted));
	text_repeat(out, " ", width - utf8_width(text_span(&fitted)));
	text_free(&fitted);
}

static void add_text_bar(struct text *out, const struct chart *chart, const char *label,
                         double value, double largest)
{
	add_code_text(out, label, LABEL_WIDTH);
	text_add_char(out, ' ');
	add_bar(out, fabs(value) / largest, BAR_CELLS);
	text_addf(out, " %s\n", quantity_text(chart->quantity, value).text);
}

/* With several series, each category heads a bar for each. */
static void add_text_bars(struct text *out, const struct chart *chart)
{
	bool has_groups = chart->series.count > 1;
	double largest = 0;
	vec_each(series, &chart->series)
		vec_each(value, &series->values)
			largest = fmax(largest, fabs(*value));

	for (size_t i = 0; i < chart->categories.count; i++) {
		const char *category = chart->categories.items[i];
		if (has_groups) {
			add_code_text(out, category, MIN(utf8_width(span_of(category)), CHART_WIDTH));
			text_add_char(out, '\n');
		}

		vec_each(series, &chart->series) {
			char *label = has_groups ? xasprintf("  %s", series->name) : xstrdup(category);
			add_text_bar(out, chart, label, (double)series_datum(series, i).value, largest);
			free(label);
		}
	}
}

void document_add_chart(struct document *document, const struct chart *chart)
{
	struct text *out = &document->content;
	if (document->format == FORMAT_HTML) {
		add_svg(out, chart);
		return;
	}

	char *caption = xasprintf("%s:", chart->value_label ? chart->value_label : chart->title);
	document_add_paragraph(document, caption);
	free(caption);

	if (chart->has_x || chart->kind == CHART_LINES)
		add_text_plot(out, chart);
	else
		add_text_bars(out, chart);
	text_add_char(out, '\n');
}

bool document_write(struct document *document, const char *path, struct error *err)
{
	if (document->format == FORMAT_HTML)
		html_end_page(&document->content);
	return outfile_write(path, text_span(&document->content), err);
}

void document_free(struct document *document)
{
	text_free(&document->content);
}
