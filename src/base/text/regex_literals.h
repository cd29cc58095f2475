/*
 * regex_literals.h - the plain text that a pattern cannot match without.
 *
 * Looking for such a literal is far cheaper than running the pattern. The analysis is cautious:
 * it may miss a literal, but never names one that a match could lack.
 */
#ifndef PROFSIFT_BASE_TEXT_REGEX_LITERALS_H
#define PROFSIFT_BASE_TEXT_REGEX_LITERALS_H

#include "base/vec.h"

/* Appends the literals of a valid, case-sensitive PCRE2 pattern. */
void find_required_literals(const char *pattern, struct strings *literals);

#endif
