/*
 * drafts.h - parts on their way into runs. Only the files that make runs include this.
 */
#ifndef PROFSIFT_MODEL_RUNS_DRAFTS_H
#define PROFSIFT_MODEL_RUNS_DRAFTS_H

#include "model/model.h"

struct parts {
	VEC_FIELDS(const struct part *);
};

/* The parts of one run, before the best of each kind is chosen. With none, it is no run. */
struct draft {
	const struct origin *origin;
	const char *folder, *stem;
	const char *rank; /* if it takes one to tell this run from others */
	size_t ordinal;
	struct parts parts;
	struct parts passes; /* of the program's later executions, with other counters */
};

/* The strings of its drafts are in its pool. */
struct assembly {
	struct strpool strings;
	VEC(struct draft) drafts;
};

/* Whether two parts that claim the same table of the same run are of different runs. */
bool parts_contradict(const struct part *a, const struct part *b);

/* Joins the drafts that are one run under several names. */
void join_drafts(struct assembly *assembly);

#endif
