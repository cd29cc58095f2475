/* The unit of a metric in a binary report, which stores none. */
#include "readers/ncu/ncu.h"

static const struct {
	const char *prefix, *unit;
} launch_units[] = {
	{"launch__shared_mem_per_block", "byte/block"},
	{"launch__registers_per_thread", "register/thread"},
	{"launch__occupancy_limit", "block"},
	{"launch__shared_mem_config_size", "byte"},
	{"launch__thread_count", "thread"},
	{"launch__", ""},
};

static const struct {
	const char *word, *unit;
	bool per_cycle;
} counter_units[] = {
	{"pcsamp_warps", "warp", false}, {"bytes", "byte", true}, {"sectors", "sector", true},
	{"cycles", "cycle", false},      {"inst_", "inst", true}, {"warps", "warp", false},
};

const char *ncu_unit_of(struct span name, struct text *scratch)
{
	struct span suffix = name, base = span_take_until(&suffix, ".");
	if (span_starts(base, "device__"))
		return "";
	if (span_contains(suffix, "pct") || span_ends(base, "_pct"))
		return "%";
	if (span_starts(base, "gpu__time_"))
		return "ns";
	for (size_t i = 0; i < ARRAY_LEN(launch_units); i++)
		if (span_starts(base, launch_units[i].prefix))
			return launch_units[i].unit;
	for (size_t i = 0; i < ARRAY_LEN(counter_units) && !span_ends(suffix, "ratio") &&
	                   !span_is(suffix, "max_rate");
	     i++) {
		if (!span_contains(base, counter_units[i].word))
			continue;
		bool per_cycle =
			span_contains(suffix, "per_cycle") || span_contains(suffix, "peak_sustained");
		text_set(scratch, span_of(counter_units[i].unit));
		text_add(scratch, span_ends(suffix, "per_second")           ? "/s"
		                  : per_cycle && counter_units[i].per_cycle ? "/cycle"
		                                                            : "");
		return span_is(text_span(scratch), "cycle/s") ? "hz" : text_str(scratch);
	}
	return "";
}
