/*
 * outliers.h - which of several runs or devices stands out from the others.
 */
#ifndef PROFSIFT_ANALYSIS_OUTLIERS_H
#define PROFSIFT_ANALYSIS_OUTLIERS_H

#include "base/stats.h"

/* The median, and how far from it a time must be to stand out. */
struct norm {
	double median, tolerance;
};

/* Ignores NAN. One time has no median, and among fewer than three none stands out. */
struct norm norm_of(const struct doubles *times);

/* Above zero for a time that is too long, below for one too short, and otherwise zero. */
int norm_judge(const struct norm *norm, double time);

#endif
