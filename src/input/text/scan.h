/*
 * scan.h - the lines of a job log with their prefixes removed, one speaker at a time.
 *
 * Ranks print at once, so a table's lines may have other ranks' lines between them. Looking ahead
 * sees only the current speaker's lines; the others wait their turn. A line lasts until the next
 * call. The scan borrows the lines and the report.
 */
#ifndef PROFSIFT_INPUT_TEXT_SCAN_H
#define PROFSIFT_INPUT_TEXT_SCAN_H

#include "input/text/lines.h"
#include "model/report.h"

struct held_line {
	struct line line; /* its text is owned */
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
	struct strpool ranks; /* the first is nobody */
	VEC(struct queue) queues;
	VEC(struct turn) turns; /* of the held lines, and of some that were taken out of turn */
	size_t next_turn;
	bool saw_prefix;
	bool adds_no_blank; /* so a blank after a prefix is the line's own */
	size_t rank;
	size_t held, held_bytes, sequence;
	char *last_taken;
};

void scan_start(struct scan *scan, struct lines *lines, struct report *report,
                bool (*is_boundary)(struct span text));
void scan_finish(struct scan *scan);

/* Looks at the earliest line not yet taken, and turns to its speaker. */
bool scan_turn(struct scan *scan, struct line *line);

/* Looks at the speaker's next line, or one that many further on. */
bool scan_peek(struct scan *scan, size_t ahead, struct line *line);

/* Takes the speaker's next line, which must have been looked at. */
void scan_take(struct scan *scan);

/* The current speaker's label, or an empty span. */
struct span scan_rank(const struct scan *scan);

/* Whether so many lines are waiting that the scan will look no further for the speaker's. */
bool scan_is_full(const struct scan *scan);

/* Whether no line is waiting, so that scan->lines may be used directly. */
bool scan_is_direct(const struct scan *scan);

#endif
