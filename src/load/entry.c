#include "load/entry.h"

#include "base/os/path.h"
#include "readers/digest/digest.h"
#include "readers/formats.h"
#include "readers/logs/excerpt.h"
#include "readers/nsys/nsys.h"

/* Scripts and sources can quote the very lines that a log holds. */
static const char *const program_extensions[] = {
	"c",  "h",   "cc",    "cpp",   "cxx", "hpp", "cu",   "cuh",         "hip",  "f",   "f90",
	"py", "pyc", "ipynb", "sh",    "rs",  "go",  "jl",   "js",          "html", "svg", "ptx",
	"s",  "a",   "so",    "rules", "pt",  "pth", "ckpt", "safetensors", "npy",  "png", "pdf",
};

static void forget(struct entry *entry)
{
	tail_free(entry->tail);
	entry->tail = NULL;
	reports_free(&entry->reports);
	request_free(&entry->request);
}

void entry_free(struct entry *entry)
{
	forget(entry);
	file_free(&entry->file);
}

static unsigned run_needs_of(const struct entry *entry, const struct read_context *context)
{
	return (entry->run_needs | context->request->needs) & RUN_NEEDS;
}

/* A summary has no events to give, however it is read. */
static unsigned possible_needs(const struct report *report)
{
	unsigned needs = 0;
	vec_each(part, &report->parts) {
		const struct origin *origin = &(*part)->origin;
		if (origin->traced)
			needs |= NEED_EVENTS;
		if (origin->abilities && ((*part)->kernel_metrics.count || !origin->traced))
			needs |= NEED_LAUNCH_METRICS;
		if ((*part)->listings.count)
			needs |=
				origin->form == FORM_DATABASE ? NEED_LISTINGS | NEED_DISASSEMBLY : NEED_LISTINGS;
	}
	return needs;
}

static bool serves_request(const struct entry *entry, const struct read_context *context)
{
	unsigned lacking = run_needs_of(entry, context) & ~entry->request.needs;
	vec_each(each, &entry->reports) {
		const struct report *report = *each;
		bool mined = report->is_text && (report->problems.count || context->request->pattern);
		if (!report->digest &&
		    ((lacking & possible_needs(report)) ||
		     (mined && !request_covers_logs(&entry->request, context->request)) ||
		     (report->is_text && entry->followed != context->text.follow)))
			return false;
	}
	return entry->reports.count;
}

bool entry_is_stale(const struct entry *entry, const struct read_context *context)
{
	return !stamp_equal(&entry->stamp_read, &entry->file.stamp) || !serves_request(entry, context);
}

/* It borrows its strings. */
static struct request request_for(const struct entry *entry, const struct read_context *context)
{
	struct request request = *context->request;
	request.needs |= run_needs_of(entry, context);
	return request;
}

static struct source source_for(const struct entry *entry, const struct read_context *context,
                                const struct request *request, struct report *report)
{
	return (struct source){
		.path = entry->file.source,
		.size = entry->file.stamp.size,
		.report = report,
		.names = context->names,
		.name_cache = context->name_cache,
		.request = request,
		.text = &context->text,
		.jobs = context->jobs,
		.progress = context->progress,
	};
}

static bool is_program(const char *path)
{
	for (size_t i = 0; i < ARRAY_LEN(program_extensions); i++)
		if (span_is_caseless(span_of(path_extension(path)), program_extensions[i]))
			return true;
	return false;
}

static void read_content(struct entry *fresh, struct source source, struct lines *lines)
{
	struct extras extras = {0};
	source.extras = &extras;
	read_any_format(&source, lines);

	vec_each(report, &extras.reports)
		vec_add(&fresh->reports, *report);
	vec_free(&extras.reports);
	fresh->tail = extras.tail;
	fresh->is_nsys_report = extras.needs_export;
}

static bool claims_to_be_report(const char *path)
{
	static const char *const extensions[] = {
		"nsys-rep", "qdrep", "ncu-rep", "ncu-repz", "nsight-cuprof-report", DIGEST_EXTENSION};
	for (size_t i = 0; i < ARRAY_LEN(extensions); i++)
		if (strcmp(path_extension(path), extensions[i]) == 0)
			return true;
	const struct nsys_report *named = nsys_report_of_file(path);
	return named && named->kind != PART_NOT_SHOWN && strcmp(path_extension(path), "csv") == 0;
}

static void explain_silence(const struct file *file, const struct entry *fresh)
{
	struct report *report = fresh->reports.items[0];

	/* A digest's rows are in the reports after it, and an nsys report's are yet to be exported. */
	bool has_rows_elsewhere =
		fresh->reports.count > 1 || (fresh->is_nsys_report && !fresh->exported);

	if (report->unlisted_warnings)
		notes_add(
			&report->notes, report->path, 0, NOTE_WARNING,
			xasprintf("%zu more rows were skipped than are listed", report->unlisted_warnings));
	if (report->format && !report_has_data(report) && !report->notes.count && !has_rows_elsewhere)
		report_info(report, 0,
		            report->is_text ? "skipped: its table has no rows of a kind that profsift shows"
		                            : "skipped: the capture holds no events");
	if (report->format || report_has_data(report) || report->notes.count)
		return;
	if (!file->stamp.size)
		report_info(report, 0, "skipped: the file is empty");
	else if (strcmp(path_extension(file->path), "qdstrm") == 0)
		report_warn(
			report, 0,
			"skipped: an unfinished capture; NVIDIA's QdstrmImporter turns it into a report");
	else if (claims_to_be_report(file->path))
		report_warn(report, 0, "skipped: it is named like a report, but its content is not one");
	else if (!file->named && strcmp(path_extension(file->path), "ipynb") == 0)
		report_info(report, 0, "skipped: a notebook's output is read only if you name the file");
	else
		report_info(report, 0,
		            report->is_text ? UNRECOGNISED_TEXT : "skipped: not a report or log");
}

static void note_if_changed(const struct file *file, struct report *report)
{
	struct stat info;
	if (report_has_data(report) && stat(file->source, &info) == 0) {
		struct stamp now = stamp_of(&info);
		if (!stamp_equal(&now, &file->stamp))
			report_warn(report, 0, "the file changed while it was read, so its end may be missing");
	}
}

static void adopt(struct entry *entry, struct entry *fresh, const struct read_context *context)
{
	if (progress_cancelled(context->progress)) {
		forget(fresh);
		return;
	}

	struct request request = request_for(entry, context);
	request_copy(&fresh->request, &request);
	fresh->replaced = true;
	fresh->grew = entry->grew;

	/* The last reading of a followed log only closes what was open. */
	if (entry->tail && !context->text.follow && stamp_equal(&entry->stamp_read, &entry->file.stamp))
		fresh->taken = entry->taken;

	forget(entry);
	fresh->file = entry->file;
	fresh->stamp_read = entry->file.stamp;
	fresh->run_needs = request.needs & RUN_NEEDS;
	fresh->followed = context->text.follow;
	*entry = *fresh;
}

static bool resume(struct entry *entry, const struct read_context *context)
{
	bool same_file = entry->stamp_read.inode == entry->file.stamp.inode &&
	                 entry->stamp_read.device == entry->file.stamp.device;
	if (!entry->tail || !same_file || !serves_request(entry, context) ||
	    !same_string(entry->request.pattern, context->request->pattern) ||
	    !request_covers_logs(&entry->request, context->request))
		return false;
	struct source source = source_for(entry, context, &entry->request, entry->reports.items[0]);
	if (!tail_resume(entry->tail, &source))
		return false;
	/* A note that it held nothing may no longer be true. */
	struct notes *notes = &source.report->notes;
	if (report_has_data(source.report) && notes->count == 1 && notes->items[0].level == NOTE_INFO)
		notes_free(notes);
	if (!progress_cancelled(context->progress))
		entry->stamp_read = entry->file.stamp;
	return true;
}

/* One problem's candidates take only the lines of that problem. */
static bool read_excerpt(struct entry *entry, const struct read_context *context)
{
	const struct request *wanted = context->request;
	if (!wanted->problem_line || entry->tail || entry->reports.count != 1 ||
	    !stamp_equal(&entry->stamp_read, &entry->file.stamp))
		return false;

	struct entry after = *entry;
	after.request.needs |= NEED_CANDIDATES;
	after.request.problem_line = wanted->problem_line;
	struct source source = source_for(entry, context, wanted, entry->reports.items[0]);
	if (!serves_request(&after, context) ||
	    !read_log_excerpt(&source, context->text.rules, wanted->problem_line))
		return false;

	*entry = after;
	return true;
}

void entry_read(struct entry *entry, const struct read_context *context)
{
	entry->grew |= entry->reports.count && !stamp_equal(&entry->stamp_read, &entry->file.stamp);
	if (resume(entry, context) || read_excerpt(entry, context))
		return;

	const struct file *file = &entry->file;
	struct entry fresh = {0};
	struct report *report = *vec_push(&fresh.reports, report_new(file->path, file->folder));
	struct request request = request_for(entry, context);
	report->candidates_of = request.problem_line;
	struct source source = source_for(entry, context, &request, report);
	struct error err = {0};
	struct lines *lines = file->named || !is_program(file->path)
	                          ? textfile_open(&source, context->text.follow, &err)
	                          : NULL;
	if (lines)
		read_content(&fresh, source, lines);
	else if (err.message)
		report_warn(report, 0, "%s", err.message);
	error_clear(&err);
	if (!context->text.follow)
		note_if_changed(file, report);
	explain_silence(file, &fresh);
	adopt(entry, &fresh, context);
}

void entry_export(struct entry *entry, const struct read_context *context)
{
	struct entry fresh = {.is_nsys_report = true, .exported = true};
	struct report *report =
		*vec_push(&fresh.reports, report_new(entry->file.path, entry->file.folder));
	struct request request = request_for(entry, context);
	struct source source = source_for(entry, context, &request, report);
	fresh.wants_consent = !read_nsys_report(&source, &entry->file, &context->export);
	explain_silence(&entry->file, &fresh);
	adopt(entry, &fresh, context);
}
