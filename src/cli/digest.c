/* profsift digest: each run shrunk to a small file, here or through a Slurm job array. */
#include <stdio.h>
#include <unistd.h>

#include "base/os/clock.h"
#include "base/os/path.h"
#include "base/os/process.h"
#include "base/os/signals.h"
#include "base/text/units.h"
#include "cli/batch.h"
#include "jobs/digest/array.h"
#include "jobs/digest/shard.h"
#include "jobs/digest/slurm.h"

enum { DEFAULT_SHARDS = 32, SHARD_LIMIT = 100000 };
enum { QUIET_SECONDS = 1, REDRAWS_A_SECOND = 5 };

struct digesting {
	const struct invocation *invocation;
	struct strings paths, sbatch_options;
	const char *shard_list; /* given only to a task of an array */
	bool slurm;
	int64_t shard_limit;
	struct ruleset rules;
	struct digest_options options;
	struct digest_units units;
	struct warnings warnings; /* about folders */
	struct strings failures;
	size_t current; /* units that needed no work */
};

/* One line on a terminal. In a log, a new line whenever the Slurm job has moved on. */
struct status_line {
	bool on_terminal;
	double next_time;
	char *shown;
};

static void show_status(void *context, const char *status, bool is_news)
{
	struct status_line *line = context;
	if (clock_seconds() < line->next_time || same_string(line->shown, status) ||
	    (!line->on_terminal && !is_news))
		return;
	if (line->on_terminal)
		fprintf(stderr, "\rprofsift: %s\033[K", status);
	else
		complain("%s", status);
	string_replace(&line->shown, status);
	line->next_time = clock_seconds() + 1.0 / REDRAWS_A_SECOND;
}

static void erase_status(struct status_line *line)
{
	if (line->on_terminal && line->shown)
		fputs("\r\033[K", stderr);
	string_replace(&line->shown, NULL);
}

static bool read_arguments(struct digesting *job, struct error *err)
{
	const struct invocation *invocation = job->invocation;
	const struct settings *settings = &invocation->settings;
	const char *shards = invocation_value(invocation, "shards");
	job->slurm = invocation_value(invocation, "slurm");
	job->shard_list = invocation_value(invocation, "task");
	job->options = (struct digest_options){
		.output = invocation_value(invocation, "output"),
		.rules = &job->rules,
		.export = {.cache_folder = settings->cache_folder,
	               .any_size = settings->convert || job->shard_list},
		.discard_exports = job->shard_list && !settings->cache_folder,
		.jobs = settings_jobs(settings),
	};
	for (size_t i = 0; i < invocation->operands.count; i++) {
		const char *word = invocation->operands.items[i];
		bool after_dashes = i >= invocation->operands_before_dashes;
		if (after_dashes && !job->slurm && *word == '-' && !path_exists(word))
			return fail(err, "%s: options after -- go to sbatch, and need --slurm", word);
		strings_add(after_dashes && job->slurm ? &job->sbatch_options : &job->paths, word);
	}
	if (!job->options.output || !*job->options.output)
		return fail(err, "digest needs -o DIR, the folder for the digests");
	if (job->shard_list ? job->paths.count || job->slurm : !job->paths.count)
		return fail(err, "digest needs either the paths to digest or --task");
	if (shards && !job->slurm)
		return fail(err, "--shards needs --slurm");
	return (!shards || parse_positive("--shards", shards, SHARD_LIMIT, &job->shard_limit, err)) &&
	       (!job->slurm || slurm_check(&job->sbatch_options, err));
}

static bool find_units(struct digesting *job, struct error *err)
{
	return ruleset_load(&job->rules, &job->invocation->settings.rule_files, err) &&
	       (job->shard_list ? shard_read(job->shard_list, &job->units, err)
	                        : digest_plan(&job->paths, job->options.output, &job->rules,
	                                      &job->units, &job->warnings, err));
}

static bool spell_task(const struct digesting *job, struct strings *command, struct error *err)
{
	const struct settings *settings = &job->invocation->settings;
	char *program = process_find(job->invocation->program);
	if (!program)
		return fail(err, "cannot find %s, for Slurm to run", job->invocation->program);
	command_add(command, program, "digest", "--output", job->options.output, NULL);
	free(program);
	vec_each(file, &settings->rule_files)
		command_add(command, "--rules", *file, NULL);
	if (settings->cache_folder)
		command_add(command, "--cache-dir", settings->cache_folder, NULL);
	if (settings->jobs)
		command_add(command, "--jobs", invocation_value(job->invocation, "jobs"), NULL);
	strings_add(command, "--task");
	return true;
}

static bool work(struct digesting *job, struct error *err)
{
	struct status_line line = {.on_terminal = isatty(STDERR_FILENO),
	                           .next_time = clock_seconds() + QUIET_SECONDS};
	struct digest_watcher watcher = {.tell = show_status, .context = &line};
	struct strings task = {0};
	bool worked = true;
	digest_check_all(&job->units, &job->options, &watcher);
	job->current = digest_units_count(&job->units, UNIT_DIGESTED);
	if (!job->slurm) {
		digest_make_all(&job->units, &job->options, &watcher);
	} else if (digest_units_count(&job->units, UNIT_PENDING)) {
		struct array_options array = {.task_command = &task,
		                              .sbatch_options = &job->sbatch_options,
		                              .shard_limit = (size_t)job->shard_limit};
		line.next_time = 0;
		worked =
			spell_task(job, &task, err) &&
			digest_through_slurm(&job->units, &job->options, &array, &watcher, &job->failures, err);
	}
	erase_status(&line);
	strings_free(&task);
	return worked;
}

static void print_summary(const struct digesting *job)
{
	uint64_t source_size = 0, digest_size = 0;
	size_t digested = digest_units_count(&job->units, UNIT_DIGESTED), skipped = 0;
	vec_each(unit, &job->units) {
		source_size += unit->state == UNIT_DIGESTED ? digest_unit_size(unit) : 0;
		digest_size += unit->digest_size;
		skipped += unit->state == UNIT_SKIPPED ? unit->files.count : 0;
	}
	printf("%zu digest%s written, %zu up to date: %s from %s", digested - job->current,
	       plural(digested - job->current), job->current,
	       quantity_text(QUANTITY_BYTES, digest_size).text,
	       quantity_text(QUANTITY_BYTES, source_size).text);
	if (skipped)
		printf("; %zu other file%s skipped", skipped, plural(skipped));
	putchar('\n');
}

/* Returns how many there are. Those that say why a run is not digested are never left out. */
static size_t print_warnings(const struct digesting *job)
{
	size_t count = job->warnings.notes.count, unprinted = 0;
	vec_each(note, &job->warnings.notes)
		batch_print_note(note);
	vec_each(unit, &job->units) {
		vec_each(note, &unit->warnings.notes) {
			if (count++ < WARNINGS_PRINTED || unit->state == UNIT_PENDING)
				batch_print_note(note);
			else
				unprinted++;
		}
	}
	if (unprinted)
		complain("%zu more warning%s; 'profsift show notes' on the digests lists them", unprinted,
		         plural(unprinted));
	return count;
}

static bool conclude(const struct digesting *job, struct error *err)
{
	size_t warnings = print_warnings(job);
	vec_each(failure, &job->failures)
		complain("%s", *failure);
	size_t pending = digest_units_count(&job->units, UNIT_PENDING);
	if (!pending && !digest_units_count(&job->units, UNIT_DIGESTED) && !job->shard_list)
		return fail(err, "nothing to digest: no report or log was found");
	print_summary(job);
	if (pending)
		return fail(err, "%zu run%s not digested; the same command does only what is missing",
		            pending, pending == 1 ? " is" : "s are");
	return batch_tolerates(job->invocation, warnings, err);
}

static int run_digest(struct invocation *invocation, struct error *err)
{
	struct digesting job = {.invocation = invocation, .shard_limit = DEFAULT_SHARDS};
	bool done = read_arguments(&job, err) && find_units(&job, err);
	if (done) {
		signals_catch_stop();
		done = work(&job, err) && !signals_stop() && conclude(&job, err);
	}
	digest_units_free(&job.units);
	ruleset_free(&job.rules);
	strings_free(&job.paths);
	strings_free(&job.sbatch_options);
	warnings_free(&job.warnings);
	strings_free(&job.failures);
	if (signals_stop())
		complain("%s", err->message ? err->message : "stopped; finished digests are kept");
	signals_reraise();
	return done ? STATUS_OK : STATUS_ERROR;
}

static const struct option_spec digest_specs[] = {
	{.name = "output", .letter = 'o', .argument = "DIR", .help = "the folder for the digests"},
	{.name = "slurm", .help = "spread the work over a Slurm job array, and wait for it"},
	{.name = "shards", .argument = "N", .help = "at most this many tasks in the array (32)"},
	{.name = "task", .argument = "LIST", .help = "digest one shard; what each task runs"},
	{0},
};

static const struct option_group digesting_options = {.title = "Digests", .options = digest_specs};

const struct command digest_command = {
	.name = "digest",
	.usage = "PATH... -o DIR [--slurm [-- SBATCH_OPTION...]]",
	.summary = "Shrink reports to summaries, locally or through Slurm.",
	.groups = (const struct option_group *const[]){&digesting_options, &rule_options,
                                                   &loading_options, NULL},
	.run = run_digest,
};
