#include "analysis/trace/ranges.h"

#include "names/range_names.h"

/* A pattern may name a range as any view shows it, and may leave out nsys's "domain:". */
static enum match match_label(struct matcher *matcher, const struct regex *regex,
                              const struct label *label, struct text *base)
{
	struct span whole = span_of(label->name->text), text = whole;
	struct span names[4] = {whole};
	size_t count = 1;
	if (is_range(label->kind) && label->variant && span_contains(text, ":")) {
		span_take_until(&text, ":");
		names[count++] = text;
	}
	names[count++] = range_folded(label->name);
	if (strchr(regex_pattern(regex), '#')) {
		range_base(base, label->name);
		names[count++] = text_span(base);
	}

	enum match match = MATCH_NO;
	for (size_t i = 0; i < count && match == MATCH_NO; i++)
		match = matcher_run(matcher, regex, names[i]);
	return match;
}

bool *ranges_match(const struct trace *trace, const char *pattern, bool operators_too,
                   struct error *err)
{
	struct regex *regex = regex_compile(pattern, REGEX_SMART_CASE, err);
	if (!regex)
		return NULL;

	struct matcher *matcher = matcher_new();
	struct text base = {0};
	bool *matches = xcalloc(trace->labels.count, sizeof *matches);
	for (size_t i = 0; matches && i < trace->labels.count; i++) {
		const struct label *label = &trace->labels.items[i];
		if (!is_range(label->kind) && !(operators_too && label->kind == EVENT_OPERATOR))
			continue;

		enum match match = match_label(matcher, regex, label, &base);
		matches[i] = match == MATCH_YES;
		if (match == MATCH_GAVE_UP) {
			regex_fail_limit(regex, err);
			free(matches);
			matches = NULL;
		}
	}

	text_free(&base);
	matcher_free(matcher);
	regex_free(regex);
	return matches;
}

struct open_range {
	uint32_t process;
	int64_t start;
	int64_t reach; /* the latest end of this and the earlier ranges of its process */
};

struct open_ranges {
	VEC_FIELDS(struct open_range);
};

static int compare_ranges(const void *a, const void *b)
{
	const struct open_range *x = a, *y = b;
	return x->process != y->process ? COMPARE(x->process, y->process) : COMPARE(x->start, y->start);
}

static struct open_ranges find_start_end_ranges(const struct trace *trace, const bool *matches)
{
	struct open_ranges ranges = {0};
	vec_each(event, &trace->events)
		if (matches[event->label] && event_kind(trace, event) == EVENT_START_END_RANGE &&
		    is_timed(event))
			vec_add(&ranges, (struct open_range){.process = track_of(trace, event)->process,
			                                     .start = event->start,
			                                     .reach = end_of(event)});
	vec_sort(&ranges, compare_ranges);

	for (size_t i = 1; i < ranges.count; i++)
		if (ranges.items[i].process == ranges.items[i - 1].process)
			ranges.items[i].reach = MAX(ranges.items[i].reach, ranges.items[i - 1].reach);
	return ranges;
}

static bool any_is_open(const struct open_ranges *ranges, uint32_t process, int64_t time)
{
	struct open_range sought = {.process = process, .start = time};
	size_t after = 0;
	for (size_t high = ranges->count; after < high;) {
		size_t middle = after + (high - after) / 2;
		if (compare_ranges(&ranges->items[middle], &sought) <= 0)
			after = middle + 1;
		else
			high = middle;
	}
	return after > 0 && ranges->items[after - 1].process == process &&
	       ranges->items[after - 1].reach > time;
}

struct marking {
	const struct trace *trace;
	const bool *matches;
	bool *inside;
};

static void mark_nested(void *context, uint32_t index)
{
	struct marking *marking = context;
	const struct trace_event *event = &marking->trace->events.items[index];
	marking->inside[index] = marking->matches[event->label] ||
	                         (parent_of(marking->trace, event) && marking->inside[event->parent]);
}

bool *ranges_hold(const struct trace *trace, const bool *matches)
{
	bool *inside = xcalloc(trace->events.count, sizeof *inside);
	trace_walk_host(trace, mark_nested,
	                &(struct marking){.trace = trace, .matches = matches, .inside = inside});

	struct open_ranges ranges = find_start_end_ranges(trace, matches);
	vec_each(event, &trace->events) {
		const struct trace_event *on_host = event;
		if (is_work(event_kind(trace, event)))
			on_host = parent_of(trace, event);
		if (on_host && is_timed(on_host))
			inside[index_of(trace, event)] =
				inside[index_of(trace, on_host)] ||
				any_is_open(&ranges, track_of(trace, on_host)->process, on_host->start);
	}
	vec_free(&ranges);
	return inside;
}
