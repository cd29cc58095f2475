#include "model/request.h"

void request_copy(struct request *to, const struct request *from)
{
	*to = *from;
	to->pattern = from->pattern ? xstrdup(from->pattern) : NULL;
}

void request_free(struct request *request)
{
	free(request->pattern);
	*request = (struct request){0};
}

bool request_covers_logs(const struct request *have, const struct request *want)
{
	bool has_candidates = have->needs & NEED_CANDIDATES &&
	                      (!have->problem_line || have->problem_line == want->problem_line);
	return (has_candidates || !(want->needs & NEED_CANDIDATES)) &&
	       (!want->pattern || same_string(have->pattern, want->pattern));
}
