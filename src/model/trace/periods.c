#include "model/trace/periods.h"

static int compare_starts(const void *a, const void *b)
{
	return COMPARE(((const struct period *)a)->start, ((const struct period *)b)->start);
}

void periods_merge(struct periods *periods)
{
	size_t count = 0;
	vec_sort(periods, compare_starts);
	vec_each(period, periods) {
		if (count && period->start <= periods->items[count - 1].end)
			periods->items[count - 1].end = MAX(periods->items[count - 1].end, period->end);
		else if (period->start < period->end)
			periods->items[count++] = *period;
	}
	periods->count = count;
}

size_t periods_count_ended(const struct periods *periods, int64_t time)
{
	size_t low = 0, high = periods->count;
	while (low < high) {
		size_t middle = low + (high - low) / 2;
		if (periods->items[middle].end <= time)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

void periods_intersect(struct periods *periods, const struct periods *others)
{
	struct periods both = {0};
	vec_each(period, periods) {
		for (size_t i = periods_count_ended(others, period->start);
		     i < others->count && others->items[i].start < period->end; i++)
			vec_add(&both, (struct period){.start = MAX(period->start, others->items[i].start),
			                               .end = MIN(period->end, others->items[i].end)});
	}
	vec_free(periods);
	*periods = both;
}

bool periods_contain(const struct periods *periods, struct period inner)
{
	size_t place = periods_count_ended(periods, inner.end - 1);
	return place < periods->count && periods->items[place].start <= inner.start;
}

double periods_length(const struct periods *periods)
{
	double length = 0;
	vec_each(period, periods)
		length += (double)(period->end - period->start);
	return length;
}
