/*
 * source.h - what a reader is given: one file, and the report to fill from it.
 *
 * Everything in a source is borrowed. A reader never fails: it notes what it had to leave out.
 */
#ifndef PROFSIFT_READERS_SOURCE_H
#define PROFSIFT_READERS_SOURCE_H

#include "base/workers.h"
#include "model/recorder.h"

struct source {
	const char *path; /* where to read, which need not be the report's path */
	uint64_t size;
	struct report *report;
	struct names *names;
	const struct request *request;
	int jobs;
	struct progress *progress;
};

/* An origin with the stem of the file's own name. */
struct origin source_origin(const struct source *source, enum tool tool, enum form form);

/* A recorded command line, with the values of any environment variables in it hidden. */
const char *source_command(const struct source *source, struct span command);

void source_start_recorder(const struct source *source, struct recorder *recorder,
                           const struct origin *origin);

/* One thread's short cut to the shared names, for files that repeat them a million times. */
struct name_cache {
	struct names *names;
	struct strpool spellings[NAME_CLASSES];
	VEC(const struct name *) known[NAME_CLASSES];
	/* A text whose address stands for it as long as the cache lasts, so that it need not be read.
	 */
	struct span pinned;
	struct idmap pins;
	VEC(const struct name *) pinned_names;
	const char *last_string;
};

const struct name *cached_name(struct name_cache *cache, enum name_class class, struct span text);
const char *cached_string(struct name_cache *cache, struct span text);
void name_cache_free(struct name_cache *cache);

#define EARLIEST_START (-INT64_C(1000000000000000))

/* Sets an event's times from two timestamps. Returns NULL, or why they are impossible. */
const char *event_set_times(struct event *event, int64_t start, int64_t end);

/* A size of a grid or block. Zero stands for unknown. */
static inline uint32_t axis_of(int64_t size)
{
	return size > 0 && size <= UINT32_MAX ? (uint32_t)size : 0;
}

#endif
