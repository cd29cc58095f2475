/* A table in HTML. */
#include "base/text/markup.h"
#include "output/html.h"
#include "output/layout.h"

/* A phone shows this many columns: those that yield last. */
enum { PHONE_COLUMNS = 4 };

/* Text that is wider than this may be broken over lines. */
enum { UNBROKEN_WIDTH = 16 };

static bool is_minor(const struct layout *layout, const struct shown_column *shown)
{
	int order = yield_order(layout_spec(layout, shown));
	size_t ahead = 0;
	vec_each(other, &layout->columns) {
		int other_order = yield_order(layout_spec(layout, other));
		ahead += other_order < order || (other_order == order && other < shown);
	}
	return order > 1 && ahead >= PHONE_COLUMNS;
}

/* The classes of each column's cells. */
static struct strings column_classes(const struct layout *layout, bool shows_all)
{
	struct strings classes = {0};
	vec_each(shown, &layout->columns) {
		const struct column_spec *spec = layout_spec(layout, shown);
		const char *kind = is_numeric(spec) ? "number" : "text";
		if (!is_numeric(spec) && shown->width > UNBROKEN_WIDTH)
			kind = "name";
		strings_addf(&classes, "%s%s", kind, !shows_all && is_minor(layout, shown) ? " minor" : "");
	}
	return classes;
}

static void print_cell(struct text *out, struct layout *layout, const struct shown_column *shown,
                       size_t row, const char *class)
{
	const struct table *table = layout->readable.table;
	const struct column_spec *spec = layout_spec(layout, shown);
	const char *whole = table_text(table, shown->column, row);
	long double value = table_number(table, shown->column, row);
	struct span text = layout_cell(layout, shown, row);

	if (spec->flags & COLUMN_BAR && spec->quantity == QUANTITY_PERCENT && value > 0)
		text_addf(out, "<td class=\"%s bar\" style=\"--fill: %.0Lf%%\"", class, fminl(value, 100));
	else
		text_addf(out, "<td class=\"%s\"", class);

	if (whole && holds_names(spec) && !span_is(span_trim(text), whole)) {
		text_add(out, " title=\"");
		html_add_text(out, span_of(whole));
		text_add_char(out, '"');
	}

	text_add_char(out, '>');
	html_add_text(out, text);
	text_add(out, "</td>");
}

static void print_rows(struct printer *printer)
{
	const struct selection *selection = printer->selection;
	struct text *out = printer->out;
	struct layout layout;
	layout_start(&layout, printer);
	struct strings classes = column_classes(&layout, selection->columns_chosen);

	text_add(out, "<div class=\"scroll\"><table>\n<tr>");
	for (size_t i = 0; i < layout.columns.count; i++)
		html_add_element(out, "th", classes.items[i],
		                 layout_spec(&layout, &layout.columns.items[i])->title);
	text_add(out, "</tr>\n");

	vec_each(row, &selection->rows) {
		text_add(out, "<tr>");
		for (size_t i = 0; i < layout.columns.count; i++)
			print_cell(out, &layout, &layout.columns.items[i], *row, classes.items[i]);
		text_add(out, "</tr>");
		if (!printer_end_line(printer))
			break;
	}
	text_add(out, "</table></div>\n");

	strings_free(&classes);
	layout_free(&layout);
}

static void print_passage(struct text *out, const struct table *table, size_t row)
{
	struct passage passage = readable_passage(table, row);
	text_add(out, "<div class=\"item\">\n");
	html_add_element(out, "p", "lead", passage.lead);
	if (passage.body)
		html_add_element(out, "p", NULL, passage.body);
	if (passage.command)
		html_add_element(out, "code", NULL, passage.command);
	text_add(out, "</div>\n");
	free(passage.lead);
}

void print_html_table(struct printer *printer)
{
	const struct selection *selection = printer->selection;
	struct strings lines = {0};
	layout_preamble(selection, &lines);
	vec_each(line, &lines)
		html_add_element(printer->out, "p", line == lines.items ? "caption" : "remark", *line);
	strings_free(&lines);

	if (!readable_is_prose(selection)) {
		print_rows(printer);
		return;
	}
	vec_each(row, &selection->rows)
		print_passage(printer->out, selection->table, *row);
}

void print_html(struct printer *printer)
{
	html_begin_page(printer->out, printer->selection->table->title);
	print_html_table(printer);
	html_end_page(printer->out);
}
