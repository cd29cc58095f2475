/*
 * columns.h - the columns that many views have: set, run, name, file, line, and a grouping's own.
 */
#ifndef PROFSIFT_VIEWS_COLUMNS_H
#define PROFSIFT_VIEWS_COLUMNS_H

#include "analysis/matching.h"
#include "table/table.h"

#define SET_COLUMN                                                                                 \
	{                                                                                              \
		.name = "set", .title = "Set", .flags = COLUMN_CONTEXT | COLUMN_LABEL, .priority = 2,      \
		.role = ROLE_SET                                                                           \
	}
#define RUN_COLUMN(how)                                                                            \
	{                                                                                              \
		.name = "run", .title = "Run", .flags = COLUMN_CONTEXT | (how), .priority = 2,             \
		.role = ROLE_RUN                                                                           \
	}
#define KERNEL_COLUMN                                                                              \
	{                                                                                              \
		.name = "name", .title = "Name", .flags = COLUMN_KEY | COLUMN_KERNEL, .priority = 1,       \
		.role = ROLE_IDENTITY                                                                      \
	}
#define FILE_COLUMN(place)                                                                         \
	{                                                                                              \
		.name = "file", .title = "File", .flags = COLUMN_PATH | COLUMN_CONTEXT,                    \
		.priority = (place), .role = ROLE_FILE                                                     \
	}
#define LINE_COLUMN(place)                                                                         \
	{                                                                                              \
		.name = "line", .title = "Line", .quantity = QUANTITY_ID, .priority = (place),             \
		.role = ROLE_LINE                                                                          \
	}

/* Makes a column one of the defaults. */
void show_column(struct table *table, size_t column);

/* Appends the columns that the grouping needs, and returns the first. */
size_t add_variant_columns(struct table *table, enum group_by group);
void put_variant(struct table *table, size_t first, enum group_by group, const char *variant);

#endif
