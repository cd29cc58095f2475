/* A range is two rows with one id: the start has the name, and each has its thread. */
#include "readers/nvprof/markers.h"

#include "readers/name_cache.h"

enum { FLAGS, TIME, ID, THREAD, NAME, DOMAIN };
enum { FLAG_START = 1 << 1, FLAG_END = 1 << 2 };

struct marker_row {
	int64_t time, process, thread;
};

struct marked_range {
	const struct name *name; /* NULL until its start is seen */
	struct marker_row start, end;
};

struct marked_ranges {
	VEC_FIELDS(struct marked_range);
	int64_t last_time;
};

static int64_t little_endian_word(const char *bytes)
{
	uint32_t word = 0;
	for (int i = 3; i >= 0; i--)
		word = word << 8 | (unsigned char)bytes[i];
	return word;
}

/* objectId is a pid of four bytes, then a thread's id. */
static struct marker_row read_row(struct cursor *cursor)
{
	struct marker_row row = {
		.time = cursor_integer(cursor, TIME), .process = UNKNOWN, .thread = UNKNOWN};
	struct span object = cursor_bytes(cursor, THREAD);
	if (object.len >= 2 * sizeof(uint32_t)) {
		row.process = little_endian_word(object.data);
		row.thread = little_endian_word(object.data + sizeof(uint32_t));
	}
	return row;
}

/* String 0 is a placeholder, which stands for the default domain. */
static const struct name *read_name(struct cursor *cursor, const struct lookup *strings,
                                    struct name_cache *names)
{
	int64_t domain_id = cursor_integer(cursor, DOMAIN);
	const struct lookup_entry *text = lookup_find(strings, cursor_integer(cursor, NAME));
	const struct lookup_entry *domain = domain_id > 0 ? lookup_find(strings, domain_id) : NULL;

	struct text whole = {0};
	if (domain)
		text_addf(&whole, "%s:", domain->text);
	text_add(&whole, text ? text->text : "(unnamed)");
	const struct name *name = cached_name(names, NAME_RANGE, text_span(&whole));
	text_free(&whole);
	return name;
}

static struct marked_ranges read_ranges(struct database *database, const struct lookup *strings,
                                        struct name_cache *names)
{
	static const char *const columns[] = {"flags", "timestamp", "id", "objectId",
	                                      "name",  "domain",    NULL};
	struct marked_ranges ranges = {0};
	struct idmap ids = {0};
	for (struct cursor *cursor = database_select(database, "CUPTI_ACTIVITY_KIND_MARKER", columns);
	     cursor_next(cursor);) {
		int64_t flags = cursor_integer(cursor, FLAGS);
		struct marker_row row = read_row(cursor);
		ranges.last_time = MAX(ranges.last_time, row.time);
		if (flags == UNKNOWN || !(flags & (FLAG_START | FLAG_END)))
			continue;

		size_t id = idmap_add(&ids, KEY(cursor_integer(cursor, ID), row.process, 0));
		if (id == ranges.count)
			vec_add(&ranges, (struct marked_range){.end.time = UNKNOWN});
		if (flags & FLAG_START) {
			ranges.items[id].name = read_name(cursor, strings, names);
			ranges.items[id].start = row;
		} else {
			ranges.items[id].end = row;
		}
	}
	idmap_free(&ids);
	return ranges;
}

/* The file does not say how a range was made, but only a start/end range can change threads. */
static bool record_range(struct recorder *recorder, const struct marked_range *range,
                         int64_t last_time)
{
	bool has_end = range->end.time != UNKNOWN;
	bool nests = !has_end || range->end.thread == range->start.thread;
	struct event event = event_of(nests ? EVENT_RANGE : EVENT_START_END_RANGE, range->name);
	event.label.variant = names_string(recorder->names, span_of(nests ? "PushPop" : "StartEnd"));
	event.process = range->start.process;
	event.thread = range->start.thread;
	if (!range->name ||
	    event_set_times(&event, range->start.time, has_end ? range->end.time : last_time))
		return false;

	recorder_add(recorder, &event);
	return true;
}

void nvprof_record_ranges(struct recorder *recorder, struct database *database,
                          const struct lookup *strings)
{
	struct name_cache names = {.names = recorder->names};
	struct marked_ranges ranges = read_ranges(database, strings, &names);

	size_t lost = 0;
	vec_each(range, &ranges)
		lost += !record_range(recorder, range, ranges.last_time);
	if (lost)
		report_info(recorder->report, 0,
		            "%zu NVTX range%s skipped: no start before the end is recorded", lost,
		            plural(lost));

	vec_free(&ranges);
	name_cache_free(&names);
}
