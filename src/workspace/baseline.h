/*
 * baseline.h - which of several sets the others are compared with. The screen and `diff` both ask
 * here.
 */
#ifndef PROFSIFT_WORKSPACE_BASELINE_H
#define PROFSIFT_WORKSPACE_BASELINE_H

#include "workspace/workspace.h"

/*
 * The set of the first path that was given; else the one named like a base, as "before" or
 * "gemm_old"; else NULL, which leaves it to the user.
 */
const struct set *workspace_base_set(const struct workspace *workspace, const struct sets *sets);

/* The same among the paths of logs. Returns an index, or NOT_FOUND. */
size_t workspace_base_file(const struct workspace *workspace, const struct strings *files);

/* Sets the scope's base: the one that the query's base side names, else as above, else the first.
 */
bool choose_base(const struct workspace *workspace, const struct query *query, struct scope *scope,
                 struct error *err);

#endif
