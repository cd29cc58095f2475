/*
 * hot_lines.h - a listing's counts added up by source line.
 *
 * Like the listing's own, they are sums over launches. They borrow the listing's strings.
 */
#ifndef PROFSIFT_ANALYSIS_METRICS_HOT_LINES_H
#define PROFSIFT_ANALYSIS_METRICS_HOT_LINES_H

#include "model/listing.h"

struct hot_line {
	struct source_line line; /* the instructions that have none share one without a path */
	struct counts counts;
	size_t instructions;
	VEC(const char *) advice;
};

struct hot_lines {
	VEC_FIELDS(struct hot_line);
};

/* The lines that own an instruction, by samples and then by executions, the hottest first. */
struct hot_lines hot_lines_of(const struct listing *listing);
void hot_lines_free(struct hot_lines *lines);

/* The sum over its instructions, each counted once. */
double listing_total(const struct listing *listing, enum counter counter);

/* The reason with the most samples, or NULL. */
const struct stall_count *top_stall(const struct counts *counts);

#endif
