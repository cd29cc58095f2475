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
#include "table/picture.h"

enum column_flag {
	COLUMN_KEY = 1 << 0,        /* names the row: pinned on screen, and what --match looks at */
	COLUMN_EXTRA = 1 << 1,      /* only on request */
	COLUMN_KERNEL = 1 << 2,     /* people see short, distinct kernel names */
	COLUMN_LABEL = 1 << 3,      /* the same, but whole wherever it fits */
	COLUMN_PATH = 1 << 4,       /* its end matters most */
	COLUMN_CONTEXT = 1 << 5,    /* people need it only where it varies */
	COLUMN_BAR = 1 << 6,        /* drawn with a bar: of 100 if a percentage, else of the largest */
	COLUMN_SIGNED = 1 << 7,     /* a change: shown with its sign */
	COLUMN_STATUS = 1 << 8,     /* a verdict, which the screen colours */
	COLUMN_MEASURE = 1 << 9,    /* what a chart shows by default */
	COLUMN_HASH = 1 << 10,      /* people need only its first characters */
	COLUMN_BINARY = 1 << 11,    /* a size that people know in KiB and MiB */
	COLUMN_UNSHOWN = 1 << 12,   /* exports need it, but people only if they ask */
	COLUMN_PARAMETER = 1 << 13, /* says which case a row is; "parameters" in the reading order */
	COLUMN_PROSE = 1 << 14,     /* whole sentences: people read such a table as a list */
	COLUMN_COMMAND = 1 << 15,   /* ends an entry of that list */
	COLUMN_INSTANT = 1 << 16, /* a point in time, which three digits would not tell from the next */
	COLUMN_PASTED = 1 << 17,  /* people copy it into code, so it is whole when they ask for it */
	COLUMN_UNCUT = 1 << 18,   /* a few words, which the screen shows whole or not at all */
};

/* What a column says about which row is which. All but ROLE_NONE and ROLE_DEPTH identify it. */
enum column_role {
	ROLE_NONE, /* something measured, or said of the row */
	ROLE_IDENTITY,
	ROLE_SET,
	ROLE_RUN,
	ROLE_FILE, /* with ROLE_LINE, where Enter opens the log */
	ROLE_LINE,
	ROLE_DEPTH, /* in a tree whose rows follow their parents, from 0 */
};

/* How a column's cells become one when rows are grouped. */
enum combine {
	COMBINE_NONE, /* a median, or text: a group of several rows keeps only text that all share */
	COMBINE_SAME, /* a setting or identifier, kept if all rows share it */
	COMBINE_SUM,
	COMBINE_SHARE,   /* a part of one set's or run's whole, so summed only within that */
	COMBINE_OVERLAP, /* rows may contain each other, so summed only over rows of one key */
	COMBINE_MIN,
	COMBINE_MAX,
	COMBINE_MEAN, /* weighted by the column `weight`; without one, each row is one measurement */
};

struct column_spec {
	const char *name;
	const char *title;
	enum quantity quantity;
	unsigned flags;
	enum column_role role;
	enum combine combine;
	const char *weight;    /* static */
	int priority;          /* where room is short, 1 yields last and 0 first */
	const char *spread_of; /* the column of which this is the standard deviation */
	const char *same_as;   /* static: where it repeats that column, people see only that it does */
	const char *part_of;   /* the column of text that this one was taken from */
	const char *alias;     /* another name that it answers to */
	const char *section;   /* so that "section/alias" tells equal aliases apart */
	const char *caption;   /* static: the screen spells out the cursor's cell after this word */
	const char *unit;      /* for a number whose unit is no quantity of ours */
};

/* Whether a column is something that was set or counted off, as opposed to measured. */
static inline bool column_is_setting(const struct column_spec *spec)
{
	return spec->role != ROLE_NONE || spec->combine == COMBINE_SAME ||
	       spec->quantity == QUANTITY_ID;
}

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

enum chart_kind {
	CHART_BARS,    /* horizontal, for long names; several series make groups */
	CHART_COLUMNS, /* vertical; several series make groups */
	CHART_PIE,     /* of the first series; a category keeps its colour even where others are zero */
	CHART_LINES,   /* one for each series, across the categories */
	CHART_POINTS,  /* over a numeric axis, each with its label */
};

/* The columns that give each row a roof over its point, and what the slope is called. */
struct roof_layout {
	const char *name, *height, *slope, *slope_name;
};

/* How a table is charted unless asked otherwise. Its strings are static, and may be NULL. */
struct chart_layout {
	enum chart_kind kind;
	/* Names of columns, joined by commas. Without categories, the columns' roles decide both. */
	const char *categories, *series;
	/* A second column that is drawn beside the measure, and what the legend calls the two. */
	const char *companion, *legend[2];
	const char *x;        /* the column of a numeric axis */
	const char *why_no_x; /* the error if that is empty */
	bool log_x, log_y;
	struct roof_layout roof;
	bool wide;       /* a pivot: each column with COLUMN_MEASURE is a series */
	bool sweeps;     /* rows that are curves over a parameter are drawn as that */
	bool summarised; /* the table's summary says more than the chart shows */
};

/* Follows the name of a set whose GPU is not the base's. */
#define OTHER_GPU_MARK "*"

struct groups;

struct table {
	VEC(struct column) columns;
	size_t row_count;
	struct strpool strings;
	const char *title; /* static, as "Kernels" */
	const char
		*reading_order;  /* static or pooled: the columns that people see first, joined by commas */
	struct text summary; /* of the whole table, as "41 · 1.84 s" */
	struct strings remarks;         /* what a reader must know to trust it */
	struct indexes unfinished_rows; /* in order: those that a growing log may still change */
	VEC(uint64_t) row_keys;         /* empty unless table_put_key() was called */
	struct chart_layout chart;
	bool is_derived;         /* a diff, grouping or pivot: its columns are not those of its view */
	struct strings warnings; /* of a diff: how its sides differ */
	struct indexes failing_rows; /* of a diff: those slower than its gate allows */

	/* Of a table with several sets. */
	const char *base_set; /* pooled */
	struct strings sets_on_other_gpus;

	/* If it has these, text and charts show them in place of all its rows. */
	struct pictures text_pictures, chart_pictures;

	/* What its view keeps beside the cells, and how to free that. Both may be NULL. */
	void *attachment;
	void (*release)(void *attachment);

	/* Appends a column of this name, if the table's cells can give one. May be NULL. */
	void (*offer)(struct table *table, const char *name);
	/* Appends more columns to the table's grouping, which has a row for each group. May be NULL. */
	void (*extend_groups)(const struct groups *groups, struct table *grouped);
};

struct table *table_new(const char *title, const struct column_spec *specs, size_t count);
void table_free(struct table *table);

/* For a grouping or pivot: no columns yet, this many rows, and the other's title and remarks. */
struct table *table_derive(const struct table *from, size_t row_count);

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
void table_set_number(struct table *table, size_t column, size_t row, long double value);
void table_copy_cell(struct table *to, size_t column, size_t row, const struct table *from,
                     size_t from_column, size_t from_row);

/* Puts the rows from `first` on in a new order, in which each is counted from that one. */
void table_reorder(struct table *table, size_t first, const struct indexes *order);

/* For rows whose cells do not say which they are, as when tools spell one kernel differently. */
void table_put_key(struct table *table, uint64_t key);

/* Equal for the same thing in any set, run or table: by default, a hash of the identifying cells.
 */
uint64_t table_row_key(const struct table *table, size_t row);

/* Folds a cell into a hash that does not depend on its table. */
uint64_t table_hash_cell(uint64_t hash, const struct table *table, size_t column, size_t row);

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

/* NULL unless the cell holds text. In these two, the column may be NOT_FOUND. */
const char *table_text(const struct table *table, size_t column, size_t row);

bool table_column_is_empty(const struct table *table, size_t column);
bool table_column_varies(const struct table *table, size_t column);

/* The column of exactly this name, or the first with this flag or role, or NOT_FOUND. */
size_t table_column_named(const struct table *table, const char *name);
size_t table_column_flagged(const struct table *table, enum column_flag flag);
size_t table_column_in_role(const struct table *table, enum column_role role);

/* The columns that name a chart's categories and its series: those that vary, or else one. */
void table_chart_columns(const struct table *table, struct indexes *categories,
                         struct indexes *series);

/* The column that holds the standard deviation of this one, or NOT_FOUND. */
size_t table_spread_column(const struct table *table, size_t column);

/* Finds a column as a user names it: in any case, without its unit suffix, or by alias. */
bool table_find_column(const struct table *table, const char *name, size_t *column,
                       struct error *err);

#endif
