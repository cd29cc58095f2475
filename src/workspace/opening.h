/*
 * opening.h - which of several sets to show to someone who has not chosen.
 */
#ifndef PROFSIFT_WORKSPACE_OPENING_H
#define PROFSIFT_WORKSPACE_OPENING_H

#include "workspace/workspace.h"

/* That of the first path if the paths gave an order, else the one with most GPU time; or NULL. */
const struct set *workspace_opening_set(const struct workspace *workspace);

/* Whether the view's sets are a sweep, or versions of a kernel, which mean little one by one. */
bool workspace_opens_side_by_side(const struct workspace *workspace, const struct view *view);

#endif
