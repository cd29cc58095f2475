#include "cli/batch.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/os/path.h"
#include "base/text/utf8.h"
#include "chart/plot.h"

void complain(const char *format, ...)
{
	va_list values;
	va_start(values, format);
	char *message = xvasprintf(format, values);
	va_end(values);
	char *line = xasprintf("profsift: %s\n", message);
	utf8_print_message(span_of(line));
	free(line);
	free(message);
}

struct workspace *batch_open(struct invocation *invocation, size_t first, struct error *err)
{
	const struct view *view = invocation->query.view;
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
	if (workspace && !(view && view->flags & VIEW_OF_NOTES))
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
	text_add_char(&safe, '\n');
	utf8_print_message(text_span(&safe));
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
	VEC(const struct note *) warnings = {0};
	if (model_warning_count(&workspace->model))
		model_notes(&workspace->model, &notes);
	vec_each(note, &notes)
		if (note->level == NOTE_WARNING)
			vec_add(&warnings, note);

	/* The last is printed too, as that is where a file's reading was given up. */
	for (size_t i = 0; i < warnings.count; i++)
		if (i + 1 < WARNINGS_PRINTED || i + 1 == warnings.count)
			batch_print_note(warnings.items[i]);
	if (warnings.count > WARNINGS_PRINTED)
		complain("%zu more warnings; 'profsift show notes' lists them",
		         warnings.count - WARNINGS_PRINTED);
	vec_free(&warnings);
	vec_free(&notes);
	warn_of_idle_exclusion(workspace);
}

int terminal_width(void)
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
	if (!selection_make(&selection, table, &invocation->query.select, err))
		return false;
	bool is_chart = path && !invocation->format_given && chart_is_target(path);
	bool for_people = !is_chart && format_is_for_people(invocation->format);
	struct print_options printing = {
		.format = invocation->format,
		.width = path || invocation->format != FORMAT_TEXT ? 0 : terminal_width()};
	struct plot_options plotting = {
		.column = invocation_value(invocation, "column"),
		.kind = invocation_value(invocation, "kind"),
		.x = invocation_value(invocation, "x"),
		.series = invocation_value(invocation, "series"),
		.log_x = invocation_value(invocation, "log-x"),
		.linear_x = invocation_value(invocation, "linear-x"),
		.log_y = invocation_value(invocation, "log-y"),
		.all_rows = invocation->query.select.top,
	};
	for (size_t i = 0; !for_people && i < selection.table->remarks.count; i++)
		complain("%s", selection.table->remarks.items[i]);
	bool written = is_chart ? plot_to_file(&selection, &plotting, path, err)
	                        : print_to_file(&selection, &printing, path, err);
	if (written && path && !is_chart && !invocation->format_given &&
	    format_of_path(path, FORMAT_COUNT) == FORMAT_COUNT)
		complain("%s is written as CSV, since its extension names no format; --format chooses one",
		         path);
	selection_free(&selection);
	return written;
}

bool batch_tolerates(const struct invocation *invocation, size_t warnings, struct error *err)
{
	return !invocation->strict || !warnings ||
	       fail(err, "%zu warning%s, and --strict was given", warnings, plural(warnings));
}

int batch_status(const struct invocation *invocation, const struct workspace *workspace,
                 struct error *err)
{
	return batch_tolerates(invocation, model_warning_count(&workspace->model), err) ? STATUS_OK
	                                                                                : STATUS_ERROR;
}
