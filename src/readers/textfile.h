/*
 * textfile.h - one text file, read for profiler tables, for the rules and for a pattern.
 */
#ifndef PROFSIFT_READERS_TEXTFILE_H
#define PROFSIFT_READERS_TEXTFILE_H

#include "miner/miner.h"
#include "miner/pattern.h"
#include "readers/source.h"

/* What is kept of a log that is followed, so that only its new lines need be read. */
struct tail;

struct text_options {
	const struct ruleset *rules;
	const struct regex *pattern; /* may be NULL */
	bool follow;
};

struct lines *textfile_open(const struct source *source, bool follow, struct error *err);

/*
 * Reads and closes the lines. If the file is followed and can be resumed, returns a tail, which
 * borrows the report and the options' rules and pattern. Otherwise returns NULL.
 */
struct tail *textfile_read(const struct source *source, struct lines *lines,
                           const struct text_options *options);

/* Adds the new lines to the report. False if the file must be read from its start instead. */
bool tail_resume(struct tail *tail, const struct source *source);
void tail_free(struct tail *tail);

#endif
