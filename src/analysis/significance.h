/*
 * significance.h - which of many changes are more than noise.
 *
 * A t test on the logarithms of each run's value, with each row's variance shrunk toward that of
 * its pool, and a Bonferroni correction.
 */
#ifndef PROFSIFT_ANALYSIS_SIGNIFICANCE_H
#define PROFSIFT_ANALYSIS_SIGNIFICANCE_H

#include "base/stats.h"

#define SIGNIFICANCE_LEVEL 0.05

/* For a gate, which is run on every commit: one good commit in 200 may fail it. */
#define STRICT_LEVEL 0.01

enum side { BASE, NEW, SIDES };

struct trial {
	struct moments logs[SIDES]; /* filled by trial_add() */
	size_t pool;                /* only neighbours of one pool lend each other their variance */
	double p_value;             /* corrected; NAN where nothing can be tested */
	double low_pct, high_pct;   /* the change's confidence interval, for all trials at once */
};

struct trials {
	VEC_FIELDS(struct trial);
};

/* Ignores a value that is missing or not positive. */
void trial_add(struct trial *trial, enum side side, double value);

/* Fills in the results of all the trials. */
void trials_judge(struct trials *trials);

#endif
