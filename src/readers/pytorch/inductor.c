/* What Inductor prints under TORCHINDUCTOR_PROFILE: a line for each launch of a Triton kernel. */
#include "readers/formats.h"

#define TITLE "KERNELS BANDWIDTH INFO"

/* "0.210ms \t0.420 GB \t 2000.00GB/s \t 75.00% \t NAME", where only a file has the share. */
static bool parse_launch(struct span text, struct span *name, int64_t *duration)
{
	*name = span_take_last_word(&text);
	struct span rate = span_take_last_word(&text);
	if (span_last(rate) == '%')
		rate = span_take_last_word(&text);
	if (!span_ends(rate, "GB/s") || !span_is(span_take_last_word(&text), "GB"))
		return false;

	span_take_last_word(&text);
	struct span time = span_take_last_word(&text);
	long double ns;
	if (!span_chop(&time, "ms") || number_parse(time, STYLE_POINT, 1e6L, &ns) != NUMBER_OK ||
	    ns < 0 || ns >= 0x1p62L)
		return false;

	*duration = llroundl(ns);
	return !is_digit(span_first(*name));
}

/* The graphs of one program, such as forward and backward, are one run. */
static bool read_launches(struct joblog *log, const struct line *first)
{
	struct span name;
	int64_t duration;
	if (!parse_launch(first->text, &name, &duration))
		return false;

	struct scan *scan = &log->scan;
	struct origin origin = joblog_origin(log, TOOL_PYTORCH, FORM_TEXT, first->number);
	struct recorder recorder;
	origin.ordinal = report_next_ordinal(log->source->report, PART_KERNELS, &origin);
	source_start_recorder(log->source, &recorder, &origin);

	for (struct line line; scan_peek(scan, 0, &line); scan_take(scan)) {
		if (parse_launch(line.text, &name, &duration)) {
			struct event event =
				event_of(EVENT_KERNEL, names_intern(log->source->names, NAME_KERNEL, name));
			event.duration = duration;
			recorder_add(&recorder, &event);
		} else if (span_contains(line.text, "GB/s \t")) {
			report_warn(log->source->report, line.number,
			            "row skipped: it lacks a time or a kernel's name");
		} else if (scan->is_boundary(line.text) && !span_contains(line.text, TITLE)) {
			break;
		} else {
			scan->saw_other_lines = true;
		}
	}

	recorder_finish(&recorder);
	return true;
}

const struct table_format inductor_format = {.name = "Inductor bandwidth table",
                                             .read_lines = read_launches};
