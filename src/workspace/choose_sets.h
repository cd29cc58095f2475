/*
 * choose_sets.h - the sets that a query's patterns name.
 */
#ifndef PROFSIFT_WORKSPACE_CHOOSE_SETS_H
#define PROFSIFT_WORKSPACE_CHOOSE_SETS_H

#include "model/model.h"

/* Appends them, or with no patterns, all. Fails if a pattern matches none. Use vec_free(). */
bool choose_sets(const struct model *model, const struct strings *patterns, struct sets *sets,
                 struct error *err);

#endif
