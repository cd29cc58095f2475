#include "cli/batch.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#include "base/path.h"
#include "base/utf8.h"
#include "output/plot.h"

enum { WARNINGS_PRINTED = 100, TICK_NS = 200 * 1000 * 1000, QUIET_TICKS = 5 };

static void print_lines(const char *prefix, struct span message)
{
	struct text safe = {0};
	text_add(&safe, prefix);
	do {
		utf8_add_displayable(&safe, span_take_until(&message, "\n"));
		text_add_char(&safe, '\n');
	} while (message.len);
	fputs(text_str(&safe), stderr);
	text_free(&safe);
}

void complain(const char *format, ...)
{
	va_list values;
	va_start(values, format);
	char *message = xvasprintf(format, values);
	va_end(values);
	print_lines("profsift: ", span_of(message));
	free(message);
}

struct meter {
	struct progress progress;
	pthread_mutex_t lock;
	pthread_cond_t wake;
	bool done;
};

static void *show_progress(void *argument)
{
	struct meter *meter = argument;
	int ticks = 0;
	pthread_mutex_lock(&meter->lock);
	for (; !meter->done; ticks++) {
		if (ticks >= QUIET_TICKS)
			fprintf(stderr, "\rprofsift: reading, %3.0f%%",
			        100 * progress_fraction(&meter->progress));
		struct timespec until;
		clock_gettime(CLOCK_REALTIME, &until);
		until.tv_sec += (until.tv_nsec + TICK_NS) / 1000000000;
		until.tv_nsec = (until.tv_nsec + TICK_NS) % 1000000000;
		pthread_cond_timedwait(&meter->wake, &meter->lock, &until);
	}
	pthread_mutex_unlock(&meter->lock);
	if (ticks > QUIET_TICKS)
		fprintf(stderr, "\r%24s\r", "");
	return NULL;
}

bool batch_load(struct workspace *workspace, const struct query *query, struct error *err)
{
	struct meter meter = {.lock = PTHREAD_MUTEX_INITIALIZER, .wake = PTHREAD_COND_INITIALIZER};
	pthread_t thread;
	bool metered = isatty(STDERR_FILENO) && thread_start(&thread, show_progress, &meter);
	bool loaded = workspace_load(workspace, query, false, &meter.progress, err);
	if (metered) {
		pthread_mutex_lock(&meter.lock);
		meter.done = true;
		pthread_cond_signal(&meter.wake);
		pthread_mutex_unlock(&meter.lock);
		pthread_join(thread, NULL);
	}
	return loaded;
}

struct workspace *batch_open(struct invocation *invocation, size_t first, struct error *err)
{
	struct strings *paths = &invocation->settings.paths;
	for (size_t i = first; i < invocation->operands.count; i++)
		strings_add(paths, invocation->operands.items[i]);
	if (!paths->count)
		strings_add(paths, ".");
	struct workspace *workspace = workspace_open(&invocation->settings, NULL, err);
	if (workspace && !batch_load(workspace, &invocation->query, err)) {
		workspace_close(workspace);
		return NULL;
	}
	if (workspace && invocation->query.view != &notes_view)
		batch_warn(workspace);
	return workspace;
}

struct lines *batch_open_log(const char *path, struct error *err)
{
	struct stat info;
	struct spool spool = {0};
	bool piped = strcmp(path, "-") == 0 || (stat(path, &info) == 0 && S_ISFIFO(info.st_mode));
	if (path_is_folder(path)) {
		error_set(err, "%s is a folder; name one log", path);
		return NULL;
	}
	if (piped && !spool_fill(&spool, path, NULL, err))
		return NULL;
	struct lines *lines = lines_open(piped ? spool.path : path,
	                                 &(struct lines_options){.block_size = LARGE_BLOCK}, err);
	if (!lines)
		error_set(err, "%s %s", path, err->message);
	spool_free(&spool);
	return lines;
}

void batch_print_note(const struct note *note)
{
	char *line = note->line ? xasprintf("%s:%zu: %s", note->file, note->line, note->message)
	                        : xasprintf("%s: %s", note->file, note->message);
	struct text safe = {0};
	utf8_add_printable(&safe, span_of(line));
	print_lines("", text_span(&safe));
	text_free(&safe);
	free(line);
}

static void warn_of_idle_exclusion(const struct workspace *workspace)
{
	bool idle = workspace->settings.excluded_runs.count;
	vec_each(run, &workspace->model.runs)
		idle &= !(*run)->excluded;
	if (idle)
		complain("--exclude-run matches no run in %s", workspace->settings.paths.items[0]);
}

void batch_warn(const struct workspace *workspace)
{
	struct notes notes = {0};
	size_t count = 0;
	if (model_warning_count(&workspace->model))
		model_notes(&workspace->model, &notes);
	vec_each(note, &notes)
		if (note->level == NOTE_WARNING && count++ < WARNINGS_PRINTED)
			batch_print_note(note);
	if (count > WARNINGS_PRINTED)
		complain("%zu more warnings; 'profsift show notes' lists them", count - WARNINGS_PRINTED);
	vec_free(&notes);
	warn_of_idle_exclusion(workspace);
}

static int terminal_width(void)
{
	struct winsize size;
	return isatty(STDOUT_FILENO) && ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

bool batch_spares(const char *output, const char *input, struct error *err)
{
	struct stat written, read;
	bool same = output && stat(output, &written) == 0 && stat(input, &read) == 0 &&
	            written.st_dev == read.st_dev && written.st_ino == read.st_ino;
	return !same || fail(err, "%s is one of the inputs, so it will not be replaced", output);
}

bool batch_print(const struct invocation *invocation, const struct table *table, struct error *err)
{
	const char *path = invocation->output;
	struct selection selection;
	vec_each(rules, &invocation->settings.rule_files)
		if (!batch_spares(path, *rules, err))
			return false;
	if (!selection_make(&selection, table, &invocation->query.shaping, err))
		return false;
	bool is_chart = path && !invocation->format_given && chart_is_target(path);
	bool for_people =
		!is_chart && (invocation->format == FORMAT_TEXT || invocation->format == FORMAT_MARKDOWN);
	struct print_options printing = {
		.format = invocation->format,
		.width = path || invocation->format != FORMAT_TEXT ? 0 : terminal_width()};
	struct plot_options plotting = {
		.column = invocation_value(invocation, "column"),
		.kind = invocation_value(invocation, "kind"),
		.all_rows = invocation->query.shaping.top,
	};
	for (size_t i = 0; !for_people && i < table->remarks.count; i++)
		complain("%s", table->remarks.items[i]);
	bool written = is_chart ? plot_to_file(&selection, &plotting, path, err)
	                        : print_to_file(&selection, &printing, path, err);
	selection_free(&selection);
	return written;
}

int batch_status(const struct invocation *invocation, const struct workspace *workspace,
                 struct error *err)
{
	size_t warnings = model_warning_count(&workspace->model);
	if (!invocation->strict || !warnings)
		return STATUS_OK;
	error_set(err, "%zu warning%s, and --strict was given", warnings, plural(warnings));
	return STATUS_TROUBLE;
}
