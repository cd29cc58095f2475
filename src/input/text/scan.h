/*
 * scan.h - the lines of a job log with their prefixes removed, one rank at a time.
 *
 * Ranks print at once, so a table's lines may have other ranks' lines between them. Looking ahead
 * sees only the current rank's lines; the others wait their turn. A line lasts until the next
 * call. The scan borrows the lines and the report.
 */
#ifndef PROFSIFT_INPUT_TEXT_SCAN_H
#define PROFSIFT_INPUT_TEXT_SCAN_H

#include "input/text/lines.h"
#include "input/text/prefix_shape.h"
#include "model/report.h"

struct held_line {
	struct span whole; /* owned */
	struct line line;  /* the end of that */
	size_t sequence;
};

struct queue {
	VEC_FIELDS(struct held_line);
	size_t head;
};

/* Whose line came next in the file. */
struct turn {
	size_t rank, sequence;
};

struct scan {
	struct lines *lines;
	struct report *report;
	/* Whether a line that fits no row starts something else, such as another table. */
	bool (*is_boundary)(struct span text);

	struct strpool ranks; /* the first is that of lines without a prefix */
	struct text rank_key;
	size_t rank;
	size_t last_number, last_rank; /* of the line that was last read from the file */

	VEC(struct queue) queues; /* by rank */
	VEC(struct turn) turns;   /* of the held lines, and of some that were taken out of turn */
	size_t next_turn;
	size_t held, held_bytes, sequence;
	struct span last_taken; /* owned */

	struct prefix_shapes shapes;
	struct queue passed;     /* the latest lines outside a table */
	size_t studied_up_to;    /* the shapes are right as far as this line */
	size_t fruitless_up_to;  /* and no new one is to be found as far as this */
	struct idmap openers;    /* by a hash of their words */
	struct indexes attempts; /* for each of those */
	size_t foreign_lines;    /* inside tables */
	bool saw_prefix;
	bool saw_other_lines; /* than those of tables; the readers set it */
	bool adds_no_blank;   /* so a blank after a launcher's label is the line's own */
};

void scan_start(struct scan *scan, struct lines *lines, struct report *report,
                bool (*is_boundary)(struct span text));
void scan_finish(struct scan *scan);

/* Looks at the earliest line not yet taken, and turns to its rank. */
bool scan_turn(struct scan *scan, struct line *line);

/* Looks at the rank's next line, or one that many further on. */
bool scan_peek(struct scan *scan, size_t ahead, struct line *line);

/* Takes the rank's next line, which must have been looked at. */
void scan_take(struct scan *scan);

/* The same, for a line outside any table. It comes again if it turns out to have had a prefix. */
void scan_pass(struct scan *scan);

/*
 * Looks for an unknown prefix on the line of the current turn, which must be one that `opens`
 * a table. If there is one, lines may have changed their rank, so the caller takes a new turn.
 */
bool scan_learn_prefix(struct scan *scan, bool (*opens)(struct span text));

/*
 * Notes a line inside a table that gave no row. It is a warning, with this cause, if the line could
 * be what is left of a row.
 */
void scan_note_skipped(struct scan *scan, const struct line *line, const char *cause);

/* The current rank's label, or an empty span. */
struct span scan_rank(const struct scan *scan);

/* Whether so many lines are waiting that the scan will look no further for the rank's. */
bool scan_is_full(const struct scan *scan);

/* Whether no line is waiting, so that scan->lines may be used directly. */
bool scan_is_direct(const struct scan *scan);

#endif
