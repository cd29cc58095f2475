/* Nsight Systems' SQLite export. Tables are scanned once each, and added up here. */
#include "base/text/units.h"
#include "readers/event_table.h"
#include "readers/formats.h"
#include "readers/nsys/devices.h"
#include "readers/nsys/libraries.h"
#include "readers/nsys/nvtx.h"
#include "readers/nsys/process.h"

#define ACTIVITY "CUPTI_ACTIVITY_KIND_"

/* Of srcKind and dstKind. */
enum { PAGEABLE_KIND = 0, UNKNOWN_KIND = 7 };

enum {
	EARLY_LAUNCHES = 4096,
	OSRT_CALL_CLASS = 27,
	LARGE_FILE = 1024 * 1024,
	TELLING_GRAPH_PCT = 5
};

/* By copyKind. Old exports do not carry this list. */
static const char *const copy_kinds[] = {
	"Unknown",
	"Host-to-Device",
	"Device-to-Host",
	"Host-to-Array",
	"Array-to-Host",
	"Array-to-Array",
	"Array-to-Device",
	"Device-to-Array",
	"Device-to-Device",
	"Host-to-Host",
	"Peer-to-Peer",
	"Unified Host-to-Device",
	"Unified Device-to-Host",
	"Unified Device-to-Device",
};

struct timeline {
	const struct source *source;
	struct database *database;
	struct recorder recorder;
	struct lookup strings;
	struct device_map devices;
	struct moments graph_times;
};

/* "cudaMalloc_v3020" is "cudaMalloc", by the same rule that nsys stats uses. */
static const struct name *api_name(struct timeline *timeline, int64_t id)
{
	struct lookup_entry *entry = lookup_find(&timeline->strings, id);
	if (entry && !entry->names[NAME_PLAIN]) {
		struct span name = span_of(entry->text);
		if (name.len > 6 && span_starts(span_after(name, name.len - 6), "_v"))
			name.len -= 6;
		entry->names[NAME_PLAIN] = names_intern(timeline->source->names, NAME_PLAIN, name);
	}
	return entry ? entry->names[NAME_PLAIN] : NULL;
}

static void record(struct timeline *timeline, struct cursor *cursor, const struct event *event)
{
	if (event->label.name)
		recorder_add(&timeline->recorder, event);
	else
		cursor_reject(cursor, "its name is not in StringIds");
}

static void read_calls(struct timeline *timeline, const char *table, enum event_kind kind)
{
	enum { NAME = 2, CLASS, THREAD, CORRELATION };
	bool details = recorder_keeps_events(&timeline->recorder);
	bool classed =
		kind == EVENT_SYSTEM_CALL && database_has_column(timeline->database, table, "eventClass");
	const char *columns[] = {
		"start",         "end", "nameId", classed ? "eventClass" : "", details ? "globalTid" : NULL,
		"correlationId", NULL};

	for (struct cursor *cursor = database_select(timeline->database, table, columns);
	     cursor_next(cursor);) {
		struct event event = event_of(kind, api_name(timeline, cursor_integer(cursor, NAME)));
		if ((classed && cursor_integer(cursor, CLASS) != OSRT_CALL_CLASS) ||
		    !cursor_times(cursor, &event))
			continue;

		if (details) {
			int64_t thread = cursor_integer(cursor, THREAD);
			event.process = nsys_pid(thread);
			event.thread = nsys_tid(thread);
			event.id = cursor_integer(cursor, CORRELATION);
		}
		record(timeline, cursor, &event);
	}
}

/* The columns that all work is read with. Its table's own follow. */
enum gpu_column { DEVICE = 2, PROCESS, CORRELATION, STREAM, OWN, MOST_GPU_COLUMNS = OWN + 8 };

static struct cursor *select_gpu_work(const struct timeline *timeline, const char *table,
                                      const char *const *own)
{
	const char *columns[MOST_GPU_COLUMNS + 1] = {"start",     "end",           "deviceId",
	                                             "globalPid", "correlationId", "streamId"};
	for (size_t i = 0; own[i]; i++)
		columns[OWN + i] = own[i];

	if (!recorder_keeps_events(&timeline->recorder)) {
		columns[CORRELATION] = columns[STREAM] = "";
		if (!timeline->devices.is_by_process)
			columns[PROCESS] = "";
	}
	return database_select(timeline->database, table, columns);
}

static bool read_gpu_work(struct timeline *timeline, struct cursor *cursor, struct event *event)
{
	if (!cursor_times(cursor, event))
		return false;

	bool details = recorder_keeps_events(&timeline->recorder);
	if (details || timeline->devices.is_by_process)
		event->process = nsys_pid(cursor_integer(cursor, PROCESS));
	if (details) {
		event->id = cursor_integer(cursor, CORRELATION);
		event->stream = cursor_integer(cursor, STREAM);
	}
	event->device =
		device_map_find(&timeline->devices, event->process, cursor_integer(cursor, DEVICE));
	return true;
}

static const struct name *kernel_name(struct timeline *timeline, struct cursor *cursor, int column)
{
	return lookup_name(&timeline->strings, timeline->source->names, NAME_KERNEL,
	                   cursor_integer(cursor, column));
}

/* Enough to notice that two runs differ, without reading six more columns of every launch. */
static void read_early_shapes(struct timeline *timeline, size_t count)
{
	static const char *const columns[] = {"demangledName", "gridX",  "gridY",  "gridZ",
	                                      "blockX",        "blockY", "blockZ", NULL};
	struct cursor *cursor = database_select(timeline->database, ACTIVITY "KERNEL", columns);

	for (size_t rows = 1; cursor_next(cursor); rows++) {
		recorder_offer_shape(&timeline->recorder, kernel_name(timeline, cursor, 0),
		                     cursor_shape(cursor, 1));
		if (rows == count) {
			cursor_stop(cursor);
			break;
		}
	}
}

static void read_kernels(struct timeline *timeline)
{
	enum { FULL_NAME = OWN, SHORT_NAME, SHAPE };
	const char *own[] = {"demangledName", "shortName", "gridX",  "gridY", "gridZ",
	                     "blockX",        "blockY",    "blockZ", NULL};
	bool details = recorder_keeps_events(&timeline->recorder);
	if (!details)
		own[SHAPE - OWN] = NULL;

	size_t rows = 0;
	for (struct cursor *cursor = select_gpu_work(timeline, ACTIVITY "KERNEL", own);
	     cursor_next(cursor); rows++) {
		struct event event = event_of(EVENT_KERNEL, kernel_name(timeline, cursor, FULL_NAME));
		if (!event.label.name)
			event.label.name = kernel_name(timeline, cursor, SHORT_NAME);
		if (details)
			event.label.shape = cursor_shape(cursor, SHAPE);

		if (read_gpu_work(timeline, cursor, &event))
			record(timeline, cursor, &event);
	}

	if (!details && rows)
		read_early_shapes(timeline, MIN(rows, EARLY_LAUNCHES));
}

static void read_copies(struct timeline *timeline, const char *table, bool fills)
{
	enum { KIND = OWN, BYTES, SOURCE };
	static const char *const own[] = {"copyKind", "bytes", "srcKind", "dstKind", NULL};
	const struct name *names[ARRAY_LEN(copy_kinds)] = {0};
	for (struct cursor *cursor = select_gpu_work(timeline, table, own); cursor_next(cursor);) {
		size_t kind = (size_t)cursor_integer(cursor, KIND);
		kind = kind < ARRAY_LEN(copy_kinds) ? kind : 0;
		if (!names[kind]) {
			char *name =
				fills ? xstrdup("[CUDA memset]") : xasprintf("[CUDA memcpy %s]", copy_kinds[kind]);
			names[kind] = names_intern(timeline->source->names, NAME_COPY, span_of(name));
			free(name);
		}
		struct event event = event_of(EVENT_COPY, names[kind]);
		event.label.bytes = cursor_real(cursor, BYTES);
		event.label.paging = cursor_paging(cursor, SOURCE, PAGEABLE_KIND, UNKNOWN_KIND);
		if (event.label.bytes < 0)
			cursor_reject(cursor, "its size is negative");
		else if (read_gpu_work(timeline, cursor, &event))
			record(timeline, cursor, &event);
	}
}

/* Unless told otherwise, nsys records a CUDA graph as one piece, without the kernels in it. */
static void read_graphs(struct timeline *timeline)
{
	const struct name *name =
		names_intern(timeline->source->names, NAME_KERNEL, span_of("[CUDA graph]"));
	for (struct cursor *cursor =
	         select_gpu_work(timeline, ACTIVITY "GRAPH_TRACE", (const char *[]){NULL});
	     cursor_next(cursor);) {
		struct event event = event_of(EVENT_GRAPH, name);
		if (read_gpu_work(timeline, cursor, &event)) {
			recorder_add(&timeline->recorder, &event);
			moments_add(&timeline->graph_times, event.duration);
		}
	}
}

static void note_graphs(struct report *report, const struct moments *times)
{
	long double kernel_time = 0;
	vec_each(part, &report->parts)
		kernel_time += (*part)->kind == PART_KERNELS ? fmaxl(part_total(*part), 0) : 0;
	bool telling = 100 * times->sum > TELLING_GRAPH_PCT * kernel_time;
	(telling ? report_warn : report_info)(
		report, 0,
		"the kernels leave out %s of CUDA graphs (%zu launched); to see inside those, capture with "
		"--cuda-graph-trace=node",
		quantity_text(QUANTITY_TIME, times->sum).text, times->count);
}

static void read_gpu_tables(struct timeline *timeline)
{
	device_map_load(&timeline->devices, timeline->database, timeline->source->names);
	read_kernels(timeline);
	read_copies(timeline, ACTIVITY "MEMCPY", false);
	read_copies(timeline, ACTIVITY "MEMSET", true);
	read_graphs(timeline);
	device_map_free(&timeline->devices);
}

static void read_half(void *context, size_t index, int worker)
{
	(void)worker;
	struct timeline **halves = context;
	if (index == 0)
		read_calls(halves[0], ACTIVITY "RUNTIME", EVENT_CALL);
	else
		read_gpu_tables(halves[1]);
	recorder_summarise(&halves[index]->recorder);
}

static void move_warnings(struct report *to, const struct report *from)
{
	vec_each(note, &from->notes)
		report_warn(to, note->line, "%s", note->message);
	to->unlisted_warnings += from->unlisted_warnings;
}

/*
 * Reads the GPU's tables beside the API calls, through a connection and a report of their own.
 * The two share the strings, of which each interns only its own class of names.
 */
static bool read_side_by_side(struct timeline *timeline)
{
	const struct source *source = timeline->source;
	struct report *report = report_new(source->report->path, source->report->folder);
	struct database *database = database_open(source->path, report, source->progress);
	bool opened = database;
	if (opened) {
		struct timeline gpu = {
			.source = source, .database = database, .strings = timeline->strings};
		/* The first connection has said all that opening has to say. */
		notes_free(&report->notes);
		recorder_start(&gpu.recorder, report, source->names, source->request->needs,
		               &timeline->recorder.origin);
		workers_run(2, source->jobs, read_half, (struct timeline *[]){timeline, &gpu});

		recorder_absorb(&timeline->recorder, &gpu.recorder);
		move_warnings(source->report, report);
		timeline->graph_times = gpu.graph_times;
	}
	database_close(database);
	report_free(report);
	return opened;
}

/* A table of events or samples that is not read. */
static bool is_left_out(struct database *database, const char *table)
{
	/* The last of these repeat the API calls, or are about nsys itself. */
	static const char *const known[] = {
		ACTIVITY "KERNEL",     ACTIVITY "MEMCPY",   ACTIVITY "MEMSET",   ACTIVITY "GRAPH_TRACE",
		ACTIVITY "RUNTIME",    "OSRT_API",          "NVTX_EVENTS",       ACTIVITY "SYNCHRONIZATION",
		ACTIVITY "CUDA_EVENT", ACTIVITY "OVERHEAD", "PROFILER_OVERHEAD", "DIAGNOSTIC_EVENT",
	};
	for (size_t i = 0; i < ARRAY_LEN(known); i++)
		if (span_starts(span_of(table), known[i]))
			return false;

	/* "nsys stats" leaves its own workings behind, under names in mixed case. */
	for (const char *c = table; *c; c++)
		if (is_letter(*c) && !is_upper(*c))
			return false;
	return !is_library_table(table) && database_has_column(database, table, "start|timestamp");
}

static bool read_timeline(const struct source *source, struct database *database)
{
	static const char *const signs[] = {"StringIds", "META_DATA_EXPORT", "EXPORT_META_DATA",
	                                    ACTIVITY "KERNEL", ACTIVITY "MEMCPY"};
	bool ours = false;
	for (size_t i = 0; i < ARRAY_LEN(signs); i++)
		ours |= database_has_table(database, signs[i]);
	if (!ours)
		return false;

	struct timeline timeline = {.source = source, .database = database};
	struct origin origin = source_origin(source, TOOL_NSYS, FORM_DATABASE);
	origin.traced = true;
	origin.abilities = CAN_SHAPE | CAN_LAUNCH | CAN_WINDOW | CAN_RANGE;
	nsys_read_process(source, database, &origin);
	source_start_recorder(source, &timeline.recorder, &origin);
	lookup_load(&timeline.strings, database, "StringIds", "id", "value");

	if (source->size < LARGE_FILE || !read_side_by_side(&timeline)) {
		read_calls(&timeline, ACTIVITY "RUNTIME", EVENT_CALL);
		read_gpu_tables(&timeline);
	}
	read_calls(&timeline, "OSRT_API", EVENT_SYSTEM_CALL);
	library_calls_record(&timeline.recorder, database, &timeline.strings);
	nvtx_record(&timeline.recorder, database, &timeline.strings);
	recorder_finish(&timeline.recorder);

	database_note_tables(database, is_left_out);
	if (timeline.graph_times.count)
		note_graphs(source->report, &timeline.graph_times);
	lookup_free(&timeline.strings);
	return true;
}

const struct database_format nsys_database_format = {.name = "Nsight Systems SQLite export",
                                                     .read = read_timeline};
