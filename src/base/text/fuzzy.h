/*
 * fuzzy.h - what the user probably meant.
 */
#ifndef PROFSIFT_BASE_TEXT_FUZZY_H
#define PROFSIFT_BASE_TEXT_FUZZY_H

#include "base/error.h"
#include "base/text/span.h"
#include "base/vec.h"

/*
 * How well a typed query fits a name: each of its words must appear, in one piece or as scattered
 * letters in order. Higher is better, and negative is no fit.
 */
int fuzzy_score(const char *query, const char *name);

/* Sets err to "unknown KIND 'word'" with the nearest valid names, frees them and returns false. */
bool fail_unknown(struct error *err, const char *kind, const char *word, struct strings *valid);

/* Finds a word in a list, or fails in the same way. */
bool find_word(const char *kind, struct span word, const char *const *names, size_t count,
               size_t *index, struct error *err);

#endif
