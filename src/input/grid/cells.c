#include "input/grid/cells.h"

enum { CSV_GROWTH = 64 * 1024, STRICT = CSV_STRICT | CSV_STRICT_FINI };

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

struct span take_bare_cells(struct span record, char delimiter, size_t limit, struct cells *cells)
{
	const char *start = record.data, *end = span_end(record);
	cells->count = 0;

	for (const char *at = start; at < end; at++) {
		if (*at == delimiter) {
			vec_add(cells, span_between(start, at));
			start = at + 1;
			if (cells->count == limit)
				break;
		} else if (*at <= '"') {
			break;
		}
	}
	return span_between(start, end);
}

static void keep_cell(void *text, size_t len, void *context)
{
	struct splitter *splitter = context;
	char *copy = splitter->unquoted.items + splitter->unquoted.count;
	if (len)
		memcpy(copy, text, len);

	splitter->unquoted.count += len;
	vec_add(splitter->cells, span_at(copy, len));
}

/* Appends the cells. */
static enum split parse(struct splitter *splitter, struct span text, unsigned char options)
{
	struct csv_parser *parser = &splitter->parser;

	/* With room for the whole text, no cell moves while later ones are added. */
	vec_reserve(&splitter->unquoted, text.len + 1);
	splitter->unquoted.count = 0;

	csv_set_opts(parser, options);
	bool parsed = csv_parse(parser, text.data, text.len, keep_cell, NULL, splitter) == text.len;
	if (parsed && csv_fini(parser, keep_cell, NULL, splitter) == 0)
		return SPLIT_OK;

	if (csv_error(parser) == CSV_ENOMEM)
		out_of_memory();
	csv_free(parser);
	start_parser(splitter);
	return parsed ? SPLIT_OPEN_QUOTE : SPLIT_BAD_QUOTE;
}

/* A kernel's name is most of its row, and libcsv would copy it byte by byte. */
static bool is_one_quoted_cell(struct span text)
{
	return span_first(text) == '"' &&
	       memchr(text.data + 1, '"', text.len - 1) == span_end(text) - 1;
}

enum split splitter_split(struct splitter *splitter, struct span record, struct cells *cells)
{
	struct span rest = take_bare_cells(record, splitter->delimiter, SIZE_MAX, cells);
	if (is_one_quoted_cell(rest)) {
		vec_add(cells, span_at(rest.data + 1, rest.len - 2));
		return SPLIT_OK;
	}

	size_t bare = cells->count;
	splitter->cells = cells;
	enum split result = parse(splitter, rest, STRICT);

	/* Some tools do not double the quotes inside a name. */
	if (result == SPLIT_BAD_QUOTE && span_count(rest, '"') % 2 == 0) {
		cells->count = bare;
		result = parse(splitter, rest, 0);
	}

	/* To libcsv, the empty cell after the last delimiter was an empty record. */
	if (result == SPLIT_OK && bare && cells->count == bare)
		vec_add(cells, span_head(rest, 0));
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
