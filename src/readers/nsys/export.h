/*
 * export.h - .nsys-rep and .qdrep files, which only nsys can read, exported once into a cache.
 */
#ifndef PROFSIFT_READERS_NSYS_EXPORT_H
#define PROFSIFT_READERS_NSYS_EXPORT_H

#include "input/walk.h"
#include "readers/source.h"

enum { AUTOMATIC_EXPORT_LIMIT = 200 * 1000 * 1000 };

struct export_policy {
	const char *cache_folder; /* NULL for the user's own */
	bool any_size;
};

/* Reads the file through its export. Returns false if that is too large to make unasked. */
bool read_nsys_report(const struct source *source, const struct file *file,
                      const struct export_policy *policy);

#endif
