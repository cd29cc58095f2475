#include "views/display/sparkline.h"

#include "base/stats.h"

void sparkline(struct text *out, const double *values, size_t count, size_t width)
{
	static const char *const levels[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
	double low = NAN, high = NAN;
	for (size_t i = 0; i < count; i++) {
		low = fmin(low, values[i]);
		high = fmax(high, values[i]);
	}
	/* Mere noise should look flat. */
	low = fmin(low, high * 0.9);
	width = MIN(width, count);
	for (size_t cell = 0; cell < width; cell++) {
		struct moments mean = {0};
		for (size_t i = cell * count / width; i < (cell + 1) * count / width; i++)
			moments_add(&mean, values[i]);
		double height = high > low ? ((double)moments_mean(&mean) - low) / (high - low) : 0;
		text_add(out, mean.count ? levels[(size_t)fmin(fmax(height * 7 + 0.5, 0), 7)] : " ");
	}
}
