#include "views/trace/shared.h"

#include "base/text/number.h"

static const struct {
	const char *calls, *ranges;
} how_to_capture[TOOL_COUNT] = {
	[TOOL_NSYS] = {"open the .nsys-rep or its SQLite export, or add the report cuda_api_trace",
                   "mark phases with NVTX and capture with --trace=cuda,nvtx"},
	[TOOL_NVPROF] = {"open the file that nvprof -o writes",
                     "mark phases with NVTX and open the file that nvprof -o writes"},
	[TOOL_ROCPROF] = {"capture with rocprofv3 --runtime-trace",
                      "mark phases with ROCTx and capture with rocprofv3 --runtime-trace"},
	[TOOL_PYTORCH] = {"profile with both ProfilerActivity.CPU and ProfilerActivity.CUDA",
                      "profile with ProfilerActivity.CPU, and mark phases with record_function"},
};

void put_rank(struct table *table, size_t column, const struct run *run)
{
	int64_t rank = run->world_rank;
	if (!run->has_world_rank && !(run->rank && number_parse_int(span_of(run->rank), &rank)))
		return;

	table_put_integer(table, column, rank);
	if (!strstr(run->name, "rank"))
		table->columns.items[column].spec.flags &= ~(unsigned)COLUMN_UNSHOWN;
}

bool set_has_gpu_timeline(const struct set *set)
{
	vec_each(run, &set->runs)
		if (run_has_devices(*run) || run_has_timeline(*run, PART_KERNELS) ||
		    run_has_timeline(*run, PART_COPY_TIME))
			return true;
	return false;
}

bool set_has_timeline(const struct set *set)
{
	vec_each(run, &set->runs)
		if ((*run)->outline || run_has_timeline(*run, PART_NVTX) ||
		    run_has_timeline(*run, PART_OPS))
			return true;
	return set_has_gpu_timeline(set);
}

void put_split(struct table *table, const struct time_split *split)
{
	double whole = split->compute + split->exposed_comm + split->exposed_copy + split->idle;
	const struct {
		const char *column;
		double value;
	} cells[] = {
		{"busy_compute_ns", split->compute},
		{"comm_ns", split->comm},
		{"exposed_comm_ns", split->exposed_comm},
		{"exposed_copy_ns", split->exposed_copy},
		{"idle_ns", split->idle},
		{"overlap_pct", split_overlap_pct(split)},
		{"busy_compute_pct", 100 * split->compute / whole},
		{"exposed_comm_pct", 100 * split->exposed_comm / whole},
		{"exposed_copy_pct", 100 * split->exposed_copy / whole},
		{"idle_pct", 100 * split->idle / whole},
	};

	for (size_t i = 0; i < ARRAY_LEN(cells); i++) {
		size_t column = table_column_named(table, cells[i].column);
		if (column != NOT_FOUND)
			table_put_number(table, column, cells[i].value);
	}
}

void put_device_number(struct table *table, size_t column, const struct device *device)
{
	if (device->number != UNKNOWN)
		table_put_integer(table, column, device->number);
}

bool repeat_known(struct table *table, struct known_texts *known, size_t column, uint64_t a,
                  uint64_t b)
{
	size_t id = idmap_add(&known->ids, (struct key){{column, a, b}});
	if (id == known->rows.count) {
		vec_add(&known->rows, table->row_count - 1);
		return false;
	}
	table_put_same(table, column, known->rows.items[id]);
	return true;
}

void put_interned(struct table *table, struct known_texts *known, size_t column, const char *text)
{
	if (!repeat_known(table, known, column, (uintptr_t)text, 0))
		table_put_text(table, column, text);
}

void known_texts_free(struct known_texts *known)
{
	idmap_free(&known->ids);
	vec_free(&known->rows);
}

struct table *table_or_no_data(struct table *table, const struct scope *scope, struct error *err)
{
	if (table->row_count)
		return table;

	error_set(err, "no data for the %s view%s", scope->view->name,
	          filter_drops_events(&scope->filter) ? " in this range" : "");
	if (scope->narrowed.range_missed || scope->narrowed.steps_missed)
		error_set(err, "no data for the %s view: %s", scope->view->name,
		          scope->narrowed.range_missed ? RANGE_MISSED : NO_STEPS);
	err->code = ERROR_NO_DATA;
	table_free(table);
	return NULL;
}

void remark_once(struct table *table, char *remark)
{
	if (!strings_contain(&table->remarks, remark))
		strings_add(&table->remarks, remark);
	free(remark);
}

bool scope_find_steps(const struct scope *scope, const struct run *run, struct steps *steps,
                      struct table *table, struct error *err)
{
	const char *pattern = scope->filter.step;
	if (!run_find_steps(run, pattern, steps, err))
		return false;

	if (pattern && steps->count && steps->markers.rule != STEPS_BY_PATTERN)
		remark_once(table, xstrdup("no range or operator matches --step, so it is ignored"));
	if (steps->markers.rule == STEPS_GUESSED)
		remark_once(table, xstrdup("the steps are a guess, from kernels that repeat; to be sure, "
		                           "put a range around each step"));
	return true;
}

void remark_on_missing_calls(struct table *table, const struct run *run, const char *consequence)
{
	const char *how = how_to_capture[run->tool].calls;
	if (run_has_devices(run) && !run_has_launch_calls(run))
		remark_once(table, xasprintf("the calls that launched the work are not recorded, so %s%s%s",
		                             consequence, how ? "; " : "", how ? how : ""));
}

void remark_on_missing_ranges(struct table *table, const struct run *run)
{
	const char *how = how_to_capture[run->tool].ranges;
	remark_once(table, xasprintf("no ranges or operators are recorded%s%s", how ? "; " : "",
	                             how ? how : ""));
}

void link_to_set(struct link *link, const struct view *view, const struct table *table, size_t row)
{
	link->view = view;
	string_replace(&link->set, table_text(table, table_column_in_role(table, ROLE_SET), row));
}

void link_where(struct link *link, const char *column, const char *text)
{
	if (!text) {
		strings_addf(&link->select.where, "%s=", column);
		return;
	}

	char *pattern = exact_pattern(text);
	strings_addf(&link->select.where, "%s~%s", column, pattern);
	free(pattern);
}

bool set_has_other_runs(const struct table *table, size_t row)
{
	size_t set = table_column_in_role(table, ROLE_SET), run = table_column_in_role(table, ROLE_RUN);
	for (size_t other = 0; other < table->row_count; other++)
		if (same_string(table_text(table, set, other), table_text(table, set, row)) &&
		    !same_string(table_text(table, run, other), table_text(table, run, row)))
			return true;
	return false;
}

void link_to_run(struct link *link, const struct view *view, const struct table *table, size_t row)
{
	const char *run = table_text(table, table_column_in_role(table, ROLE_RUN), row);
	link_to_set(link, view, table, row);
	if (run && set_has_other_runs(table, row)) {
		option_set(&link->options, &per_run_option, "");
		link_where(link, "run", run);
	}
}
