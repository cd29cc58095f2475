/*
 * source.h - what the views of source lines and of instructions share.
 */
#ifndef PROFSIFT_VIEWS_SOURCE_SOURCE_H
#define PROFSIFT_VIEWS_SOURCE_SOURCE_H

#include "analysis/metrics/hot_lines.h"
#include "analysis/metrics/listings.h"
#include "views/grouping.h"

/* Links set these: one kernel by its full name, and one of its lines. */
extern const struct view_option listed_kernel_option, listed_file_option, listed_line_option;

#define LISTED_KERNEL_COLUMN                                                                       \
	{                                                                                              \
		.name = "name", .title = "Kernel", .flags = COLUMN_KERNEL | COLUMN_CONTEXT, .priority = 2, \
		.role = ROLE_IDENTITY                                                                      \
	}

/* The columns that a line and an instruction both have, from the view's `samples` on. */
enum {
	COUNT_SAMPLES,
	COUNT_SHARE,
	COUNT_TOP_STALL,
	COUNT_EXECUTIONS,
	COUNT_EXCESS_SECTORS,
	COUNT_EXCESS_WAVEFRONTS,
	COUNT_PROBLEM,
	COUNT_STALL_SHARE,
	COUNT_STALL_MEANING,
	COUNT_THREADS,
	COUNT_ADVICE,
	COUNT_COLUMNS
};

/* A table under construction, and the kernel whose rows are being added. */
struct code_table {
	const struct scope *scope;
	struct table *table;
	size_t counts[COUNT_COLUMNS]; /* where those columns are */
	const struct set *set;
	const struct listed_kernel *kernel;
	double samples; /* of the whole kernel, summed like its counts */
	void *context;  /* the view's own */
};

/* Appends those columns from `first` to `last`. */
void code_table_add_columns(struct code_table *code, size_t first, size_t last);

/* Calls add_rows() for each kernel that is asked for, the longest running first, then sums up. */
void code_table_fill(struct code_table *code, void (*add_rows)(struct code_table *code));

/* Starts a row with its set and kernel, which are the table's first two columns. */
void code_table_add_row(const struct code_table *code);
void code_table_put_counts(const struct code_table *code, const struct counts *counts);

/* Adds a remark unless the table has it. */
void code_table_remark(const struct code_table *code, const char *format, ...) PRINTF_LIKE(2, 3);

/* For a view's why_empty(): names the profiling that would give `what`, if that may help. */
void fail_unprofiled(const struct scope *scope, const char *what, struct error *err);
void why_no_listings(const struct scope *scope, struct error *err);

/* Makes a zeroed link lead to a kernel's source page. Its name must be as its listing has it. */
void link_to_source(const char *set, const char *kernel, struct link *link);

/* The same for a kernel of any tool's set, from a set that has listed it. False if none has. */
bool link_to_kernel_source(const struct model *model, const char *set, const struct name *kernel,
                           struct link *link);

/* A view's explain(), for a line or an instruction. */
void explain_code(const struct scope *scope, const struct table *table, size_t row,
                  struct sheet *sheet);

/* What a stall reason means, as "waiting for shared memory", or NULL. It is static. */
const char *stall_meaning(const char *reason);

/* Appends what is wasteful about these accesses, as "uncoalesced 8×", or nothing. */
void write_access_problems(struct text *out, const struct counts *counts);

/* Appends an access as "shared load 128", or nothing. */
void write_access(struct text *out, struct access access);

#endif
