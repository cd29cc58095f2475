/*
 * traces.h - small traces in memory, for the tests of analysis/.
 *
 * An event is written "KIND START END NAME", then any of id=, pid=, tid=, gpu= and stream=. Unless
 * it says otherwise, it is of process 1, and on its main thread or on stream 7 of device 0.
 */
#ifndef PROFSIFT_TESTS_TRACES_H
#define PROFSIFT_TESTS_TRACES_H

#include "unit.h"

#include "base/text/number.h"
#include "model/part.h"
#include "model/trace/trace_builder.h"

struct sample_trace {
	struct names *names;
	struct trace *trace;
};

static inline int64_t sample_number(struct span text)
{
	int64_t number = 0;
	assert_true(number_parse_int(text, &number));
	return number;
}

static inline enum event_kind sample_kind(struct span word)
{
	static const char *const words[EVENT_KINDS] = {
		[EVENT_KERNEL] = "kernel",       [EVENT_COPY] = "copy",
		[EVENT_GRAPH] = "graph",         [EVENT_CALL] = "call",
		[EVENT_NESTED_CALL] = "hsa",     [EVENT_RANGE] = "range",
		[EVENT_OPERATOR] = "op",         [EVENT_MODULE] = "module",
		[EVENT_SYSTEM_CALL] = "syscall", [EVENT_START_END_RANGE] = "startend",
		[EVENT_HOST_COPY] = "hostcopy",
	};
	for (enum event_kind kind = 0; kind < EVENT_KINDS; kind++)
		if (span_is(word, words[kind]))
			return kind;
	fail_msg("no kind of event is called %.*s", SPAN_ARG(word));
	return EVENT_KERNEL;
}

static inline struct event sample_event(struct names *names, struct span line)
{
	struct event event = event_of(sample_kind(span_take_word(&line)), NULL);
	event.start = sample_number(span_take_word(&line));
	event.duration = sample_number(span_take_word(&line)) - event.start;
	event.label.name =
		names_intern(names, part_name_class(event_part(event.label.kind)), span_take_word(&line));

	event.process = 1;
	event.stream = 7;
	event.device = names_string(names, span_of("0"));
	for (struct span word; (word = span_take_word(&line)).len;) {
		if (span_skip(&word, "id="))
			event.id = sample_number(word);
		else if (span_skip(&word, "pid="))
			event.process = sample_number(word);
		else if (span_skip(&word, "tid="))
			event.thread = sample_number(word);
		else if (span_skip(&word, "stream="))
			event.stream = sample_number(word);
		else if (span_skip(&word, "gpu="))
			event.device = names_string(names, word);
		else
			fail_msg("an event has no %.*s", SPAN_ARG(word));
	}

	if (event.thread == UNKNOWN)
		event.thread = event.process;
	return event;
}

static inline struct sample_trace sample_trace_of(const char *const *lines)
{
	struct names *names = names_new();
	struct trace_builder builder = {0};
	for (; *lines; lines++) {
		struct event event = sample_event(names, span_of(*lines));
		trace_add(&builder, &event);
	}
	return (struct sample_trace){.names = names,
	                             .trace = trace_finish(&builder, TIME_SINCE_CAPTURE)};
}

#define SAMPLE_TRACE(...) sample_trace_of((const char *const[]){__VA_ARGS__, NULL})

static inline void sample_trace_free(struct sample_trace *sample)
{
	trace_free(sample->trace);
	names_free(sample->names);
}

/* The first event of this name. */
static inline const struct trace_event *sample_find(const struct sample_trace *sample,
                                                    const char *name)
{
	vec_each(event, &sample->trace->events)
		if (strcmp(label_of(sample->trace, event)->name->text, name) == 0)
			return event;
	fail_msg("no event is called %s", name);
	return NULL;
}

/* An event's name, or "" for NULL. */
static inline const char *sample_name(const struct sample_trace *sample,
                                      const struct trace_event *event)
{
	return event ? label_of(sample->trace, event)->name->text : "";
}

#endif
