/*
 * no_data.h - why a view has no rows for some or all of the sets that were asked for.
 */
#ifndef PROFSIFT_WORKSPACE_NO_DATA_H
#define PROFSIFT_WORKSPACE_NO_DATA_H

#include "workspace/workspace.h"

/* A source of the view's rows that cannot give what is asked, or NULL. */
const struct part *find_unable(const struct view *view, const struct set *set);

/* Both set err and return false. */
bool fail_unable(const struct scope *scope, const struct part *part, struct error *err);
bool fail_no_data(const struct workspace *workspace, const struct scope *scope, struct error *err);

#endif
