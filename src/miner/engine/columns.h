/*
 * columns.h - the value lines under a header rule, turned into fields by the column rules.
 *
 * The header tells what parts the cells: commas, semicolons, tabs, bars or blanks.
 */
#ifndef PROFSIFT_MINER_ENGINE_COLUMNS_H
#define PROFSIFT_MINER_ENGINE_COLUMNS_H

#include "base/text/number.h"
#include "input/grid/cells.h"
#include "miner/engine/fields.h"

/* The header in force. A zeroed one is none. */
struct header {
	const struct rule *rule;
	size_t line;
	struct strings headings;
	struct indexes places; /* for each heading of each column rule: its cell, or NOT_FOUND */
	char delimiter;
	enum number_style style; /* as far as its rows have proved one */
	bool is_interrupted;     /* an empty line has come since its last row */
};

/* Scratch space, which the fields of the last value line borrow. */
struct column_reader {
	struct splitter splitter;
	struct cells cells;
	struct strings respelled; /* those of them that a spreadsheet had formatted */
	struct text joined[CAPTURE_COUNT + 1];
	struct parameter_lists parameters;
	struct matcher *matcher;
};

void column_reader_init(struct column_reader *reader);
void column_reader_free(struct column_reader *reader);

void header_set(struct header *header, const struct rule_file *file, const struct rule *rule,
                struct span columns, struct column_reader *reader);
void header_clear(struct header *header);

enum value_line {
	VALUES_NONE,   /* it is no row of the table */
	VALUES_END,    /* it heads another table */
	VALUES_MISFIT, /* it is a row, but its cells do not fit the headings */
	VALUES_READ,
};

/* The line has lost its prefix. Values are aligned from the right, as tags may come before them. */
enum value_line header_read_values(struct header *header, const struct rule_file *file,
                                   struct span line, struct column_reader *reader,
                                   struct fields *fields);

#endif
