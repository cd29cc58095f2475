/*
 * words.h - the words of a command: split as a shell would, and with {names} filled in.
 */
#ifndef PROFSIFT_JOBS_BENCH_WORDS_H
#define PROFSIFT_JOBS_BENCH_WORDS_H

#include "base/error.h"
#include "base/vec.h"

/* Appends the words of a line. Quotes and backslashes work, but nothing is expanded. */
bool words_split(struct strings *words, const char *line, struct error *err);

/* Both strings are borrowed. A NULL name ends a list. */
struct placeholder {
	const char *name; /* with its braces */
	const char *value;
};

/* The word with its placeholders filled in. Other braces stay. The caller frees it. */
char *word_fill(const char *word, const struct placeholder *placeholders);

#endif
