/*
 * history.h - the history file: a CSV with the columns of the history view.
 *
 * A missing or empty file has no rows. Rows that are already there are never rewritten, so they
 * keep every digit. Several sweeps may share one file.
 */
#ifndef PROFSIFT_JOBS_BENCH_HISTORY_H
#define PROFSIFT_JOBS_BENCH_HISTORY_H

#include "table/table.h"

/* What tells one benchmark's rows from another's. Both are borrowed, and empty when unused. */
struct history_key {
	const char *commit, *cc;
};

/* Fails if the file is something else, or could not be replaced. */
bool history_check(const char *path, struct error *err);

/* Appends the file's rows for a key, as CSV lines. */
bool history_find(const char *path, struct history_key key, struct text *rows, struct error *err);

void history_add_header(struct text *out);

/* Adds the key's columns to an event-cost table, and appends it as CSV lines. */
bool history_add_rows(struct text *rows, struct history_key key, struct table *costs,
                      struct error *err);

/*
 * Replaces the file, under a lock, with one that has these rows for the key. They go before those
 * of any later commit, so the file stays oldest first in whatever order it is filled.
 */
bool history_store(const char *path, struct history_key key, struct span rows,
                   const struct strings *later_commits, struct error *err);

#endif
