/*
 * metrics.h - what the views of per-kernel metrics share.
 */
#ifndef PROFSIFT_VIEWS_METRICS_METRICS_H
#define PROFSIFT_VIEWS_METRICS_METRICS_H

#include "analysis/metrics/limiter.h"
#include "views/grouping.h"

/* A cohort's kernels with their mean durations, the most time-consuming first. */
struct metric_rows {
	struct matching matching;
	struct measures measures;
	struct doubles durations;
	struct ranking order;
};

void metric_rows_make(struct metric_rows *rows, const struct scope *scope,
                      const struct run_group *run_group);
void metric_rows_free(struct metric_rows *rows);

/* The columns of the plain metrics, then one for each native metric that some kernel has. */
struct metric_columns {
	struct table *table;
	size_t first_plain, first_later, first_native;
	struct idmap native_ids;
	VEC(const struct metric *) natives;
};

/* Appends the plain columns of the first release. The others are added as kernels come. */
struct metric_columns metric_columns_start(struct table *table);

/* Fills the table's last row. */
void metric_columns_put(struct metric_columns *columns, const struct measured_kernel *kernel);

/* Names the native columns, now that it is known which names repeat. */
void metric_columns_finish(struct metric_columns *columns);

/* What holds a kernel back. Its strings are static, and NULL if the metrics do not tell. */
struct bottleneck {
	const char *bound; /* "compute", "memory" or "latency" */
	struct limiter limiter;
};

struct bottleneck bottleneck_of(const struct measured_kernel *kernel);

/* NAN or nothing if the metrics do not tell. */
double tensor_pct_of(const struct measured_kernel *kernel);
struct span kernel_device(const struct measured_kernel *kernel);

/* Makes a zeroed link lead to the roofline of every set. False if none has one. */
bool link_to_roofline(const struct model *model, struct link *link);

struct stall {
	char *reason;
	double share_pct;
};

struct stalls {
	VEC_FIELDS(struct stall);
};

/* Whether this is one of the metrics that stall reasons are taken from. */
bool metric_is_stall(const struct metric *metric);

/* The largest first. The caller frees them with stalls_free(). */
struct stalls stalls_of(const struct measured_kernel *kernel);
void stalls_free(struct stalls *stalls);

/* Whether the set has a value of a metric that passes the test. */
bool set_has_metric(const struct set *set, bool (*is_wanted)(const struct metric *metric));

/* What moved between the kernel, L1, L2 and DRAM, if that was measured. */
void explain_traffic(const struct measured_kernel *kernel, struct sheet *sheet);

/* Stalls, traffic, advice and sections. */
void explain_measures(const struct measured_kernel *kernel, struct sheet *sheet);

/* The same for a kernel of a timeline, from any set that has measured it. False if none has. */
bool explain_kernel_metrics(const struct scope *scope, const struct name *name,
                            struct sheet *sheet);

#endif
