/*
 * words.h - the words of a command, with {names} filled in.
 */
#ifndef PROFSIFT_JOBS_BENCH_WORDS_H
#define PROFSIFT_JOBS_BENCH_WORDS_H

/* Both strings are borrowed. A NULL name ends a list. */
struct placeholder {
	const char *name; /* with its braces */
	const char *value;
};

/* The word with its placeholders filled in. Other braces stay. The caller frees it. */
char *word_fill(const char *word, const struct placeholder *placeholders);

#endif
