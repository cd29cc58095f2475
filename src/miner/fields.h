/*
 * fields.h - what one matched line says, with its numbers in base units.
 *
 * The texts borrow from the line.
 */
#ifndef PROFSIFT_MINER_FIELDS_H
#define PROFSIFT_MINER_FIELDS_H

#include "miner/rules.h"

/* Label, name, id, group, key and cols. */
enum { TEXT_FIELDS = CAPTURE_COLS + 1 };

struct fields {
	struct span texts[TEXT_FIELDS];
	double index, iteration, time_ns, tflops; /* NAN if absent */
	bool never_measured;                      /* the time is a placeholder */
	bool bad, skip;
	bool unreadable;  /* a number is not one */
	bool reaches_end; /* a number ends the line, so a cut could have shortened it */
};

void fields_clear(struct fields *fields);

/* From the captures of the last match. */
void fields_read(struct fields *fields, const struct rule_file *file, const struct rule *rule,
                 const struct matcher *matcher, struct span line);

/* From the text of each field. A field that is absent has NULL data. */
void fields_convert(struct fields *fields, const struct rule_file *file,
                    const struct span texts[CAPTURE_COUNT]);

/* Gives `to` the numbers and marks of `from` that it lacks. */
void fields_fill_numbers(struct fields *to, const struct fields *from);

#endif
