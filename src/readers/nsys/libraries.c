#include "readers/nsys/libraries.h"

#include "readers/nsys/nvtx.h"

enum column { NAME = 2, THREAD, FILE_NAME, LINE };

static const char *const tables[] = {
	"MPI_P2P_EVENTS",
	"MPI_COLLECTIVES_EVENTS",
	"MPI_START_WAIT_EVENTS",
	"MPI_RMA_EVENTS",
	"MPI_OTHER_EVENTS",
	"CUBLAS_EVENTS",
	"CUDNN_EVENTS",
	"CUPTI_ACTIVITY_KIND_OPENACC_DATA",
	"CUPTI_ACTIVITY_KIND_OPENACC_LAUNCH",
	"CUPTI_ACTIVITY_KIND_OPENACC_OTHER",
};

bool is_library_table(const char *table)
{
	for (size_t i = 0; i < ARRAY_LEN(tables); i++)
		if (same_string(table, tables[i]))
			return true;
	return false;
}

/* OpenACC's events are told apart by their directive, as in "Wait@heat.f90:12". */
static const struct name *name_of(struct cursor *cursor, struct lookup *strings,
                                  struct names *names)
{
	const struct lookup_entry *call = lookup_find(strings, cursor_integer(cursor, NAME));
	const struct lookup_entry *file = lookup_find(strings, cursor_integer(cursor, FILE_NAME));
	if (!call || !file)
		return lookup_name(strings, names, NAME_PLAIN, cursor_integer(cursor, NAME));

	char *text = xasprintf("%s@%s:%s", call->text, file->text, cursor_text(cursor, LINE).data);
	const struct name *name = names_intern(names, NAME_PLAIN, span_of(text));
	free(text);
	return name;
}

/* MPI_Waitall has a row for each of its requests, and MPI_Sendrecv one for each direction. */
static bool is_same_call(const struct event *a, const struct event *b)
{
	return a->start == b->start && a->duration == b->duration && a->label.name == b->label.name &&
	       a->process == b->process && a->thread == b->thread;
}

static void record_table(struct recorder *recorder, struct cursor *cursor, struct lookup *strings)
{
	struct event previous = event_of(EVENT_NESTED_CALL, NULL);

	while (cursor_next(cursor)) {
		struct event event = event_of(EVENT_NESTED_CALL, name_of(cursor, strings, recorder->names));
		event.process = nsys_pid(cursor_integer(cursor, THREAD));
		event.thread = nsys_tid(cursor_integer(cursor, THREAD));

		if (!event.label.name)
			cursor_reject(cursor, "its name is not in StringIds");
		else if (cursor_times(cursor, &event) && !is_same_call(&event, &previous))
			recorder_add(recorder, &event);
		previous = event;
	}
}

void library_calls_record(struct recorder *recorder, struct database *database,
                          struct lookup *strings)
{
	static const char *const columns[] = {"start",  "end", "nameId|textId", "globalTid", "srcFile",
	                                      "lineNo", NULL};
	for (size_t i = 0; i < ARRAY_LEN(tables); i++)
		record_table(recorder, database_select(database, tables[i], columns), strings);
}
