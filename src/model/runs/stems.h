/*
 * stems.h - what a file's name says about the run that it belongs to.
 */
#ifndef PROFSIFT_MODEL_RUNS_STEMS_H
#define PROFSIFT_MODEL_RUNS_STEMS_H

#include "base/text/text.h"

static inline bool is_joint(char c)
{
	return is_one_of(c, "_.-");
}

/* The base name without compression, extension and the suffix that names a report. */
struct span stem_of(const char *path);

/* The base name without compression and extension. */
struct span name_without_extension(const char *path);

/* The digits that lead a stem, if they could be a process id. */
struct span leading_process_id(struct span stem);

/* How much of the first len bytes of a folder another shares, ending at a whole folder name. */
size_t shared_folder_length(const char *folder, size_t len, const char *other);

/* The rest of a folder. */
const char *folder_below(const char *folder, size_t shared);

/* The whole words with which two names both begin. */
struct span shared_words(struct span a, struct span b);

#endif
