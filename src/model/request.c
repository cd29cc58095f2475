#include "model/request.h"

void request_copy(struct request *to, const struct request *from)
{
	*to = *from;
	to->range = from->range ? xstrdup(from->range) : NULL;
	to->pattern = from->pattern ? xstrdup(from->pattern) : NULL;
}

void request_free(struct request *request)
{
	free(request->range);
	free(request->pattern);
	*request = (struct request){0};
}

static bool same_window(const struct window *a, const struct window *b)
{
	return a->has_from == b->has_from && a->has_to == b->has_to &&
	       (!a->has_from || a->from == b->from) && (!a->has_to || a->to == b->to);
}

bool request_covers_parts(const struct request *have, const struct request *want)
{
	return !(want->needs & ~have->needs & (NEED_LAUNCHES | NEED_ACTIVITY)) &&
	       have->grain == want->grain && same_window(&have->window, &want->window) &&
	       same_string(have->range, want->range);
}

bool request_covers_logs(const struct request *have, const struct request *want)
{
	bool has_candidates = have->needs & NEED_CANDIDATES &&
	                      (!have->problem_line || have->problem_line == want->problem_line);
	return (has_candidates || !(want->needs & NEED_CANDIDATES)) &&
	       (!want->pattern || same_string(have->pattern, want->pattern));
}

unsigned request_abilities(const struct request *request, enum part_kind kind)
{
	unsigned abilities =
		(window_is_set(&request->window) ? CAN_WINDOW : 0U) | (request->range ? CAN_RANGE : 0U);
	if (part_name_class(kind) == NAME_KERNEL && request->grain != GRAIN_NAME)
		abilities |= request->grain == GRAIN_SHAPE ? CAN_SHAPE : CAN_LAUNCH;
	return abilities;
}
