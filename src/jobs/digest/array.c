#include "jobs/digest/array.h"

#include <errno.h>

#include "base/os/clock.h"
#include "base/os/outfile.h"
#include "base/os/path.h"
#include "base/os/process.h"
#include "base/os/signals.h"
#include "jobs/digest/shard.h"
#include "jobs/digest/slurm.h"

/* The controller serves a whole site, so the longer a job takes, the less often it is asked. */
#define FIRST_PAUSE_SECONDS 0.5
#define PAUSE_GROWTH 1.2

enum { LONGEST_PAUSE_SECONDS = 30, SILENCE_LIMIT_SECONDS = 600, NAP_MS = 50 };

struct campaign {
	char *folder;
	char *prefix; /* of each shard's list and log */
	struct shards shards;
	struct slurm_array array;
};

static bool make_folder(struct campaign *campaign, const char *output, struct error *err)
{
	char *resolved = path_resolve(output), *state = path_join(resolved, DIGEST_STATE_FOLDER);
	char *folder = path_join(state, "array-XXXXXX");

	/* In the name of a log, a backslash would turn off the task's number. */
	bool made = (!strchr(resolved, '\\') ||
	             fail(err, "%s: Slurm cannot write logs to a path with a backslash", resolved)) &&
	            path_make_folders(state, err) &&
	            (mkdtemp(folder) || fail(err, "%s: %s", state, strerror(errno)));
	if (made) {
		campaign->folder = xstrdup(folder);
		campaign->prefix = path_join(folder, "shard-");
	}

	free(folder);
	free(state);
	free(resolved);
	return made;
}

/* The state folder goes too, if that leaves it empty. */
static void remove_folder(const struct campaign *campaign)
{
	char *state = span_dup(path_folder(campaign->folder));
	path_remove_tree(campaign->folder);
	remove(state);
	free(state);
}

static bool write_script(const struct campaign *campaign, const struct strings *task_command,
                         const char *path, struct error *err)
{
	struct text script = {0};
	char *here = path_absolute(".");
	text_add(&script, "#!/bin/sh\ncd ");
	text_add_shell_word(&script, here);
	text_add(&script, " || exit 2\nexec ");

	vec_each(word, task_command) {
		text_add_shell_word(&script, *word);
		text_add_char(&script, ' ');
	}

	text_add_shell_word(&script, campaign->prefix);
	text_add(&script, "\"$SLURM_ARRAY_TASK_ID\"\n");
	bool written = outfile_write(path, text_span(&script), err);

	text_free(&script);
	free(here);
	return written;
}

static bool submit(struct campaign *campaign, const struct array_options *options,
                   struct error *err)
{
	char *script = path_join(campaign->folder, "task.sh");
	bool ready = write_script(campaign, options->task_command, script, err);
	for (size_t i = 0; ready && i < campaign->shards.count; i++) {
		char *list = xasprintf("%s%zu", campaign->prefix, i);
		ready = shard_write(&campaign->shards.items[i], list, err);
		free(list);
	}

	struct slurm_submission submission = {.name = "profsift-digest",
	                                      .script = script,
	                                      .log_prefix = campaign->prefix,
	                                      .task_count = campaign->shards.count,
	                                      .options = options->sbatch_options};
	bool submitted = ready && !signals_stop() && slurm_submit(&submission, &campaign->array, err);

	free(script);
	return submitted;
}

static void pause_and_tell(const struct slurm_array *array, const struct digest_watcher *watcher,
                           double seconds)
{
	char *status = xasprintf("Slurm job %s: %zu waiting, %zu running, %zu of %zu ended", array->id,
	                         slurm_count(array, TASK_WAITING), slurm_count(array, TASK_RUNNING),
	                         slurm_count(array, TASK_ENDED), array->tasks.count);
	for (double until = clock_seconds() + seconds; !signals_stop() && clock_seconds() < until;
	     sleep_milliseconds(NAP_MS))
		watcher->tell(watcher->context, status, true);
	free(status);
}

static bool await(struct slurm_array *array, const struct digest_watcher *watcher,
                  struct error *err)
{
	double pause = FIRST_PAUSE_SECONDS, answered = clock_seconds();
	while (slurm_count(array, TASK_ENDED) < array->tasks.count) {
		pause_and_tell(array, watcher, pause);
		pause = MIN(pause * PAUSE_GROWTH, LONGEST_PAUSE_SECONDS);
		if (signals_stop())
			return slurm_cancel(array, err)
			           ? fail(err, "Slurm job %s is cancelled", array->id)
			           : fail(err, "Slurm job %s may still run: %s", array->id, err->message);
		if (slurm_poll(array, err))
			answered = clock_seconds();
		else if (clock_seconds() - answered > SILENCE_LIMIT_SECONDS)
			return fail(err, "Slurm job %s may still run: %s", array->id, err->message);
	}
	return true;
}

/* Over NFS, opening a folder is what makes this machine see the files that others put there. */
static void refresh_listing(const char *folder)
{
	struct strings names = {0};
	path_list(folder, &names);
	strings_free(&names);
}

/* The digests decide, since a task that was killed may have done its share first. */
static void name_failures(const struct campaign *campaign, struct strings *failures)
{
	for (size_t i = 0; i < campaign->shards.count; i++) {
		const struct shard *shard = &campaign->shards.items[i];
		const char *ending = campaign->array.tasks.items[i].ending;
		size_t pending = 0;
		vec_each(unit, &shard->units)
			pending += (*unit)->state == UNIT_PENDING;
		if (!pending)
			continue;
		char *log = xasprintf("%s%zu.log", campaign->prefix, i);
		strings_addf(failures, "shard %zu (Slurm job %s_%zu) %s with %zu of %zu run%s to do; %s %s",
		             i, campaign->array.id, i, ending ? ending : "ended", pending,
		             shard->units.count, plural(shard->units.count),
		             path_exists(log) ? "see" : "it never wrote", log);
		free(log);
	}
}

bool digest_through_slurm(struct digest_units *units, const struct digest_options *options,
                          const struct array_options *array_options,
                          const struct digest_watcher *watcher, struct strings *failures,
                          struct error *err)
{
	struct campaign campaign = {0};
	size_t site_limit = slurm_array_limit();
	if (!site_limit)
		return fail(err, "this site's Slurm allows no job arrays");
	if (!make_folder(&campaign, options->output, err))
		return false;

	shards_deal(&campaign.shards, units, MIN(site_limit, array_options->shard_limit));
	bool submitted = submit(&campaign, array_options, err);
	bool ended = submitted && await(&campaign.array, watcher, err);
	if (ended) {
		refresh_listing(options->output);
		digest_check_all(units, options, watcher);
	}
	if (ended && !signals_stop())
		name_failures(&campaign, failures);
	if (!submitted || (ended && !digest_units_count(units, UNIT_PENDING)))
		remove_folder(&campaign);

	slurm_array_free(&campaign.array);
	shards_free(&campaign.shards);
	free(campaign.prefix);
	free(campaign.folder);
	return ended;
}
