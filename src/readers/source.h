/*
 * source.h - what a reader is given: one file, and the report to fill from it.
 *
 * Everything in a source is borrowed. A reader never fails: it notes what it had to leave out.
 */
#ifndef PROFSIFT_READERS_SOURCE_H
#define PROFSIFT_READERS_SOURCE_H

#include "base/workers.h"
#include "input/text/lines.h"
#include "model/recorder.h"
#include "readers/name_cache.h"

/* What some formats give beside the report. The caller takes it over. */
struct extras {
	struct reports reports; /* of the files that a digest stands in for */
	struct tail *tail;      /* of a log that is followed */
	bool needs_export;      /* only nsys can read it */
};

struct source {
	const char *path; /* where to read, which need not be the report's path */
	uint64_t size;
	struct report *report;
	struct names *names;
	struct name_cache *name_cache; /* this thread's, for the names that file after file repeats */
	const struct request *request;
	const struct text_options *text;
	struct extras *extras;
	int jobs;
	struct progress *progress;
};

/* An origin with the stem of the file's own name. */
struct origin source_origin(const struct source *source, enum tool tool, enum form form);

/*
 * A recorded command line, with the values of any environment variables in it hidden.
 * command_split() gives its words back.
 */
const char *source_command(const struct source *source, struct span command);
const char *source_command_of_words(const struct source *source, const struct strings *words);

/* Notes what could not be read of the file's lines. */
void source_note_losses(const struct source *source, const struct lines *lines);

void source_start_recorder(const struct source *source, struct recorder *recorder,
                           const struct origin *origin);

#endif
