/* The rows of a timing view: times and sizes side by side, the largest total first. */
#include "views/timing/timing.h"

void timing_rows_make(struct timing_rows *rows, const struct scope *scope, const struct runs *runs)
{
	enum part_kind kind = scope->view->kind;
	*rows = (struct timing_rows){.matching = scope_matching(scope, runs, kind)};
	tally_make(&rows->times, &rows->matching, runs, kind);
	if (kind == PART_COPY_TIME)
		tally_make(&rows->sizes, &rows->matching, runs, PART_COPY_SIZE);
	VEC(struct timing_row) found = {0};
	vec_each(time, &rows->times.rows)
		vec_add(&found, (struct timing_row){.time = time,
		                                    .size = tally_find(&rows->sizes, time->identity),
		                                    .statistics = tally_statistics(time)});
	vec_each(size, &rows->sizes.rows)
		if (!tally_find(&rows->times, size->identity))
			vec_add(&found, (struct timing_row){.size = size});
	struct ranking ranking = {0};
	for (size_t i = 0; i < found.count; i++)
		vec_add(&ranking,
		        (struct weighted){
					.index = i, .weight = (double)moments_mean(&found.items[i].statistics.totals)});
	ranking_sort(&ranking);
	vec_each(place, &ranking)
		vec_add(&rows->rows, found.items[place->index]);
	vec_free(&ranking);
	vec_free(&found);
}

const struct timing_row *timing_rows_find(const struct timing_rows *rows, uint64_t key)
{
	vec_each(row, &rows->rows)
		if (rows->matching.keys.items[(row->time ? row->time : row->size)->identity] == key)
			return row;
	return NULL;
}

void timing_rows_free(struct timing_rows *rows)
{
	tally_free(&rows->times);
	tally_free(&rows->sizes);
	matching_free(&rows->matching);
	vec_free(&rows->rows);
}
