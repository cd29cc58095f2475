/*
 * spool.h - a pipe's content kept in a temporary file, so that it can be read more than once.
 */
#ifndef PROFSIFT_INPUT_SPOOL_H
#define PROFSIFT_INPUT_SPOOL_H

#include "base/error.h"
#include "base/workers.h"

struct spool {
	int fd;
	char *path; /* opens the content for as long as the spool lasts */
	bool named; /* the file is in a folder, and must be removed */
};

/* Copies everything from a pipe or device, or from standard input for "-". */
bool spool_fill(struct spool *spool, const char *source, const struct progress *progress,
                struct error *err);
void spool_free(struct spool *spool);

#endif
