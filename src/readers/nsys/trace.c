/* Nsight Systems' GPU and API traces: one row for each event. */
#include "names/copies.h"
#include "readers/event_table.h"
#include "readers/formats.h"
#include "readers/nsys/nsys.h"

enum role {
	START,
	DURATION,
	GRID_X,
	GRID_Y,
	GRID_Z,
	BLOCK_X,
	BLOCK_Y,
	BLOCK_Z,
	BYTES,
	DEVICE,
	STREAM,
	NAME,
	CORRELATION,
	RESULT,
	PROCESS,
	THREAD,
	SOURCE_KIND,
	DESTINATION_KIND,
	ROLES
};

static const struct heading headings[] = {
	{"Start", START, QUANTITY_TIME},          {"Duration", DURATION, QUANTITY_TIME},
	{"GrdX", GRID_X, QUANTITY_NUMBER},        {"GrdY", GRID_Y, QUANTITY_NUMBER},
	{"GrdZ", GRID_Z, QUANTITY_NUMBER},        {"BlkX", BLOCK_X, QUANTITY_NUMBER},
	{"BlkY", BLOCK_Y, QUANTITY_NUMBER},       {"BlkZ", BLOCK_Z, QUANTITY_NUMBER},
	{"Bytes", BYTES, QUANTITY_BYTES},         {"Device", DEVICE, QUANTITY_TEXT},
	{"Strm", STREAM, QUANTITY_NUMBER},        {"Name", NAME, QUANTITY_TEXT},
	{"CorrId", CORRELATION, QUANTITY_NUMBER}, {"Result", RESULT, QUANTITY_NUMBER},
	{"Pid", PROCESS, QUANTITY_NUMBER},        {"Tid", THREAD, QUANTITY_NUMBER},
	{"SrcMemKd", SOURCE_KIND, QUANTITY_TEXT}, {"DstMemKd", DESTINATION_KIND, QUANTITY_TEXT},
	{"Start Time", START, QUANTITY_TIME},
};

struct layout {
	struct field fields[ROLES];
	bool is_api, details;
};

static void parse_details(const struct field *fields, struct row *row, struct event *event)
{
	event->id = row_detail(row, &fields[CORRELATION]);
	if (event->label.kind == EVENT_CALL) {
		event->process = row_detail(row, &fields[PROCESS]);
		event->thread = row_detail(row, &fields[THREAD]);
		return;
	}

	event->stream = row_detail(row, &fields[STREAM]);
	if (event->label.kind == EVENT_KERNEL) {
		row_axes(row, &fields[GRID_X], event->label.shape.grid);
		row_axes(row, &fields[BLOCK_X], event->label.shape.block);
	}
}

static void parse_row(const void *context, struct row *row, struct name_cache *names,
                      struct event *event)
{
	const struct layout *layout = context;
	const struct field *fields = layout->fields;
	struct span name = row_name(row, &fields[NAME]);
	row_start_and_duration(row, &fields[START], &fields[DURATION], event);
	if (layout->is_api) {
		event->label.kind = EVENT_CALL;
	} else if (is_copy_name(name) || (!is_digit(span_first(row_text(row, &fields[GRID_X]))) &&
	                                  is_digit(span_first(row_text(row, &fields[BYTES]))))) {
		event->label.kind = EVENT_COPY;
		event->label.bytes = (double)row_amount(row, &fields[BYTES]);
		event->label.paging = row_paging(row, &fields[SOURCE_KIND]);
	}

	size_t known_kernels = names->known[NAME_KERNEL].count;
	event->device = cached_string(names, row_text(row, &fields[DEVICE]));
	event->label.name = cached_name(names, part_name_class(event_part(event->label.kind)), name);

	/* The shape of a kernel's first launch tells unlike runs apart. */
	if (layout->details || names->known[NAME_KERNEL].count > known_kernels)
		parse_details(fields, row, event);
}

static bool read_nsys_trace(struct joblog *log, struct grid *grid)
{
	const struct source *source = log->source;
	struct layout layout = {.details = source->request->needs & NEED_EVENTS};
	struct field *fields = layout.fields;
	grid_map(grid, headings, ARRAY_LEN(headings), fields, ROLES);
	layout.is_api = field_present(&fields[RESULT]) && field_present(&fields[CORRELATION]);
	if (!fields[START].unit_stated || !fields[DURATION].unit_stated ||
	    !field_present(&fields[NAME]) || (!layout.is_api && !field_present(&fields[GRID_X])))
		return false;
	struct origin origin = nsys_origin(log, grid);
	origin.traced = true;
	origin.abilities = CAN_SHAPE | CAN_LAUNCH | CAN_WINDOW;
	origin.ordinal =
		report_next_ordinal(source->report, layout.is_api ? PART_API : PART_KERNELS, &origin);
	/* Whole nanoseconds have no fraction, so a mark in them can only group. */
	if (fields[DURATION].unit.scale == 1)
		grid->row.style = STYLE_GROUPED;
	grid_settle_fields(grid, fields, GRID_X);
	if (origin.form == FORM_TEXT && grid->row.style == STYLE_COMMA &&
	    fields[START].unit.scale > 1) {
		report_info(source->report, grid->header_line,
		            "start times are left out: with decimal commas, nsys drops their fractions");
		fields[START].column = NOT_FOUND;
		origin.abilities &= ~(unsigned)CAN_WINDOW;
	}
	struct recorder recorder;
	source_start_recorder(source, &recorder, &origin);
	read_trace(source, grid, &recorder, parse_row, &layout);
	if (recorder.parts[PART_COPY_SIZE])
		recorder.parts[PART_COPY_SIZE]->size_unit = (double)fields[BYTES].unit.scale;
	recorder_finish(&recorder);
	return true;
}

const struct table_format nsys_trace_format = {
	.name = "Nsight Systems trace",
	.key_columns = "Start,Duration,Name,CorrId,GrdX|Result",
	.read_grid = read_nsys_trace,
};
