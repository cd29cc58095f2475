/* rocprof's traces, in versions 2 and 3, of kernels, API calls and copies. */
#include "readers/event_table.h"
#include "readers/formats.h"
#include "readers/rocprof/rocprof.h"

enum role {
	START,
	END,
	KERNEL,
	FUNCTION,
	DOMAIN,
	DIRECTION,
	OPERATION,
	AGENT,
	SOURCE,
	DESTINATION,
	STREAM,
	QUEUE,
	PROCESS,
	THREAD,
	CORRELATION,
	GRID_X,
	GRID_Y,
	GRID_Z,
	BLOCK_X,
	BLOCK_Y,
	BLOCK_Z,
	ROLES
};

static const struct heading headings[] = {
	{"Start_Timestamp", START, QUANTITY_TIME},
	{"End_Timestamp", END, QUANTITY_TIME},
	{"Stop_Timestamp", END, QUANTITY_TIME},
	{"Operation", OPERATION, QUANTITY_TEXT},
	{"Kernel_Name", KERNEL, QUANTITY_TEXT},
	{"Function", FUNCTION, QUANTITY_TEXT},
	{"Domain", DOMAIN, QUANTITY_TEXT},
	{"Direction", DIRECTION, QUANTITY_TEXT},
	{"Agent_Id", AGENT, QUANTITY_TEXT},
	{"Source_Agent_Id", SOURCE, QUANTITY_TEXT},
	{"Destination_Agent_Id", DESTINATION, QUANTITY_TEXT},
	{"Stream_Id", STREAM, QUANTITY_NUMBER},
	{"Queue_Id", QUEUE, QUANTITY_NUMBER},
	{"Process_Id", PROCESS, QUANTITY_NUMBER},
	{"Thread_Id", THREAD, QUANTITY_NUMBER},
	{"Correlation_Id", CORRELATION, QUANTITY_NUMBER},
	{"Grid_Size_X", GRID_X, QUANTITY_NUMBER},
	{"Grid_Size_Y", GRID_Y, QUANTITY_NUMBER},
	{"Grid_Size_Z", GRID_Z, QUANTITY_NUMBER},
	{"Workgroup_Size_X", BLOCK_X, QUANTITY_NUMBER},
	{"Workgroup_Size_Y", BLOCK_Y, QUANTITY_NUMBER},
	{"Workgroup_Size_Z", BLOCK_Z, QUANTITY_NUMBER},
};

static void parse_times_and_ids(const struct field *fields, struct row *row, struct event *event)
{
	row_start_and_end(row, &fields[START], &fields[END], event);
	event->process = row_detail(row, &fields[PROCESS]);
	event->thread = row_detail(row, &fields[THREAD]);
	event->stream = row_detail(row, &fields[field_present(&fields[STREAM]) ? STREAM : QUEUE]);
	event->id = row_detail(row, &fields[CORRELATION]);
}

static void parse_kernel(const void *layout, struct row *row, struct name_cache *names,
                         struct event *event)
{
	const struct field *fields = layout;
	parse_times_and_ids(fields, row, event);
	row_axes(row, &fields[GRID_X], event->label.shape.grid);
	row_axes(row, &fields[BLOCK_X], event->label.shape.block);
	rocprof_grid_to_blocks(&event->label.shape);
	event->queue = row_detail(row, &fields[QUEUE]);
	event->device = rocprof_device(names, row_text(row, &fields[AGENT]));
	event->label.name = cached_name(names, NAME_KERNEL, row_name(row, &fields[KERNEL]));
}

static void parse_call(const void *layout, struct row *row, struct name_cache *names,
                       struct event *event)
{
	const struct field *fields = layout;
	enum part_kind kind = rocprof_domain_kind(row_text(row, &fields[DOMAIN]));
	if (kind == PART_NOT_SHOWN)
		return;

	parse_times_and_ids(fields, row, event);
	event->label.kind = part_event(kind);
	event->label.name = cached_name(names, part_name_class(kind), row_name(row, &fields[FUNCTION]));
}

static void parse_copy(const void *layout, struct row *row, struct name_cache *names,
                       struct event *event)
{
	const struct field *fields = layout;
	struct span direction = row_name(row, &fields[DIRECTION]);
	parse_times_and_ids(fields, row, event);
	event->device = rocprof_device(
		names, row_text(row, &fields[span_contains(direction, "HOST_TO") ? DESTINATION : SOURCE]));
	event->label.name = cached_name(names, NAME_COPY, direction);
	rocprof_set_copy_kind(event);
}

/* Version 2 lists kernels and copies together, with markers and barriers between them. */
static void parse_operation(const void *layout, struct row *row, struct name_cache *names,
                            struct event *event)
{
	const struct field *fields = layout;
	struct span operation = row_text(row, &fields[OPERATION]);
	if (span_starts(operation, "Copy") || span_starts(operation, "Fill")) {
		parse_times_and_ids(fields, row, event);
		event->label.name = cached_name(names, NAME_COPY, operation);
		rocprof_set_copy_kind(event);
	} else if (span_is(operation, "KernelExecution") || row_text(row, &fields[KERNEL]).len) {
		parse_kernel(layout, row, names, event);
	}
}

/* The first that has both its columns is the table. A list of calls may name their kernels. */
static const struct {
	enum role name, also;
	enum part_kind kind;
	parse_event *parse;
} traces[] = {
	{.name = FUNCTION, .also = START, .kind = PART_API, .parse = parse_call},
	{.name = KERNEL, .also = OPERATION, .kind = PART_KERNELS, .parse = parse_operation},
	{.name = KERNEL, .also = START, .kind = PART_KERNELS, .parse = parse_kernel},
	{.name = DIRECTION, .also = START, .kind = PART_COPY_TIME, .parse = parse_copy},
};

static bool read_rocprof_trace(struct joblog *log, struct grid *grid)
{
	struct field fields[ROLES];
	grid_map(grid, headings, ARRAY_LEN(headings), fields, ROLES);
	for (size_t i = 0;
	     i < ARRAY_LEN(traces) && field_present(&fields[START]) && field_present(&fields[END]);
	     i++) {
		if (!field_present(&fields[traces[i].name]) || !field_present(&fields[traces[i].also]))
			continue;
		struct origin origin = joblog_origin(log, TOOL_ROCPROF, FORM_CSV, grid->header_line);
		struct recorder recorder;
		origin.traced = true;
		origin.ordinal = report_next_ordinal(log->source->report, traces[i].kind, &origin);
		rocprof_start_recorder(log->source, &recorder, origin);
		read_trace(log->source, grid, &recorder, traces[i].parse, fields);
		recorder_finish(&recorder);
		return true;
	}
	return false;
}

const struct table_format rocprof_trace_format = {
	.name = "rocprof trace",
	.key_columns = "Start_Timestamp,End_Timestamp,Kernel_Name|Function|Direction",
	.read_grid = read_rocprof_trace,
};
