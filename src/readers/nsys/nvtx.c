#include "readers/nsys/nvtx.h"

#include "base/text/regex.h"
#include "readers/name_cache.h"

enum { START, END, TYPE, TEXT, TEXT_ID, DOMAIN, THREAD, END_THREAD };
enum event_type {
	PUSH_POP = 59,
	START_END = 60,
	FILE_PUSH_POP = 70,
	FILE_START_END = 71,
	DOMAIN_CREATED = 75
};

/* Steps through the ranges of NVTX_EVENTS. */
struct range_reader {
	struct cursor *cursor;
	struct lookup *strings;
	struct idmap domain_ids;
	struct strings domains;
	int64_t last_timestamp;
	struct text name; /* "domain:text" */
	size_t text_at;
	bool push_pop, one_thread;
	int64_t thread, start, end;
};

static struct cursor *select_events(struct database *database)
{
	static const char *const columns[] = {"start",    "end",       "eventType",    "text", "textId",
	                                      "domainId", "globalTid", "endGlobalTid", NULL};
	return database_select(database, "NVTX_EVENTS", columns);
}

static struct span event_text(struct cursor *cursor, const struct lookup *strings)
{
	const struct lookup_entry *entry = lookup_find(strings, cursor_integer(cursor, TEXT_ID));
	return entry ? span_of(entry->text) : cursor_text(cursor, TEXT);
}

static struct key domain_key(struct cursor *cursor)
{
	return KEY(cursor_integer(cursor, DOMAIN), process_of(cursor_integer(cursor, THREAD)), 0);
}

static void reader_start(struct range_reader *reader, struct database *database,
                         struct lookup *strings)
{
	*reader = (struct range_reader){.strings = strings};
	for (struct cursor *cursor = select_events(database); cursor_next(cursor);) {
		int64_t start = cursor_integer(cursor, START), end = cursor_integer(cursor, END);
		reader->last_timestamp = MAX(reader->last_timestamp, MAX(start, end));
		if (cursor_integer(cursor, TYPE) == DOMAIN_CREATED &&
		    idmap_add(&reader->domain_ids, domain_key(cursor)) == reader->domains.count)
			vec_add(&reader->domains, span_dup(event_text(cursor, strings)));
	}
	reader->cursor = select_events(database);
}

static bool reader_next(struct range_reader *reader)
{
	for (struct cursor *cursor = reader->cursor; cursor_next(cursor);) {
		int64_t type = cursor_integer(cursor, TYPE), end = cursor_integer(cursor, END);
		reader->push_pop = type == PUSH_POP || type == FILE_PUSH_POP;
		if (!reader->push_pop && type != START_END && type != FILE_START_END)
			continue;
		size_t domain = idmap_find(&reader->domain_ids, domain_key(cursor));
		text_set(&reader->name,
		         span_of(domain < reader->domains.count ? reader->domains.items[domain] : ""));
		text_add_char(&reader->name, ':');
		reader->text_at = reader->name.len;
		text_add_span(&reader->name, event_text(cursor, reader->strings));
		reader->start = cursor_integer(cursor, START);
		reader->end = end == UNKNOWN ? reader->last_timestamp : end;
		reader->thread = cursor_integer(cursor, THREAD);
		reader->one_thread = cursor_integer(cursor, END_THREAD) == UNKNOWN;
		return true;
	}
	idmap_free(&reader->domain_ids);
	strings_free(&reader->domains);
	text_free(&reader->name);
	return false;
}

static int compare_ranges(const void *a, const void *b)
{
	const struct nvtx_range *x = a, *y = b;
	return x->thread != y->thread ? COMPARE(x->thread, y->thread) : COMPARE(x->start, y->start);
}

void nvtx_find_ranges(struct nvtx_ranges *ranges, const struct source *source,
                      struct database *database, struct lookup *strings)
{
	struct error err = {0};
	struct regex *regex = regex_compile(source->request->range, REGEX_SMART_CASE, &err);
	struct matcher *matcher = matcher_new();
	struct range_reader reader;
	bool gave_up = false;
	for (reader_start(&reader, database, strings); reader_next(&reader);) {
		struct span name = text_span(&reader.name);
		enum match match = regex && !gave_up ? matcher_run(matcher, regex, name) : MATCH_NO;
		if (regex && !gave_up && match == MATCH_NO)
			match = matcher_run(matcher, regex, span_after(name, reader.text_at));
		gave_up |= match == MATCH_GAVE_UP;
		if (match == MATCH_YES && reader.one_thread)
			vec_add(ranges, (struct nvtx_range){
								.thread = reader.thread, .start = reader.start, .end = reader.end});
	}
	if (gave_up)
		regex_fail_limit(regex, &err);
	if (err.message || !ranges->count)
		report_warn(source->report, 0, "%s",
		            err.message ? err.message : "no NVTX range matches --range");
	vec_sort(ranges, compare_ranges);
	vec_each(range, ranges)
		range->reach = range > ranges->items && range[-1].thread == range->thread
		                   ? MAX(range[-1].reach, range->end)
		                   : range->end;
	matcher_free(matcher);
	regex_free(regex);
	error_clear(&err);
}

bool nvtx_ranges_hold(const struct nvtx_ranges *ranges, int64_t thread, const struct event *event)
{
	struct nvtx_range sought = {.thread = thread, .start = event->start};
	size_t after = 0;
	for (size_t high = ranges->count; after < high;) {
		size_t middle = after + (high - after) / 2;
		if (compare_ranges(&ranges->items[middle], &sought) <= 0)
			after = middle + 1;
		else
			high = middle;
	}
	return after > 0 && ranges->items[after - 1].thread == thread &&
	       ranges->items[after - 1].reach >= event->start + event->duration;
}

void nvtx_record(struct recorder *recorder, const struct nvtx_ranges *within,
                 struct database *database, struct lookup *strings)
{
	struct name_cache names = {.names = recorder->names};
	const char *push_pop = names_string(recorder->names, span_of("PushPop")),
			   *start_end = names_string(recorder->names, span_of("StartEnd"));
	struct range_reader reader;
	for (reader_start(&reader, database, strings); reader_next(&reader);) {
		struct event event =
			event_of(PART_NVTX, cached_name(&names, NAME_RANGE, text_span(&reader.name)));
		const char *fault = event_set_times(&event, reader.start, reader.end);
		event.variant = reader.push_pop ? push_pop : start_end;
		if (fault)
			cursor_reject(reader.cursor, fault);
		else if (!within || nvtx_ranges_hold(within, reader.thread, &event))
			recorder_add(recorder, &event);
	}
	name_cache_free(&names);
}
