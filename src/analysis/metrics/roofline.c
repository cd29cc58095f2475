#include "analysis/metrics/roofline.h"

#include <stdio.h>

#define OPERATION "sass_thread_inst_executed_op_"
#define TENSOR_PATH "sm__ops_path_tensor_"
#define PER_CYCLE ".sum.per_cycle_elapsed"
#define PEAK ".sum.peak_sustained"

enum { OPERATIONS = 6, NAME_SIZE = 192 };

struct operation {
	const char *name;
	double flops;
};

/* The first operation of each sets the peak. */
static const struct precision {
	const char *name;
	struct operation operations[OPERATIONS];
} precisions[] = {
	{"fp32", {{"ffma", 2}, {"fadd", 1}, {"fmul", 1}, {"ffma2", 4}, {"fadd2", 2}, {"fmul2", 2}}},
	{"fp64", {{"dfma", 2}, {"dadd", 1}, {"dmul", 1}}},
	{"fp16", {{"hfma", 4}, {"hadd", 2}, {"hmul", 2}}},
};

/* Of each level, the first that was measured counts. */
static const struct traffic {
	enum memory_level level;
	const char *name;
	double bytes;
	const char *unit; /* whose clock the peak goes by */
} traffic[] = {
	{LEVEL_DRAM, "dram__bytes", 1, "dram"},
	{LEVEL_L2, "lts__lts2xbar_cycles_active", 32, "lts"},
	{LEVEL_L2, "l1tex__m_xbar2l1tex_read_bytes", 1, "lts"},
	{LEVEL_L1, "l1tex__lsu_writeback_active_mem_lgds", 128, "l1tex"},
	{LEVEL_L1, "l1tex__lsu_writeback_active_mem_lg", 128, "l1tex"},
	{LEVEL_L1, "l1tex__lsu_writeback_active", 128, "l1tex"},
};

static PRINTF_LIKE(2, 3) double value(const struct measured_kernel *kernel, const char *format, ...)
{
	char name[NAME_SIZE];
	va_list pieces;
	va_start(pieces, format);
	vsnprintf(name, sizeof name, format, pieces);
	va_end(pieces);
	return measure_value(kernel, name, NULL);
}

static double clock_of(const struct measured_kernel *kernel, const char *unit)
{
	return value(kernel, "%s__cycles_elapsed.avg.per_second", unit);
}

bool metric_is_flop_rate(const struct metric *metric)
{
	struct span name = span_of(metric->name);
	return span_ends(name, PER_CYCLE) &&
	       (span_starts(name, "smsp__" OPERATION) || span_starts(name, TENSOR_PATH));
}

/* Versions and GPUs differ in which operations they list, so one that is absent counts as 0. */
static struct rate flops_of(const struct measured_kernel *kernel, const struct precision *precision)
{
	struct moments per_cycle = {0};
	const struct operation *operations = precision->operations;
	for (size_t i = 0; i < OPERATIONS && operations[i].name; i++) {
		double executed =
			value(kernel, "smsp__" OPERATION "%s_pred_on" PER_CYCLE, operations[i].name);
		if (!isnan(executed))
			moments_add(&per_cycle, operations[i].flops * executed);
	}

	double peak = value(kernel, "sm__" OPERATION "%s_pred_on" PEAK, operations[0].name);
	return (struct rate){.achieved = (double)moments_sum(&per_cycle) * clock_of(kernel, "smsp"),
	                     .peak = operations[0].flops * peak * clock_of(kernel, "sm")};
}

static double nearness(struct rate rate)
{
	if (!(rate.achieved > 0))
		return -1;
	return rate.peak > 0 ? rate.achieved / rate.peak : 0;
}

static void offer(struct roofline *roofline, const char *kind, struct span name, struct rate rate)
{
	if (isnan(rate.achieved))
		return;

	if (isnan(roofline->flops.achieved))
		roofline->flops.achieved = 0;
	if (nearness(rate) > nearness(roofline->flops)) {
		roofline->flops = rate;
		snprintf(roofline->precision, sizeof roofline->precision, "%s%.*s", kind, SPAN_ARG(name));
	}
}

/* The paths overlap, so each stands alone. */
static void offer_tensor_paths(const struct measured_kernel *kernel, struct roofline *roofline)
{
	double clock = clock_of(kernel, "sm");
	vec_each(measure, &kernel->measures) {
		struct span path = span_of(measure->metric->name);
		if (!measure->runs.count || !span_skip(&path, TENSOR_PATH) || !span_chop(&path, PER_CYCLE))
			continue;

		struct rate rate = {.achieved = (double)moments_mean(&measure->runs) * clock, .peak = NAN};
		if (rate.achieved > 0)
			rate.peak = value(kernel, TENSOR_PATH "%.*s" PEAK, SPAN_ARG(path)) * clock;
		offer(roofline, "tensor-", path, rate);
		roofline->counts_tensor_work |= rate.achieved > 0;
	}
}

static struct rate bytes_of(const struct measured_kernel *kernel, enum memory_level level)
{
	for (const struct traffic *each = traffic; each < traffic + ARRAY_LEN(traffic); each++) {
		if (each->level != level)
			continue;

		struct rate rate = {
			.achieved = each->bytes * value(kernel, "%s.sum.per_second", each->name),
			.peak =
				each->bytes * value(kernel, "%s" PEAK, each->name) * clock_of(kernel, each->unit),
		};
		if (!isnan(rate.achieved))
			return rate;
	}
	return (struct rate){.achieved = NAN, .peak = NAN};
}

static void find_roof(struct roofline *roofline)
{
	struct rate dram = roofline->bytes[LEVEL_DRAM];
	if (!(roofline->flops.peak > 0) || !(dram.peak > 0))
		return;

	/* A kernel that never reaches DRAM has only the compute roof over it. */
	double memory_roof = dram.achieved > 0 ? roofline->intensity[LEVEL_DRAM] * dram.peak : INFINITY;
	roofline->roof_pct = 100 * roofline->flops.achieved / fmin(roofline->flops.peak, memory_roof);
	roofline->limit = memory_roof < roofline->flops.peak ? "memory" : "compute";
}

bool roofline_of(const struct measured_kernel *kernel, struct roofline *roofline)
{
	*roofline = (struct roofline){
		.precision = "none", .flops = {.achieved = NAN, .peak = NAN}, .roof_pct = NAN};
	for (const struct precision *each = precisions; each < precisions + ARRAY_LEN(precisions);
	     each++)
		offer(roofline, "", span_of(each->name), flops_of(kernel, each));
	offer_tensor_paths(kernel, roofline);

	double flops = roofline->flops.achieved;
	for (enum memory_level level = 0; level < MEMORY_LEVELS; level++) {
		struct rate bytes = roofline->bytes[level] = bytes_of(kernel, level);
		roofline->intensity[level] = flops > 0 && bytes.achieved > 0 ? flops / bytes.achieved : NAN;
	}

	find_roof(roofline);
	return !isnan(flops);
}
