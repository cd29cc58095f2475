/*
 * columns.h - the value lines under a header rule, turned into fields by the column rules.
 */
#ifndef PROFSIFT_MINER_COLUMNS_H
#define PROFSIFT_MINER_COLUMNS_H

#include "input/grid/cells.h"
#include "miner/fields.h"

/* The header in force. A zeroed one is none. */
struct header {
	const struct rule *rule;
	struct strings headings;
	char delimiter;
};

/* Scratch space, which the fields of the last value line borrow. */
struct column_reader {
	struct splitter splitter;
	struct cells cells;
	struct text joined[CAPTURE_COUNT];
	struct matcher *matcher;
};

void column_reader_init(struct column_reader *reader);
void column_reader_free(struct column_reader *reader);

void header_set(struct header *header, const struct rule *rule, struct span columns,
                struct column_reader *reader);
void header_clear(struct header *header);

enum value_line { VALUES_NONE, VALUES_SHORT, VALUES_READ };

/* Values are aligned from the right, since a launcher's prefix may hold commas. */
enum value_line header_read_values(const struct header *header, const struct rule_file *file,
                                   struct span line, struct column_reader *reader,
                                   struct fields *fields);

#endif
