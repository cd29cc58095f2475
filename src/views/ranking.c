#include "views/ranking.h"

#include <math.h>

static int compare_weights(const void *a, const void *b)
{
	const struct weighted *x = a, *y = b;
	int order = isnan(x->weight) || isnan(y->weight) ? !!isnan(x->weight) - !!isnan(y->weight)
	                                                 : COMPARE(y->weight, x->weight);
	return order ? order : COMPARE(x->index, y->index);
}

void ranking_sort(struct ranking *ranking)
{
	vec_sort(ranking, compare_weights);
}

void rank_rows(struct table *table, size_t first, size_t column)
{
	struct ranking ranking = {0};
	for (size_t row = first; row < table->row_count; row++)
		vec_add(&ranking, (struct weighted){.index = row - first,
		                                    .weight = (double)table_number(table, column, row)});
	ranking_sort(&ranking);

	struct indexes order = {0};
	vec_each(place, &ranking)
		vec_add(&order, place->index);
	vec_free(&ranking);
	table_reorder(table, first, &order);
	vec_free(&order);
}
