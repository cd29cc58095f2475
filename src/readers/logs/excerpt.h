/*
 * excerpt.h - the candidates of one problem, from the few lines of a large log that hold them.
 */
#ifndef PROFSIFT_READERS_LOGS_EXCERPT_H
#define PROFSIFT_READERS_LOGS_EXCERPT_H

#include "miner/ruleset.h"
#include "readers/source.h"

/*
 * Gives a report that was read without candidates those of the problems that start on this line.
 * Returns false, with the report as it was, if that takes the whole log.
 */
bool read_log_excerpt(const struct source *source, const struct ruleset *rules, size_t line);

#endif
