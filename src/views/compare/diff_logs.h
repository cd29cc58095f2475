/*
 * diff_logs.h - the diff of a view of logs, made from the view's own table of each side.
 *
 * Rows meet on their labels, on the parameters that both sides have, and on how often the same came
 * before in their log. Logs that are repeats of each other give the noise.
 */
#ifndef PROFSIFT_VIEWS_COMPARE_DIFF_LOGS_H
#define PROFSIFT_VIEWS_COMPARE_DIFF_LOGS_H

#include "views/compare/comparison.h"

enum { LOG_DIFF_CHOICES = 4 };

/* What is compared unless the options say otherwise. All are names of columns, up to a NULL. */
struct log_diff {
	const char *labels[LOG_DIFF_CHOICES];  /* without any, the table's text captures */
	const char *values[LOG_DIFF_CHOICES];  /* a row's first that has a number; else the measure */
	const char *kernels[LOG_DIFF_CHOICES]; /* who achieved each of those */
	const char *noun;                      /* for one row */
	bool adds_up;                          /* so that the matched times have a total */
	/* Makes one side's table in place of the view's build(). May be NULL. */
	struct table *(*build)(const struct scope *scope, struct error *err);
};

extern const struct view_option diff_key_option, diff_better_option;
#define LOG_DIFF_OPTIONS &diff_key_option, &diff_better_option

/* NULL if the sides have nothing in common, or with the comparison's error set. */
struct table *compare_logs(struct comparison *comparison, const struct log_diff *diff);

#endif
