#include "views/logs/log_lines.h"

enum { FIRST_LINE, LAST_LINE, HEADER_LINES, COLUMNS };

/* Files that were joined end to end repeat their preamble. */
enum { PREAMBLE_LIMIT = 64 };

size_t add_log_line_columns(struct table *table)
{
	static const struct column_spec specs[COLUMNS] = {
		[FIRST_LINE] = {.name = "first_line",
	                    .title = "First line",
	                    .quantity = QUANTITY_ID,
	                    .flags = COLUMN_EXTRA},
		[LAST_LINE] = {.name = "last_line",
	                   .title = "Last line",
	                   .quantity = QUANTITY_ID,
	                   .flags = COLUMN_EXTRA},
		[HEADER_LINES] = {.name = "header_lines", .title = "Header lines", .flags = COLUMN_EXTRA},
	};
	size_t first = table->columns.count;

	for (size_t i = 0; i < COLUMNS; i++)
		table_add_column(table, &specs[i]);
	return first;
}

static void add_number(struct text *list, size_t line)
{
	text_separate(list, " ");
	number_write_int(list, (int64_t)line);
}

void put_log_lines(struct table *table, size_t first, const struct report *report,
                   const struct log_lines *lines)
{
	if (!lines->first || report->digest)
		return;

	table_put_integer(table, first + FIRST_LINE, (int64_t)lines->first);
	table_put_integer(table, first + LAST_LINE, (int64_t)lines->last);

	struct text list = {0};
	for (size_t i = 0; i < MIN(report->preamble.count, PREAMBLE_LIMIT); i++)
		add_number(&list, report->preamble.items[i]);
	if (lines->header)
		add_number(&list, lines->header);

	table_put_text(table, first + HEADER_LINES, list.data);
	text_free(&list);
}
