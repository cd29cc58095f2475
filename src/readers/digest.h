/*
 * digest.h - a digest: the reports of one run's files, without single launches or log text.
 */
#ifndef PROFSIFT_READERS_DIGEST_H
#define PROFSIFT_READERS_DIGEST_H

#include "readers/entry.h"

#define DIGEST_EXTENSION "psd"

/* Judges the first bytes of a file, after unpacking. */
bool is_digest(struct span head);

/* Appends a report for each file that the digest stands in for. Trouble goes into the source's own.
 */
void read_digest(const struct source *source, struct lines *lines, struct reports *reports);

#endif
