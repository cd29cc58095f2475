/*
 * local.h - the pending units worked through on this machine's threads.
 *
 * Each thread holds one unit in memory at a time. A stop signal ends the work early.
 */
#ifndef PROFSIFT_JOBS_DIGEST_LOCAL_H
#define PROFSIFT_JOBS_DIGEST_LOCAL_H

#include "jobs/digest/unit.h"

/* Told how the work stands, often, on the thread that started it. News is worth a line in a log. */
struct digest_watcher {
	void (*tell)(void *context, const char *status, bool is_news);
	void *context;
};

void digest_check_all(struct digest_units *units, const struct digest_options *options,
                      const struct digest_watcher *watcher);
void digest_make_all(struct digest_units *units, const struct digest_options *options,
                     const struct digest_watcher *watcher);

#endif
