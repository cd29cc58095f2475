/* Aligned columns, for a terminal or a job's log. */
#include "base/text/utf8.h"
#include "chart/glyphs.h"
#include "output/layout.h"

enum { PASSAGE_INDENT = 4 };

static bool print_line(struct printer *printer, struct layout *layout, size_t row)
{
	vec_each(shown, &layout->columns) {
		struct span text = layout_cell(layout, shown, row);
		int padding = shown->width - utf8_width(text);
		bool right = is_numeric(layout_spec(layout, shown)),
			 last = shown == vec_last(&layout->columns);

		text_repeat(printer->out, " ", right ? padding : 0);
		utf8_add_displayable(printer->out, text);
		text_repeat(printer->out, " ", last ? 0 : COLUMN_GAP + (right ? 0 : MAX(padding, 0)));
	}
	return printer_end_line(printer);
}

static void print_preamble(struct printer *printer)
{
	struct strings lines = {0};
	layout_preamble(printer->selection, &lines);
	vec_each(line, &lines) {
		utf8_add_displayable(printer->out, span_of(*line));
		printer_end_line(printer);
	}

	printer_end_line(printer);
	strings_free(&lines);
}

/* With a width of 0, it stays one line. */
static void print_paragraph(struct printer *printer, const char *first, const char *text, int width)
{
	struct strings lines = {0};
	if (text && width)
		utf8_wrap(&lines, span_of(text), MAX(width - PASSAGE_INDENT, PASSAGE_INDENT));
	else if (text)
		strings_add(&lines, text);

	vec_each(line, &lines) {
		text_addf(printer->out, "%-*s", PASSAGE_INDENT, line == lines.items ? first : "");
		utf8_add_displayable(printer->out, span_trim(span_of(*line)));
		printer_end_line(printer);
	}
	strings_free(&lines);
}

static void print_passages(struct printer *printer)
{
	const struct selection *selection = printer->selection;
	print_preamble(printer);

	for (size_t i = 0; i < selection->rows.count; i++) {
		struct passage passage = readable_passage(selection->table, selection->rows.items[i]);
		char *number = xasprintf("%zu.", i + 1);
		if (i)
			printer_end_line(printer);

		print_paragraph(printer, number, passage.lead, printer->options->width);
		print_paragraph(printer, "", passage.body, printer->options->width);
		print_paragraph(printer, "", passage.command, 0);
		free(number);
		free(passage.lead);
	}
}

static void print_pictures(struct printer *printer, const struct table *table)
{
	struct strings lines = {0};
	strings_add_all(&lines, &table->remarks);
	vec_each(picture, &table->text_pictures) {
		if (lines.count)
			strings_add(&lines, "");
		picture_to_lines(picture, &lines);
	}

	vec_each(line, &lines) {
		utf8_add_displayable(printer->out, span_of(*line));
		printer_end_line(printer);
	}
	strings_free(&lines);
}

void print_columns(struct printer *printer)
{
	const struct selection *selection = printer->selection;
	if (selection->table->text_pictures.count && selection_is_whole(selection)) {
		print_pictures(printer, selection->table);
		return;
	}

	if (readable_is_prose(selection)) {
		print_passages(printer);
		return;
	}

	struct layout layout;
	layout_start(&layout, printer);
	if (!printer->options->streamed)
		print_preamble(printer);

	bool writing = printer->options->continued || print_line(printer, &layout, NOT_FOUND);
	for (size_t i = 0; writing && i < selection->rows.count; i++)
		writing = print_line(printer, &layout, selection->rows.items[i]);

	if (layout.left_out.count)
		text_addf(printer->out,
		          "\n%zu more column%s in a wider terminal, or with --columns or --format csv.\n",
		          layout.left_out.count, plural(layout.left_out.count));
	layout_free(&layout);
}
