/*
 * plan.h - the files under some paths, grouped into units that each become one digest.
 *
 * A unit is the files that share a folder and a stem, so it never splits a run's forms.
 */
#ifndef PROFSIFT_JOBS_DIGEST_PLAN_H
#define PROFSIFT_JOBS_DIGEST_PLAN_H

#include "input/walk.h"
#include "miner/ruleset.h"

/* The fingerprint of a digest that lacks one of its files. No unit has it. */
enum { FINGERPRINT_INCOMPLETE = 0 };

enum unit_state {
	UNIT_PENDING, /* its digest is missing or stale */
	UNIT_DIGESTED,
	UNIT_SKIPPED, /* none of its files is a report or log */
};

/* Copies of notes, which outlast their reports. A zeroed one is empty. */
struct warnings {
	struct notes notes;
	struct strpool files;
};

/* A unit owns everything in it. */
struct digest_unit {
	char *name;          /* of its digest, in the output folder */
	int64_t fingerprint; /* changes with its files and with the rules */
	struct files files;
	enum unit_state state;
	uint64_t digest_size;
	struct warnings warnings;
};

struct digest_units {
	VEC_FIELDS(struct digest_unit);
};

/* Appends the units, all pending, and any warnings about the folders. Digests are left out. */
bool digest_plan(const struct strings *paths, const char *output, const struct ruleset *rules,
                 struct digest_units *units, struct warnings *warnings, struct error *err);

/* Copies those of the notes that are warnings. */
void warnings_add(struct warnings *warnings, const struct notes *notes);
void warnings_free(struct warnings *warnings);

uint64_t digest_unit_size(const struct digest_unit *unit);
size_t digest_units_count(const struct digest_units *units, enum unit_state state);
void digest_units_free(struct digest_units *units);

#endif
