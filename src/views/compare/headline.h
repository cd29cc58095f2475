/*
 * headline.h - what a diff says before its rows: the sides, the result end to end, and the verdict.
 */
#ifndef PROFSIFT_VIEWS_COMPARE_HEADLINE_H
#define PROFSIFT_VIEWS_COMPARE_HEADLINE_H

#include "views/compare/comparison.h"

/* As a fraction. A smaller one is printed as 0.0%. */
#define SMALLEST_CHANGE_SHOWN 0.0005

/* Appends "182 ms → 190 ms". */
void write_from_to(struct text *out, enum quantity quantity, long double base, long double new);

/* As "+4.4%". */
struct number_text change_text(long double base, long double new);

/* Writes the summary, and puts the comparison's remarks before the table's own. */
void write_headline(struct table *table, const struct comparison *comparison);

#endif
