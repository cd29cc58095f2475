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

static double away_from_zero(double value)
{
	return fabs(value) < 1e-300 ? 1e-300 : value;
}

/* The regularised incomplete beta function, from its continued fraction by Lentz's method. */
static double incomplete_beta(double a, double b, double x)
{
	if (x <= 0 || x >= 1)
		return x > 0;
	if (x > (a + 1) / (a + b + 2))
		return 1 - incomplete_beta(b, a, 1 - x);
	double fraction = 1, c = 1, d = 0;
	for (int step = 1; step < 10000; step++) {
		double m = floor(step / 2.0);
		double term = step % 2 ? -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
		                       : m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m));
		d = 1 / away_from_zero(1 + term * d);
		c = away_from_zero(1 + term / c);
		fraction *= c * d;
		if (fabs(c * d - 1) < 1e-14)
			break;
	}
	return exp(lgamma(a + b) - lgamma(a) - lgamma(b) + a * log(x) + b * log1p(-x)) / (a * fraction);
}

double student_p_value(double t, double degrees_of_freedom)
{
	return incomplete_beta(degrees_of_freedom / 2, 0.5,
	                       degrees_of_freedom / (degrees_of_freedom + t * t));
}

double student_critical(double p, double degrees_of_freedom)
{
	double low = 0, high = 1;
	while (high < 1e12 && student_p_value(high, degrees_of_freedom) > p)
		high *= 2;
	for (int halving = 0; halving < 50; halving++) {
		double middle = (low + high) / 2;
		*(student_p_value(middle, degrees_of_freedom) > p ? &low : &high) = middle;
	}
	return high;
}
