/*
 * request.h - what a load must keep beyond the usual summaries.
 *
 * Readers keep little unless asked, and filter nothing: analysis/narrow.h does that afterwards.
 */
#ifndef PROFSIFT_MODEL_REQUEST_H
#define PROFSIFT_MODEL_REQUEST_H

#include "model/part.h"

enum need {
	NEED_EVENTS = 1 << 0,
	NEED_LAUNCH_METRICS = 1 << 1, /* apart from the events, since a launch has thousands */
	NEED_CANDIDATES = 1 << 2,
	NEED_LISTINGS = 1 << 3,
	NEED_DISASSEMBLY = 1 << 4, /* of those, which takes another program */
};

/* These are needs of profiled runs. Once a file has been read for one, it keeps what that took. */
#define EVENT_NEEDS ((unsigned)(NEED_EVENTS | NEED_LAUNCH_METRICS))
#define RUN_NEEDS ((unsigned)(EVENT_NEEDS | NEED_LISTINGS | NEED_DISASSEMBLY))

struct request {
	unsigned needs;
	size_t problem_line; /* with NEED_CANDIDATES: only those of problems that start there, or 0 */
	char *pattern;       /* a pattern for lines of logs */
};

/* A copy owns its strings. */
void request_copy(struct request *to, const struct request *from);
void request_free(struct request *request);

/* Whether logs that were read for `have` also serve `want`. */
bool request_covers_logs(const struct request *have, const struct request *want);

#endif
