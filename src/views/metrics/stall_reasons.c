/* The metrics that say why warps wait, as shares of one whole. */
#include "views/metrics/metrics.h"

/* Each of these measures all the reasons, so only the first that a kernel has is used. */
static const struct family {
	const char *prefix, *suffix;
	bool is_share; /* already a percentage, which stays true if only some reasons were collected */
} families[] = {
	{"smsp__average_warps_issue_stalled_", "_per_issue_active.ratio", false},
	{"smsp__average_warp_latency_issue_stalled_", ".ratio", false},
	{"smsp__warp_issue_stalled_", "_per_warp_active.pct", true},
	{"smsp__warps_issue_stalled_", ".sum", false},
	{"smsp__pcsamp_warps_issue_stalled_", "", false},
	{"smsp__warp_cycles_per_issue_stall_", "", false},
	{"Stall ", "", false},
	{"stall_", "", true},
};

static struct span reason_in(const struct family *family, const struct metric *metric)
{
	struct span reason = span_of(metric->name);
	bool belongs = span_skip(&reason, family->prefix) && span_chop(&reason, family->suffix);
	/* These are parts of other reasons. */
	return belongs && !span_ends(reason, "_not_issued") && !span_contains(reason, "_pipe_l1tex") &&
	               !span_contains(reason, "_pipe_mio") && !span_contains(reason, "(")
	           ? reason
	           : span_of("");
}

bool metric_is_stall(const struct metric *metric)
{
	for (size_t i = 0; i < ARRAY_LEN(families); i++)
		if (reason_in(&families[i], metric).len)
			return true;
	return false;
}

static int compare_stalls(const void *a, const void *b)
{
	const struct stall *x = a, *y = b;
	return x->share_pct != y->share_pct ? COMPARE(y->share_pct, x->share_pct)
	                                    : strcmp(x->reason, y->reason);
}

struct stalls stalls_of(const struct measured_kernel *kernel)
{
	struct stalls stalls = {0};
	for (const struct family *family = families;
	     family < families + ARRAY_LEN(families) && !stalls.count; family++) {
		double sum = 0;
		vec_each(measure, &kernel->measures) {
			struct span reason = reason_in(family, measure->metric);
			if (reason.len && measure->runs.count)
				sum += vec_push(&stalls,
				                (struct stall){.reason = span_dup(reason),
				                               .share_pct = (double)moments_mean(&measure->runs)})
				           ->share_pct;
		}
		vec_each(stall, &stalls)
			stall->share_pct = family->is_share ? stall->share_pct : 100 * stall->share_pct / sum;
		if (!family->is_share && sum <= 0)
			stalls_free(&stalls);
	}
	vec_sort(&stalls, compare_stalls);
	return stalls;
}

void stalls_free(struct stalls *stalls)
{
	vec_each(stall, stalls)
		free(stall->reason);
	vec_free(stalls);
}
