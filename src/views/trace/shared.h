/*
 * shared.h - what the views of a timeline have in common: columns, and what to capture.
 */
#ifndef PROFSIFT_VIEWS_TRACE_SHARED_H
#define PROFSIFT_VIEWS_TRACE_SHARED_H

#include "analysis/steps/run_steps.h"
#include "views/grouping.h"

/* For a struct view. It asks for ranges too, so that an .nsys-rep is preferred to a CSV trace. */
#define TIMELINE_VIEW                                                                              \
	.flags = VIEW_OF_SETS, .needs = NEED_EVENTS, .abilities = CAN_WINDOW | CAN_RANGE,              \
	.kind = PART_KERNELS

#define TIME_COLUMN(column_name, column_title, place)                                              \
	{                                                                                              \
		.name = (column_name), .title = (column_title), .quantity = QUANTITY_TIME,                 \
		.priority = (place), .combine = COMBINE_SUM                                                \
	}
#define START_COLUMN(place)                                                                        \
	{                                                                                              \
		.name = "start_ns", .title = "Start", .quantity = QUANTITY_TIME, .priority = (place),      \
		.flags = COLUMN_INSTANT, .role = ROLE_IDENTITY, .combine = COMBINE_MIN                     \
	}

#define RANK_COLUMN                                                                                \
	{                                                                                              \
		.name = "rank", .title = "Rank", .quantity = QUANTITY_ID,                                  \
		.flags = COLUMN_EXTRA | COLUMN_CONTEXT | COLUMN_UNSHOWN, .priority = 1,                    \
		.combine = COMBINE_SAME                                                                    \
	}

/* Fills that in if the run's files state it. People see it once a run's name does not say it. */
void put_rank(struct table *table, size_t column, const struct run *run);

/* For set_has(): whether any run has times of GPU work, or of that or of spans. */
bool set_has_gpu_timeline(const struct set *set);
bool set_has_timeline(const struct set *set);

/* Fills in the columns of a split that the table has, by their names. */
void put_split(struct table *table, const struct time_split *split);

void put_device_number(struct table *table, size_t column, const struct device *device);

/* Millions of rows repeat a few names and shapes, so each is spelled and looked up once. */
struct known_texts {
	struct idmap ids;
	struct indexes rows; /* the first that has each */
};

/* Repeats the cell that these two words stood for before. If none, the caller is to fill it. */
bool repeat_known(struct table *table, struct known_texts *known, size_t column, uint64_t a,
                  uint64_t b);

/* For a text that its address stands for. */
void put_interned(struct table *table, struct known_texts *known, size_t column, const char *text);
void known_texts_free(struct known_texts *known);

/* Returns the table if it has rows. Otherwise frees it, and fails. */
struct table *table_or_no_data(struct table *table, const struct scope *scope, struct error *err);

/* Finds a run's steps by the scope's --step, and remarks on how, where that is not plain. */
bool scope_find_steps(const struct scope *scope, const struct run *run, struct steps *steps,
                      struct table *table, struct error *err);

/* Takes the text. The runs of a set mostly have the same to say. */
void remark_once(struct table *table, char *remark);

/* These say what to capture, if the run lacks the calls that launched its work, or any range. */
void remark_on_missing_calls(struct table *table, const struct run *run, const char *consequence);
void remark_on_missing_ranges(struct table *table, const struct run *run);

/* Starts a link to a view of the row's set. */
void link_to_set(struct link *link, const struct view *view, const struct table *table, size_t row);

/* The same, to the rows of its run alone if it has one, and its set has others in the table. */
void link_to_run(struct link *link, const struct view *view, const struct table *table, size_t row);
bool set_has_other_runs(const struct table *table, size_t row);

/* Keeps the rows that have this text, or for NULL, none, in a column. */
void link_where(struct link *link, const char *column, const char *text);

#endif
