#include "analysis/significance.h"

#include "base/student.h"

#define PRIOR_FREEDOM 4.0

void trial_add(struct trial *trial, enum side side, double value)
{
	if (value > 0)
		moments_add(&trial->logs[side], log(value));
}

static bool has_both_sides(const struct trial *trial)
{
	return trial->logs[BASE].count && trial->logs[NEW].count;
}

static double own_freedom(const struct trial *trial)
{
	return (double)(trial->logs[BASE].count + trial->logs[NEW].count - 2);
}

static double own_squares(const struct trial *trial)
{
	return trial->logs[BASE].squares + trial->logs[NEW].squares;
}

static void judge_pool(struct trial *first, const struct trial *end, double tests)
{
	double squares = 0, freedom = 0, last_freedom = 0, critical = 0;
	for (const struct trial *trial = first; trial < end; trial++) {
		if (has_both_sides(trial)) {
			squares += own_squares(trial);
			freedom += own_freedom(trial);
		}
	}
	for (struct trial *trial = first; trial < end; trial++) {
		trial->p_value = trial->low_pct = trial->high_pct = NAN;
		if (!has_both_sides(trial) || freedom == 0)
			continue;
		/* The other rows cannot lend more evidence than they have. */
		double prior = fmin(PRIOR_FREEDOM, freedom - own_freedom(trial)),
			   total_freedom = prior + own_freedom(trial);
		double variance = (prior * squares / freedom + own_squares(trial)) / total_freedom;
		double error = sqrt(
			variance * (1 / (double)trial->logs[BASE].count + 1 / (double)trial->logs[NEW].count));
		double change = trial->logs[NEW].mean - trial->logs[BASE].mean;
		if (total_freedom != last_freedom)
			critical = student_critical(SIGNIFICANCE_LEVEL / tests, last_freedom = total_freedom);
		trial->p_value = fabs(change) < 1e-12
		                     ? 1
		                     : fmin(1, tests * student_p_value(change / error, total_freedom));
		trial->low_pct = 100 * expm1(change - critical * error);
		trial->high_pct = 100 * expm1(change + critical * error);
	}
}

void trials_judge(struct trials *trials)
{
	double tests = 0;
	vec_each(trial, trials)
		tests += has_both_sides(trial);
	for (size_t first = 0, end = 0; first < trials->count; first = end) {
		while (end < trials->count && trials->items[end].pool == trials->items[first].pool)
			end++;
		judge_pool(trials->items + first, trials->items + end, tests);
	}
}
