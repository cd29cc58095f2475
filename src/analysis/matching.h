/*
 * matching.h - which rows of different tables are the same kernel, call or group.
 */
#ifndef PROFSIFT_ANALYSIS_MATCHING_H
#define PROFSIFT_ANALYSIS_MATCHING_H

#include "analysis/trace/filter.h"
#include "base/idmap.h"
#include "base/strpool.h"
#include "names/categories.h"

enum group_by { GROUP_NAME, GROUP_BASE, GROUP_CATEGORY, GROUP_SHAPE, GROUP_LAUNCH, GROUP_KINDS };

extern const char *const group_names[GROUP_KINDS + 1]; /* a NULL ends them */

const char *group_name(enum group_by group);
enum grain group_grain(enum group_by group);

/*
 * Gives rows of different tables the same identity where they are the same thing. Names meet on
 * their key, unless some table has two names with that key. Two rows of one table with the same
 * name, as cut-off names have, meet the first and the second such row of another.
 */
struct matching {
	enum group_by group;
	struct categories *categories; /* borrowed; for GROUP_CATEGORY */
	bool of_ranges; /* their base is the name without numbers, and they have no category */
	struct idmap ambiguous_keys;
	struct idmap identities;
	VEC(uint64_t) keys; /* by identity: a hash that other matchings give the same thing too */
	struct strpool bases;
	struct idmap repeats;
	struct indexes repeat_counts;
	struct indexes repeat_tables;
	size_t table;
};

/* Show it every table first. */
void matching_survey(struct matching *matching, const struct part *part);

/* Then, for each table in turn: call this, and matching_identify() on its rows in order. */
void matching_next_table(struct matching *matching);

/* Identities count from 0. *label is what the row is called, and lasts as long as the matching. */
size_t matching_identify(struct matching *matching, const struct name *name, const char *variant,
                         const char **label);

void matching_free(struct matching *matching);

#endif
