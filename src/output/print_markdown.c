/* A table in GitHub's Markdown. */
#include "base/text/markup.h"
#include "base/text/utf8.h"
#include "output/layout.h"

static void print_preamble(struct printer *printer)
{
	struct strings lines = {0};
	layout_preamble(printer->selection, &lines);
	vec_each(line, &lines) {
		const char *emphasis = line == lines.items ? "**" : "";
		text_add(printer->out, emphasis);
		markdown_add_text(printer->out, span_of(*line));
		text_addf(printer->out, "%s\n\n", emphasis);
	}
	strings_free(&lines);
}

static bool print_row(struct printer *printer, struct layout *layout, size_t row)
{
	vec_each(shown, &layout->columns) {
		text_add(printer->out, "| ");
		markdown_add_text(printer->out, layout_cell(layout, shown, row));
		text_add_char(printer->out, ' ');
	}

	text_add_char(printer->out, '|');
	return printer_end_line(printer);
}

static void print_titles(struct printer *printer, struct layout *layout)
{
	print_row(printer, layout, NOT_FOUND);
	vec_each(shown, &layout->columns)
		text_add(printer->out, is_numeric(layout_spec(layout, shown)) ? "| ---: " : "| --- ");
	text_add(printer->out, "|\n");
}

static void print_passage(struct printer *printer, size_t row, size_t number)
{
	struct passage passage = readable_passage(printer->selection->table, row);
	struct text *out = printer->out;

	/* An item's later paragraphs must start in the column of its first. */
	size_t start = out->len;
	text_addf(out, "%zu. ", number);
	int indent = (int)(out->len - start);

	text_add(out, "**");
	markdown_add_text(out, span_of(passage.lead));
	text_add(out, "**\n\n");
	if (passage.body) {
		text_addf(out, "%*s", indent, "");
		markdown_add_text(out, span_of(passage.body));
		text_add(out, "\n\n");
	}

	/* An indented block has no closing mark that a name could hold. */
	if (passage.command) {
		text_addf(out, "%*s    ", indent, "");
		utf8_add_printable(out, span_of(passage.command));
		text_add(out, "\n\n");
	}
	free(passage.lead);
}

void print_markdown(struct printer *printer)
{
	if (readable_is_prose(printer->selection)) {
		print_preamble(printer);
		for (size_t i = 0; i < printer->selection->rows.count; i++)
			print_passage(printer, printer->selection->rows.items[i], i + 1);
		return;
	}

	struct layout layout;
	layout_start(&layout, printer);
	if (!printer->options->streamed)
		print_preamble(printer);
	if (!printer->options->continued)
		print_titles(printer, &layout);

	vec_each(row, &printer->selection->rows)
		if (!print_row(printer, &layout, *row))
			break;
	layout_free(&layout);
}
