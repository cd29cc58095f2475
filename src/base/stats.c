#include "base/stats.h"

void moments_add(struct moments *moments, long double value)
{
	if (isnan(value))
		return;
	double step = (double)value - moments->mean;
	moments->count++;
	moments->sum += value;
	moments->mean += step / (double)moments->count;
	moments->squares += step * ((double)value - moments->mean);
}

long double moments_mean(const struct moments *moments)
{
	return moments->count ? moments->sum / moments->count : NAN;
}

long double moments_sum(const struct moments *moments)
{
	return moments->count ? moments->sum : NAN;
}

double moments_sd(const struct moments *moments)
{
	return moments->count > 1 ? sqrt(moments->squares / (double)(moments->count - 1)) : NAN;
}

static int compare_doubles(const void *a, const void *b)
{
	return COMPARE(*(const double *)a, *(const double *)b);
}

double median_of_doubles(struct doubles *values)
{
	if (!values->count)
		return NAN;
	vec_sort(values, compare_doubles);
	return (values->items[(values->count - 1) / 2] + values->items[values->count / 2]) / 2;
}

/*
 * Moves the values below the limit, and perhaps those at it, to the front, and returns their count.
 * It swaps every value, since a branch here would be mispredicted half of the time.
 */
static size_t partition(int64_t *values, size_t count, int64_t limit, bool inclusive)
{
	size_t front = 0;
	for (size_t i = 0; i < count; i++) {
		int64_t value = values[i];
		values[i] = values[front];
		values[front] = value;
		front += inclusive ? value <= limit : value < limit;
	}
	return front;
}

/* Quickselect: puts the value of rank k in its place, with none larger before it. */
static void select_rank(int64_t *values, size_t count, size_t k)
{
	for (uint64_t random = 1; count > 1;) {
		random = random * 6364136223846793005U + 1442695040888963407U;
		int64_t pivot = values[(random >> 33) % count];

		size_t below = partition(values, count, pivot, false);
		if (k < below) {
			count = below;
			continue;
		}

		/* With nothing below the pivot, only its equals can be set aside. */
		size_t settled = below ? below : partition(values, count, pivot, true);
		if (k < settled)
			return;
		values += settled;
		count -= settled;
		k -= settled;
	}
}

double median_of_integers(struct integers *values)
{
	if (!values->count)
		return NAN;

	size_t middle = values->count / 2;
	select_rank(values->items, values->count, middle);
	int64_t upper = values->items[middle], lower = values->count % 2 ? upper : INT64_MIN;
	for (size_t i = 0; values->count % 2 == 0 && i < middle; i++)
		lower = MAX(lower, values->items[i]);
	return ((double)lower + (double)upper) / 2;
}
