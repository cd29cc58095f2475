#include "readers/nsys/export.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "base/os/path.h"
#include "base/os/process.h"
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
	int status = process_run(
		&command,
		&(struct process_options){.output = &said, .errors = &said, .progress = source->progress},
		err);
	struct span words = text_span(&said);
	while (is_one_of(span_last(words), "\r\n "))
		words.len--;
	size_t last_line = span_find_last(words, "\n");
	words = span_after(words, last_line == NOT_FOUND ? 0 : last_line + 1);
	bool exported = status == 0 && path_exists(output);
	if (!exported && status >= 0)
		error_set(err, "nsys export ended with status %d%s%.*s", status, words.len ? ": " : "",
		          SPAN_ARG(words));
	strings_free(&command);
	text_free(&said);
	return exported;
}

/* Exports hold the program's environment, so only the user can read the folder they are made in. */
static bool export_to(const struct source *source, const char *folder, const char *target,
                      struct error *err)
{
	char *scratch = path_join(folder, ".export-XXXXXX");
	if (!path_make_folders(folder, err) ||
	    (!mkdtemp(scratch) && !fail(err, "%s: %s", folder, strerror(errno)))) {
		free(scratch);
		return false;
	}
	/* nsys goes by the extension, and would write beside an old report that it upgrades. */
	bool old = strcmp(path_extension(source->report->path), "qdrep") == 0;
	char *input = path_join(scratch, old ? "report.qdrep" : "report.nsys-rep"),
		 *output = path_join(scratch, "report.sqlite");
	char *original = path_absolute(source->path);
	bool exported =
		run_export(source, symlink(original, input) == 0 ? input : original, output, err) &&
		((chmod(output, 0600) == 0 && rename(output, target) == 0) ||
	     fail(err, "%s: %s", target, strerror(errno)));
	path_remove_tree(scratch);
	free(original);
	free(input);
	free(output);
	free(scratch);
	return exported;
}

bool read_nsys_report(const struct source *source, const struct file *file,
                      const struct export_policy *policy)
{
	char *chosen = policy->cache_folder ? xstrdup(policy->cache_folder)
	                                    : path_user_folder("XDG_CACHE_HOME", ".cache");
	char *folder = chosen ? path_absolute(chosen) : NULL;
	char *cached = folder ? cached_path(folder, file) : NULL;
	bool has_nsys = process_is_installed("nsys");
	bool ready = cached && path_exists(cached);
	bool too_large =
		!ready && has_nsys && !policy->any_size && file->stamp.size > AUTOMATIC_EXPORT_LIMIT;
	struct error err = {0};
	if (!ready && !has_nsys)
		ask_for_export(source->report,
		               "only nsys can read this, and it is not on PATH; where it is, run");
	else if (too_large)
		ask_for_export(source->report,
		               "over 200 MB, so not converted unasked; add --convert, or run");
	else if (!cached)
		report_warn(source->report, 0,
		            "there is no home folder to convert this into; give --cache-dir");
	else if (!ready && !export_to(source, folder, cached, &err))
		report_warn(source->report, 0, "cannot be converted: %s", err.message);
	else
		ready = true;
	struct source export = *source;
	export.path = cached;
	if (ready)
		read_database(&export);
	error_clear(&err);
	free(cached);
	free(folder);
	free(chosen);
	return !too_large;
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
