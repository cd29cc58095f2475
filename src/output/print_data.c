/* The formats for machines: full names, and plain numbers in base units. */
#include "base/text/utf8.h"
#include "input/grid/cells.h"
#include "output/printer.h"

/* Each distinct string is escaped once, however many rows hold it. */
struct escaper {
	const struct table *table;
	void (*escape)(struct text *out, struct span text, char delimiter);
	char delimiter;
	char **escaped;
};

static struct escaper escaper_start(const struct table *table,
                                    void (*escape)(struct text *, struct span, char),
                                    char delimiter)
{
	return (struct escaper){.table = table,
	                        .escape = escape,
	                        .delimiter = delimiter,
	                        .escaped = xcalloc(strpool_count(&table->strings), sizeof(char *))};
}

static void escaper_free(struct escaper *escaper)
{
	for (size_t id = 0; id < strpool_count(&escaper->table->strings); id++)
		free(escaper->escaped[id]);
	free(escaper->escaped);
}

static void add_cell(struct escaper *escaper, size_t column, size_t row, const char *missing,
                     struct text *out)
{
	enum cell_type type = table_type(escaper->table, column, row);
	if (type == CELL_MISSING) {
		text_add(out, missing);
		return;
	}
	union cell cell = table_cell(escaper->table, column, row);
	if (type == CELL_TEXT && !escaper->escaped[cell.string]) {
		struct text escaped = {0};
		escaper->escape(&escaped, strpool_get(&escaper->table->strings, cell.string),
		                escaper->delimiter);
		escaper->escaped[cell.string] = text_take(&escaped);
	}
	if (type == CELL_TEXT)
		text_add(out, escaper->escaped[cell.string]);
	else if (type == CELL_INTEGER)
		number_write_int(out, cell.integer);
	else
		number_write(out, cell.real);
}

static bool is_control(uint32_t character)
{
	return character < 0x20 || (character >= 0x7f && character < 0xa0);
}

/* The output may well go to a terminal or a spreadsheet, so neither may find a command in it. */
static void escape_delimited(struct text *out, struct span text, char delimiter)
{
	struct text safe = {0};
	if (is_one_of(span_first(text), "=+-@"))
		text_add_char(&safe, '\'');
	while (text.len) {
		uint32_t character = utf8_take(&text);
		bool is_space = character == '\t' || character == '\n';
		utf8_put(&safe, is_space && (delimiter == '\t' || !safe.len) ? ' '
		                : is_control(character) && !is_space         ? '?'
		                                                             : character);
	}
	cell_write(out, text_span(&safe), delimiter);
	text_free(&safe);
}

void print_delimited(struct printer *printer)
{
	const struct selection *selection = printer->selection;
	char delimiter = printer->options->format == FORMAT_TSV ? '\t' : ',';
	struct escaper escaper = escaper_start(selection->table, escape_delimited, delimiter);
	for (size_t i = 0; !printer->options->continued && i < selection->headings.count; i++) {
		escape_delimited(printer->out, span_of(selection->headings.items[i]), delimiter);
		text_add_char(printer->out, (char)(i + 1 < selection->headings.count ? delimiter : '\n'));
	}
	vec_each(row, &selection->rows) {
		vec_each(column, &selection->columns) {
			if (column > selection->columns.items)
				text_add_char(printer->out, delimiter);
			/* A lone empty cell would read back as no row at all. */
			add_cell(&escaper, *column, *row, selection->columns.count == 1 ? "\"\"" : "",
			         printer->out);
		}
		if (!printer_end_line(printer))
			break;
	}
	escaper_free(&escaper);
}

static void escape_json(struct text *out, struct span text, char quote)
{
	text_add_char(out, quote);
	while (text.len) {
		uint32_t character = utf8_take(&text);
		if (character == '"' || character == '\\')
			text_add_char(out, '\\');
		if (is_control(character))
			text_addf(out, "\\u%04x", character);
		else
			utf8_put(out, character);
	}
	text_add_char(out, quote);
}

void print_json(struct printer *printer)
{
	const struct selection *selection = printer->selection;
	struct escaper escaper = escaper_start(selection->table, escape_json, '"');
	bool framed = !printer->options->streamed;
	text_add(printer->out, framed ? "[\n" : "");
	vec_each(row, &selection->rows) {
		text_add(printer->out, framed ? "  {" : "{");
		for (size_t i = 0; i < selection->columns.count; i++) {
			text_add(printer->out, i ? ", " : "");
			escape_json(printer->out, span_of(selection->headings.items[i]), '"');
			text_add(printer->out, ": ");
			add_cell(&escaper, selection->columns.items[i], *row, "null", printer->out);
		}
		text_add(printer->out, framed && row < vec_last(&selection->rows) ? "}," : "}");
		if (!printer_end_line(printer))
			break;
	}
	text_add(printer->out, framed ? "]\n" : "");
	escaper_free(&escaper);
}
