#include "analysis/metrics/limiter.h"

#define OF_ELAPSED ".avg.pct_of_peak_sustained_elapsed"

/* A unit explains a throughput if it comes this near it. The rest is counters without a name. */
#define NEAR 0.9

/* Printed percentages have two decimals. */
#define ROUNDING 0.011

struct unit_metric {
	const char *start; /* of a name that ends in OF_ELAPSED, or else a whole name or label */
	const char *unit;
};

/* Of units that are equally busy, the earlier is named. */
static const struct unit_metric memory_units[] = {
	{"gpu__dram_throughput", "DRAM"},
	{"dram__", "DRAM"},
	{"fbpa__", "DRAM"},
	{"DRAM Throughput", "DRAM"},
	{"SOL DRAM", "DRAM"},
	{"SOL FB", "DRAM"},
	{"lts__", "L2"},
	{"L2 Cache Throughput", "L2"},
	{"SOL L2 Cache", "L2"},
	{"SOL L2", "L2"},
	{"l1tex__", "L1"},
	{0},
};

/* These are shares of the cycles in which L1 was active, so they overstate a short kernel. */
static const struct unit_metric active_l1[] = {
	{"l1tex__throughput.avg.pct_of_peak_sustained_active", "L1"},
	{"L1/TEX Cache Throughput", "L1"},
	{"SOL L1/TEX Cache", "L1"},
	{"SOL TEX", "L1"},
	{0},
};

static const struct unit_metric compute_units[] = {
	{"sm__pipe_tensor", "Tensor"},
	{"sm__pipe_tc_", "Tensor"},
	{"sm__pipe_fp64", "FP64"},
	{"sm__inst_executed_pipe_fp64", "FP64"},
	{"sm__pipe_fp16", "FP16"},
	{"sm__inst_executed_pipe_fp16", "FP16"},
	{"sm__pipe_fma", "FMA"},
	{"sm__pipe_alu", "ALU"},
	{"sm__pipe_tma", "TMA"},
	{"sm__inst_executed_pipe_xu", "XU"},
	{"sm__inst_executed_pipe_lsu", "LSU"},
	{"sm__inst_executed_pipe_tex", "TEX"},
	{"sm__inst_executed_pipe_adu", "ADU"},
	{"sm__inst_executed_pipe_cbu", "CBU"},
	{"sm__inst_executed_pipe_uniform", "uniform"},
	{"sm__mio", "MIO"},
	{"sm__issue_active.", "issue"},
	{"sm__inst_executed.", "issue"},
	{0},
};

static bool measures_unit(const struct metric *metric, const struct unit_metric *unit)
{
	struct span name = span_of(metric->name);
	return (span_starts(name, unit->start) && span_ends(name, OF_ELAPSED)) ||
	       metric_is(metric, unit->start, "%");
}

static struct limiter busiest(const struct measured_kernel *kernel, const struct unit_metric *units)
{
	struct limiter best = {.busy_pct = -1};
	const struct unit_metric *best_unit = NULL;
	vec_each(measure, &kernel->measures) {
		if (!measure->runs.count || strcmp(measure->metric->unit, "%") != 0)
			continue;

		const struct unit_metric *unit = units;
		while (unit->start && !measures_unit(measure->metric, unit))
			unit++;
		if (!unit->start)
			continue;

		double pct = (double)moments_mean(&measure->runs);
		bool ties = fabs(pct - best.busy_pct) <= ROUNDING;
		if (ties ? !best_unit || unit < best_unit : pct > best.busy_pct) {
			best = (struct limiter){.unit = unit->unit, .busy_pct = pct};
			best_unit = unit;
		}
	}
	return best;
}

static struct limiter memory_limiter(const struct measured_kernel *kernel, double memory_pct)
{
	struct limiter best = busiest(kernel, memory_units);
	if (best.busy_pct >= memory_pct - ROUNDING)
		return best;

	if (busiest(kernel, active_l1).busy_pct >= memory_pct - ROUNDING)
		return (struct limiter){.unit = "L1", .busy_pct = memory_pct};
	if (best.busy_pct >= NEAR * memory_pct)
		return best;
	return (struct limiter){.busy_pct = NAN};
}

struct limiter limiter_of(const struct measured_kernel *kernel, double compute_pct,
                          double memory_pct)
{
	if (!(compute_pct > 0 || memory_pct > 0) || isnan(compute_pct) || isnan(memory_pct))
		return (struct limiter){.busy_pct = NAN};
	if (memory_pct >= compute_pct)
		return memory_limiter(kernel, memory_pct);

	/* The details page does not list the pipes. */
	struct limiter best = busiest(kernel, compute_units);
	if (best.busy_pct >= NEAR * compute_pct)
		return best;
	return (struct limiter){.unit = "SM", .busy_pct = compute_pct};
}
