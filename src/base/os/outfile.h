/*
 * outfile.h - output that appears whole or not at all.
 *
 * Bytes go to a temporary file beside the target, which outfile_commit() renames over it.
 * A link is written through, a read-only file is refused, and signals wait until the file is
 * closed. Devices and pipes are written directly, and a NULL path or "-" is standard output.
 */
#ifndef PROFSIFT_BASE_OS_OUTFILE_H
#define PROFSIFT_BASE_OS_OUTFILE_H

#include <stdio.h>

#include "base/error.h"
#include "base/text/span.h"

struct outfile {
	FILE *stream;
	char *path;
	char *temporary;
};

bool outfile_open(struct outfile *file, const char *path, struct error *err);

/* Whether outfile_open() would succeed, for work that should not find out at its end. */
bool outfile_check(const char *path, struct error *err);

/* Both close and release the file. After a failure the target is as it was. */
bool outfile_commit(struct outfile *file, struct error *err);
void outfile_abandon(struct outfile *file);

bool outfile_write(const char *path, struct span content, struct error *err);

/* Whether a file name is that of unfinished output, which nothing should read. */
bool outfile_is_temporary(const char *name);

#endif
