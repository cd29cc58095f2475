#include "readers/digest.h"

bool is_digest(struct span head)
{
	return span_starts(head, "profsift-digest,");
}

void read_digest(const struct source *source, struct lines *lines, struct reports *reports)
{
	(void)lines, (void)reports;
	report_warn(source->report, 0, "this profsift cannot read digests");
}
