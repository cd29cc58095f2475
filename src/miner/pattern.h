/*
 * pattern.h - one pattern run over a log, keeping the captures of each matching line.
 */
#ifndef PROFSIFT_MINER_PATTERN_H
#define PROFSIFT_MINER_PATTERN_H

#include "base/text/regex.h"
#include "input/text/lines.h"
#include "model/report.h"

/* Borrows the regex and the report. Fill in the first three members and zero the rest. */
struct pattern_search {
	const struct regex *regex;
	struct report *report;
	size_t keep_limit; /* matches past it are only counted */
	size_t count;
	bool switched_off; /* it reached PCRE2's limits, and the report says where */
};

/* Searches the block at hand, without passing over it. */
void pattern_feed(struct pattern_search *search, struct lines *lines, int jobs,
                  const struct progress *progress);

/* How many captures a match has: its groups, or the whole line if the pattern has none. */
size_t pattern_width(const struct regex *regex);

#endif
