#include "model/log_records.h"

#include <math.h>

const char *base_unit_name(enum quantity quantity)
{
	static const char *const names[] = {
		[QUANTITY_TIME] = "ns",      [QUANTITY_BYTES] = "B",   [QUANTITY_BYTE_RATE] = "B/s",
		[QUANTITY_FREQUENCY] = "Hz", [QUANTITY_PERCENT] = "%",
	};
	return quantity < ARRAY_LEN(names) ? names[quantity] : NULL;
}

static double excess_pct(double larger, double smaller)
{
	return smaller > 0 ? 100 * (larger - smaller) / smaller : NAN;
}

double outcome_loss_pct(const struct problem *problem, const struct outcome *outcome,
                        const struct outcome *best)
{
	if (!isnan(best->time_ns))
		return excess_pct(outcome->time_ns, best->time_ns);
	if (problem->lower_is_better)
		return excess_pct(outcome->value, best->value);
	return excess_pct(best->value, outcome->value);
}

double problem_loss_pct(const struct problem *problem)
{
	return outcome_loss_pct(problem, &problem->selected, &problem->fastest);
}

const char *problem_status_name(enum problem_status status)
{
	static const char *const names[] = {
		[PROBLEM_OK] = "ok",   [PROBLEM_WRONG] = "wrong",     [PROBLEM_NONE] = "none",
		[PROBLEM_CUT] = "cut", [PROBLEM_PARTIAL] = "partial", [PROBLEM_RUNNING] = "running",
	};
	return names[status];
}
