#include "readers/nsys/nvtx.h"

#include "readers/name_cache.h"

enum { START, END, TYPE, TEXT, TEXT_ID, DOMAIN, THREAD };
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
	bool push_pop;
	int64_t thread, start, end;
};

static struct cursor *select_events(struct database *database)
{
	static const char *const columns[] = {"start",  "end",      "eventType", "text",
	                                      "textId", "domainId", "globalTid", NULL};
	return database_select(database, "NVTX_EVENTS", columns);
}

static struct span event_text(struct cursor *cursor, const struct lookup *strings)
{
	const struct lookup_entry *entry = lookup_find(strings, cursor_integer(cursor, TEXT_ID));
	return entry ? span_of(entry->text) : cursor_text(cursor, TEXT);
}

static struct key domain_key(struct cursor *cursor)
{
	return KEY(cursor_integer(cursor, DOMAIN), nsys_pid(cursor_integer(cursor, THREAD)), 0);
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
		text_add_span(&reader->name, event_text(cursor, reader->strings));
		reader->start = cursor_integer(cursor, START);
		reader->end = end == UNKNOWN ? reader->last_timestamp : end;
		reader->thread = cursor_integer(cursor, THREAD);
		return true;
	}
	idmap_free(&reader->domain_ids);
	strings_free(&reader->domains);
	text_free(&reader->name);
	return false;
}

void nvtx_record(struct recorder *recorder, struct database *database, struct lookup *strings)
{
	struct name_cache names = {.names = recorder->names};
	const char *push_pop = names_string(recorder->names, span_of("PushPop"));
	const char *start_end = names_string(recorder->names, span_of("StartEnd"));

	struct range_reader reader;
	for (reader_start(&reader, database, strings); reader_next(&reader);) {
		struct event event = event_of(reader.push_pop ? EVENT_RANGE : EVENT_START_END_RANGE,
		                              cached_name(&names, NAME_RANGE, text_span(&reader.name)));
		event.label.variant = reader.push_pop ? push_pop : start_end;
		event.process = nsys_pid(reader.thread);
		event.thread = nsys_tid(reader.thread);

		const char *fault = event_set_times(&event, reader.start, reader.end);
		if (fault)
			cursor_reject(reader.cursor, fault);
		else
			recorder_add(recorder, &event);
	}
	name_cache_free(&names);
}
