/*
 * timing.h - the rows behind the views of times: kernels, API, memory, NVTX and OS runtime.
 */
#ifndef PROFSIFT_VIEWS_TIMING_TIMING_H
#define PROFSIFT_VIEWS_TIMING_TIMING_H

#include "views/grouping.h"

/* Either may be NULL, as a copy can have a time, a size or both. */
struct timing_row {
	const struct tally_row *time, *size;
	struct row_statistics statistics; /* of the time, if there is one */
};

struct timing_rows {
	struct matching matching;
	struct tally times, sizes;
	VEC(struct timing_row) rows; /* in the view's order */
};

/* The rows borrow the runs. */
void timing_rows_make(struct timing_rows *rows, const struct scope *scope, const struct runs *runs);
void timing_rows_free(struct timing_rows *rows);

/* The row with this key, or NULL. */
const struct timing_row *timing_rows_find(const struct timing_rows *rows, uint64_t key);

void explain_timing(const struct scope *scope, const struct table *table, size_t index,
                    struct sheet *sheet);

#define EXCESS_COLUMN(place)                                                                       \
	{                                                                                              \
		.name = "excess_ns", .title = "Over median", .quantity = QUANTITY_TIME,                    \
		.flags = COLUMN_EXTRA | COLUMN_SIGNED, .priority = (place), .combine = COMBINE_SUM         \
	}

/* Appends that column to a table that has a row for each run and name. */
void add_excess_column(struct table *table);

/* Leads to the kernels on which a run spends more time than the others of its set. */
void link_to_excess(struct link *link, const char *set, const char *run);

/* The `ncu` command that would profile a row's kernel, or NULL. The caller frees it. */
char *ncu_command_for(const struct scope *scope, const struct table *table, size_t index);

#endif
