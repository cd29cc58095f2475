/*
 * cost_columns.h - the figures of the per-event model, as event-cost and history both show them.
 */
#ifndef PROFSIFT_VIEWS_METRICS_COST_COLUMNS_H
#define PROFSIFT_VIEWS_METRICS_COST_COLUMNS_H

#include "views/grouping.h"

/* Appends "set", "name" and the figures. Returns the column of "set". */
size_t add_cost_columns(struct table *table);

/* Fills them in the table's last row. */
void put_costs(struct table *table, size_t first, const char *set, const char *name,
               const double figures[COST_FIGURES]);

#endif
