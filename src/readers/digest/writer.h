/*
 * writer.h - reports saved as a digest.
 */
#ifndef PROFSIFT_READERS_DIGEST_WRITER_H
#define PROFSIFT_READERS_DIGEST_WRITER_H

#include "base/error.h"
#include "model/report.h"

/*
 * Writes the file whole or not at all. The reports must have their source's size and time, and
 * their traced parts the run's activity and outline. The fingerprint is for digest_load() to give
 * back.
 */
bool digest_write(const char *path, const struct reports *reports, int64_t fingerprint,
                  struct error *err);

#endif
