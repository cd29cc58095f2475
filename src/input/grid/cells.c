#include "input/grid/cells.h"

enum { CSV_GROWTH = 64 * 1024, LONG_CELL = 32, STRICT = CSV_STRICT | CSV_STRICT_FINI };

static void start_parser(struct splitter *splitter)
{
	csv_init(&splitter->parser, STRICT);
	csv_set_delim(&splitter->parser, (unsigned char)splitter->delimiter);
	csv_set_blk_size(&splitter->parser, CSV_GROWTH);
}

void splitter_init(struct splitter *splitter, char delimiter)
{
	*splitter = (struct splitter){.delimiter = delimiter};
	start_parser(splitter);
}

void splitter_free(struct splitter *splitter)
{
	csv_free(&splitter->parser);
	vec_free(&splitter->unquoted);
}

/* Up to the first cell that is quoted or padded, the record itself holds what libcsv reports. */
static bool borrow_cell(struct splitter *splitter, size_t len)
{
	struct span rest = splitter->rest;
	bool verbatim = rest.len && len <= rest.len &&
	                (len == rest.len || rest.data[len] == splitter->delimiter) &&
	                (!len || (rest.data[0] > ' ' && rest.data[0] != '"'));
	splitter->rest = span_after(rest, verbatim ? len + 1 : rest.len);
	if (verbatim)
		vec_add(splitter->cells, span_at(rest.data, len));
	return verbatim;
}

static void keep_cell(void *text, size_t len, void *context)
{
	struct splitter *splitter = context;
	if (borrow_cell(splitter, len))
		return;

	char *copy = splitter->unquoted.items + splitter->unquoted.count;
	if (len)
		memcpy(copy, text, len);
	splitter->unquoted.count += len;
	vec_add(splitter->cells, span_at(copy, len));
}

static enum split parse(struct splitter *splitter, struct span record, struct span ending,
                        unsigned char options)
{
	struct csv_parser *parser = &splitter->parser;
	/* With room for the whole record, no cell moves while later ones are added. */
	vec_reserve(&splitter->unquoted, record.len + ending.len + 1);
	splitter->unquoted.count = splitter->cells->count = 0;
	splitter->rest = record;
	csv_set_opts(parser, options);
	bool parsed =
		csv_parse(parser, record.data, record.len, keep_cell, NULL, splitter) == record.len &&
		(!ending.len ||
	     csv_parse(parser, ending.data, ending.len, keep_cell, NULL, splitter) == ending.len);
	if (parsed && csv_fini(parser, keep_cell, NULL, splitter) == 0)
		return SPLIT_OK;

	if (csv_error(parser) == CSV_ENOMEM)
		out_of_memory();
	csv_free(parser);
	start_parser(splitter);
	return parsed ? SPLIT_OPEN_QUOTE : SPLIT_BAD_QUOTE;
}

/*
 * A kernel name is most of a row, and libcsv would copy it byte by byte. If the last cell is quoted
 * and has no quote inside, libcsv parses the row with that cell emptied, and its text is put back.
 */
static bool parse_around_last_cell(struct splitter *splitter, struct span record)
{
	const char *opening = record.len > LONG_CELL && span_last(record) == '"'
	                          ? memrchr(record.data, '"', record.len - 1)
	                          : NULL;
	if (!opening || opening == record.data || opening[-1] != splitter->delimiter ||
	    span_end(record) - opening < LONG_CELL ||
	    parse(splitter, span_between(record.data, opening + 1), span_of("\""), STRICT) !=
	        SPLIT_OK ||
	    vec_last(splitter->cells)->len)
		return false;

	*vec_last(splitter->cells) = span_between(opening + 1, span_end(record) - 1);
	return true;
}

enum split splitter_split(struct splitter *splitter, struct span record, struct cells *cells)
{
	splitter->cells = cells;
	if (parse_around_last_cell(splitter, record))
		return SPLIT_OK;

	enum split result = parse(splitter, record, span_of(""), STRICT);
	/* Some tools do not double the quotes inside a name. */
	if (result == SPLIT_BAD_QUOTE && span_count(record, '"') % 2 == 0)
		return parse(splitter, record, span_of(""), 0);
	return result;
}

void cell_write(struct text *out, struct span cell, char delimiter)
{
	const char special[] = {delimiter, '"', '\n', '\r'};
	bool plain = !is_blank(span_first(cell)) && !is_blank(span_last(cell));
	for (size_t i = 0; plain && cell.len && i < sizeof special; i++)
		plain = !memchr(cell.data, special[i], cell.len);
	if (plain) {
		text_add_span(out, cell);
		return;
	}

	size_t room = 2 * cell.len + 2;
	char *quoted = xmalloc(room);
	text_add_span(out, span_at(quoted, csv_write(quoted, room, cell.data, cell.len)));
	free(quoted);
}

void cells_insert(struct cells *cells, size_t index, struct span cell)
{
	vec_add(cells, cell);
	memmove(cells->items + index + 1, cells->items + index,
	        (cells->count - index - 1) * sizeof *cells->items);
	cells->items[index] = cell;
}
