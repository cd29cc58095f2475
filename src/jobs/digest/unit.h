/*
 * unit.h - one unit's digest, checked or made. Threads may work on different units at once.
 */
#ifndef PROFSIFT_JOBS_DIGEST_UNIT_H
#define PROFSIFT_JOBS_DIGEST_UNIT_H

#include "jobs/digest/plan.h"
#include "readers/nsys/export.h"

/* Within the output folder. It is hidden, so that nothing in it is ever taken for input. */
#define DIGEST_STATE_FOLDER ".profsift"

/* Everything in it is borrowed. */
struct digest_options {
	const char *output;
	const struct ruleset *rules;
	struct export_policy export;
	bool discard_exports; /* convert in the temporary folder, as opposed to the cache */
	int jobs;
	struct names *names; /* these two are set by digest_local.h */
	struct progress *progress;
};

/* Reads the digest that is there. If it is whole and current, the unit is no longer pending. */
void digest_unit_check(struct digest_unit *unit, const struct digest_options *options);

/* Writes and checks the digest. After a failure the unit is pending, and its warnings say why. */
void digest_unit_make(struct digest_unit *unit, const struct digest_options *options);

#endif
