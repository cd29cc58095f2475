#include "analysis/outliers.h"

enum { OUTLIER_PCT = 5, OUTLIER_DEVIATIONS = 5, FEWEST_FOR_OUTLIER = 3 };

struct norm norm_of(const struct doubles *times)
{
	struct doubles counted = {0};
	vec_each(time, times)
		if (!isnan(*time))
			vec_add(&counted, *time);
	struct norm norm = {.median = median_of_doubles(&counted), .tolerance = INFINITY};

	vec_each(time, &counted)
		*time = fabs(*time - norm.median);
	if (counted.count >= FEWEST_FOR_OUTLIER)
		norm.tolerance =
			fmax(norm.median * OUTLIER_PCT / 100, OUTLIER_DEVIATIONS * median_of_doubles(&counted));

	if (counted.count < 2)
		norm.median = NAN;
	vec_free(&counted);
	return norm;
}

int norm_judge(const struct norm *norm, double time)
{
	return fabs(time - norm->median) > norm->tolerance ? COMPARE(time, norm->median) : 0;
}
