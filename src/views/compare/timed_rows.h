/*
 * timed_rows.h - the diff of anything that takes time in profiled runs: kernels, steps, GPUs,
 * paths.
 *
 * The caller adds the rows, and what each run gave to them. The run is the unit of evidence.
 */
#ifndef PROFSIFT_VIEWS_COMPARE_TIMED_ROWS_H
#define PROFSIFT_VIEWS_COMPARE_TIMED_ROWS_H

#include "views/compare/comparison.h"

struct timed_side {
	bool present;
	struct moments totals, calls; /* over runs */
	long double timed_total, timed_calls;
	double share_pct; /* of its side's time, for --min-share; the caller's to set */
};

struct timed_row {
	const char *name;
	const char *base_name; /* NULL unless it has been renamed */
	const char *variant;
	const struct set_pair *pair;
	bool is_nested; /* its time is inside that of other rows */
	struct timed_side sides[SIDES];
};

/* One with no rows is zeroed, but for the first three. It owns the rows' names. */
struct timed_rows {
	struct comparison *comparison;
	bool by_total;     /* as opposed to time per call */
	bool adds_up_gpus; /* a total is of all of a run's GPUs, so it is judged for one of them */
	VEC_FIELDS(struct timed_row);
	struct trials trials; /* one for each row */
	struct strpool names;
};

/* Returns the new row's number. The rows of one pair of sets must be added together. */
size_t timed_rows_add(struct timed_rows *rows, const struct set_pair *pair, const char *name);
void timed_rows_observe(struct timed_rows *rows, size_t row, enum side side,
                        const struct run_share *share);

/* Whether both sides have a time for it. */
bool timed_row_is_matched(const struct timed_row *row);

/* The change in its total, in which a side that lacks the row counts as nothing. */
double timed_row_delta(const struct timed_row *row);

/* The part of that which comes from time per call, as opposed to the number of calls. */
double timed_row_from_speed(const struct timed_row *row);

/* Tests the rows, and returns an empty table for them. NULL if none is matched. */
struct table *timed_rows_start_table(struct timed_rows *rows);

/* Judges a row and appends it. The caller then fills in any columns that it has added. */
void timed_rows_put(struct timed_rows *rows, size_t index, struct table *table);

/* The rows' numbers, the largest change in a total first. Use vec_free(). */
struct ranking timed_rows_rank(const struct timed_rows *rows);

void timed_rows_free(struct timed_rows *rows);

/* For the caller to describe one of that table's columns in its own words. */
struct column_spec *spec_named(struct table *table, const char *name);

/* Where time per call says nothing new, people see the totals, under these static headings. */
void show_totals_only(struct table *table, const char *base_title, const char *new_title);

#endif
