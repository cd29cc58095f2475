#include "base/student.h"

#include <math.h>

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
