/*
 * ruleset.h - the rule files in force: the built-in ones, then the user's.
 *
 * A later file replaces an earlier one of the same name. The set owns its files.
 */
#ifndef PROFSIFT_MINER_RULESET_H
#define PROFSIFT_MINER_RULESET_H

#include "miner/rules.h"

struct ruleset {
	VEC_FIELDS(struct rule_file *);
};

/* Loads the built-in files, those in the user's folder if there is one, then those named. */
bool ruleset_load(struct ruleset *rules, const struct strings *paths, struct error *err);
void ruleset_free(struct ruleset *rules);

/* NULL if there is none of that name. */
const struct rule_file *ruleset_find(const struct ruleset *rules, const char *name);

/* A pattern that stands for all the `match` rules, or NULL if there are none. */
const char *ruleset_pattern(const struct ruleset *rules);

/* The pattern at this index of those that one stands for, which may be just itself. Or NULL. */
const struct regex *ruleset_expand(const struct ruleset *rules, const struct regex *pattern,
                                   size_t index);

/* Whether any file is the user's own. */
bool ruleset_is_customised(const struct ruleset *rules);

/* Where a user's rule files live, or NULL. The caller frees it. */
char *ruleset_user_folder(void);

#endif
