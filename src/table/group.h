/*
 * group.h - one row for each distinct value, with the other columns combined by their own rules.
 */
#ifndef PROFSIFT_TABLE_GROUP_H
#define PROFSIFT_TABLE_GROUP_H

#include "table/sort.h"

/* Some rows of a table, each in a group. Groups are numbered in order of first appearance. */
struct groups {
	const struct table *table; /* borrowed, as are the rows */
	const struct rows *rows;
	uint32_t *ids;      /* the group of each of those rows, by position */
	struct rows firsts; /* each group's first row */
};

/* All the rows start in one group, which each of the next three splits further. */
void groups_start(struct groups *groups, const struct table *table, const struct rows *rows);
void groups_split_by_column(struct groups *groups, size_t column);
void groups_split_by_key(struct groups *groups);
void groups_split_by_groups(struct groups *groups, const struct groups *other);
void groups_free(struct groups *groups);

/* Whether the rows of each group all hold the same in this column. */
bool groups_agree(const struct groups *groups, size_t column);

/* Appends the column to `to`, which has one row for each group, combined by its rule. */
size_t groups_combine(const struct groups *groups, size_t column, struct table *to);

/* The `by` columns, `rows`, and the rest. The caller frees it. It is unfinished if cancelled. */
struct table *table_group(const struct table *table, const struct rows *rows,
                          const struct indexes *by, const struct progress *progress);

#endif
