/*
 * event.h - one event of a Chrome-format trace, as far as it can be understood on its own.
 *
 * A parser serves one thread. An event's names belong to the shared pool.
 */
#ifndef PROFSIFT_READERS_CHROME_EVENT_H
#define PROFSIFT_READERS_CHROME_EVENT_H

#include "input/json/document.h"
#include "model/part.h"
#include "readers/name_cache.h"

enum chrome_role {
	CHROME_SKIPPED,
	CHROME_KERNEL,
	CHROME_COPY,
	CHROME_CALL,
	CHROME_NESTED_CALL,
	CHROME_OPERATOR,
	CHROME_RANGE,
	CHROME_MODULE,
	CHROME_OTHER_DEVICE, /* the work of an accelerator that is no GPU */
	CHROME_NO_CATEGORY,  /* the labels of its process and thread decide */
	CHROME_PROCESS_LABEL,
	CHROME_THREAD_LABEL,
};

enum chrome_phase { PHASE_WHOLE, PHASE_BEGIN, PHASE_END };

/* Numbers that the event does not give are UNKNOWN. */
struct chrome_event {
	enum chrome_role role;
	enum chrome_phase phase;
	const char *fault; /* static: why its times are impossible */
	const struct name *name;
	const char *input_shapes;
	int64_t pid, tid; /* a number that stands for the text, if they are no numbers */
	int64_t start, duration;
	int64_t host_pid, host_tid; /* rocprof's, whose pid is only a row of its picture */
	int64_t device, stream, correlation, external_id;
	double bytes, occupancy_pct;
	struct shape shape;
	bool has_copy_details;
};

struct chrome_parser {
	struct name_cache names;
	bool wants_spans; /* else operators and modules get no names */
	struct json_keys event_keys, argument_keys;
	struct text room;
};

void chrome_parser_init(struct chrome_parser *parser, struct names *names, bool wants_spans);
void chrome_parser_free(struct chrome_parser *parser);

/* Takes one object. The event is filled only if the verdict is to keep it. */
enum json_verdict chrome_parse_event(struct chrome_parser *parser, struct json *json,
                                     struct chrome_event *event);

/* Sets the duration from a start and an end, or the fault if they are impossible. */
void chrome_set_end(struct chrome_event *event, int64_t end);

/* PyTorch's range around each step, whose name goes on with "#" and the step's number. */
#define PROFILER_STEP "ProfilerStep"
bool is_profiler_step(struct span name);

enum name_class chrome_name_class(enum chrome_role role);

#endif
