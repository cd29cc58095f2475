#include "readers/nsys/process.h"

#include "base/text/number.h"

/*
 * The variables in which launchers tell a process its rank, from the innermost launcher. A batch
 * script has SLURM_PROCID too, but is no step.
 */
static const struct launcher {
	const char *rank, *size;
} launchers[] = {
	{.rank = "RANK", .size = "WORLD_SIZE"},
	{.rank = "OMPI_COMM_WORLD_RANK", .size = "OMPI_COMM_WORLD_SIZE"},
	{.rank = "PMI_RANK", .size = "PMI_SIZE"},
	{.rank = "SLURM_PROCID", .size = "SLURM_STEP_NUM_TASKS"},
};

/* What one launcher's variables hold. */
struct place {
	bool has_rank;
	int64_t rank, size;
};

static bool read_variable(struct span setting, const char *name, int64_t *value)
{
	if (!span_skip(&setting, name) || !span_skip(&setting, "="))
		return false;

	span_skip(&setting, "\"");
	span_chop(&setting, "\"");
	return span_all_digits(setting) && number_parse_int(setting, value);
}

static void read_setting(struct span setting, struct place *places)
{
	for (size_t i = 0; i < ARRAY_LEN(launchers); i++) {
		places[i].has_rank |= read_variable(setting, launchers[i].rank, &places[i].rank);
		read_variable(setting, launchers[i].size, &places[i].size);
	}
}

static void take_place(const struct place *places, struct origin *origin)
{
	for (const struct place *place = places; place < places + ARRAY_LEN(launchers); place++) {
		if (place->has_rank && place->size > 1 && place->rank < place->size) {
			origin->has_rank = true;
			origin->world_rank = place->rank;
			origin->world_size = place->size;
			return;
		}
	}
}

/* Of the environment, which this table holds in full, only the rank is taken. */
static void read_capture(struct database *database, struct strings *words, struct origin *origin)
{
	struct strings arguments = {0};
	struct place places[ARRAY_LEN(launchers)] = {0};
	struct cursor *cursor =
		database_select(database, "META_DATA_CAPTURE", (const char *[]){"name", "value", NULL});

	while (cursor_next(cursor)) {
		struct span name = cursor_text(cursor, 0);
		if (span_is(name, "PROCESS_0:COMMAND") && !words->count)
			vec_add(words, span_dup(cursor_text(cursor, 1)));
		else if (span_starts(name, "PROCESS_0:ARGUMENT"))
			vec_add(&arguments, span_dup(cursor_text(cursor, 1)));
		else if (span_starts(name, "PROCESS_0:ENVIRONMENT_VARIABLE"))
			read_setting(cursor_text(cursor, 1), places);
	}

	take_place(places, origin);
	strings_add_all(words, &arguments);
	strings_free(&arguments);
}

/* With --trace=mpi. A capture of the launcher itself lists several ranks, and is none of them. */
static void read_mpi_rank(struct database *database, struct origin *origin)
{
	struct cursor *cursor = database_select(database, "MPI_RANKS", (const char *[]){"rank", NULL});
	int64_t rank = UNKNOWN;
	bool several = false;

	while (cursor_next(cursor)) {
		several |= rank != UNKNOWN && rank != cursor_integer(cursor, 0);
		rank = cursor_integer(cursor, 0);
	}

	if (rank != UNKNOWN && !several) {
		origin->has_rank = true;
		origin->world_rank = rank;
	}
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
	read_capture(database, &words, origin);
	if (!words.count)
		read_program(database, &words);
	if (!origin->has_rank)
		read_mpi_rank(database, origin);

	origin->command = source_command_of_words(source, &words);
	strings_free(&words);
}
