/*
 * digest.h - a digest: the reports of one run's files, without single launches or log text.
 *
 * A digest is read whole or not at all, because part of a table would give wrong totals.
 * docs/digest.md describes the format.
 */
#ifndef PROFSIFT_READERS_DIGEST_DIGEST_H
#define PROFSIFT_READERS_DIGEST_DIGEST_H

#include "input/text/lines.h"
#include "readers/source.h"

#define DIGEST_EXTENSION "psd"

/* Judges the first bytes of a file, after unpacking. */
bool is_digest(struct span head);

/* Appends a report for each file that the digest stands in for. The source's own gets trouble. */
void read_digest(const struct source *source, struct lines *lines, struct reports *reports);

/*
 * Appends the reports of the digest at this path, which the caller frees, and sets *fingerprint to
 * what its writer gave.
 */
bool digest_load(const char *path, struct names *names, struct reports *reports,
                 int64_t *fingerprint, struct error *err);

#endif
