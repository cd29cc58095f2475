/*
 * number.h - numbers as any locale writes them, read and written without the process's locale.
 *
 * Values travel as long double, which holds every 64-bit integer exactly. NAN means missing.
 */
#ifndef PROFSIFT_BASE_TEXT_NUMBER_H
#define PROFSIFT_BASE_TEXT_NUMBER_H

#include <math.h>

#include "base/text/text.h"

/*
 * Most spellings can be read only one way. The style settles those that cannot: a single point
 * or comma before exactly three digits, as in "1.504".
 */
enum number_style {
	STYLE_UNGROUPED, /* either mark starts a fraction */
	STYLE_GROUPED,   /* either mark groups thousands */
	STYLE_POINT,     /* 1,234.5 */
	STYLE_COMMA,     /* 1.234,5 */
	STYLE_UNKNOWN,   /* it could be either, so such a number is not read */
};

enum number_status {
	NUMBER_OK,
	NUMBER_ABSENT, /* empty, "n/a", "nan" and the like */
	NUMBER_INVALID,
	NUMBER_OVERFLOW,
	NUMBER_AMBIGUOUS, /* only in STYLE_UNKNOWN */
};

/*
 * Reads the whole of text, times scale. The scale is applied before the decimal exponent, so
 * "0.782" times 1e6 is exactly 782000. *value is NAN unless the status is NUMBER_OK.
 */
enum number_status number_parse(struct span text, enum number_style style, long double scale,
                                long double *value);

/* What is wrong with a number of this status, as "overflows", or NULL. */
const char *number_fault(enum number_status status);

/* Plain digits with an optional minus sign, within 64 bits. */
bool number_parse_int(struct span text, int64_t *value);

/* The style that text proves, or `otherwise`. */
enum number_style number_style_of(struct span text, enum number_style otherwise);

/*
 * The style of a file with this delimiter, given what its numbers have proved. Whoever saves a file
 * with commas writes decimal points, unless the numbers show otherwise.
 */
enum number_style number_style_between(char delimiter, enum number_style proven);

/* How many leading bytes of text look like a number, as opposed to a unit after it. */
size_t number_length(struct span text);

bool number_is_integer(long double value);

/* For machines: integers exactly, anything else with 15 significant digits. */
void number_write(struct text *out, long double value);
void number_write_int(struct text *out, int64_t value);

/* As Python prints a float: the fewest digits that read back the same, as in 3936.0 and 1e-05. */
void number_write_python(struct text *out, double value);

#endif
