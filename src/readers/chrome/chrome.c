/* Chrome-format JSON traces, as PyTorch, XLA and rocprof 1 write them. */
#include <inttypes.h>

#include "base/text/number.h"
#include "base/text/utf8.h"
#include "readers/chrome/labels.h"
#include "readers/formats.h"

#define EVENTS_KEY "traceEvents"

/* XLA's writer keeps this many, and says nothing of the rest. */
enum { XLA_EVENT_LIMIT = 1000 * 1000 };

struct chrome_events {
	VEC_FIELDS(struct chrome_event);
};

struct gpu {
	int64_t id;
	const char *model; /* may be NULL */
	int64_t sms, threads_per_sm;
};

struct reading {
	const struct source *source;
	struct recorder recorder;
	struct chrome_parser *parsers; /* one for each thread */
	struct chrome_labels labels;
	struct chrome_events unplaced; /* whose labels have not come yet */

	struct idmap threads;
	VEC(struct chrome_events) open_events; /* by thread: those begun and not ended */

	struct idmap device_numbers;
	VEC(const char *) devices; /* their bare numbers as text */
	VEC(struct gpu) gpus;
	int64_t base_time;

	int64_t calling_pid;
	bool has_many_callers;
	size_t recorded, uncategorised, other_device_events, unmatched_halves;
};

static const enum event_kind kinds[] = {
	[CHROME_KERNEL] = EVENT_KERNEL,     [CHROME_COPY] = EVENT_COPY,
	[CHROME_CALL] = EVENT_CALL,         [CHROME_NESTED_CALL] = EVENT_NESTED_CALL,
	[CHROME_OPERATOR] = EVENT_OPERATOR, [CHROME_RANGE] = EVENT_RANGE,
	[CHROME_MODULE] = EVENT_MODULE,
};

static const char *intern_and_free(const struct reading *reading, char *text)
{
	const char *interned = names_string(reading->source->names, span_of(text));
	free(text);
	return interned;
}

static const char *device_named(struct reading *reading, int64_t number)
{
	if (number == UNKNOWN)
		return NULL;

	size_t id = idmap_add(&reading->device_numbers, KEY(number, 0, 0));
	if (id == reading->devices.count)
		vec_add(&reading->devices, intern_and_free(reading, xasprintf("%" PRId64, number)));
	return reading->devices.items[id];
}

static void note_caller(struct reading *reading, int64_t pid)
{
	if (reading->calling_pid == UNKNOWN)
		reading->calling_pid = pid;
	else if (reading->calling_pid != pid)
		reading->has_many_callers = true;
}

static void record(struct reading *reading, const struct chrome_event *from)
{
	if (from->role == CHROME_OTHER_DEVICE)
		reading->other_device_events++;
	if (from->role == CHROME_SKIPPED || from->role == CHROME_OTHER_DEVICE)
		return;

	struct event event = event_of(kinds[from->role], from->name);
	event.start = from->start;
	event.duration = from->duration;
	event.id = is_span(event.label.kind) ? from->external_id : from->correlation;

	if (is_work(event.label.kind)) {
		event.device = device_named(reading, from->device);
		event.stream = from->stream;
		event.process = from->host_pid;
	} else {
		event.process = from->pid;
		event.thread = from->tid;
	}

	if (from->role == CHROME_KERNEL) {
		event.label.shape = from->shape;
		event.label.occupancy_pct = from->occupancy_pct;
	} else if (from->role == CHROME_COPY) {
		event.label.bytes = from->bytes;
	} else if (from->role == CHROME_CALL && from->correlation != UNKNOWN) {
		note_caller(reading, from->pid);
	} else if (from->role == CHROME_OPERATOR) {
		event.label.variant = from->input_shapes;
	} else if (from->role == CHROME_RANGE && is_profiler_step(span_of(from->name->text))) {
		event.label.row_name =
			cached_name(&reading->parsers[0].names, NAME_RANGE, span_of(PROFILER_STEP));
	}

	recorder_add(&reading->recorder, &event);
	reading->recorded++;
}

/* False if a label that it takes is missing. */
static bool record_by_labels(struct reading *reading, struct chrome_event event)
{
	enum tool tool;
	if (!chrome_place_event(&reading->labels, &event, &tool))
		return false;

	if (event.role != CHROME_SKIPPED) {
		if (!reading->recorded)
			reading->recorder.origin.tool = tool;
		event.name = cached_name(&reading->parsers[0].names, chrome_name_class(event.role),
		                         span_of(event.name->text));
	}
	record(reading, &event);
	return true;
}

static void add_whole(struct reading *reading, const struct chrome_event *event,
                      struct json_document *document)
{
	if (event->role == CHROME_SKIPPED)
		return;

	if (event->fault) {
		report_warn(reading->source->report, json_document_line(document), "event skipped: %s",
		            event->fault);
	} else if (event->role != CHROME_NO_CATEGORY) {
		record(reading, event);
	} else {
		reading->uncategorised++;
		if (!record_by_labels(reading, *event))
			vec_add(&reading->unplaced, *event);
	}
}

static void add_half(struct reading *reading, const struct chrome_event *half,
                     struct json_document *document)
{
	size_t thread = idmap_add(&reading->threads, KEY(half->pid, half->tid, 0));
	if (thread == reading->open_events.count)
		vec_add(&reading->open_events, (struct chrome_events){0});
	struct chrome_events *open = &reading->open_events.items[thread];

	if (half->phase == PHASE_BEGIN) {
		vec_add(open, *half);
		return;
	}
	if (!open->count) {
		reading->unmatched_halves++;
		return;
	}

	struct chrome_event event = open->items[--open->count];
	if (half->fault)
		event.fault = half->fault;
	else if (!event.fault)
		chrome_set_end(&event, half->start);
	add_whole(reading, &event, document);
}

static void add_event(void *context, const void *item, struct json_document *document)
{
	struct reading *reading = context;
	const struct chrome_event *event = item;

	if (event->role == CHROME_PROCESS_LABEL || event->role == CHROME_THREAD_LABEL)
		chrome_labels_add(&reading->labels, event);
	else if (event->phase == PHASE_WHOLE)
		add_whole(reading, event, document);
	else
		add_half(reading, event, document);
}

static enum json_verdict parse_event(void *context, struct json *json, void *item, int worker)
{
	const struct reading *reading = context;
	return chrome_parse_event(&reading->parsers[worker], json, item);
}

static int64_t whole_member(struct json_value object, const char *key)
{
	int64_t number;
	return json_integer(json_member(object, key), &number) && number >= 0 ? number : UNKNOWN;
}

static void read_gpus(struct reading *reading, struct json_value list)
{
	struct json json = json_of(list.text);
	struct text room = {0};

	for (json_enter(&json, '['); json_next_item(&json);) {
		struct json_value gpu = json_take(&json);
		struct span model = json_text(json_member(gpu, "name"), &room);

		vec_add(&reading->gpus,
		        (struct gpu){.id = whole_member(gpu, "id"),
		                     .model = names_string(reading->source->names, model),
		                     .sms = whole_member(gpu, "numSms"),
		                     .threads_per_sm = whole_member(gpu, "maxThreadsPerMultiprocessor")});
	}
	text_free(&room);
}

/* Other members hold host names, user names and whole environments. */
static void read_member(void *context, struct span key, struct json_value value)
{
	struct reading *reading = context;
	struct origin *origin = &reading->recorder.origin;

	if (span_is(key, "deviceProperties") && value.type == JSON_NESTED) {
		read_gpus(reading, value);
	} else if (span_is(key, "baseTimeNanoseconds")) {
		if (!json_integer(value, &reading->base_time))
			reading->base_time = 0;
	} else if (span_is(key, "distributedInfo") && whole_member(value, "rank") != UNKNOWN) {
		int64_t world_size = whole_member(value, "world_size");
		origin->has_rank = true;
		origin->world_rank = whole_member(value, "rank");
		origin->world_size = MAX(world_size, 0);
	}
}

/* On ROCm the ids need not be those of the events. A host's GPUs are alike as a rule. */
static const struct gpu *gpu_numbered(const struct reading *reading, int64_t number)
{
	vec_each(gpu, &reading->gpus)
		if (gpu->id == number)
			return gpu;
	return reading->gpus.count ? &reading->gpus.items[0] : NULL;
}

static void name_devices(struct reading *reading)
{
	struct part *kernels = reading->recorder.parts[PART_KERNELS];

	for (size_t i = 0; i < reading->devices.count; i++) {
		const char *number = reading->devices.items[i];
		const struct gpu *gpu =
			gpu_numbered(reading, (int64_t)reading->device_numbers.keys.items[i].words[0]);
		if (!gpu)
			continue;

		if (kernels && gpu->sms > 0)
			kernels->sms = (double)gpu->sms;
		if (kernels && gpu->threads_per_sm > 0)
			kernels->threads_per_sm = (double)gpu->threads_per_sm;
		if (gpu->model)
			recorder_rename_device(
				&reading->recorder, number,
				intern_and_free(reading, xasprintf("%s (%s)", gpu->model, number)));
	}
}

/* Work names only its device. It belongs to the process that made the calls, if that is one. */
static void complete_tracks(struct reading *reading)
{
	vec_each(track, &reading->recorder.events.trace.tracks) {
		if (track->kind == TRACK_THREAD)
			track->name = chrome_thread_label(&reading->labels, track->pid, track->id);
		else if (track->pid == UNKNOWN && !reading->has_many_callers)
			track->pid = reading->calling_pid;
	}
}

static void note_losses(const struct reading *reading, const struct json_outcome *outcome,
                        const char *stream_error)
{
	struct report *report = reading->source->report;
	size_t halves = reading->unmatched_halves;

	if (outcome->bad_objects)
		report_warn(report, outcome->first_bad_line,
		            "%zu event%s skipped, the first of them here: not valid JSON, "
		            "over 16 MiB, or nested more than 64 deep",
		            outcome->bad_objects, plural(outcome->bad_objects));
	if (outcome->cut_off || stream_error)
		report_warn(report, outcome->last_line,
		            "%s; its complete events are read, but GPU work comes last and may be missing",
		            stream_error ? stream_error : "the trace is cut off");

	vec_each(open, &reading->open_events)
		halves += open->count;
	if (halves)
		report_warn(report, 0, "%zu event%s skipped: a begin without an end, or the reverse",
		            halves, plural(halves));

	if (reading->other_device_events)
		report_warn(report, 0, "%zu event%s skipped: work of an accelerator other than a GPU",
		            reading->other_device_events, plural(reading->other_device_events));
	if (reading->has_many_callers)
		report_warn(report, 0, "it merges several processes, so GPU work cannot find its calls");
	if (reading->recorder.origin.tool == TOOL_XLA && reading->uncategorised >= XLA_EVENT_LIMIT)
		report_warn(report, 0, "XLA writes at most a million events, so some may be missing");
}

static void finish(struct reading *reading)
{
	struct report *report = reading->source->report;

	name_devices(reading);
	complete_tracks(reading);
	recorder_finish(&reading->recorder);

	struct trace *trace = report->parts.count ? report->parts.items[0]->trace : NULL;
	if (trace && __builtin_add_overflow(trace->unix_ns, reading->base_time, &trace->unix_ns))
		trace->unix_ns = 0;
}

static void reading_free(struct reading *reading)
{
	for (int worker = 0; worker < reading->source->jobs; worker++)
		chrome_parser_free(&reading->parsers[worker]);
	free(reading->parsers);

	vec_each(open, &reading->open_events)
		vec_free(open);
	vec_free(&reading->open_events);
	idmap_free(&reading->threads);

	chrome_labels_free(&reading->labels);
	vec_free(&reading->unplaced);
	idmap_free(&reading->device_numbers);
	vec_free(&reading->devices);
	vec_free(&reading->gpus);
}

static void read_stream(const struct source *source, struct stream *stream)
{
	struct reading reading = {.source = source, .calling_pid = UNKNOWN};
	struct json_reader reader = {.array_key = EVENTS_KEY,
	                             .item_size = sizeof(struct chrome_event),
	                             .slice_bytes = JSON_SLICE_BYTES,
	                             .jobs = source->jobs,
	                             .context = &reading,
	                             .parse = parse_event,
	                             .add = add_event,
	                             .member = read_member};

	struct origin origin = source_origin(source, TOOL_PYTORCH, FORM_CSV);
	origin.traced = true;
	origin.abilities = CAN_SHAPE | CAN_LAUNCH | CAN_WINDOW | CAN_RANGE;
	source_start_recorder(source, &reading.recorder, &origin);
	reading.recorder.clock = TIME_SINCE_FIRST_EVENT;

	reading.parsers = xcalloc((size_t)source->jobs, sizeof *reading.parsers);
	for (int worker = 0; worker < source->jobs; worker++)
		chrome_parser_init(&reading.parsers[worker], source->names,
		                   recorder_keeps_events(&reading.recorder));

	struct json_outcome outcome = json_read_document(stream, &reader);
	vec_each(event, &reading.unplaced)
		record_by_labels(&reading, *event);

	if (reading.recorded || reading.other_device_events || outcome.cut_off || stream_error(stream))
		note_losses(&reading, &outcome, stream_error(stream));
	if (!reading.recorded)
		report_info(source->report, 0,
		            "skipped: a trace with no events of PyTorch, XLA or rocprof");

	finish(&reading);
	reading_free(&reading);
}

static void read_trace(const struct source *source, struct lines *lines)
{
	struct error err = {0};
	struct stream *stream = stream_open(source->path, source->progress, &err);

	(void)lines;
	if (stream)
		read_stream(source, stream);
	else
		report_warn(source->report, 0, "%s", err.message);

	stream_close(stream);
	error_clear(&err);
}

/* Its first object that is not empty has a phase. */
static bool is_array_of_events(struct json json)
{
	json_enter(&json, '[');
	while (json_enter(&json, '{')) {
		bool is_empty = true;
		for (struct span key; json_next_key(&json, &key); json_take(&json)) {
			if (span_is(key, "ph"))
				return true;
			is_empty = false;
		}
		if (!is_empty)
			break;
	}
	return false;
}

static bool is_trace(const struct source *source, struct span head)
{
	span_skip(&head, BYTE_ORDER_MARK);
	struct json json = json_of(head);
	if (json_peek(&json) != '{')
		return is_array_of_events(json);

	/* The events may follow a long member of another kind. */
	struct error ignored = {0};
	struct stream *stream = stream_open(source->path, NULL, &ignored);
	bool found = stream && json_has_array(stream, EVENTS_KEY);

	stream_close(stream);
	error_clear(&ignored);
	return found;
}

const struct file_format chrome_trace_format = {
	.name = "Chrome-format trace", .confirm = is_trace, .read = read_trace};

static bool is_rocprof_dump(const char *path, struct span head)
{
	struct json json = json_of(head);
	struct span key;

	(void)path;
	return json_enter(&json, '{') && json_next_key(&json, &key) &&
	       span_is(key, "rocprofiler-sdk-tool");
}

static void explain_rocprof_dump(const struct source *source, struct lines *lines)
{
	(void)lines;
	report_warn(source->report, 0,
	            "skipped: rocprofv3's JSON is not read; use --output-format csv or rocpd");
}

const struct file_format rocprof_json_format = {
	.name = "rocprofv3 JSON", .probe = is_rocprof_dump, .read = explain_rocprof_dump};
