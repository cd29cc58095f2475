#include "views/display/column_words.h"

/* A column's name means one thing in every view. */
static const struct {
	const char *name, *words;
} phrases[] = {
	{"api_ns", "Time in API calls"},
	{"avg_change_pct", "Change of the average"},
	{"avg_ns", "Average call"},
	{"base_avg_ns", "Base average"},
	{"base_name", "Name in the base"},
	{"busy_compute_ns", "Computing"},
	{"call_sd_ns", "Spread of calls"},
	{"cc", "Compute capability"},
	{"change_high_pct", "Change, at most"},
	{"change_low_pct", "Change, at least"},
	{"compute_pct", "Compute throughput"},
	{"cpu_ns", "Time on the host"},
	{"cpu_self_ns", "Own CPU time"},
	{"cpu_total_ns", "Total CPU time"},
	{"delay_ns", "Delay after its call"},
	{"delta_ns", "Time added"},
	{"direction", "Direction"},
	{"dram_pct", "DRAM throughput"},
	{"fastest_ns", "Fastest time"},
	{"fastest_tflops", "Fastest TFLOPS"},
	{"fastest_value", "Fastest value"},
	{"from_calls_ns", "Due to more calls"},
	{"from_speed_ns", "Due to slower calls"},
	{"gap_ns", "Idle before it"},
	{"gpu_ns", "Time on the GPU"},
	{"instructions", "Executions by warps"},
	{"intensity", "FLOPs a DRAM byte"},
	{"ipc", "Instructions a cycle"},
	{"kernel_ns", "Time in kernels"},
	{"l1_intensity", "FLOPs an L1 byte"},
	{"l2_intensity", "FLOPs an L2 byte"},
	{"limit", "Roof overhead"},
	{"limiter", "Busiest unit"},
	{"max", "Largest"},
	{"max_ns", "Longest"},
	{"memory_ns", "Time in copies"},
	{"memory_pct", "Memory throughput"},
	{"min", "Smallest"},
	{"min_ns", "Shortest"},
	{"new_avg_ns", "New average"},
	{"op", "Operation"},
	{"p_value", "p-value"},
	{"precision", "Precision"},
	{"registers", "Registers a thread"},
	{"roof_pct", "Share of the roof"},
	{"run_sd_ns", "Spread of runs"},
	{"selected_config", "Selected config"},
	{"selected_id", "Selected id"},
	{"selected_ns", "Selected time"},
	{"selected_tflops", "Selected TFLOPS"},
	{"selected_value", "Selected value"},
	{"self_ns", "Own time"},
	{"shared_bytes", "Shared memory"},
	{"slowest_run", "Slowest run"},
	{"tensor_pct", "Tensor cores busy"},
	{"theoretical_occupancy_pct", "Maximum occupancy"},
	{"total_ns", "Total time"},
	{"vs_base_pct", "Over the base"},
	{"vs_fastest_pct", "Over the fastest"},
	{"vs_first_pct", "Over the first"},
	{"vs_median_pct", "Over the median"},
};

const char *column_words(const struct column_spec *spec)
{
	for (size_t i = 0; i < ARRAY_LEN(phrases) && !(spec->flags & COLUMN_PARAMETER); i++)
		if (strcmp(phrases[i].name, spec->name) == 0)
			return phrases[i].words;
	return spec->spread_of || strcmp(spec->title, "±") == 0 ? "Spread" : spec->title;
}
