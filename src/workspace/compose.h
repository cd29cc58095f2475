/*
 * compose.h - answers a query whose view is made of other views.
 */
#ifndef PROFSIFT_WORKSPACE_COMPOSE_H
#define PROFSIFT_WORKSPACE_COMPOSE_H

#include "workspace/workspace.h"

/* The workspace must be loaded for the query. Returns a table that the caller frees, or NULL. */
struct table *compose_view(struct workspace *workspace, const struct query *query,
                           struct progress *progress, struct error *err);

#endif
