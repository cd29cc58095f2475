/*
 * miner.h - every rule file run over a log, block by block.
 *
 * Threads find the matching lines; their meaning is then worked out in order, so the result does
 * not depend on the number of threads. A miner borrows its rules and its report.
 */
#ifndef PROFSIFT_MINER_MINER_H
#define PROFSIFT_MINER_MINER_H

#include "input/text/lines.h"
#include "miner/ruleset.h"
#include "model/report.h"

struct miner;

struct miner *miner_new(const struct ruleset *rules, struct report *report, bool keep_candidates);
void miner_free(struct miner *miner);

/* While it is at it, looks for these lower-case words, up to a NULL, in any case. */
void miner_watch(struct miner *miner, const char *const *words);
bool miner_saw_watched(const struct miner *miner);

/* Mines the block at hand, and passes over it. From then on, the lines borrow the miner. */
void miner_feed(struct miner *miner, struct lines *lines, int jobs);

/* Brings the report up to date. Unless the log is finished, more may be fed afterwards. */
void miner_settle(struct miner *miner, bool finished);

/* How many lines a rule has taken. */
size_t miner_hits(const struct miner *miner, size_t file, size_t rule);

#endif
