/* The event store: what each event's parent is, whatever order the file had them in. */
#include "traces.h"

#include "analysis/trace/filter.h"
#include "random.h"

static const char *parent_name(const struct sample_trace *sample, const char *name)
{
	return sample_name(sample, parent_of(sample->trace, sample_find(sample, name)));
}

static void spans_nest_on_their_thread(void **state)
{
	(void)state;
	struct sample_trace sample = SAMPLE_TRACE(
		"op 10 20 second id=2", "op 10 20 first id=1", "range 0 100 outer", "op 20 20 instant",
		"op 20 30 next", "op 90 110 overhanging", "call 10 50 long_call", "op 95 99 last",
		"startend 0 200 loose", "call 150 160 late_call");

	assert_string_equal(parent_name(&sample, "first"), "outer");
	assert_string_equal(parent_name(&sample, "second"), "first");
	assert_string_equal(parent_name(&sample, "long_call"), "second");
	assert_string_equal(parent_name(&sample, "next"), "outer");
	assert_string_equal(parent_name(&sample, "instant"), "next");
	assert_string_equal(parent_name(&sample, "overhanging"), "");
	assert_string_equal(parent_name(&sample, "last"), "overhanging");
	assert_string_equal(parent_name(&sample, "late_call"), "");

	uint32_t thread = sample.trace->processes.items[0].main_thread;
	assert_string_equal(sample_name(&sample, trace_span_at(sample.trace, thread, 19)), "second");
	assert_string_equal(sample_name(&sample, trace_span_at(sample.trace, thread, 30)), "outer");
	assert_null(trace_span_at(sample.trace, thread, 110));
	sample_trace_free(&sample);
}

static void work_finds_the_first_call_of_its_process(void **state)
{
	(void)state;
	struct sample_trace sample = SAMPLE_TRACE(
		"kernel 50 60 mine id=5", "kernel 50 60 theirs id=5 pid=2", "kernel 1 2 early id=4",
		"kernel 3 4 zero id=0", "kernel 70 80 lost id=6", "kernel 1 2 alone id=1 pid=3",
		"call 11 12 driver id=5", "call 10 13 runtime id=5", "call 5 6 other id=5 pid=2",
		"call 20 21 sync id=7");

	assert_string_equal(parent_name(&sample, "mine"), "runtime");
	assert_string_equal(parent_name(&sample, "theirs"), "other");
	assert_int_equal(sample_find(&sample, "early")->parent, EARLY_CALL);
	assert_int_equal(sample_find(&sample, "zero")->parent, NO_INDEX);
	assert_int_equal(sample_find(&sample, "lost")->parent, NO_INDEX);
	assert_int_equal(sample_find(&sample, "alone")->parent, NO_INDEX);
	assert_int_equal(sample.trace->launched_count, 2);
	sample_trace_free(&sample);
}

/* Two builders, as two threads fill them, with ids in no order and some calls missing. */
static void links_agree_with_a_plain_search(void **state)
{
	(void)state;
	enum { PAIRS = 70000 };
	uint64_t seed = 1;
	struct trace_builder host = {0}, gpu = {0};
	for (int64_t i = 0; i < PAIRS; i++) {
		struct event call = event_of(EVENT_CALL, NULL), kernel = event_of(EVENT_KERNEL, NULL);
		call.id = i * 7919 % PAIRS;
		call.start = call.id + 1;
		kernel.id = i % 100 ? i : (int64_t)(random_below(&seed, PAIRS));
		kernel.start = kernel.duration = call.duration = i;
		if (call.id % 10 != 3)
			trace_add(&host, &call);
		trace_add(&gpu, &kernel);
	}
	trace_absorb(&host, &gpu);
	struct trace *trace = trace_finish(&host, TIME_SINCE_CAPTURE);

	int64_t kernels = 0;
	vec_each(event, &trace->events) {
		if (event_kind(trace, event) != EVENT_KERNEL)
			continue;
		const struct trace_event *call = parent_of(trace, event);
		assert_int_equal(event->start, kernels++);
		assert_int_equal(call ? call->start : 0, event->id % 10 == 3 ? 0 : event->id + 1);
	}
	assert_int_equal(kernels, PAIRS);
	assert_true(trace_size(trace) <= 40 * trace->events.count);
	trace_free(trace);
}

static void assert_kept(const struct sample_trace *sample, struct event_filter filter,
                        const char *expected)
{
	struct kept_events kept;
	struct error err = {0};
	struct text names = {0};
	assert_true(filter_apply(&filter, sample->trace, &kept, &err));
	vec_each(event, &sample->trace->events) {
		if (kept.flags[index_of(sample->trace, event)] &&
		    is_work(event_kind(sample->trace, event))) {
			text_separate(&names, " ");
			text_add(&names, sample_name(sample, event));
		}
	}

	assert_string_equal(text_str(&names), expected);
	text_free(&names);
	kept_events_free(&kept);
}

static void ranges_hold_what_they_launched(void **state)
{
	(void)state;
	struct sample_trace sample =
		SAMPLE_TRACE("range 0 100 outer", "range 10 20 inner", "startend 90 200 loose",
	                 "call 10 11 c id=1", "call 20 21 c id=2", "call 100 101 c id=3",
	                 "kernel 300 310 a id=1", "kernel 310 320 b id=2", "kernel 320 330 d id=3");

	assert_kept(&sample, (struct event_filter){.range = "inner"}, "a");
	assert_kept(&sample, (struct event_filter){.range = "outer"}, "a b");
	assert_kept(&sample, (struct event_filter){.range = "loose"}, "d");
	assert_kept(&sample,
	            (struct event_filter){.range = "outer", .window = {.has_from = true, .from = 310}},
	            "b");
	sample_trace_free(&sample);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(spans_nest_on_their_thread),
		cmocka_unit_test(work_finds_the_first_call_of_its_process),
		cmocka_unit_test(links_agree_with_a_plain_search),
		cmocka_unit_test(ranges_hold_what_they_launched),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
