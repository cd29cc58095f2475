#include "jobs/bench/git.h"

#include "base/os/process.h"

void git_isolate_environment(void)
{
	static const char *const variables[] = {
		"GIT_DIR",        "GIT_WORK_TREE",        "GIT_INDEX_FILE",
		"GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX",
	};
	for (size_t i = 0; i < ARRAY_LEN(variables); i++)
		unsetenv(variables[i]);
	/* Children run in the background, where a password prompt would wait for ever. */
	setenv("GIT_TERMINAL_PROMPT", "0", 1);
}

static bool run_git(const char *repository, va_list words, struct text *output, struct error *err)
{
	struct strings command = {0};
	command_add(&command, "git", "--no-optional-locks", "-C", repository, NULL);
	for (const char *word; (word = va_arg(words, const char *));)
		strings_add(&command, word);

	struct text errors = {0};
	/* An answer cut short by Ctrl-C would pass for a "no", and these are quick. */
	struct process_options options = {
		.output = output, .errors = &errors, .own_group = true, .despite_signal = true};
	int status = process_run(&command, &options, err);
	if (status > 0) {
		struct span rest = text_span(&errors), cause = span_take_until(&rest, "\n");
		span_skip(&cause, "fatal: ");
		error_set(err, "%s: %.*s", repository, SPAN_ARG(cause));
	}

	text_free(&errors);
	strings_free(&command);
	return status == 0;
}

bool git_read(const char *repository, struct text *output, struct error *err, ...)
{
	va_list words;
	va_start(words, err);
	bool succeeded = run_git(repository, words, output, err);
	va_end(words);
	return succeeded;
}

char *git_answer(const char *repository, ...)
{
	struct text output = {0};
	struct error ignored = {0};
	va_list words;
	va_start(words, repository);

	bool succeeded = run_git(repository, words, &output, &ignored);
	va_end(words);
	struct span line = text_span(&output);
	span_chop(&line, "\n");

	char *answer = succeeded ? span_dup(line) : NULL;
	error_clear(&ignored);
	text_free(&output);
	return answer;
}

static bool was_answered(char *answer)
{
	bool answered = answer != NULL;
	free(answer);
	return answered;
}

/* Its full hash, or NULL. */
static char *commit_named(const char *repository, const char *revision)
{
	if (*revision == '-' || *revision == '^')
		return NULL;
	char *peeled = xasprintf("%s^{commit}", revision);
	char *commit = git_answer(repository, "rev-parse", "--verify", "--quiet", peeled, NULL);
	free(peeled);
	return commit;
}

bool git_has_commit(const char *repository, const char *revision)
{
	return was_answered(commit_named(repository, revision));
}

bool git_is_ancestor(const char *repository, const char *ancestor, const char *commit)
{
	return was_answered(
		git_answer(repository, "merge-base", "--is-ancestor", ancestor, commit, NULL));
}

bool git_is_dirty(const char *repository)
{
	char *changes = git_answer(repository, "status", "--porcelain", "--untracked-files=no", NULL);
	bool dirty = !changes || *changes;
	free(changes);
	return dirty;
}

bool git_list_commits(const char *repository, const char *range, struct strings *commits,
                      struct error *err)
{
	char *listed =
		strstr(range, "..") && *range != '-'
			? git_answer(repository, "rev-list", "--first-parent", "--reverse", range, "--", NULL)
			: commit_named(repository, range);
	if (!listed)
		return fail(err, "'%s' is neither a commit nor a range of commits in %s", range,
		            repository);

	strings_split(commits, listed, "\n");
	free(listed);
	return commits->count > 0 ||
	       fail(err, "'%s' holds no commits; A..B means those after A, up to B", range);
}

void git_list_descendants(const char *repository, const char *commit, const char *tip,
                          struct strings *commits)
{
	char *listed = git_answer(repository, "rev-list", "--ancestry-path", "--all", tip, "--not",
	                          commit, "--", NULL);
	if (listed)
		strings_split(commits, listed, "\n");
	free(listed);
}
