#include "readers/chrome/event.h"

#include "base/text/number.h"
#include "readers/events.h"

enum { MICROSECONDS = 3 /* decimal places to nanoseconds */ };

enum event_key { PH, CAT, NAME, PID, TID, TS, DUR, ARGS, EVENT_KEYS };

static const char *const event_keys[EVENT_KEYS] = {
	[PH] = "ph",   [CAT] = "cat", [NAME] = "name", [PID] = "pid",
	[TID] = "tid", [TS] = "ts",   [DUR] = "dur",   [ARGS] = "args",
};

enum argument {
	LABEL,
	/* Kineto */
	DEVICE,
	STREAM,
	CORRELATION,
	EXTERNAL_ID,
	GRID,
	BLOCK,
	BYTES,
	INPUT_DIMS,
	OLD_INPUT_DIMS,
	/* XLA */
	CORRELATION_ID,
	KERNEL_DETAILS,
	MEMCPY_DETAILS,
	MEMSET_DETAILS,
	OCCUPANCY,
	/* rocprof */
	BEGIN_NS,
	END_NS,
	DEV_ID,
	STREAM_ID,
	HOST_PID,
	HOST_TID,
	ARGUMENTS,
};

static const char *const argument_keys[ARGUMENTS] = {
	[LABEL] = "name",
	[DEVICE] = "device",
	[STREAM] = "stream",
	[CORRELATION] = "correlation",
	[EXTERNAL_ID] = "External id",
	[GRID] = "grid",
	[BLOCK] = "block",
	[BYTES] = "bytes",
	[INPUT_DIMS] = "Input Dims",
	[OLD_INPUT_DIMS] = "Input dims",
	[CORRELATION_ID] = "correlation_id",
	[KERNEL_DETAILS] = "kernel_details",
	[MEMCPY_DETAILS] = "memcpy_details",
	[MEMSET_DETAILS] = "memset_details",
	[OCCUPANCY] = "theoretical_occupancy_pct",
	[BEGIN_NS] = "BeginNs",
	[END_NS] = "EndNs",
	[DEV_ID] = "dev-id",
	[STREAM_ID] = "stream-id",
	[HOST_PID] = "pid",
	[HOST_TID] = "tid",
};

/* Only the values whose bits are set are valid, which spares clearing the rest for each event. */
struct members {
	struct json_value values[EVENT_KEYS + ARGUMENTS];
	uint32_t present;
};

/* Any other category is not work, although some lie on a GPU's track. */
static const struct {
	struct span name;
	enum chrome_role role;
} categories[] = {
#define CATEGORY(name, role)                                                                       \
	{                                                                                              \
		{name, sizeof name - 1}, role                                                              \
	}
	CATEGORY("cpu_op", CHROME_OPERATOR),       CATEGORY("Operator", CHROME_OPERATOR),
	CATEGORY("cuda_runtime", CHROME_CALL),     CATEGORY("cuda_driver", CHROME_CALL),
	CATEGORY("Runtime", CHROME_CALL),          CATEGORY("kernel", CHROME_KERNEL),
	CATEGORY("Kernel", CHROME_KERNEL),         CATEGORY("python_function", CHROME_MODULE),
	CATEGORY("user_annotation", CHROME_RANGE), CATEGORY("gpu_memcpy", CHROME_COPY),
	CATEGORY("gpu_memset", CHROME_COPY),       CATEGORY("Memcpy", CHROME_COPY),
	CATEGORY("Memset", CHROME_COPY),
#undef CATEGORY
};

void chrome_parser_init(struct chrome_parser *parser, struct names *names, bool wants_spans)
{
	*parser = (struct chrome_parser){.names = {.names = names}, .wants_spans = wants_spans};
	json_keys_init(&parser->event_keys, event_keys, EVENT_KEYS);
	json_keys_init(&parser->argument_keys, argument_keys, ARGUMENTS);
}

void chrome_parser_free(struct chrome_parser *parser)
{
	name_cache_free(&parser->names);
	text_free(&parser->room);
}

enum name_class chrome_name_class(enum chrome_role role)
{
	switch (role) {
	case CHROME_KERNEL:
		return NAME_KERNEL;
	case CHROME_COPY:
		return NAME_COPY;
	case CHROME_RANGE:
		return NAME_RANGE;
	default:
		return NAME_PLAIN;
	}
}

static void take_member(struct json *json, struct members *members, size_t slot)
{
	members->values[slot] = json_take(json);
	members->present |= UINT32_C(1) << slot;
}

static void take_members(const struct chrome_parser *parser, struct json *json,
                         struct members *members)
{
	members->present = 0;
	json_enter(json, '{');

	for (size_t key; (key = json_next_wanted(json, &parser->event_keys)) != NOT_FOUND;) {
		struct json inside = *json;
		if (key != ARGS || !json_enter(&inside, '{')) {
			take_member(json, members, key);
			continue;
		}

		*json = inside;
		while ((key = json_next_wanted(json, &parser->argument_keys)) != NOT_FOUND)
			take_member(json, members, EVENT_KEYS + key);
	}
}

static struct json_value member(const struct members *members, size_t slot)
{
	if (members->present & UINT32_C(1) << slot && members->values[slot].type != JSON_NULL)
		return members->values[slot];
	return (struct json_value){.text = span_of("")};
}

static struct json_value argument(const struct members *members, enum argument key)
{
	return member(members, EVENT_KEYS + key);
}

/* For what two writers call by different names. */
static struct json_value either(const struct members *members, enum argument a, enum argument b)
{
	struct json_value value = argument(members, a);
	return value.type != JSON_NULL ? value : argument(members, b);
}

static int64_t whole_or_unknown(struct json_value value)
{
	int64_t number;
	return json_integer(value, &number) && number >= 0 ? number : UNKNOWN;
}

/* An id may be 7 in one event and "7" in the next, or no number at all. */
static int64_t id_of(struct json_value value)
{
	int64_t number;
	if (json_integer(value, &number))
		return number;
	return (int64_t)(span_hash(value.text) >> 2 | UINT64_C(1) << 62);
}

bool is_profiler_step(struct span name)
{
	return span_skip(&name, PROFILER_STEP "#") && span_all_digits(name);
}

static enum chrome_role role_of_category(struct span category)
{
	for (size_t i = 0; i < ARRAY_LEN(categories); i++)
		if (span_equal(category, categories[i].name))
			return categories[i].role;

	if (span_starts(category, "mtia_") || span_starts(category, "xpu_") ||
	    span_is(category, "hpu_op"))
		return CHROME_OTHER_DEVICE;
	return CHROME_SKIPPED;
}

static enum chrome_role role_of(const struct members *members)
{
	struct span category = member(members, CAT).text, name = member(members, NAME).text;
	struct span pid = member(members, PID).text;
	enum chrome_role role = role_of_category(category);

	/* The old profiler's "CUDA functions" are operators timed on the GPU, and XLA's "$" frames. */
	if (span_is(pid, "CPU functions"))
		role = CHROME_OPERATOR;
	else if (!category.len && !span_is(pid, "CUDA functions") && span_first(name) != '$')
		role = CHROME_NO_CATEGORY;

	if ((role == CHROME_OPERATOR || role == CHROME_MODULE) && is_profiler_step(name))
		return CHROME_RANGE;
	if (role == CHROME_MODULE && !span_starts(name, "nn.Module: "))
		return CHROME_SKIPPED;
	return role;
}

void chrome_set_end(struct chrome_event *event, int64_t end)
{
	if (end < event->start)
		event->fault = "it ends before it starts";
	else if (event->start == 0 && end == 0)
		event->fault = "both its timestamps are zero";
	else
		event->duration = end - event->start;
}

/* Any two times within this limit can be added or subtracted. It is passed in the year 2116. */
static bool is_in_range(int64_t time)
{
	return time > INT64_MIN / 2 && time < INT64_MAX / 2;
}

static bool read_time(struct json_value value, int shift, int64_t *time)
{
	return json_fixed_point(value, shift, time) && is_in_range(*time);
}

static void read_times(const struct members *members, struct chrome_event *event)
{
	int64_t end, duration;

	/* rocprof cuts ts and dur to whole microseconds. */
	if (event->role == CHROME_NO_CATEGORY && event->phase == PHASE_WHOLE &&
	    read_time(argument(members, BEGIN_NS), 0, &event->start) &&
	    read_time(argument(members, END_NS), 0, &end)) {
		chrome_set_end(event, end);
		return;
	}

	if (!read_time(member(members, TS), MICROSECONDS, &event->start))
		event->fault = "its ts is missing or out of range";
	else if (event->phase != PHASE_WHOLE)
		return;
	else if (!read_time(member(members, DUR), MICROSECONDS, &duration) ||
	         !is_in_range(event->start + duration))
		event->fault = "its dur is missing or out of range";
	else
		chrome_set_end(event, event->start + duration);
}

/* The value of "grid" in XLA's "regs:32 grid:69840,1,1 block:256,1,1". */
static struct span detail(struct span details, const char *key)
{
	for (struct span word; (word = span_take_word(&details)).len;)
		if (span_skip(&word, key) && span_skip(&word, ":"))
			return word;
	return span_of("");
}

static void read_xla_details(const struct members *members, struct chrome_event *event)
{
	struct span kernel = argument(members, KERNEL_DETAILS).text;
	struct json_value copy = either(members, MEMCPY_DETAILS, MEMSET_DETAILS);
	int64_t number;

	if (kernel.len) {
		parse_axes(detail(kernel, "grid"), event->shape.grid);
		parse_axes(detail(kernel, "block"), event->shape.block);
	}
	if (json_fixed_point(argument(members, OCCUPANCY), 2, &number) && number > 0)
		event->occupancy_pct = (double)number / 100;

	event->has_copy_details = copy.type != JSON_NULL;
	if ((number_parse_int(detail(copy.text, "size"), &number) ||
	     number_parse_int(detail(copy.text, "num_bytes"), &number)) &&
	    number >= 0)
		event->bytes = (double)number;
}

static void read_work(const struct members *members, struct chrome_event *event)
{
	struct json_value tid = member(members, TID);

	event->device = whole_or_unknown(either(members, DEVICE, DEV_ID));
	if (event->device == UNKNOWN && event->role != CHROME_NO_CATEGORY)
		event->device = whole_or_unknown(member(members, PID));

	event->stream = whole_or_unknown(either(members, STREAM, STREAM_ID));
	span_skip(&tid.text, "stream ");
	if (event->stream == UNKNOWN)
		event->stream = whole_or_unknown(tid);

	int64_t bytes = whole_or_unknown(argument(members, BYTES));
	if (bytes != UNKNOWN)
		event->bytes = (double)bytes;
	parse_axes(argument(members, GRID).text, event->shape.grid);
	parse_axes(argument(members, BLOCK).text, event->shape.block);
}

/* As PyTorch prints them, however the file was indented: "[[8, 1024], []]". */
static const char *input_shapes(struct chrome_parser *parser, struct json_value dims)
{
	if (dims.type != JSON_NESTED)
		return NULL;

	text_truncate(&parser->room, 0);
	for (struct span rest = dims.text; rest.len; rest = span_after(rest, 1)) {
		if (*rest.data == ',')
			text_add(&parser->room, ", ");
		else if (!json_is_space(*rest.data))
			text_add_char(&parser->room, *rest.data);
	}
	return cached_string(&parser->names, text_span(&parser->room));
}

static const struct name *name_of(struct chrome_parser *parser, enum chrome_role role,
                                  struct json_value name)
{
	return cached_name(&parser->names, chrome_name_class(role), json_text(name, &parser->room));
}

static void read_details(struct chrome_parser *parser, const struct members *members,
                         struct chrome_event *event)
{
	enum chrome_role role = event->role;
	if ((role == CHROME_OPERATOR || role == CHROME_MODULE) && !parser->wants_spans)
		return;

	event->name = name_of(parser, role, member(members, NAME));
	event->correlation = whole_or_unknown(either(members, CORRELATION, CORRELATION_ID));
	event->external_id = whole_or_unknown(argument(members, EXTERNAL_ID));

	if (role == CHROME_OPERATOR)
		event->input_shapes = input_shapes(parser, either(members, INPUT_DIMS, OLD_INPUT_DIMS));
	if (role == CHROME_KERNEL || role == CHROME_COPY || role == CHROME_NO_CATEGORY)
		read_work(members, event);
	if (role == CHROME_NO_CATEGORY) {
		read_xla_details(members, event);
		event->host_pid = whole_or_unknown(argument(members, HOST_PID));
		event->host_tid = whole_or_unknown(argument(members, HOST_TID));
	}
}

static enum chrome_role role_of_label(struct span name)
{
	if (span_is(name, "process_name"))
		return CHROME_PROCESS_LABEL;
	return span_is(name, "thread_name") ? CHROME_THREAD_LABEL : CHROME_SKIPPED;
}

enum json_verdict chrome_parse_event(struct chrome_parser *parser, struct json *json,
                                     struct chrome_event *event)
{
	struct members members;
	take_members(parser, json, &members);

	struct span ph = member(&members, PH).text;
	if (!ph.len)
		return JSON_FOREIGN;
	if (json->status != JSON_OK || ph.len > 1 || !is_one_of(*ph.data, "XBEM"))
		return JSON_DROP;

	/* The halves of a skipped event must still find each other. */
	enum chrome_role role =
		*ph.data == 'M' ? role_of_label(member(&members, NAME).text) : role_of(&members);
	if (role == CHROME_SKIPPED && is_one_of(*ph.data, "XM"))
		return JSON_DROP;

	*event = (struct chrome_event){.role = role,
	                               .pid = id_of(member(&members, PID)),
	                               .tid = id_of(member(&members, TID)),
	                               .host_pid = UNKNOWN,
	                               .host_tid = UNKNOWN,
	                               .device = UNKNOWN,
	                               .stream = UNKNOWN,
	                               .bytes = NAN,
	                               .occupancy_pct = NAN};
	if (*ph.data == 'M') {
		event->name = name_of(parser, role, argument(&members, LABEL));
		return JSON_KEEP;
	}

	if (*ph.data != 'X')
		event->phase = *ph.data == 'B' ? PHASE_BEGIN : PHASE_END;
	read_times(&members, event);
	if (role != CHROME_SKIPPED && event->phase != PHASE_END)
		read_details(parser, &members, event);
	return JSON_KEEP;
}
