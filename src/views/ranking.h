/*
 * ranking.h - rows put in order by a weight each.
 */
#ifndef PROFSIFT_VIEWS_RANKING_H
#define PROFSIFT_VIEWS_RANKING_H

#include "table/table.h"

/* An index with a weight, for putting rows in order: the heaviest first, and NAN last. */
struct weighted {
	size_t index;
	double weight;
};

struct ranking {
	VEC_FIELDS(struct weighted);
};

void ranking_sort(struct ranking *ranking);

/* Puts a table's rows from `first` on in that order, weighed by a column. */
void rank_rows(struct table *table, size_t first, size_t column);

#endif
