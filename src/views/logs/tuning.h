/*
 * tuning.h - the problems of all logs, in the order of their files and lines.
 */
#ifndef PROFSIFT_VIEWS_LOGS_TUNING_H
#define PROFSIFT_VIEWS_LOGS_TUNING_H

#include "views/grouping.h"

/* The flags of a tuner's choice, whose template arguments are the very thing that was tuned. */
enum { TUNED_KERNEL = COLUMN_KERNEL | COLUMN_LABEL };

/* Together they narrow the candidates to those of one problem. */
extern const struct view_option problem_file_option, problem_line_option;

struct placed_problem {
	const struct report *report;
	const struct problem *problem;
};

struct placed_problems {
	VEC_FIELDS(struct placed_problem);
};

/* They borrow from the model. Free the result with vec_free(). */
struct placed_problems problems_in_order(const struct model *model);

/* What runs in the end: the tool's pick if it has a time, else the fastest. */
const struct outcome *outcome_in_use(const struct problem *problem);

#endif
