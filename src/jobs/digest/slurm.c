#include "jobs/digest/slurm.h"

#include "base/os/process.h"
#include "base/text/number.h"

/* Options of sbatch that decide which tasks run, where their logs go, or when it returns. */
static const struct {
	const char *name;
	char letter;
} reserved_options[] = {
	{.name = "array", .letter = 'a'},
	{.name = "output", .letter = 'o'},
	{.name = "error", .letter = 'e'},
	{.name = "wait", .letter = 'W'},
	{.name = "help", .letter = 'h'},
	{.name = "version", .letter = 'V'},
	{.name = "usage"},
	{.name = "wrap"},
	{.name = "test-only"},
};

/* The letters of sbatch that take no value, so that another may follow in the same word. */
#define PLAIN_LETTERS "HOQsv"

/*
 * These stand for the reserved options, or filter and format what squeue lists and scancel ends.
 * The other SBATCH_ variables, such as the account and partition, still count.
 */
static const char *const hidden_variables[] = {
	"SBATCH_ARRAY_INX=", "SBATCH_OUTPUT=", "SBATCH_ERROR=", "SBATCH_WAIT=", "SBATCH_TEST_ONLY=",
	"SBATCH_QUIET=",     "SQUEUE_",        "SCANCEL_",      "SCONTROL_",    NULL,
};

/* Slurm's final states. In any other, a task is still to run or to finish. */
static const struct {
	const char *state, *ending;
} endings[] = {
	{.state = "COMPLETED", .ending = "ended"},
	{.state = "FAILED", .ending = "failed"},
	{.state = "CANCELLED", .ending = "was cancelled"},
	{.state = "TIMEOUT", .ending = "timed out"},
	{.state = "OUT_OF_MEMORY", .ending = "ran out of memory"},
	{.state = "NODE_FAIL", .ending = "lost its node"},
	{.state = "BOOT_FAIL", .ending = "lost its node"},
	{.state = "PREEMPTED", .ending = "was preempted"},
	{.state = "DEADLINE", .ending = "missed its deadline"},
};

static bool is_plain_letter(char c)
{
	return is_one_of(c, PLAIN_LETTERS);
}

/* sbatch takes any start of a long option's name. */
static bool is_long_option(const char *word, const char *name)
{
	struct span rest = span_of(word);
	if (!span_skip(&rest, "--"))
		return false;

	struct span given = span_take_until(&rest, "=");
	return given.len && span_equal(given, span_head(span_of(name), given.len));
}

static bool is_short_option(const char *word, char letter)
{
	struct span rest = span_of(word);
	if (!letter || !span_skip(&rest, "-"))
		return false;

	span_take_while(&rest, is_plain_letter);
	return span_first(rest) == letter;
}

static bool is_reserved(const char *word)
{
	for (size_t i = 0; i < ARRAY_LEN(reserved_options); i++)
		if (is_long_option(word, reserved_options[i].name) ||
		    is_short_option(word, reserved_options[i].letter))
			return true;
	return false;
}

/* sbatch would take such a word for the script, or start another job's options after it. */
static bool ends_options(const struct strings *options, size_t index)
{
	const char *word = options->items[index];
	if (strcmp(word, "--") == 0 || strcmp(word, ":") == 0)
		return true;

	const char *before = index ? options->items[index - 1] : "";
	bool may_be_value = *before == '-' && !strchr(before, '=');
	return *word != '-' && !may_be_value;
}

bool slurm_check(const struct strings *options, struct error *err)
{
	for (size_t i = 0; i < options->count; i++) {
		const char *word = options->items[i];
		if (is_reserved(word))
			return fail(err, "%s cannot go to sbatch: profsift lays out the array and waits for it",
			            word);
		if (ends_options(options, i))
			return fail(err, "%s cannot go to sbatch: it is no option, nor the value of one", word);
	}

	return process_is_installed("sbatch") ||
	       fail(err, "--slurm needs sbatch, which is not on PATH");
}

/* Runs and frees a command. In a group of its own, it does not get the terminal's Ctrl-C. */
static bool ask(struct strings *command, bool despite_signal, struct text *answer,
                struct error *err)
{
	struct text complaint = {0};
	struct process_options options = {.output = answer,
	                                  .errors = &complaint,
	                                  .own_group = true,
	                                  .despite_signal = despite_signal,
	                                  .hidden_variables = hidden_variables};
	int status = process_run(command, &options, err);

	struct strings lines = {0};
	strings_split(&lines, text_str(&complaint), "\n");
	char *said = strings_join(&lines, "; ");
	if (status > 0)
		error_set(err, "%s ended with status %d%s%s", command->items[0], status, *said ? ": " : "",
		          said);

	free(said);
	strings_free(&lines);
	text_free(&complaint);
	strings_free(command);
	return status == 0;
}

/* The number after a setting's name, in "MaxArraySize = 1001" or in "a,max_array_tasks=50,b". */
static size_t setting(struct span config, const char *name)
{
	int64_t number;
	span_take_until(&config, name);
	span_take_while(&config, is_blank);
	if (!span_skip(&config, "="))
		return SIZE_MAX;

	span_take_while(&config, is_blank);
	return number_parse_int(span_take_while(&config, is_digit), &number) ? (size_t)number
	                                                                     : SIZE_MAX;
}

size_t slurm_array_limit(void)
{
	struct strings command = {0};
	struct text config = {0};
	struct error ignored = {0};
	command_add(&command, "scontrol", "show", "config", NULL);
	ask(&command, false, &config, &ignored);

	size_t indexes = setting(text_span(&config), "\nMaxArraySize"),
		   tasks = setting(text_span(&config), "max_array_tasks");
	error_clear(&ignored);
	text_free(&config);
	return MIN(indexes, tasks);
}

/* Slurm expands "%" in the name of a log, and "%%" is the sign itself. */
static char *log_option(const char *prefix)
{
	struct text option = {0};
	text_add(&option, "--output=");
	for (const char *c = prefix; *c; c++)
		text_add_span(&option, *c == '%' ? span_of("%%") : span_at(c, 1));
	text_add(&option, "%a.log");
	return text_take(&option);
}

/* The answer is "ID" or "ID;CLUSTER". A site's wrapper may print other lines around it. */
static bool take_id(struct slurm_array *array, struct span answer, struct error *err)
{
	for (struct span rest = answer; rest.len;) {
		struct span cluster = span_trim(span_take_until(&rest, "\n"));
		struct span id = span_take_until(&cluster, ";");
		if (id.len && span_all_digits(id)) {
			array->id = span_dup(id);
			array->cluster = cluster.len ? span_dup(cluster) : NULL;
			return true;
		}
	}
	return fail(err, "sbatch gave no job id, but: %.*s", SPAN_ARG(answer));
}

/* --quiet would hide the job's id. Nothing that sbatch says is shown anyway. */
static void add_unless_quiet(struct strings *command, const char *word)
{
	struct span rest = span_of(word);
	if (is_long_option(word, "quiet") && rest.len > strlen("--q"))
		return;

	struct text kept = {0};
	if (span_skip(&rest, "-")) {
		text_add_char(&kept, '-');
		for (; is_plain_letter(span_first(rest)); rest = span_after(rest, 1))
			if (span_first(rest) != 'Q')
				text_add_char(&kept, span_first(rest));
	}
	text_add_span(&kept, rest);

	if (!span_is(text_span(&kept), "-") || strcmp(word, "-") == 0)
		strings_add(command, text_str(&kept));
	text_free(&kept);
}

bool slurm_submit(const struct slurm_submission *submission, struct slurm_array *array,
                  struct error *err)
{
	struct strings command = {0};
	strings_add(&command, "sbatch");
	strings_addf(&command, "--job-name=%s", submission->name);
	vec_each(word, submission->options)
		add_unless_quiet(&command, *word);
	strings_addf(&command, "--array=0-%zu", submission->task_count - 1);
	vec_add(&command, log_option(submission->log_prefix));
	command_add(&command, "--parsable", submission->script, NULL);

	struct text answer = {0};
	bool submitted = ask(&command, true, &answer, err) && take_id(array, text_span(&answer), err);
	while (submitted && array->tasks.count < submission->task_count)
		vec_add(&array->tasks, (struct slurm_task){.stage = TASK_WAITING});

	text_free(&answer);
	return submitted;
}

static void add_cluster(struct strings *command, const struct slurm_array *array)
{
	if (array->cluster)
		strings_addf(command, "--clusters=%s", array->cluster);
}

static struct slurm_task task_in_state(struct span state)
{
	for (size_t i = 0; i < ARRAY_LEN(endings); i++)
		if (span_is(state, endings[i].state))
			return (struct slurm_task){.stage = TASK_ENDED, .ending = endings[i].ending};

	bool running = span_is(state, "RUNNING") || span_is(state, "COMPLETING");
	return (struct slurm_task){.stage = running ? TASK_RUNNING : TASK_WAITING};
}

bool slurm_poll(struct slurm_array *array, struct error *err)
{
	struct strings command = {0};
	struct text answer = {0};
	command_add(&command, "squeue", "--noheader", "--all", "--array", "--states=all",
	            "--format=%K %T", "--jobs", array->id, NULL);
	add_cluster(&command, array);

	/* Slurm forgets a task, and at last the whole job, some minutes after it ends. */
	bool known = ask(&command, false, &answer, err) || strstr(err->message, "Invalid job id");
	if (known) {
		error_clear(err);
		vec_each(task, &array->tasks)
			task->stage = TASK_ENDED;
	}

	for (struct span rest = text_span(&answer); known && rest.len;) {
		struct span line = span_take_until(&rest, "\n");
		int64_t index;
		if (number_parse_int(span_take_word(&line), &index) && (size_t)index < array->tasks.count)
			array->tasks.items[index] = task_in_state(span_take_word(&line));
	}

	text_free(&answer);
	return known;
}

bool slurm_cancel(const struct slurm_array *array, struct error *err)
{
	struct strings command = {0};
	strings_add(&command, "scancel");
	add_cluster(&command, array);
	strings_add(&command, array->id);
	return ask(&command, true, NULL, err);
}

size_t slurm_count(const struct slurm_array *array, enum task_stage stage)
{
	size_t count = 0;
	vec_each(task, &array->tasks)
		count += task->stage == stage;
	return count;
}

void slurm_array_free(struct slurm_array *array)
{
	free(array->id);
	free(array->cluster);
	vec_free(&array->tasks);
}
