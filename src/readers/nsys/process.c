#include "readers/nsys/process.h"

/* Nothing else is taken from this table: it also holds the whole environment. */
static void read_command(struct database *database, struct strings *words)
{
	struct strings arguments = {0};
	struct cursor *cursor =
		database_select(database, "META_DATA_CAPTURE", (const char *[]){"name", "value", NULL});

	while (cursor_next(cursor)) {
		struct span name = cursor_text(cursor, 0);
		if (span_is(name, "PROCESS_0:COMMAND") && !words->count)
			vec_add(words, span_dup(cursor_text(cursor, 1)));
		else if (span_starts(name, "PROCESS_0:ARGUMENT"))
			vec_add(&arguments, span_dup(cursor_text(cursor, 1)));
	}

	strings_add_all(words, &arguments);
	strings_free(&arguments);
}

static int64_t first_kernels_process(struct database *database)
{
	struct cursor *cursor = database_select(database, "CUPTI_ACTIVITY_KIND_KERNEL",
	                                        (const char *[]){"globalPid", NULL});
	if (!cursor_next(cursor))
		return UNKNOWN;

	int64_t process = cursor_integer(cursor, 0);
	cursor_stop(cursor);
	return process;
}

/* Exports before 2024 have no command line, but list every process of the machine by name. */
static void read_program(struct database *database, struct strings *words)
{
	if (!database_has_table(database, "PROCESSES"))
		return;

	int64_t process = first_kernels_process(database);
	struct cursor *cursor =
		database_select(database, "PROCESSES", (const char *[]){"globalPid", "name", NULL});

	while (cursor_next(cursor)) {
		struct span name = cursor_text(cursor, 1);
		if (!words->count && name.len && process != UNKNOWN &&
		    cursor_integer(cursor, 0) == process) {
			vec_add(words, span_dup(name));
			strings_add(words, UNKNOWN_ARGUMENTS);
		}
	}
}

void nsys_read_process(const struct source *source, struct database *database,
                       struct origin *origin)
{
	struct strings words = {0};
	read_command(database, &words);
	if (!words.count)
		read_program(database, &words);

	origin->command = source_command_of_words(source, &words);
	strings_free(&words);
}
