/* The formats for people: scaled units, short names and no empty columns. */
#include "base/text/utf8.h"
#include "names/shorten.h"
#include "output/printer.h"
#include "views/readable.h"

enum { GAP = 2, TEXT_WIDTH_LIMIT = 400, STREAMED_WIDTH = 8 };

struct shown_column {
	size_t column;
	int limit, width;
};

struct page {
	struct readable readable;
	VEC(struct shown_column) columns;
	struct strings left_out;
	struct text cell;
};

static const struct column_spec *spec_of(const struct page *page, const struct shown_column *shown)
{
	return table_spec(page->readable.table, shown->column);
}

static int page_width(const struct page *page)
{
	int width = -GAP;
	vec_each(shown, &page->columns)
		width += shown->width + GAP;
	return width;
}

/* Such as the two ends of an interval, of which one alone would mislead. */
static bool go_together(const struct column_spec *a, const struct column_spec *b)
{
	return a && a->priority == b->priority && a->flags & b->flags & COLUMN_SIGNED;
}

static void drop_until_fits(struct page *page, int room)
{
	for (const struct column_spec *dropped = NULL; page->columns.count;) {
		struct shown_column *least = page->columns.items;
		vec_each(shown, &page->columns)
			if (yield_order(spec_of(page, shown)) >= yield_order(spec_of(page, least)))
				least = shown;
		const struct column_spec *spec = spec_of(page, least);
		if (spec->priority == 1 || (page_width(page) <= room && !go_together(dropped, spec)))
			return;
		dropped = spec;
		strings_add(&page->left_out, spec->name);
		memmove(least, least + 1, (size_t)(vec_last(&page->columns) - least) * sizeof *least);
		page->columns.count--;
	}
}

static void measure_column(struct page *page, struct shown_column *shown, const struct rows *rows)
{
	shown->width = MAX(readable_width(&page->readable, shown->column, rows, shown->limit),
	                   utf8_width(span_of(spec_of(page, shown)->title)));
}

/* The names get the room that the dropped columns left over. */
static void widen_names(struct page *page, const struct rows *rows, int room)
{
	int cramped = 0, spare = room - page_width(page);
	vec_each(shown, &page->columns)
		cramped += shown->width == shown->limit;
	vec_each(shown, &page->columns) {
		if (spare > 0 && shown->width == shown->limit && holds_names(spec_of(page, shown))) {
			shown->limit = MIN(shown->limit + spare / MAX(cramped, 1), SHORT_NAME_WIDTH);
			measure_column(page, shown, rows);
		}
	}
}

static void page_start(struct page *page, const struct printer *printer)
{
	const struct selection *selection = printer->selection;
	int room = selection->columns_chosen ? 0 : printer->options->width;
	struct indexes columns = {0};
	*page = (struct page){.readable = {.table = selection->table}};
	if (printer->options->streamed)
		vec_each(column, &selection->columns)
			vec_add(&columns, *column);
	else
		readable_columns(selection, &columns);
	vec_each(column, &columns) {
		const struct column_spec *spec = table_spec(selection->table, *column);
		int limit = !holds_names(spec) ? TEXT_WIDTH_LIMIT
		            : room             ? MIN(SHORT_NAME_WIDTH, MAX(room * 3 / 10, 16))
		                               : SHORT_NAME_WIDTH;
		struct shown_column *shown =
			vec_push(&page->columns, (struct shown_column){.column = *column, .limit = limit});
		measure_column(page, shown, &selection->rows);
		/* Rows that are printed as they come cannot know how wide later ones are. */
		if (printer->options->streamed)
			shown->width = MAX(shown->width, holds_names(spec) ? limit : STREAMED_WIDTH);
	}
	if (room && !printer->options->streamed) {
		drop_until_fits(page, room);
		widen_names(page, &selection->rows, room);
	}
	vec_free(&columns);
}

static void page_free(struct page *page)
{
	readable_free(&page->readable);
	vec_free(&page->columns);
	strings_free(&page->left_out);
	text_free(&page->cell);
}

/* NOT_FOUND stands for the row of titles. */
static struct span cell_text(struct page *page, const struct shown_column *shown, size_t row)
{
	text_truncate(&page->cell, 0);
	if (row == NOT_FOUND)
		text_add(&page->cell, spec_of(page, shown)->title);
	else
		readable_cell(&page->readable, shown->column, row, shown->limit, &page->cell);
	return text_span(&page->cell);
}

static bool print_line(struct printer *printer, struct page *page, size_t row)
{
	vec_each(shown, &page->columns) {
		struct span text = cell_text(page, shown, row);
		int padding = shown->width - utf8_width(text);
		bool right = is_numeric(spec_of(page, shown)), last = shown == vec_last(&page->columns);
		text_repeat(printer->out, " ", right ? padding : 0);
		utf8_add_displayable(printer->out, text);
		text_repeat(printer->out, " ", last ? 0 : GAP + (right ? 0 : MAX(padding, 0)));
	}
	return printer_end_line(printer);
}

static void print_sentence(struct printer *printer, struct span text)
{
	utf8_add_displayable(printer->out, text);
	printer_end_line(printer);
}

void print_columns(struct printer *printer)
{
	const struct selection *selection = printer->selection;
	struct page page;
	page_start(&page, printer);
	if (!printer->options->streamed) {
		readable_caption(selection, &page.cell);
		print_sentence(printer, text_span(&page.cell));
		vec_each(remark, &selection->table->remarks)
			print_sentence(printer, span_of(*remark));
		vec_each(warning, &selection->table->warnings) {
			text_add(printer->out, "Warning: ");
			utf8_add_displayable(printer->out, span_of(*warning));
			print_sentence(printer, span_of("."));
		}
		printer_end_line(printer);
	}
	bool writing = printer->options->continued || print_line(printer, &page, NOT_FOUND);
	for (size_t i = 0; writing && i < selection->rows.count; i++)
		writing = print_line(printer, &page, selection->rows.items[i]);
	if (page.left_out.count)
		text_addf(printer->out,
		          "\n%zu more column%s in a wider terminal, or with --columns or --format csv.\n",
		          page.left_out.count, plural(page.left_out.count));
	page_free(&page);
}

static void add_markdown(struct text *out, struct span text)
{
	struct text printable = {0};
	utf8_add_printable(&printable, text);
	for (const char *c = text_str(&printable); *c; c++) {
		/* An underscore inside a word is not emphasis. */
		bool inside_word = *c == '_' && c > printable.data && is_alnum(c[-1]) && is_alnum(c[1]);
		if (is_one_of(*c, "<>&"))
			text_add(out, *c == '<' ? "&lt;" : *c == '>' ? "&gt;" : "&amp;");
		else
			text_addf(out, "%s%c", is_one_of(*c, "\\`*_[]|~$@") && !inside_word ? "\\" : "", *c);
	}
	text_free(&printable);
}

static bool print_markdown_row(struct printer *printer, struct page *page, size_t row)
{
	vec_each(shown, &page->columns) {
		text_add(printer->out, "| ");
		add_markdown(printer->out, cell_text(page, shown, row));
		text_add_char(printer->out, ' ');
	}
	text_add_char(printer->out, '|');
	return printer_end_line(printer);
}

void print_markdown(struct printer *printer)
{
	const struct selection *selection = printer->selection;
	struct page page;
	page_start(&page, printer);
	if (!printer->options->streamed) {
		readable_caption(selection, &page.cell);
		text_add(printer->out, "**");
		add_markdown(printer->out, text_span(&page.cell));
		text_add(printer->out, "**\n\n");
		vec_each(remark, &selection->table->remarks) {
			add_markdown(printer->out, span_of(*remark));
			text_add(printer->out, "\n\n");
		}
		vec_each(warning, &selection->table->warnings) {
			text_add(printer->out, "Warning: ");
			add_markdown(printer->out, span_of(*warning));
			text_add(printer->out, ".\n\n");
		}
	}
	if (!printer->options->continued) {
		print_markdown_row(printer, &page, NOT_FOUND);
		vec_each(shown, &page.columns)
			text_add(printer->out, is_numeric(spec_of(&page, shown)) ? "| ---: " : "| --- ");
		text_add(printer->out, "|\n");
	}
	for (size_t i = 0;
	     i < selection->rows.count && print_markdown_row(printer, &page, selection->rows.items[i]);
	     i++)
		continue;
	page_free(&page);
}
