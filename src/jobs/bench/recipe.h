/*
 * recipe.h - options as they were given, some of which apply only to certain commits.
 *
 * Later ones win, so read the options file first. A zeroed recipe is empty, and owns its strings.
 */
#ifndef PROFSIFT_JOBS_BENCH_RECIPE_H
#define PROFSIFT_JOBS_BENCH_RECIPE_H

#include "jobs/bench/options.h"

#define RECIPE_FILE_NAME "profsift.bench"

enum condition { APPLIES_ALWAYS, APPLIES_SINCE, APPLIES_BEFORE };

struct recipe_entry {
	char *name, *value;
};

struct recipe_section {
	enum condition condition;
	char *revision; /* that the condition is about */
	char *place;    /* of its heading, as "file:line" */
	char *folder;   /* that its relative paths start from */
	VEC(struct recipe_entry) entries;
};

struct recipe {
	VEC(struct recipe_section) sections;
};

bool recipe_read(struct recipe *recipe, const char *path, struct error *err);

/* Adds an option from the command line. */
bool recipe_add(struct recipe *recipe, const char *name, const char *value, struct error *err);

bool recipe_has(const struct recipe *recipe, const char *name);
bool recipe_uses(const struct recipe *recipe, const char *placeholder);
bool recipe_has_conditions(const struct recipe *recipe);

/* Fails if a condition is about a commit that the repository lacks. */
bool recipe_check_conditions(const struct recipe *recipe, const char *repository,
                             struct error *err);

/* Fills zeroed options with those for a commit, or without one, with those that always apply. */
bool recipe_options(const struct recipe *recipe, const char *repository, const char *commit,
                    struct bench_options *options, struct error *err);

void recipe_free(struct recipe *recipe);

#endif
