#include "readers/digest/records.h"

#define PLACE(owner, field) .member = #field, .offset = offsetof(struct owner, field)
#define CELL(owner, field, as)                                                                     \
	{                                                                                              \
		PLACE(owner, field), .type = (as)                                                          \
	}
#define REQUIRED(owner, field, as)                                                                 \
	{                                                                                              \
		PLACE(owner, field), .type = (as), .required = true                                        \
	}
#define ADDED(version, owner, field, as)                                                           \
	{                                                                                              \
		PLACE(owner, field), .type = (as), .since = (version)                                      \
	}
#define WORD(owner, field, words)                                                                  \
	{                                                                                              \
		PLACE(owner, field), .type = AS_WORD, .word = (words)                                      \
	}

_Static_assert(sizeof(enum tool) == sizeof(unsigned), "AS_WORD reaches an enum as an unsigned");

static const char *tool_word(unsigned value)
{
	return value < TOOL_COUNT ? tool_name(value) : NULL;
}

static const char *kind_word(unsigned value)
{
	return value < PART_KINDS ? part_kind_name(value) : NULL;
}

static const char *status_word(unsigned value)
{
	return value <= PROBLEM_PARTIAL ? problem_status_name(value) : NULL;
}

static const char *form_word(unsigned value)
{
	static const char *const words[] = {
		[FORM_DATABASE] = "database", [FORM_CSV] = "csv", [FORM_TEXT] = "text"};
	return value < ARRAY_LEN(words) ? words[value] : NULL;
}

static const char *level_word(unsigned value)
{
	static const char *const words[] = {[NOTE_INFO] = "info", [NOTE_WARNING] = "warning"};
	return value < ARRAY_LEN(words) ? words[value] : NULL;
}

static const char *rule_word(unsigned value)
{
	static const char *const words[] = {"none", "pattern", "profiler", "repeat", "guess"};
	return value < ARRAY_LEN(words) ? words[value] : NULL;
}

static const char *step_word(unsigned value)
{
	static const char *const words[] = {"steady", "warm-up", "stub"};
	return value < ARRAY_LEN(words) ? words[value] : NULL;
}

static const char *extent_word(unsigned value)
{
	static const char *const words[] = {"whole", "steady"};
	return value < ARRAY_LEN(words) ? words[value] : NULL;
}

static const char *cause_word(unsigned value)
{
	static const char *const words[] = {"queue",  "unknown", "sync", "copy",  "alloc",
	                                    "launch", "api",     "host", "paging"};
	return value < ARRAY_LEN(words) ? words[value] : NULL;
}

static const char *node_word(unsigned value)
{
	static const char *const words[] = {"span", "outside", "kernel", "copy", "graph"};
	return value < ARRAY_LEN(words) ? words[value] : NULL;
}

static const struct digest_cell source_cells[] = {
	REQUIRED(stored_source, size, AS_COUNT),
	CELL(stored_source, modified_ns, AS_INTEGER),
	REQUIRED(stored_source, folder, AS_BYTES),
	REQUIRED(stored_source, path, AS_BYTES),
	{0},
};

static const struct digest_cell note_cells[] = {
	CELL(stored_note, line, AS_SIZE),
	WORD(stored_note, level, level_word),
	CELL(stored_note, message, AS_BYTES),
	{0},
};

static const struct digest_cell part_cells[] = {
	WORD(part, kind, kind_word),
	WORD(part, origin.tool, tool_word),
	WORD(part, origin.form, form_word),
	CELL(part, origin.traced, AS_FLAG),
	CELL(part, origin.second_best, AS_FLAG),
	CELL(part, origin.stem, AS_SHARED),
	CELL(part, origin.stem_logged, AS_FLAG),
	CELL(part, origin.rank, AS_SHARED),
	CELL(part, origin.ordinal, AS_SIZE),
	CELL(part, origin.command, AS_SHARED),
	CELL(part, origin.line, AS_SIZE),
	CELL(part, device, AS_SHARED),
	CELL(part, timed, AS_FLAG),
	CELL(part, stated_total, AS_AMOUNT),
	REQUIRED(part, size_unit, AS_AMOUNT),
	CELL(part, sms, AS_NUMBER),
	CELL(part, threads_per_sm, AS_NUMBER),
	CELL(part, activity.devices, AS_SIZE),
	REQUIRED(part, activity.span, AS_AMOUNT),
	REQUIRED(part, activity.busy, AS_AMOUNT),
	ADDED(2, part, origin.has_rank, AS_FLAG),
	ADDED(2, part, origin.world_rank, AS_INTEGER),
	ADDED(2, part, origin.world_size, AS_INTEGER),
	{0},
};

static const struct digest_cell timing_cells[] = {
	CELL(timing, calls, AS_COUNT),
	CELL(timing, timed_calls, AS_COUNT),
	CELL(timing, total, AS_TOTAL),
	CELL(timing, median, AS_AMOUNT),
	CELL(timing, sd, AS_AMOUNT),
	CELL(timing, min, AS_AMOUNT),
	CELL(timing, max, AS_AMOUNT),
	CELL(timing, samples, AS_BUCKETS),
	CELL(timing, variant, AS_SHARED),
	CELL(timing, name, AS_NAME),
	{0},
};

static const struct digest_cell op_times_cells[] = {
	CELL(op_times, self, AS_AMOUNT),
	CELL(op_times, cpu_total, AS_AMOUNT),
	CELL(op_times, cpu_self, AS_AMOUNT),
	{0},
};

static const struct digest_cell profile_cells[] = {
	CELL(kernel_metrics, calls, AS_COUNT),
	CELL(kernel_metrics, line, AS_SIZE),
	CELL(kernel_metrics, variant, AS_SHARED),
	CELL(kernel_metrics, name, AS_NAME),
	{0},
};

static const struct digest_cell reading_cells[] = {
	REQUIRED(stored_reading, reading.launches, AS_AMOUNT),
	CELL(stored_reading, reading.sum, AS_SUM),
	CELL(stored_reading, reading.min, AS_NUMBER),
	CELL(stored_reading, reading.max, AS_NUMBER),
	CELL(stored_reading, reading.word, AS_SHARED),
	CELL(stored_reading, metric.unit, AS_BYTES),
	CELL(stored_reading, metric.section, AS_BYTES),
	CELL(stored_reading, metric.label, AS_BYTES),
	REQUIRED(stored_reading, metric.name, AS_BYTES),
	{0},
};

static const struct digest_cell advice_cells[] = {
	CELL(advice, speedup_pct, AS_NUMBER), CELL(advice, local, AS_FLAG),
	CELL(advice, level, AS_SHARED),       CELL(advice, section, AS_SHARED),
	CELL(advice, text, AS_SHARED),        {0},
};

static const struct digest_cell outline_cells[] = {
	WORD(outline, step_rule, rule_word),
	CELL(outline, has_spans, AS_FLAG),
	CELL(outline, has_launch_calls, AS_FLAG),
	{0},
};

#define SPLIT(owner)                                                                               \
	REQUIRED(owner, split.compute, AS_AMOUNT), REQUIRED(owner, split.exposed_comm, AS_AMOUNT),     \
		REQUIRED(owner, split.exposed_copy, AS_AMOUNT), REQUIRED(owner, split.idle, AS_AMOUNT),    \
		REQUIRED(owner, split.comm, AS_AMOUNT)

static const struct digest_cell step_cells[] = {
	CELL(outline_step, number, AS_INTEGER),       WORD(outline_step, status, step_word),
	CELL(outline_step, process, AS_COUNT),        CELL(outline_step, pid, AS_INTEGER),
	CELL(outline_step, time.start, AS_INTEGER),   CELL(outline_step, time.end, AS_INTEGER),
	CELL(outline_step, marker.start, AS_INTEGER), CELL(outline_step, marker.end, AS_INTEGER),
	CELL(outline_step, kernels, AS_SIZE),         CELL(outline_step, graphs, AS_SIZE),
	CELL(outline_step, devices, AS_SIZE),         SPLIT(outline_step),
	CELL(outline_step, name, AS_SHARED),          {0},
};

static const struct digest_cell extent_cells[] = {
	WORD(stored_extent, kind, extent_word),
	CELL(stored_extent, extent.span, AS_AMOUNT),
	CELL(stored_extent, extent.too_deep, AS_FLAG),
	{0},
};

static const struct digest_cell device_cells[] = {
	CELL(outline_device, device.number, AS_COUNT),
	SPLIT(outline_device),
	REQUIRED(outline_device, compute_sum, AS_AMOUNT),
	CELL(outline_device, device.name, AS_SHARED),
	{0},
};

static const struct digest_cell gaps_cells[] = {
	WORD(outline_gaps, cause, cause_word),   REQUIRED(outline_gaps, count, AS_AMOUNT),
	REQUIRED(outline_gaps, time, AS_AMOUNT), REQUIRED(outline_gaps, longest, AS_AMOUNT),
	CELL(outline_gaps, host, AS_SHARED),     {0},
};

static const struct digest_cell node_cells[] = {
	CELL(outline_node, parent, AS_COUNT),
	WORD(outline_node, kind, node_word),
	CELL(outline_node, calls, AS_AMOUNT),
	CELL(outline_node, cpu, AS_AMOUNT),
	CELL(outline_node, gpu, AS_AMOUNT),
	CELL(outline_node, self_gpu, AS_AMOUNT),
	CELL(outline_node, kernels, AS_AMOUNT),
	CELL(outline_node, name, AS_SHARED),
	{0},
};

static const struct digest_cell problem_cells[] = {
	CELL(problem, line, AS_SIZE),
	REQUIRED(problem, tool, AS_OWN),
	WORD(problem, status, status_word),
	CELL(problem, candidates, AS_SIZE),
	CELL(problem, fastest.time_ns, AS_NUMBER),
	CELL(problem, fastest.tflops, AS_NUMBER),
	CELL(problem, fastest.name, AS_OWN),
	CELL(problem, selected.time_ns, AS_NUMBER),
	CELL(problem, selected.tflops, AS_NUMBER),
	CELL(problem, selected.name, AS_OWN),
	CELL(problem, label, AS_OWN),
	ADDED(2, problem, parameters, AS_OWN),
	ADDED(2, problem, unit, AS_OWN),
	ADDED(2, problem, lower_is_better, AS_FLAG),
	ADDED(2, problem, fastest.value, AS_NUMBER),
	ADDED(2, problem, fastest.id, AS_OWN),
	ADDED(2, problem, fastest.config, AS_OWN),
	ADDED(2, problem, fastest.parameters, AS_OWN),
	ADDED(2, problem, selected.value, AS_NUMBER),
	ADDED(2, problem, selected.id, AS_OWN),
	ADDED(2, problem, selected.config, AS_OWN),
	ADDED(2, problem, selected.parameters, AS_OWN),
	ADDED(2, problem, wrong_name, AS_OWN),
	ADDED(2, problem, wrong_ns, AS_NUMBER),
	{0},
};

static const struct digest_cell result_cells[] = {
	CELL(case_result, lines.last, AS_SIZE),
	REQUIRED(case_result, tool, AS_OWN),
	CELL(case_result, time_ns, AS_NUMBER),
	CELL(case_result, value, AS_NUMBER),
	CELL(case_result, sd, AS_NUMBER),
	CELL(case_result, unit, AS_OWN),
	CELL(case_result, lower_is_better, AS_FLAG),
	CELL(case_result, wrong, AS_FLAG),
	CELL(case_result, name, AS_OWN),
	CELL(case_result, config, AS_OWN),
	CELL(case_result, parameters, AS_OWN),
	CELL(case_result, details, AS_OWN),
	{0},
};

static const struct digest_cell iteration_cells[] = {
	CELL(iteration, line, AS_SIZE),          CELL(iteration, number, AS_NUMBER),
	CELL(iteration, tflops, AS_NUMBER),      CELL(iteration, time_ns, AS_NUMBER),
	ADDED(2, iteration, parameters, AS_OWN), {0},
};

static const struct digest_cell io_run_cells[] = {
	CELL(io_run, writes, AS_FLAG),
	CELL(io_run, submit, AS_OWN),
	CELL(io_run, overlap, AS_OWN),
	CELL(io_run, buffer, AS_OWN),
	CELL(io_run, processes, AS_AMOUNT),
	CELL(io_run, threads, AS_AMOUNT),
	REQUIRED(io_run, queue_depth, AS_AMOUNT),
	REQUIRED(io_run, block_bytes, AS_AMOUNT),
	CELL(io_run, gib_per_s, AS_AMOUNT),
	{0},
};

static const struct digest_cell history_cells[] = {
	CELL(history_entry, figures[COST_EVENTS], AS_AMOUNT),
	CELL(history_entry, figures[COST_THROUGHPUT], AS_AMOUNT),
	CELL(history_entry, figures[COST_THROUGHPUT_SD], AS_AMOUNT),
	CELL(history_entry, figures[COST_RECIPROCAL], AS_AMOUNT),
	CELL(history_entry, figures[COST_RECIPROCAL_SD], AS_AMOUNT),
	CELL(history_entry, figures[COST_LATENCY], AS_AMOUNT),
	CELL(history_entry, figures[COST_LATENCY_SD], AS_AMOUNT),
	CELL(history_entry, commit, AS_OWN),
	CELL(history_entry, cc, AS_OWN),
	CELL(history_entry, set, AS_OWN),
	REQUIRED(history_entry, name, AS_OWN),
	{0},
};

static const struct digest_cell end_cells[] = {
	CELL(stored_end, records, AS_SIZE),
	{0},
};

const struct digest_record digest_records[RECORD_KINDS] = {
	[RECORD_SOURCE] = {.name = "source", .cells = source_cells},
	[RECORD_NOTE] = {.name = "note", .cells = note_cells},
	[RECORD_PART] = {.name = "table", .cells = part_cells},
	[RECORD_TIMING] = {.name = "timing", .cells = timing_cells},
	[RECORD_OP_TIMES] = {.name = "op", .cells = op_times_cells},
	[RECORD_PROFILE] = {.name = "profile", .cells = profile_cells},
	[RECORD_READING] = {.name = "metric", .cells = reading_cells},
	[RECORD_ADVICE] = {.name = "advice", .cells = advice_cells},
	[RECORD_OUTLINE] = {.name = "outline", .cells = outline_cells},
	[RECORD_STEP] = {.name = "step", .cells = step_cells},
	[RECORD_EXTENT] = {.name = "extent", .cells = extent_cells},
	[RECORD_DEVICE] = {.name = "device", .cells = device_cells},
	[RECORD_GAPS] = {.name = "gaps", .cells = gaps_cells},
	[RECORD_NODE] = {.name = "node", .cells = node_cells},
	[RECORD_PROBLEM] = {.name = "problem", .cells = problem_cells},
	[RECORD_RESULT] = {.name = "result", .cells = result_cells},
	[RECORD_ITERATION] = {.name = "iteration", .cells = iteration_cells},
	[RECORD_IO_RUN] = {.name = "nvme", .cells = io_run_cells},
	[RECORD_HISTORY] = {.name = "history", .cells = history_cells},
	[RECORD_END] = {.name = "end", .cells = end_cells},
};
