/* rocprof's dispatches: a column for each counter in versions 1 and 2, and a row in version 3. */
#include "model/metrics_recorder.h"
#include "model/runs/stems.h"
#include "readers/event_table.h"
#include "readers/formats.h"
#include "readers/rocprof/rocprof.h"

enum role {
	DISPATCH,
	PROCESS,
	KERNEL,
	DEVICE,
	QUEUE,
	GRID,
	BLOCK,
	START,
	END,
	VALUE,
	COUNTER,
	LDS,
	REGISTERS,
	ROLES
};

static const struct heading headings[] = {
	{"Index", DISPATCH, QUANTITY_NUMBER},
	{"Dispatch_ID", DISPATCH, QUANTITY_NUMBER},
	{"pid", PROCESS, QUANTITY_NUMBER},
	{"Process_Id", PROCESS, QUANTITY_NUMBER},
	{"Kernel_Name", KERNEL, QUANTITY_TEXT},
	{"gpu-id", DEVICE, QUANTITY_TEXT},
	{"GPU_ID", DEVICE, QUANTITY_TEXT},
	{"Agent_Id", DEVICE, QUANTITY_TEXT},
	{"queue-id", QUEUE, QUANTITY_NUMBER},
	{"Queue_ID", QUEUE, QUANTITY_NUMBER},
	{"grd", GRID, QUANTITY_NUMBER},
	{"Grid_Size", GRID, QUANTITY_NUMBER},
	{"wgr", BLOCK, QUANTITY_NUMBER},
	{"Workgroup_Size", BLOCK, QUANTITY_NUMBER},
	{"BeginNs", START, QUANTITY_TIME},
	{"Start_Timestamp", START, QUANTITY_TIME},
	{"EndNs", END, QUANTITY_TIME},
	{"End_Timestamp", END, QUANTITY_TIME},
	{"Counter_Name", COUNTER, QUANTITY_TEXT},
	{"Counter_Value", VALUE, QUANTITY_NUMBER},
	{"lds", LDS, QUANTITY_NUMBER},
	{"LDS_Per_Workgroup", LDS, QUANTITY_NUMBER},
	{"LDS_Block_Size", LDS, QUANTITY_NUMBER},
	{"vgpr", REGISTERS, QUANTITY_NUMBER},
	{"arch_vgpr", REGISTERS, QUANTITY_NUMBER},
	{"VGPR_Count", REGISTERS, QUANTITY_NUMBER},
};

/* In a wide table, any column that has neither a role nor one of these headings is a counter. */
static const char *const other_headings[] = {
	"queue-index", "Queue_Index", "tid",        "scr",        "Scratch_Per_Workitem",
	"accum_vgpr",  "sgpr",        "fbar",       "wave_size",  "sig",
	"obj",         "DispatchNs",  "CompleteNs", "DurationNs", "Correlation_ID",
};

#define BOOT_NS INT64_C(1000000)
#define UNLIKELY_DURATION_NS INT64_C(10000000000)

struct counter_column {
	struct field field;
	const struct metric *metric;
};

struct dispatch_table {
	const struct source *source;
	struct grid *grid;
	struct field fields[ROLES];
	VEC(struct counter_column) columns;
	struct recorder recorder;
	struct metrics_recorder launches;
	struct idmap dispatches;
	struct integers starts; /* of each one's latest pass */
	size_t current;
	struct moments passes; /* the current one's times */
	bool noted_pass;
};

/*
 * SQ_ACCUM_PREV adds up whichever counter stands before it, so it is another quantity in each of
 * rocprof-compute's passes. Their files are named after that counter.
 */
static const struct metric *counter_named(const struct source *source, struct span name)
{
	struct span pass = span_of("");
	if (span_starts(name, "SQ_ACCUM_PREV") && span_starts(stem_of(source->report->path), "SQ"))
		pass = stem_of(source->report->path);
	return names_metric(source->names, name, span_of(""), pass, span_of(""));
}

static void add_column(struct dispatch_table *table, size_t column)
{
	vec_add(
		&table->columns,
		(struct counter_column){
			.field = {.column = column, .unit = {.quantity = QUANTITY_NUMBER, .scale = 1}},
			.metric = counter_named(table->source, span_of(table->grid->header.items[column]))});
}

/* rocprof-compute joins its passes side by side, and numbers what they all have: "obj_2". */
static bool repeats_other_heading(const char *heading)
{
	struct span text = span_of(heading);
	size_t joint = span_find_last(text, "_");
	if (joint == NOT_FOUND || !span_all_digits(span_after(text, joint + 1)))
		return false;

	for (size_t i = 0; i < ARRAY_LEN(other_headings); i++)
		if (span_is_caseless(span_head(text, joint), other_headings[i]))
			return true;
	return false;
}

static void find_counter_columns(struct dispatch_table *table)
{
	const struct grid *grid = table->grid;
	bool long_form = field_present(&table->fields[COUNTER]);
	size_t others[ARRAY_LEN(other_headings)];
	for (size_t i = 0; i < ARRAY_LEN(other_headings); i++)
		others[i] = grid_column(grid, other_headings[i]);

	for (size_t column = 0; !long_form && column < grid->header.count; column++) {
		const char *heading = grid->header.items[column];
		bool known = !*heading || repeats_other_heading(heading);
		for (size_t role = 0; role < ROLES; role++)
			known |= table->fields[role].column == column;
		for (size_t i = 0; i < ARRAY_LEN(other_headings); i++)
			known |= others[i] == column;
		if (!known)
			add_column(table, column);
	}
	for (size_t role = LDS; (long_form || table->columns.count) && role <= REGISTERS; role++)
		if (field_present(&table->fields[role]))
			add_column(table, table->fields[role].column);
}

static void settle_values(struct dispatch_table *table)
{
	struct indexes columns = {0};
	for (size_t role = START; role <= VALUE; role++)
		vec_add(&columns, table->fields[role].column);
	vec_each(counter, &table->columns)
		vec_add(&columns, counter->field.column);
	grid_settle_counters(table->grid, &columns);
	vec_free(&columns);
}

static void begin_dispatch(struct dispatch_table *table, struct event launch)
{
	struct row *row = &table->grid->row;
	const struct field *fields = table->fields;
	launch.label.shape = (struct shape){.grid = {axis_of(row_detail(row, &fields[GRID])), 1, 1},
	                                    .block = {axis_of(row_detail(row, &fields[BLOCK])), 1, 1}};
	rocprof_grid_to_blocks(&launch.label.shape);
	launch.stream = row_detail(row, &fields[QUEUE]);
	launch.device = rocprof_device(table->source->name_cache, row_text(row, &fields[DEVICE]));
	metrics_recorder_begin(&table->launches, launch.label.name, UNKNOWN, table->grid->line.number);
	table->launches.launch.event = launch;
}

static void read_counter_columns(struct dispatch_table *table)
{
	struct row *row = &table->grid->row;
	vec_each(column, &table->columns) {
		metrics_recorder_add_number(&table->launches, column->metric,
		                            row_number(row, &column->field));
		if (row->fault)
			report_warn(table->source->report, table->grid->line.number, "%s skipped: it %s",
			            column->metric->name, row->fault);
		row->fault = NULL;
	}
}

/* Version 2 can leave a dispatch's start all but zero, on a clock that counts from the boot. */
static void doubt_times(struct dispatch_table *table, struct event *launch)
{
	if (launch->start >= BOOT_NS || launch->duration <= UNLIKELY_DURATION_NS)
		return;
	report_warn(table->source->report, table->grid->line.number,
	            "the dispatch has no time: its start, %lld, is not one", (long long)launch->start);
	launch->start = launch->duration = UNKNOWN;
}

/* To collect more counters than fit at once, rocprof runs a dispatch several times. */
static void add_pass(struct dispatch_table *table, const struct event *launch)
{
	struct measured_launch *open = &table->launches.launch;
	if (launch->duration == UNKNOWN)
		return;

	if (!open->counted) {
		moments_add(&table->passes, launch->duration);
		open->event.duration = llroundl(table->passes.sum / table->passes.count);
	} else if (!table->noted_pass) {
		report_info(table->source->report, table->grid->line.number,
		            "a replay pass that stands apart from its dispatch gives its counters, but "
		            "not its time");
		table->noted_pass = true;
	}
}

/* A dispatch has a row for each counter, but is one call. */
static void follow_dispatch(struct dispatch_table *table, const struct event *launch)
{
	struct row *row = &table->grid->row;
	const struct field *fields = table->fields;
	size_t id =
		idmap_add(&table->dispatches, KEY(row_detail(row, &fields[PROCESS]),
	                                      row_detail(row, &fields[DISPATCH]), launch->label.name));

	if (id == table->starts.count) {
		vec_add(&table->starts, UNKNOWN);
		table->passes = (struct moments){0};
		begin_dispatch(table, *launch);
		read_counter_columns(table);
	} else if (id != table->current) {
		begin_dispatch(table, *launch);
		table->launches.launch.counted = true;
		table->launches.launch.number = id;
	}
	table->current = id;

	if (launch->start != table->starts.items[id])
		add_pass(table, launch);
	table->starts.items[id] = launch->start;
}

static void read_row(struct dispatch_table *table)
{
	struct row *row = &table->grid->row;
	const struct field *fields = table->fields;
	struct event launch = event_of(EVENT_KERNEL, cached_name(table->source->name_cache, NAME_KERNEL,
	                                                         row_name(row, &fields[KERNEL])));
	long double value = row_number(row, &fields[VALUE]);
	if (field_present(&fields[START]))
		row_start_and_end(row, &fields[START], &fields[END], &launch);
	if (!grid_row_is_valid(table->grid))
		return;
	doubt_times(table, &launch);

	if (!field_present(&fields[COUNTER])) {
		begin_dispatch(table, launch);
		read_counter_columns(table);
		return;
	}

	follow_dispatch(table, &launch);
	if (row_text(row, &fields[COUNTER]).len)
		metrics_recorder_add_pass(
			&table->launches, counter_named(table->source, row_text(row, &fields[COUNTER])), value);
}

static bool read_dispatches(struct joblog *log, struct grid *grid)
{
	struct dispatch_table table = {.source = log->source, .grid = grid};
	const struct field *fields = table.fields;
	grid_map(grid, headings, ARRAY_LEN(headings), table.fields, ROLES);
	/* A version 3 trace has sizes for each axis instead. */
	if (!field_present(&fields[KERNEL]) || !field_present(&fields[DISPATCH]) ||
	    !field_present(&fields[DEVICE]) || grid_column(grid, "Grid_Size_X") != NOT_FOUND)
		return false;
	struct origin origin = joblog_origin(log, TOOL_ROCPROF, FORM_CSV, grid->header_line);
	origin.ordinal = report_next_ordinal(log->source->report, PART_METRICS, &origin);
	rocprof_start_recorder(log->source, &table.recorder, origin);
	if (!field_present(&fields[START]))
		table.recorder.origin.abilities &= ~(unsigned)CAN_WINDOW;

	metrics_recorder_start(&table.launches, &table.recorder, PART_METRICS);
	find_counter_columns(&table);
	settle_values(&table);
	while (grid_next(grid))
		read_row(&table);
	metrics_recorder_finish(&table.launches);
	recorder_finish(&table.recorder);
	if (table.recorder.parts[PART_KERNELS])
		table.recorder.parts[PART_KERNELS]->origin.second_best = field_present(&fields[COUNTER]);
	idmap_free(&table.dispatches);
	vec_free(&table.starts);
	vec_free(&table.columns);
	return true;
}

const struct table_format rocprof_counters_format = {
	.name = "rocprof dispatches",
	.key_columns = "Kernel_Name,Dispatch_ID|Index,GPU_ID|gpu-id|Agent_Id",
	.read_grid = read_dispatches,
};
