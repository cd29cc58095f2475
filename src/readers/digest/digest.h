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

/*
 * Appends the reports of the digest at this path, which the caller frees, and sets *fingerprint to
 * what its writer gave.
 */
bool digest_load(const char *path, struct names *names, struct reports *reports,
                 int64_t *fingerprint, struct error *err);

#endif
