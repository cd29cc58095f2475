/* nvprof's GPU and API traces, as CSV or text. */
#include "names/copies.h"
#include "readers/event_table.h"
#include "readers/formats.h"
#include "readers/nvprof/nvprof.h"

enum role {
	START,
	DURATION,
	STATIC_SHARED,
	DYNAMIC_SHARED,
	SIZE,
	GRID_X,
	GRID_Y,
	GRID_Z,
	BLOCK_X,
	BLOCK_Y,
	BLOCK_Z,
	GRID,
	BLOCK,
	DEVICE,
	STREAM,
	NAME,
	CORRELATION,
	UNIFIED,
	SOURCE_KIND,
	DESTINATION_KIND,
	ROLES
};

static const struct heading headings[] = {
	{"Start", START, QUANTITY_TIME},
	{"Duration", DURATION, QUANTITY_TIME},
	{"SSMem", STATIC_SHARED, QUANTITY_BYTES},
	{"DSMem", DYNAMIC_SHARED, QUANTITY_BYTES},
	{"Size", SIZE, QUANTITY_BYTES},
	{"Grid X", GRID_X, QUANTITY_NUMBER},
	{"Grid Y", GRID_Y, QUANTITY_NUMBER},
	{"Grid Z", GRID_Z, QUANTITY_NUMBER},
	{"Block X", BLOCK_X, QUANTITY_NUMBER},
	{"Block Y", BLOCK_Y, QUANTITY_NUMBER},
	{"Block Z", BLOCK_Z, QUANTITY_NUMBER},
	{"Grid Size", GRID, QUANTITY_TEXT},
	{"Block Size", BLOCK, QUANTITY_TEXT},
	{"Device", DEVICE, QUANTITY_TEXT},
	{"Stream", STREAM, QUANTITY_NUMBER},
	{"Name", NAME, QUANTITY_TEXT},
	{"Correlation_ID", CORRELATION, QUANTITY_NUMBER},
	{"Unified Memory", UNIFIED, QUANTITY_BYTES},
	{"SrcMemType", SOURCE_KIND, QUANTITY_TEXT},
	{"DstMemType", DESTINATION_KIND, QUANTITY_TEXT},
};

struct layout {
	struct field fields[ROLES];
	bool is_api;
};

static void parse_launch(const struct field *fields, struct row *row, struct event *event)
{
	if (field_present(&fields[GRID])) {
		parse_axes(row_text(row, &fields[GRID]), event->label.shape.grid);
		parse_axes(row_text(row, &fields[BLOCK]), event->label.shape.block);
	} else {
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
	/* Page faults and range markers are neither kernels nor copies. */
	if (span_starts(name, "[Range ") || span_starts(name, "[Marker]") ||
	    (span_starts(name, "[Unified Memory") && !span_contains(name, "Memcpy")))
		return;

	if (is_digit(span_first(name)))
		row_fault(row, &fields[NAME], "is a number");
	nvprof_require_unit(row, &fields[START]);
	nvprof_require_unit(row, &fields[DURATION]);
	row_start_and_duration(row, &fields[START], &fields[DURATION], event);
	/* Asked for both traces, nvprof prints one table, in which API calls have no stream. */
	if (layout->is_api ||
	    (!is_copy_name(name) && !is_digit(span_first(row_text(row, &fields[STREAM]))))) {
		event->label.kind = EVENT_CALL;
		name = span_head(name, span_find(name, " ("));
	} else if (is_copy_name(name)) {
		event->label.kind = EVENT_COPY;
		/* That column holds counts and addresses too, so only a unit makes it a size. */
		const struct field *size =
			&fields[span_last(row_text(row, &fields[UNIFIED])) == 'B' ? UNIFIED : SIZE];
		nvprof_require_unit(row, size);
		event->label.bytes = (double)row_amount(row, size);
		event->label.paging = row_paging(row, &fields[SOURCE_KIND]);
	} else {
		name = without_launch_id(name);
		parse_launch(fields, row, event);
	}

	event->stream = row_detail(row, &fields[STREAM]);
	event->id = row_detail(row, &fields[CORRELATION]);
	event->device = cached_string(names, row_text(row, &fields[DEVICE]));
	event->label.name = cached_name(names, part_name_class(event_part(event->label.kind)), name);
}

static bool read_nvprof_trace(struct joblog *log, struct grid *grid)
{
	struct layout layout;
	struct field *fields = layout.fields;
	grid_map(grid, headings, ARRAY_LEN(headings), fields, ROLES);
	if (!field_present(&fields[START]) || !field_present(&fields[DURATION]) ||
	    fields[START].unit_stated || !field_present(&fields[NAME]))
		return false;
	size_t columns =
		grid->header.count - field_present(&fields[CORRELATION]) - !*grid->header.items[0];
	layout.is_api = columns == 3;
	if (!layout.is_api && !field_present(&fields[STREAM]))
		return false;
	struct origin origin = nvprof_origin(log, grid, layout.is_api ? PART_API : PART_KERNELS, true);
	origin.abilities = CAN_SHAPE | CAN_LAUNCH | CAN_WINDOW;
	nvprof_read_units(grid, fields, GRID_X, &fields[START]);
	grid_settle_fields(grid, fields, GRID_X);

	struct recorder recorder;
	source_start_recorder(log->source, &recorder, &origin);
	read_trace(log->source, grid, &recorder, parse_row, &layout);
	recorder_finish(&recorder);
	return true;
}

const struct table_format nvprof_trace_format = {
	.name = "nvprof trace",
	.key_columns = "Start,Duration,Name,Context,Stream",
	.read_grid = read_nvprof_trace,
};
