/*
 * table.h - typed columns with units: what every view produces and every output consumes.
 *
 * A table owns copies of all its strings, so it outlives the model that it was built from.
 */
#ifndef PROFSIFT_TABLE_TABLE_H
#define PROFSIFT_TABLE_TABLE_H

#include "base/error.h"
#include "base/strpool.h"
#include "base/text/units.h"

enum column_flag {
	COLUMN_KEY = 1 << 0,     /* names the row: pinned on screen, and what --match looks at */
	COLUMN_EXTRA = 1 << 1,   /* only on request */
	COLUMN_KERNEL = 1 << 2,  /* people see short, distinct kernel names */
	COLUMN_LABEL = 1 << 3,   /* the same, but whole wherever it fits */
	COLUMN_PATH = 1 << 4,    /* its end matters most */
	COLUMN_CONTEXT = 1 << 5, /* people need it only where it varies */
	COLUMN_BAR = 1 << 6,     /* drawn with a bar: of 100 if a percentage, else of the largest */
	COLUMN_SIGNED = 1 << 7,  /* a change: shown with its sign */
	COLUMN_STATUS = 1 << 8,  /* a verdict, which the screen colours */
	COLUMN_MEASURE = 1 << 9, /* what a chart shows by default */
	COLUMN_HASH = 1 << 10,   /* people need only its first characters */
	COLUMN_BINARY = 1 << 11, /* a size that people know in KiB and MiB */
};

struct column_spec {
	const char *name;
	const char *title;
	enum quantity quantity;
	unsigned flags;
	int priority;          /* where room is short, 1 yields last and 0 first */
	const char *spread_of; /* the column of which this is the standard deviation */
	const char *alias;     /* another name that it answers to */
	const char *section;   /* so that "section/alias" tells equal aliases apart */
	const char *unit;      /* for a number whose unit is no quantity of ours */
};

enum cell_type { CELL_MISSING, CELL_INTEGER, CELL_REAL, CELL_TEXT };

union cell {
	int64_t integer;
	double real;
	size_t string; /* id in the table's pool */
};

struct column {
	struct column_spec spec;
	union cell *cells;
	unsigned char *types;
	size_t filled; /* later rows are missing */
	size_t capacity;
};

struct table {
	VEC(struct column) columns;
	size_t row_count;
	struct strpool strings;
	const char *title;         /* static, as "Kernels" */
	const char *reading_order; /* static: the columns that people see first, joined by commas */
	struct text summary;       /* of the whole table, as "41 · 1.84 s" */
	struct strings remarks;    /* what a reader must know to trust it */
	struct indexes unfinished_rows; /* in order: those that a growing log may still change */
};

struct table *table_new(const char *title, const struct column_spec *specs, size_t count);
void table_free(struct table *table);

/* Returns the new column's index. */
size_t table_add_column(struct table *table, const struct column_spec *spec);

/* Starts a row of missing cells, which the table_put functions fill. NAN and NULL stay missing. */
void table_add_row(struct table *table);
void table_put_number(struct table *table, size_t column, long double value);
void table_put_integer(struct table *table, size_t column, int64_t value);
void table_put_text(struct table *table, size_t column, const char *text);
void table_put_span(struct table *table, size_t column, struct span text);
void table_put_same(struct table *table, size_t column, size_t earlier_row);
void table_set_text(struct table *table, size_t column, size_t row, struct span text);

static inline const struct column_spec *table_spec(const struct table *table, size_t column)
{
	return &table->columns.items[column].spec;
}

static inline enum cell_type table_type(const struct table *table, size_t column, size_t row)
{
	const struct column *of = &table->columns.items[column];
	return row < of->filled ? (enum cell_type)of->types[row] : CELL_MISSING;
}

static inline union cell table_cell(const struct table *table, size_t column, size_t row)
{
	return table->columns.items[column].cells[row];
}

/* NAN unless the cell holds a number. */
long double table_number(const struct table *table, size_t column, size_t row);

/* NULL unless the cell holds text. */
const char *table_text(const struct table *table, size_t column, size_t row);

bool table_column_is_empty(const struct table *table, size_t column);
bool table_column_varies(const struct table *table, size_t column);

/* The column of exactly this name, or the first with this flag, or NOT_FOUND. */
size_t table_column_named(const struct table *table, const char *name);
size_t table_column_flagged(const struct table *table, enum column_flag flag);

/* The column that holds the standard deviation of this one, or NOT_FOUND. */
size_t table_spread_column(const struct table *table, size_t column);

/* Finds a column as a user names it: in any case, without its unit suffix, or by alias. */
bool table_find_column(const struct table *table, const char *name, size_t *column,
                       struct error *err);

#endif
