#include "readers/nsys/export.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "base/os/path.h"
#include "base/os/process.h"
#include "base/os/signals.h"
#include "model/runs/stems.h"
#include "readers/formats.h"

static void make_command(struct strings *command, const char *input, const char *output)
{
	command_add(command, "nsys", "export", "--type", "sqlite", "--quiet", "true",
	            "--force-overwrite", "true", "--output", output, input, NULL);
}

static void ask_for_export(struct report *report, const char *why)
{
	struct strings command = {0};
	struct span folder = span_between(report->path, path_base(report->path));
	char *output = xasprintf("%.*s%.*s.sqlite", SPAN_ARG(folder),
	                         SPAN_ARG(name_without_extension(report->path)));
	make_command(&command, report->path, output);
	char *line = command_quote(&command);
	report_warn(report, 0, "%s: %s", why, line);
	free(line);
	free(output);
	strings_free(&command);
}

static char *cached_path(const char *folder, const struct file *file)
{
	char *identity = file_version(file->folder, file->path, &file->stamp);
	char *path =
		xasprintf("%s/%016llx.sqlite", folder, (unsigned long long)span_hash(span_of(identity)));
	free(identity);
	return path;
}

static bool run_export(const struct source *source, const char *input, const char *output,
                       struct error *err)
{
	struct strings command = {0};
	struct text said = {0};
	make_command(&command, input, output);
	struct process_options options = {
		.output = &said, .errors = &said, .own_group = true, .progress = source->progress};
	int status = process_run(&command, &options, err);

	struct span words = text_span(&said);
	while (is_one_of(span_last(words), "\r\n "))
		words.len--;
	size_t last_line = span_find_last(words, "\n");
	words = span_after(words, last_line == NOT_FOUND ? 0 : last_line + 1);

	/* Told to stop, nsys may exit with 0 and leave half a file. */
	bool stopped = signals_stop() || progress_cancelled(source->progress);
	bool exported = status == 0 && !stopped && path_exists(output);
	if (!exported && status >= 0)
		error_set(err, "nsys export ended with status %d%s%.*s", status, words.len ? ": " : "",
		          SPAN_ARG(words));

	strings_free(&command);
	text_free(&said);
	return exported;
}

static bool export_in(const struct source *source, const char *scratch, const char *target,
                      struct error *err)
{
	/* nsys goes by the extension, and would write beside an old report that it upgrades. */
	bool old = strcmp(path_extension(source->report->path), "qdrep") == 0;
	char *input = path_join(scratch, old ? "report.qdrep" : "report.nsys-rep");
	char *output = path_join(scratch, "report.sqlite");
	char *original = path_absolute(source->path);

	bool exported =
		run_export(source, symlink(original, input) == 0 ? input : original, output, err) &&
		((chmod(output, 0600) == 0 && rename(output, target) == 0) ||
	     fail(err, "%s: %s", target, strerror(errno)));

	free(original);
	free(input);
	free(output);
	return exported;
}

/* Exports hold the program's environment, so only the user can read the folder they are made in. */
static bool export_to(const struct source *source, const char *folder, const char *target,
                      struct error *err)
{
	if (!path_make_folders(folder, err))
		return false;

	char *scratch = path_join(folder, ".export-XXXXXX");
	signals_hold();
	bool made = mkdtemp(scratch) || fail(err, "%s: %s", folder, strerror(errno));
	bool exported = made && export_in(source, scratch, target, err);
	if (made)
		path_remove_tree(scratch);
	signals_release();

	free(scratch);
	return exported;
}

static void read_export(const struct source *source, const char *path)
{
	struct source export = *source;
	export.path = path;
	read_database(&export);
}

static bool has_warnings(const struct report *report)
{
	vec_each(note, &report->notes)
		if (note->level == NOTE_WARNING)
			return true;
	return false;
}

/* An entry that turns out to be damaged is removed, and the report left as it was. */
static bool read_cached(const struct source *source, const char *cached)
{
	struct report *report = source->report;
	if (!path_exists(cached))
		return false;

	read_export(source, cached);
	bool doubtful = !report->format || has_warnings(report);
	if (!doubtful || progress_cancelled(source->progress) || database_is_intact(cached))
		return true;

	unlink(cached);
	report_drop_data(report);
	notes_free(&report->notes);
	report->unlisted_warnings = 0;
	report->format = NULL;
	return false;
}

/* `cached` is NULL without a folder for it. Returns false if the user must agree first. */
static bool convert(const struct source *source, const struct file *file, const char *cached,
                    bool any_size)
{
	struct report *report = source->report;
	if (!process_is_installed("nsys")) {
		ask_for_export(report, "only nsys can read this, and it is not on PATH; where it is, run");
		return true;
	}
	if (!any_size && file->stamp.size > AUTOMATIC_EXPORT_LIMIT) {
		ask_for_export(report, "over 200 MB, so not converted unasked; add --convert, or run");
		return false;
	}
	if (!cached) {
		report_warn(report, 0, "there is no home folder to convert this into; give --cache-dir");
		return true;
	}

	struct error err = {0};
	char *folder = span_dup(path_folder(cached));
	if (export_to(source, folder, cached, &err))
		read_export(source, cached);
	else
		report_warn(report, 0, "cannot be converted: %s", err.message);

	free(folder);
	error_clear(&err);
	return true;
}

bool read_nsys_report(const struct source *source, const struct file *file,
                      const struct export_policy *policy)
{
	char *chosen = policy->cache_folder ? xstrdup(policy->cache_folder)
	                                    : path_user_folder("XDG_CACHE_HOME", ".cache");
	char *folder = chosen ? path_absolute(chosen) : NULL;
	char *cached = folder ? cached_path(folder, file) : NULL;

	bool done =
		(cached && read_cached(source, cached)) || convert(source, file, cached, policy->any_size);

	free(cached);
	free(folder);
	free(chosen);
	return done;
}

static bool is_nsys_report(const char *path, struct span head)
{
	(void)path;
	return span_starts(head, "NVIDIA Tegra Profiler Report");
}

/* Whether it is worth converting depends on the other files, so the loader decides later. */
static void put_off_export(const struct source *source, struct lines *lines)
{
	(void)lines;
	source->extras->needs_export = true;
}

const struct file_format nsys_report_format = {.name = "Nsight Systems report",
                                               .probe = is_nsys_report,
                                               .read = put_off_export,
                                               .reads_path = true};
