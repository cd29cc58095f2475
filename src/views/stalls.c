/* Why warps wait, from Nsight Compute's or nvprof's metrics. */
#include "views/metrics.h"

enum { SET, NAME, REASON, SHARE, COLUMNS };

static const struct column_spec columns[COLUMNS] = {
	[SET] = SET_COLUMN,
	[NAME] = KERNEL_COLUMN,
	[REASON] = {.name = "reason", .title = "Reason", .rank = 1},
	[SHARE] = {.name = "share_pct",
               .title = "Share",
               .quantity = QUANTITY_PERCENT,
               .flags = COLUMN_BAR | COLUMN_MEASURE,
               .rank = 1},
};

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

static struct table *build(const struct scope *scope, struct error *err)
{
	(void)err;
	struct table *table = table_new(scope->view->title, columns, COLUMNS);
	size_t variant_column = add_variant_columns(table, scope->options->group);
	vec_each(set, &scope->sets) {
		struct metric_rows rows;
		metric_rows_make(&rows, scope, &(struct cohort){.set = *set, .runs = (*set)->runs});
		vec_each(place, &rows.order) {
			const struct measured_kernel *kernel = &rows.measures.kernels.items[place->index];
			struct stalls stalls = stalls_of(kernel);
			vec_each(stall, &stalls) {
				table_add_row(table);
				table_put_text(table, SET, (*set)->name);
				table_put_text(table, NAME, kernel->label);
				table_put_text(table, REASON, stall->reason);
				table_put_number(table, SHARE, stall->share_pct);
				put_variant(table, variant_column, scope->options->group, kernel->variant);
			}
			stalls_free(&stalls);
		}
		metric_rows_free(&rows);
	}
	text_addf(&table->summary, "%zu", table->row_count);
	return table;
}

static bool part_has_stalls(const struct part *part)
{
	for (size_t i = 0; part && i < part->profiles.count; i++)
		vec_each(reading, &part->profiles.items[i].readings)
			if (reading->launches > 0 && metric_is_stall(reading->metric))
				return true;
	return false;
}

static bool has_stalls(const struct set *set)
{
	vec_each(run, &set->runs)
		if (part_has_stalls((*run)->parts[PART_METRICS]) ||
		    part_has_stalls((*run)->parts[PART_COUNTERS]))
			return true;
	return false;
}

const struct view stalls_view = {
	.name = "stalls",
	.title = "Stalls",
	.summary = "why each kernel's warps wait",
	.accepts = ACCEPTS_SETS | ACCEPTS_GROUP,
	.kind = PART_METRICS,
	.set_has = has_stalls,
	.build = build,
};
