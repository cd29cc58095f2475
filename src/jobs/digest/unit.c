#include "jobs/digest/unit.h"

#include <errno.h>
#include <unistd.h>

#include "analysis/trace/activity.h"
#include "analysis/trace/operators.h"
#include "analysis/trace/outlines.h"
#include "base/os/outfile.h"
#include "base/os/path.h"
#include "base/os/signals.h"
#include "load/loader.h"
#include "readers/digest/digest.h"
#include "readers/digest/writer.h"

/* An empty file of this name saves a rerun from reading files that hold nothing. */
static char *skip_mark_path(const struct digest_unit *unit, const struct digest_options *options)
{
	return xasprintf("%s/" DIGEST_STATE_FOLDER "/skipped/%016llx", options->output,
	                 (unsigned long long)unit->fingerprint);
}

static bool mark_skipped(const struct digest_unit *unit, const struct digest_options *options,
                         struct error *err)
{
	char *path = skip_mark_path(unit, options), *folder = span_dup(path_folder(path));
	bool marked = path_make_folders(folder, err) && outfile_write(path, span_of(""), err);
	free(folder);
	free(path);
	return marked;
}

static void read_back(struct digest_unit *unit, const struct digest_options *options,
                      struct error *err)
{
	char *path = path_join(options->output, unit->name), *mark = skip_mark_path(unit, options);
	struct reports reports = {0};
	struct stat info;
	int64_t fingerprint;
	if (path_exists(mark)) {
		unit->state = UNIT_SKIPPED;
	} else if (stat(path, &info) == 0 &&
	           digest_load(path, options->names, &reports, &fingerprint, err) &&
	           fingerprint == unit->fingerprint) {
		unit->state = UNIT_DIGESTED;
		unit->digest_size = (uint64_t)info.st_size;
		warnings_free(&unit->warnings);
		vec_each(report, &reports)
			warnings_add(&unit->warnings, &(*report)->notes);
	}
	reports_free(&reports);
	free(mark);
	free(path);
}

void digest_unit_check(struct digest_unit *unit, const struct digest_options *options)
{
	struct error ignored = {0};
	read_back(unit, options, &ignored);
	error_clear(&ignored);
}

/* A task of an array may start hours after the files were listed, so they are stamped again. */
static void add_entry(struct loader *loader, const struct file *file)
{
	struct stat info = {0};
	stat(file->path, &info);
	vec_add(&loader->entries, (struct entry){.file = {.path = xstrdup(file->path),
	                                                  .source = xstrdup(file->path),
	                                                  .folder = xstrdup(file->folder),
	                                                  .stamp = stamp_of(&info),
	                                                  .named = file->named}});
}

static bool load(struct loader *loader, const struct digest_options *options, struct error *err)
{
	struct load_options loading = {.request = &(struct request){.needs = NEED_EVENTS},
	                               .export = options->export,
	                               .jobs = options->jobs};
	char *scratch = NULL;
	if (options->discard_exports) {
		scratch = path_join(path_temporary_folder(), "profsift-export-XXXXXX");
		loading.export.cache_folder = mkdtemp(scratch);
	}
	bool changed;
	bool loaded = scratch && !loading.export.cache_folder
	                  ? fail(err, "%s: %s", path_temporary_folder(), strerror(errno))
	                  : loader_refresh(loader, &loading, options->progress, &changed, err);
	if (scratch && loading.export.cache_folder)
		path_remove_tree(scratch);
	free(scratch);
	return loaded && !progress_cancelled(options->progress) && !signals_stop();
}

/* The reports' own, which may be changed. NULL for NULL. */
static struct part *own_part(const struct reports *reports, const struct part *wanted)
{
	vec_each(report, reports)
		vec_each(part, &(*report)->parts)
			if (*part == wanted)
				return *part;
	return NULL;
}

/* Operators are added up from events, so the table that was streamed gives way to that. */
static void keep_operators(const struct run *run, const struct reports *reports)
{
	struct part *summed = operators_summarise(run, false);
	struct part *part = own_part(reports, run->traces[PART_OPS]);
	if (summed && part) {
		struct part streamed = *part;
		part->timings = summed->timings;
		part->op_times = summed->op_times;
		part->stated_total = summed->stated_total;
		summed->timings = streamed.timings;
		summed->op_times = streamed.op_times;
	}
	part_free(summed);
}

static void keep_activity(const struct run *run, const struct reports *reports)
{
	static const enum part_kind kinds[] = {PART_KERNELS, PART_COPY_TIME};
	struct activity activity = run_activity(run);
	for (size_t i = 0; activity.devices && i < ARRAY_LEN(kinds); i++) {
		struct part *part = own_part(reports, run->traces[kinds[i]]);
		if (part)
			part->activity = activity;
	}
}

static void keep_outline(const struct run *run, const struct reports *reports,
                         struct categories *categories, struct names *names)
{
	for (size_t kind = 0; run_has_events(run) && kind < PART_METRICS; kind++) {
		struct part *part = own_part(reports, run->traces[kind]);
		if (part) {
			part->outline = outline_make(run, categories, names);
			return;
		}
	}
}

/* Events are not kept, so what they come to goes with the traces that they were read from. */
static bool sum_up_events(const struct loader *loader, const struct reports *reports,
                          struct error *err)
{
	struct model model = {0};
	struct categories *categories = NULL;
	loader_fill_model(loader, &model);
	model_find_runs(&model);

	vec_each(run, &model.runs) {
		if (!(*run)->events)
			continue;
		if (!categories && !(categories = categories_load_user(err)))
			break;
		keep_operators(*run, reports);
		keep_activity(*run, reports);
		keep_outline(*run, reports, categories, loader->names);
	}

	categories_free(categories);
	model_free(&model);
	return !err->message;
}

/* What the loaded files come to. It borrows their reports. */
struct harvest {
	struct reports reports;
	bool has_data;
	bool incomplete; /* a file could be read on another try: with nsys, or with permission */
};

static void gather(struct harvest *harvest, const struct entry *entry, struct warnings *warnings)
{
	struct report *report = entry->reports.items[0];
	size_t earlier_warnings = warnings->notes.count;
	warnings_add(warnings, &report->notes);
	report->source_size = entry->file.stamp.size;
	report->source_modified_ns = entry->file.stamp.modified_ns;
	if (entry->is_nsys_report && !entry->exported)
		report_info(report, 0, "not converted: the same run is read from another file");
	harvest->has_data |= report_has_data(report);
	harvest->incomplete |= warnings->notes.count > earlier_warnings && !report->format &&
	                       (entry->exported || access(entry->file.path, R_OK) != 0);
	vec_add(&harvest->reports, report);
}

/* A file that gave only a warning gets a digest too, so that the loss is not forgotten. */
static void save(struct digest_unit *unit, const struct loader *loader,
                 const struct digest_options *options, struct error *err)
{
	struct harvest harvest = {0};
	vec_each(entry, &loader->entries)
		gather(&harvest, entry, &unit->warnings);
	if (!sum_up_events(loader, &harvest.reports, err)) {
		vec_free(&harvest.reports);
		return;
	}

	char *path = path_join(options->output, unit->name);
	int64_t fingerprint = harvest.incomplete ? FINGERPRINT_INCOMPLETE : unit->fingerprint;
	bool written = harvest.has_data || unit->warnings.notes.count
	                   ? digest_write(path, &harvest.reports, fingerprint, err)
	                   : mark_skipped(unit, options, err);
	if (written) {
		read_back(unit, options, err);
		if (err->message)
			error_set(err, "%s does not read back: %s", path, err->message);
	}
	free(path);
	vec_free(&harvest.reports);
}

void digest_unit_make(struct digest_unit *unit, const struct digest_options *options)
{
	struct loader loader = {.names = options->names, .rules = options->rules, .listed = true};
	struct error err = {0};
	vec_each(file, &unit->files)
		add_entry(&loader, file);
	if (load(&loader, options, &err))
		save(unit, &loader, options, &err);
	if (err.message)
		notes_add(&unit->warnings.notes, unit->files.items[0].path, 0, NOTE_WARNING,
		          xstrdup(err.message));
	error_clear(&err);
	loader_free(&loader);
}
