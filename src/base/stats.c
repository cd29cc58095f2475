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

/* Quickselect: puts the value of rank k in its place, with none larger before it. */
static void select_rank(int64_t *values, ptrdiff_t count, ptrdiff_t k)
{
	uint64_t random = 1;
	for (ptrdiff_t low = 0, high = count - 1; low < high;) {
		random = random * 6364136223846793005U + 1442695040888963407U;
		int64_t pivot = values[low + (ptrdiff_t)((random >> 33) % (uint64_t)(high - low + 1))];
		ptrdiff_t left = low, right = high;

		while (left <= right) {
			while (values[left] < pivot)
				left++;
			while (values[right] > pivot)
				right--;
			if (left <= right) {
				int64_t moved = values[left];
				values[left++] = values[right];
				values[right--] = moved;
			}
		}

		if (k >= left)
			low = left;
		else if (k <= right)
			high = right;
		else
			return;
	}
}

double median_of_integers(struct integers *values)
{
	if (!values->count)
		return NAN;

	size_t middle = values->count / 2;
	select_rank(values->items, (ptrdiff_t)values->count, (ptrdiff_t)middle);
	int64_t upper = values->items[middle], lower = values->count % 2 ? upper : INT64_MIN;
	for (size_t i = 0; values->count % 2 == 0 && i < middle; i++)
		lower = MAX(lower, values->items[i]);
	return ((double)lower + (double)upper) / 2;
}
