#include "model/log_slice.h"

#define DROP_FIRST(vec, wanted)                                                                    \
	do {                                                                                           \
		size_t dropped = MIN(wanted, (vec)->count);                                                \
		if (dropped) {                                                                             \
			(vec)->items += dropped;                                                               \
			(vec)->count -= dropped;                                                               \
		}                                                                                          \
	} while (0)

static bool has_more(const struct report *report, const struct log_cursor *cursor)
{
	return !cursor->started || report->problems.count > cursor->problems ||
	       report->results.count > cursor->results ||
	       report->iterations.count > cursor->iterations || report->matches.count > cursor->matches;
}

/* A candidate knows its problem by index, so these are copies. */
static void copy_candidates(struct report *slice, const struct report *report,
                            const struct log_cursor *cursor)
{
	slice->candidates = (__typeof__(slice->candidates)){0};

	for (size_t i = cursor->candidates; i < report->candidates.count; i++) {
		struct candidate candidate = report->candidates.items[i];
		if (candidate.problem >= cursor->problems) {
			candidate.problem -= cursor->problems;
			vec_add(&slice->candidates, candidate);
		}
	}
}

static void advance(struct log_cursor *cursor, const struct report *report)
{
	while (cursor->problems < report->problems.count &&
	       !report->problems.items[cursor->problems].unfinished)
		cursor->problems++;
	while (cursor->candidates < report->candidates.count &&
	       report->candidates.items[cursor->candidates].problem < cursor->problems)
		cursor->candidates++;

	cursor->results = report->results.count;
	cursor->iterations = report->iterations.count;
	cursor->matches = report->matches.count;
	cursor->started = true;
}

struct report *log_slice_take(const struct report *report, struct log_cursor *cursor)
{
	if (!has_more(report, cursor))
		return NULL;

	struct report *slice = xmalloc(sizeof *slice);
	*slice = *report;
	DROP_FIRST(&slice->problems, cursor->problems);
	DROP_FIRST(&slice->results, cursor->results);
	DROP_FIRST(&slice->iterations, cursor->iterations);
	DROP_FIRST(&slice->matches, cursor->matches);
	copy_candidates(slice, report, cursor);

	advance(cursor, report);
	return slice;
}

void log_slice_free(struct report *slice)
{
	vec_free(&slice->candidates);
	free(slice);
}
