/*
 * problems.h - what the tuning and the candidates view share: the problems of all logs, how people
 * tell them apart, and the rates that their sizes imply.
 */
#ifndef PROFSIFT_VIEWS_LOGS_PROBLEMS_H
#define PROFSIFT_VIEWS_LOGS_PROBLEMS_H

#include "views/grouping.h"
#include "views/logs/parameter_set.h"
#include "views/logs/tuning.h"

/* The flags of a tuner's choice, whose template arguments are the very thing that was tuned. */
enum { TUNED_KERNEL = COLUMN_KERNEL | COLUMN_LABEL | COLUMN_PASTED };

#define CONFIG_COLUMN(place)                                                                       \
	{                                                                                              \
		.name = "config", .title = "Config", .flags = COLUMN_LABEL | COLUMN_PASTED,                \
		.priority = (place)                                                                        \
	}
#define ID_COLUMN(place)                                                                           \
	{                                                                                              \
		.name = "id", .title = "Id", .priority = (place)                                           \
	}

struct placed_problem {
	const struct report *report;
	const struct problem *problem;
};

struct placed_problems {
	VEC_FIELDS(struct placed_problem);
};

/* In the order of files and lines. They borrow from the model; free the result with vec_free(). */
struct placed_problems problems_in_order(const struct model *model);

/* The parameters of a table whose rows are each a kernel on a problem. Zero it to start. */
struct tuned_rows {
	struct parameter_set problems, kernels;
	struct doubles flops; /* by problem entry; NAN unless it is a GEMM of known sizes */
	const char *tool;
	bool mixes_tools, derived_any;
	struct indexes telling; /* the parameters that stand in for the labels, if any do */
};

void tuned_rows_free(struct tuned_rows *rows);

/* First, for every row. Returns the entry of the problem, as does tuned_rows_put(). */
size_t tuned_rows_add(struct tuned_rows *rows, const struct problem *problem,
                      const struct outcome *outcome);

/* Then once. Decides whether the column of labels or the parameters say which problem it is. */
void tuned_rows_add_columns(struct tuned_rows *rows, struct table *table, size_t label_column,
                            int kernel_priority);

/* Then for each row of the table. */
size_t tuned_rows_put(struct tuned_rows *rows, struct table *table, const struct problem *problem,
                      const struct outcome *outcome);

/* The printed rate, or else one from the problem's sizes. Sets *derived if it is that. */
double tuned_rows_tflops(struct tuned_rows *rows, size_t entry, const struct outcome *outcome,
                         bool *derived);

/* Adds the parameters that all problems share to the title. */
void tuned_rows_add_constants(const struct tuned_rows *rows, struct table *table);

/* Last. Says if rates were derived. */
void tuned_rows_finish(const struct tuned_rows *rows, struct table *table, size_t rate_column);

/* Gives a column of values the quantity of their unit, if all rows have the same. */
void adopt_unit(struct table *table, size_t value_column, size_t unit_column);

#endif
