/*
 * stems.h - what a file's name says about the run that it belongs to.
 */
#ifndef PROFSIFT_MODEL_RUNS_STEMS_H
#define PROFSIFT_MODEL_RUNS_STEMS_H

#include "base/text/text.h"

/* Stands for a repeat or rank number in a masked name. No file name holds it. */
#define NUMBER_MASK '\x01'

/* The base name without compression, extension and the suffix that names a report. */
struct span stem_of(const char *path);

/* The base name without compression and extension. */
struct span name_without_extension(const char *path);

enum numbering {
	NUMBERED_REPEAT = 1 << 0,
	NUMBERED_RANK = 1 << 1,
};

/* Appends text with its repeat and rank numbers masked, and returns which kinds it had. */
unsigned mask_numbers(struct text *out, struct span text);

/* The digits that lead a stem, if they could be a process id. */
struct span leading_process_id(struct span stem);

/* Appends a masked path without its numbered words, as a name for people. */
void add_unmasked(struct text *out, struct span masked);

#endif
