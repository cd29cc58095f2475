#include "base/os/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/os/clock.h"
#include "base/os/path.h"
#include "base/os/signals.h"

enum { POLL_MS = 5, GRACE_SECONDS = 3, CANNOT_RUN = 127 };

void command_add(struct strings *command, ...)
{
	va_list words;
	va_start(words, command);
	for (const char *word; (word = va_arg(words, const char *));)
		strings_add(command, word);
	va_end(words);
}

char *command_quote(const struct strings *command)
{
	struct text line = {0};
	vec_each(word, command) {
		text_separate(&line, " ");
		text_add_shell_word(&line, *word);
	}
	return text_take(&line);
}

static bool escapes(char quote, char next)
{
	return quote == '"' ? is_one_of(next, "\"\\$`") : !quote && next;
}

/* Moves *at past one word. Returns the quote that it leaves open, or NUL. */
static char take_word(const char **at, struct text *word)
{
	char quote = '\0';
	const char *c = *at;
	for (; *c && (quote || !is_blank(*c)); c++) {
		if (*c == '\\' && escapes(quote, c[1]))
			text_add_char(word, *++c);
		else if (*c == quote)
			quote = '\0';
		else if (!quote && is_one_of(*c, "'\""))
			quote = *c;
		else
			text_add_char(word, *c);
	}

	*at = c;
	return quote;
}

bool command_split(struct strings *words, const char *line, struct error *err)
{
	while (*(line += strspn(line, " \t"))) {
		struct text word = {0};
		char open_quote = take_word(&line, &word);
		vec_add(words, text_take(&word));
		if (open_quote)
			return fail(err, "lacks a closing %c", open_quote);
	}
	return true;
}

static bool is_executable(const char *path)
{
	struct stat info;
	return stat(path, &info) == 0 && S_ISREG(info.st_mode) && access(path, X_OK) == 0;
}

char *process_find(const char *program)
{
	if (strchr(program, '/'))
		return is_executable(program) ? path_absolute(program) : NULL;

	struct strings folders = {0};
	const char *search = getenv("PATH");
	strings_split(&folders, search ? search : "/usr/bin:/bin", ":");

	char *found = NULL;
	vec_each(folder, &folders) {
		char *path = path_join(*folder, program);
		if (!found && is_executable(path))
			found = path_absolute(path);
		free(path);
	}

	strings_free(&folders);
	return found;
}

bool process_is_installed(const char *program)
{
	char *path = process_find(program);
	bool found = path != NULL;
	free(path);
	return found;
}

/* One of the child's output streams: where it writes, and where we read it back, if we do. */
struct channel {
	int child_end;
	int our_end;
	struct text *collected;
};

static bool open_channel(struct channel *channel, const char *log, struct text *collected)
{
	int ends[2] = {-1, -1};
	if (!collected)
		ends[1] = open(log ? log : "/dev/null", O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
	else if (pipe2(ends, O_CLOEXEC) == 0)
		fcntl(ends[0], F_SETFL, O_NONBLOCK);

	*channel = (struct channel){.child_end = ends[1], .our_end = ends[0], .collected = collected};
	return ends[1] >= 0;
}

static void close_end(int *fd)
{
	if (*fd >= 0)
		close(*fd);
	*fd = -1;
}

static void drain(struct channel *channel)
{
	char buffer[4096];
	ssize_t got = -1;
	while (channel->our_end >= 0 && (got = read(channel->our_end, buffer, sizeof buffer)) > 0)
		text_add_span(channel->collected, span_at(buffer, (size_t)got));
	if (got == 0)
		close_end(&channel->our_end);
}

/* Everything that the child needs, made ready before fork(). */
struct launch_plan {
	char *program;
	char **argv, **environment; /* the strings are borrowed */
	pid_t parent;
	struct channel channels[2];
};

static bool is_hidden(const char *variable, const char *const *hidden)
{
	for (; hidden && *hidden; hidden++)
		if (span_starts(span_of(variable), *hidden))
			return true;
	return false;
}

static char **environment_without(const char *const *hidden)
{
	VEC(char *) kept = {0};
	for (char **variable = environ; *variable; variable++)
		if (!is_hidden(*variable, hidden))
			vec_add(&kept, *variable);

	vec_add(&kept, NULL);
	return kept.items;
}

/* Runs after fork() in a threaded program, so it calls only what is safe in a signal handler. */
static _Noreturn void become(const struct launch_plan *plan, const struct process_options *options)
{
	sigset_t none;
	sigemptyset(&none);
	sigprocmask(SIG_SETMASK, &none, NULL);
	signal(SIGPIPE, SIG_DFL);
	signal(SIGXFSZ, SIG_DFL);

	/* For the endings that run none of our code: SIGKILL, a crash, a lack of memory. */
	prctl(PR_SET_PDEATHSIG, SIGTERM);
	if (getppid() != plan->parent)
		_exit(CANNOT_RUN);

	if (options->own_group)
		setpgid(0, 0);

	int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
	if (nothing >= 0 && dup2(nothing, STDIN_FILENO) >= 0 &&
	    dup2(plan->channels[0].child_end, STDOUT_FILENO) >= 0 &&
	    dup2(plan->channels[1].child_end, STDERR_FILENO) >= 0 &&
	    (!options->folder || chdir(options->folder) == 0))
		execve(plan->program, plan->argv, plan->environment);
	_exit(CANNOT_RUN);
}

static bool should_stop(const struct process_options *options)
{
	return !options->despite_signal && (signals_stop() || progress_cancelled(options->progress));
}

static int await(pid_t child, const struct process_options *options, struct channel *channels)
{
	pid_t target = options->own_group ? -child : child;
	double deadline = 0;
	int status = 0;

	for (pid_t ended = 0; ended == 0 || (ended < 0 && errno == EINTR);) {
		struct pollfd waiting[] = {{.fd = channels[0].our_end, .events = POLLIN},
		                           {.fd = channels[1].our_end, .events = POLLIN}};
		poll(waiting, ARRAY_LEN(waiting), POLL_MS);

		if (deadline == 0 && should_stop(options)) {
			kill(target, SIGTERM);
			deadline = clock_seconds() + GRACE_SECONDS;
		} else if (deadline > 0 && clock_seconds() > deadline) {
			kill(target, SIGKILL);
		}

		drain(&channels[0]);
		drain(&channels[1]);
		ended = waitpid(child, &status, WNOHANG);
	}

	drain(&channels[0]);
	drain(&channels[1]);
	if (deadline > 0 && options->own_group)
		kill(target, SIGKILL);

	return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static int start_and_await(struct launch_plan *plan, const struct process_options *options,
                           struct error *err)
{
	struct channel *channels = plan->channels;
	bool ready = open_channel(&channels[0], options->log, options->output);
	ready &= open_channel(&channels[1], options->log, options->errors);

	pid_t child = ready ? fork() : -1;
	if (child == 0)
		become(plan, options);
	if (child < 0)
		error_set(err, "cannot start %s: %s", plan->program, strerror(errno));
	else if (options->own_group)
		setpgid(child, child);
	close_end(&channels[0].child_end);
	close_end(&channels[1].child_end);

	int status = child < 0 ? -1 : await(child, options, channels);
	close_end(&channels[0].our_end);
	close_end(&channels[1].our_end);
	return status;
}

int process_run(const struct strings *command, const struct process_options *options,
                struct error *err)
{
	struct launch_plan plan = {.program = process_find(command->items[0]), .parent = getpid()};
	if (!plan.program) {
		error_set(err, "%s: no such program", command->items[0]);
		return -1;
	}

	plan.argv = xcalloc(command->count + 1, sizeof *plan.argv);
	memcpy(plan.argv, command->items, command->count * sizeof *plan.argv);
	plan.environment = environment_without(options->hidden_variables);

	signals_hold();
	int status = start_and_await(&plan, options, err);
	signals_release();

	free(plan.environment);
	free(plan.argv);
	free(plan.program);
	return status;
}
