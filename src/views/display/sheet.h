/*
 * sheet.h - the details of one row, laid out as a page that fits any width.
 *
 * A sheet owns its strings. A zeroed one is empty.
 */
#ifndef PROFSIFT_VIEWS_DISPLAY_SHEET_H
#define PROFSIFT_VIEWS_DISPLAY_SHEET_H

#include "table/table.h"

enum item_kind {
	ITEM_HEADING,
	ITEM_TEXT, /* wrapped */
	ITEM_PAIR, /* a label and a value */
	ITEM_BAR,  /* the same, with a bar */

};

struct item {
	enum item_kind kind;
	char *label, *value;
	double fraction; /* of the full bar */
	bool marked;     /* stands out from its neighbours */
};

struct sheet {
	VEC_FIELDS(struct item);
};

void sheet_heading(struct sheet *sheet, const char *format, ...) PRINTF_LIKE(2, 3);
void sheet_text(struct sheet *sheet, const char *format, ...) PRINTF_LIKE(2, 3);
void sheet_pair(struct sheet *sheet, const char *label, const char *format, ...) PRINTF_LIKE(3, 4);

/* A file, and a line unless that is 0. */
void sheet_source(struct sheet *sheet, const char *path, size_t line);

/* The item lasts until the next is added. */
struct item *sheet_bar(struct sheet *sheet, const char *label, const char *value, double fraction);

/* Every cell of a row that has a value, under its name. */
void sheet_add_row(struct sheet *sheet, const struct table *table, size_t row);

/* The whole of a name that was too long for that. It belongs at the end. */
void sheet_add_long_name(struct sheet *sheet, const struct table *table, size_t row);

void sheet_free(struct sheet *sheet);

#endif
