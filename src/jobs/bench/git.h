/*
 * git.h - questions put to a git repository. None of them writes to it.
 *
 * A repository is named by any folder inside it. The caller frees every `char *` returned.
 */
#ifndef PROFSIFT_JOBS_BENCH_GIT_H
#define PROFSIFT_JOBS_BENCH_GIT_H

#include "base/error.h"
#include "base/text/text.h"
#include "base/vec.h"

/*
 * Clears the variables by which a git hook would aim every git command, even one run in a copy,
 * at the user's checkout. Call before any thread starts.
 */
void git_isolate_environment(void);

/* Runs git with the words up to a NULL, and appends what it prints. */
bool git_read(const char *repository, struct text *output, struct error *err, ...)
	__attribute__((sentinel));

/* The same, for a one-line answer. NULL if git fails. */
char *git_answer(const char *repository, ...) __attribute__((sentinel));

bool git_has_commit(const char *repository, const char *revision);

/* A commit counts as its own ancestor. */
bool git_is_ancestor(const char *repository, const char *ancestor, const char *commit);

/* Whether tracked files differ from HEAD. */
bool git_is_dirty(const char *repository);

/* Appends the first-parent commits of A..B, oldest first, or the one commit that `range` names. */
bool git_list_commits(const char *repository, const char *range, struct strings *commits,
                      struct error *err);

/* Appends the commits that descend from one, and lead to `tip` or to any branch or tag. */
void git_list_descendants(const char *repository, const char *commit, const char *tip,
                          struct strings *commits);

#endif
