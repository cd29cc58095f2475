/* rocprof's two kinds of SQLite file: version 1's results.db, and version 3's rocpd. */
#include "input/json/scanner.h"
#include "model/metrics_recorder.h"
#include "readers/formats.h"
#include "readers/lookup.h"
#include "readers/rocprof/queues.h"
#include "readers/rocprof/rocprof.h"

enum {
	NAME = 2,
	DOMAIN,
	DEVICE,
	STREAM,
	BYTES,
	PID,
	TID,
	CORRELATION,
	SHAPE,
	EXTRA = SHAPE + 6,
	COLUMNS
};

/*
 * A table of events. PART_KINDS leaves the kind to each row's domain. The last column is a kernel's
 * queue, or a region's details as JSON.
 */
struct event_table {
	const char *name;
	enum part_kind kind;
	const char *columns[COLUMNS + 1];
};

#define NO_IDS "", "", ""
#define NO_SHAPE "", "", "", "", "", ""

/* Only its calls have a real pid: elsewhere that column numbers the rows of a timeline. */
static const struct event_table first_version[] = {
	{"KERN",
     PART_KERNELS,
     {"BeginNs", "EndNs", "KernelName", "", "gpu-id", "queue-id", "", NO_IDS, "grd", "", "", "wgr",
      "", ""}},
	{"OPS",
     PART_KERNELS,
     {"BeginNs", "EndNs", "Name", "", "dev-id", "stream-id", "", NO_IDS, NO_SHAPE}},
	{"COPY", PART_COPY_TIME, {"BeginNs", "EndNs", "Name", "", "dev-id", "", "", NO_IDS, NO_SHAPE}},
	{"HIP", PART_API, {"BeginNs", "EndNs", "Name", "", "", "", "", "pid", "tid", "", NO_SHAPE}},
	{"HSA",
     PART_NESTED_API,
     {"BeginNs", "EndNs", "Name", "", "", "", "", "pid", "tid", "", NO_SHAPE}},
};

#define ROCPD_IDS "pid", "tid", "stack_id"

static const struct event_table third_version[] = {
	{"kernels",
     PART_KERNELS,
     {"start", "end", "name", "", "agent_abs_index", "stream_id", "", ROCPD_IDS, "grid_x", "grid_y",
      "grid_z", "workgroup_x", "workgroup_y", "workgroup_z", "queue_id"}},
	{"memory_copies",
     PART_COPY_TIME,
     {"start", "end", "name", "src_agent_abs_index", "dst_agent_abs_index", "stream_id", "size",
      ROCPD_IDS, NO_SHAPE}},
	{"regions",
     PART_KINDS,
     {"start", "end", "name", "category", "", "", "", ROCPD_IDS, NO_SHAPE, "extdata"}},
};

struct capture {
	struct database *database;
	struct recorder recorder;
	struct name_cache *names;
	struct lookup gpus;
	struct queue_watch queues;
	struct strpool other_domains;
	struct text message;
};

/* A range is named after the call that made it, and has its own text among its details. */
static struct span name_of(struct capture *capture, struct cursor *cursor, enum part_kind kind)
{
	if (kind == PART_NVTX) {
		struct json details = json_of(cursor_text(cursor, EXTRA));
		struct json_value message = json_member(json_take(&details), "message");
		if (message.text.len)
			return json_text(message, &capture->message);
	}

	struct span name = cursor_text(cursor, NAME);
	if (span_last(name) == '"' && span_skip(&name, "\""))
		span_chop(&name, "\"");
	return name;
}

static void read_event(struct capture *capture, struct cursor *cursor, enum part_kind kind,
                       bool timed)
{
	struct span name = name_of(capture, cursor, kind);
	if (kind == PART_KERNELS && rocprof_is_barrier(name))
		return;
	if (kind == PART_KERNELS && rocprof_is_copy(name)) {
		if (database_has_table(capture->database, "COPY"))
			return;
		kind = PART_COPY_TIME;
	}

	struct event event =
		event_of(part_event(kind), cached_name(capture->names, part_name_class(kind), name));
	bool from_device = kind == PART_COPY_TIME && span_contains(name, "_TO_HOST");
	event.device = lookup_device(&capture->gpus, capture->names->names,
	                             cursor_integer(cursor, from_device ? DOMAIN : DEVICE));
	event.stream = cursor_integer(cursor, STREAM);
	event.process = cursor_integer(cursor, PID);
	event.thread = cursor_integer(cursor, TID);
	event.id = cursor_integer(cursor, CORRELATION);
	event.label.bytes = cursor_real(cursor, BYTES);
	event.label.shape = cursor_shape(cursor, SHAPE);
	rocprof_grid_to_blocks(&event.label.shape);
	if (kind == PART_COPY_TIME)
		rocprof_set_copy_kind(&event);
	if (kind == PART_KERNELS)
		event.queue = cursor_integer(cursor, EXTRA);
	if (kind == PART_NVTX && span_starts(cursor_text(cursor, NAME), "roctxProcessRange"))
		event.label.kind = EVENT_START_END_RANGE;

	if (!name.len || event.label.bytes < 0)
		cursor_reject(cursor, name.len ? "its size is negative" : "it has no name");
	else if (!timed || cursor_times(cursor, &event))
		recorder_add(&capture->recorder, &event);
	queue_watch_add(&capture->queues, &event, cursor_row(cursor));
}

static void note_other_domain(struct capture *capture, struct span domain)
{
	size_t known = strpool_count(&capture->other_domains);
	if (strpool_add(&capture->other_domains, domain) == known)
		report_info(capture->recorder.report, 0, "not read: its calls of the kind %.*s",
		            SPAN_ARG(domain));
}

static void read_events(struct capture *capture, const struct event_table *table)
{
	/* Two tables may describe the same launches. */
	if (table->kind != PART_KINDS && capture->recorder.parts[table->kind])
		return;
	bool timed = database_has_column(capture->database, table->name, table->columns[0]);
	for (struct cursor *cursor = database_select(capture->database, table->name, table->columns);
	     cursor_next(cursor);) {
		enum part_kind kind = table->kind == PART_KINDS
		                          ? rocprof_domain_kind(cursor_text(cursor, DOMAIN))
		                          : table->kind;
		if (kind != PART_NOT_SHOWN)
			read_event(capture, cursor, kind, timed);
		else
			note_other_domain(capture, cursor_text(cursor, DOMAIN));
	}
}

static void read_counters(const struct source *source, struct capture *capture)
{
	enum { DISPATCH, KERNEL, COUNTER, VALUE, PROCESS };
	static const char *const columns[] = {"dispatch_id", "kernel_name", "counter_name",
	                                      "value",       "pid",         NULL};
	struct origin origin = source_origin(source, TOOL_ROCPROF, FORM_DATABASE);
	struct recorder recorder;
	struct metrics_recorder launches;
	struct idmap dispatches = {0};
	size_t current = NOT_FOUND;
	source_start_recorder(source, &recorder, &origin);
	metrics_recorder_start(&launches, &recorder, PART_METRICS);
	for (struct cursor *cursor = database_select(capture->database, "counters_collection", columns);
	     cursor_next(cursor);) {
		size_t known = dispatches.keys.count;
		size_t id = idmap_add(
			&dispatches, KEY(cursor_integer(cursor, DISPATCH), cursor_integer(cursor, PROCESS), 0));
		if (id != current) {
			metrics_recorder_begin(
				&launches, cached_name(capture->names, NAME_KERNEL, cursor_text(cursor, KERNEL)),
				UNKNOWN, 0);
			launches.launch.counted = id < known;
		}
		current = id;
		metrics_recorder_add_pass(&launches,
		                          names_metric(source->names, cursor_text(cursor, COUNTER),
		                                       span_of(""), span_of(""), span_of("")),
		                          cursor_real(cursor, VALUE));
	}
	metrics_recorder_finish(&launches);
	recorder_finish(&recorder);
	idmap_free(&dispatches);
}

static void read_capture(const struct source *source, struct database *database,
                         const struct event_table *tables, size_t count)
{
	struct capture capture = {
		.database = database, .names = source->name_cache, .queues = {.report = source->report}};
	rocprof_start_recorder(source, &capture.recorder,
	                       source_origin(source, TOOL_ROCPROF, FORM_DATABASE));
	lookup_load(&capture.gpus, database, "rocpd_info_agent", "absolute_index", "product_name");
	for (size_t i = 0; i < count; i++)
		read_events(&capture, &tables[i]);
	recorder_finish(&capture.recorder);
	read_counters(source, &capture);
	lookup_free(&capture.gpus);
	queue_watch_free(&capture.queues);
	strpool_free(&capture.other_domains);
	text_free(&capture.message);
}

static bool read_first_version(const struct source *source, struct database *database)
{
	bool ours = database_has_column(database, "KERN", "KernelName");
	for (size_t i = 0; i < ARRAY_LEN(first_version); i++)
		ours |= database_has_column(database, first_version[i].name, "BeginNs");
	if (ours)
		read_capture(source, database, first_version, ARRAY_LEN(first_version));
	return ours;
}

static bool is_left_out(struct database *database, const char *table)
{
	(void)database;
	return same_string(table, "memory_allocations") || same_string(table, "scratch_memory");
}

static bool read_third_version(const struct source *source, struct database *database)
{
	if (!database_has_table(database, "rocpd_metadata"))
		return false;
	if (!database_has_table(database, "kernels"))
		report_warn(
			source->report, 0,
			"this is not the rocpd layout of rocprofv3, which is the one that profsift reads");
	read_capture(source, database, third_version, ARRAY_LEN(third_version));
	database_note_tables(database, is_left_out);
	return true;
}

const struct database_format rocprof_database_format = {.name = "rocprof database",
                                                        .read = read_first_version};
const struct database_format rocpd_database_format = {.name = "rocprofv3 database",
                                                      .read = read_third_version};
