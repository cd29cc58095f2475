/*
 * request.h - what a load must keep or leave out beyond the usual summaries.
 *
 * Readers keep little, so a view that needs more has the files read again with another request.
 */
#ifndef PROFSIFT_MODEL_REQUEST_H
#define PROFSIFT_MODEL_REQUEST_H

#include "model/part.h"

enum need {
	NEED_LAUNCHES = 1 << 0,
	NEED_ACTIVITY = 1 << 1,
	NEED_CANDIDATES = 1 << 2,
};

/* How finely kernels are told apart. */
enum grain { GRAIN_NAME, GRAIN_SHAPE, GRAIN_LAUNCH };

/* Events count if they start at or after `from` and before `to`. */
struct window {
	bool has_from, has_to;
	int64_t from, to;
};

struct request {
	unsigned needs;
	size_t problem_line; /* with NEED_CANDIDATES: only those of problems that start there, or 0 */
	enum grain grain;
	struct window window;
	char *range;   /* a pattern for NVTX ranges */
	char *pattern; /* a pattern for lines of logs */
};

/* A copy owns its strings. */
void request_copy(struct request *to, const struct request *from);
void request_free(struct request *request);

/* Whether profiler reports, or logs, read for `have` also serve `want`. */
bool request_covers_parts(const struct request *have, const struct request *want);
bool request_covers_logs(const struct request *have, const struct request *want);

/* What a part of this kind must be able to do to honour the request. */
unsigned request_abilities(const struct request *request, enum part_kind kind);

static inline bool window_is_set(const struct window *window)
{
	return window->has_from || window->has_to;
}

static inline bool window_holds(const struct window *window, int64_t start)
{
	return (!window->has_from || start >= window->from) && (!window->has_to || start < window->to);
}

#endif
