#include "load/loader.h"

#include "base/os/clock.h"
#include "base/os/path.h"
#include "load/companions.h"
#include "model/runs/stems.h"

enum { LARGE_FILE = 8 * 1024 * 1024 };

/* While following, folders are listed so seldom that it takes one part in this many of the time. */
enum { LISTING_SHARE = 50 };

struct round {
	struct read_context context;
	void (*read)(struct entry *entry, const struct read_context *context);
	VEC(struct entry *) entries;
	struct name_cache name_caches[JOBS_LIMIT]; /* by worker */
};

static void read_one(void *context, size_t index, int worker)
{
	struct round *round = context;
	struct read_context own = round->context;
	own.name_cache = &round->name_caches[worker];

	if (!progress_cancelled(own.progress))
		round->read(round->entries.items[index], &own);
}

/* Threads go to separate files first, and to the parts of one file where large ones are few. */
static bool run_round(struct loader *loader, struct round *round, int jobs)
{
	size_t large = 0, count = round->entries.count;
	vec_each(entry, &round->entries) {
		large += (*entry)->file.stamp.size > LARGE_FILE;
		progress_expect(round->context.progress, (*entry)->file.stamp.size);
	}
	round->context.jobs = workers_per_task(jobs, count, large);

	for (size_t i = 0; i < JOBS_LIMIT; i++)
		round->name_caches[i] = (struct name_cache){.names = loader->names};
	workers_run(count, jobs, read_one, round);
	for (size_t i = 0; i < JOBS_LIMIT; i++)
		name_cache_free(&round->name_caches[i]);

	vec_each(entry, &round->entries) {
		loader->version += (*entry)->replaced;
		(*entry)->replaced = false;
	}
	vec_free(&round->entries);
	return count > 0;
}

/* Carries over what was read from the files that are still there. */
static bool relist(struct loader *loader, struct progress *progress, bool *changed,
                   struct error *err)
{
	struct files files = {0};
	struct notes notes = {0};
	bool listed = walker_list(&loader->walker, &files, &notes, progress, err);
	if (!listed || (loader->listed && progress_cancelled(progress))) {
		vec_each(file, &files)
			file_free(file);
		vec_free(&files);
		notes_free(&notes);
		return listed;
	}
	struct strpool paths = {0};
	__typeof__(loader->entries) old = loader->entries;
	vec_each(entry, &old)
		strpool_add(&paths, span_of(entry->file.path));
	loader->entries = (__typeof__(old)){0};
	vec_each(file, &files) {
		size_t id = strpool_find(&paths, span_of(file->path));
		struct entry *entry =
			vec_push(&loader->entries, id < old.count ? old.items[id] : (struct entry){0});
		if (id < old.count)
			old.items[id] = (struct entry){0};
		file_free(&entry->file);
		entry->file = *file;
	}
	vec_each(entry, &old) {
		*changed |= entry->file.path != NULL;
		entry_free(entry);
	}
	*changed |= notes.count != loader->walk_notes.count || files.count != old.count;
	loader->version += *changed;
	notes_free(&loader->walk_notes);
	loader->walk_notes = notes;
	loader->listed = true;
	vec_free(&old);
	vec_free(&files);
	strpool_free(&paths);
	return true;
}

/* Between listings, only the files that have been seen to change are looked at. */
static void restamp_growing(struct loader *loader)
{
	struct stat info;
	vec_each(entry, &loader->entries)
		if (entry->grew && stat(entry->file.source, &info) == 0)
			entry->file.stamp = stamp_of(&info);
}

static bool look_for_changes(struct loader *loader, const struct load_options *options,
                             struct progress *progress, bool *changed, struct error *err)
{
	double start = clock_seconds();
	if (options->follow && start < loader->next_listing) {
		restamp_growing(loader);
		return true;
	}

	bool listed = relist(loader, progress, changed, err);
	loader->next_listing = start + LISTING_SHARE * (clock_seconds() - start);
	return listed;
}

static bool compile_pattern(struct loader *loader, const char *pattern, struct error *err)
{
	if (!pattern || (loader->patterns.count &&
	                 strcmp(regex_pattern(*vec_last(&loader->patterns)), pattern) == 0))
		return true;
	struct regex *regex = regex_compile(pattern, REGEX_EXACT_CASE, err);
	if (regex)
		vec_add(&loader->patterns, regex);
	return regex;
}

static struct read_context context_for(const struct loader *loader,
                                       const struct load_options *options,
                                       struct progress *progress)
{
	return (struct read_context){
		.names = loader->names,
		.request = options->request,
		.text = {.rules = loader->rules,
	             .follow = options->follow,
	             .pattern = options->request->pattern && loader->patterns.count
	                            ? *vec_last(&loader->patterns)
	                            : NULL},
		.export = options->export,
		.progress = progress,
	};
}

static size_t run_id(struct strpool *runs, const char *folder, struct span stem)
{
	char *identity = xasprintf("%s/%.*s", folder, SPAN_ARG(stem));
	size_t id = strpool_add(runs, span_of(identity));
	free(identity);
	return id;
}

/* A digest stands in for a file only as that was when digested. */
static size_t version_id(struct strpool *runs, const char *folder, const char *path,
                         const struct stamp *stamp)
{
	char *version = file_version(folder, path, stamp);
	size_t id = strpool_add(runs, span_of(version));
	free(version);
	return id;
}

static void note_served(struct strpool *served, const struct part *part)
{
	const struct report *report = part->report;
	if (report->digest)
		version_id(served, report->folder, report->path,
		           &(struct stamp){.size = report->source_size,
		                           .modified_ns = report->source_modified_ns});
	else
		run_id(served, report->folder,
		       span_of(part->origin.stem ? path_base(part->origin.stem) : NULL));
}

/* An .nsys-rep is converted only if no other form of its run can give what is asked. */
static void pick_exports(const struct loader *loader, const struct load_options *options,
                         struct round *round)
{
	struct strpool served = {0};
	bool any = false;
	vec_each(entry, &loader->entries)
		any |= entry->is_nsys_report;
	for (size_t i = 0; any && i < loader->entries.count; i++) {
		const struct entry *entry = &loader->entries.items[i];
		for (size_t j = 0; !entry->is_nsys_report && j < entry->reports.count; j++)
			vec_each(part, &entry->reports.items[j]->parts)
				if ((*part)->origin.tool == TOOL_NSYS &&
				    !(options->abilities & ~(*part)->origin.abilities) && !part_is_empty(*part))
					note_served(&served, *part);
	}
	size_t served_count = strpool_count(&served);
	vec_each(entry, &loader->entries) {
		bool pending = entry->is_nsys_report &&
		               (!entry->exported || (entry->wants_consent && options->export.any_size));
		const struct file *file = &entry->file;
		if (pending && run_id(&served, file->folder, stem_of(file->path)) >= served_count &&
		    version_id(&served, file->folder, file->path, &file->stamp) >= served_count)
			vec_add(&round->entries, entry);
	}
	strpool_free(&served);
}

bool loader_refresh(struct loader *loader, const struct load_options *options,
                    struct progress *progress, bool *changed, struct error *err)
{
	*changed = false;
	if (!compile_pattern(loader, options->request->pattern, err))
		return false;
	if ((options->rescan || !loader->listed) &&
	    !look_for_changes(loader, options, progress, changed, err))
		return false;

	if (options->kernels_only)
		pass_over_companions(loader->entries.items, loader->entries.count);

	struct round round = {.context = context_for(loader, options, progress), .read = entry_read};
	vec_each(entry, &loader->entries)
		if (!entry->passed_over && entry_is_stale(entry, &round.context))
			vec_add(&round.entries, entry);
	*changed |= run_round(loader, &round, options->jobs);

	round.read = entry_export;
	pick_exports(loader, options, &round);
	*changed |= run_round(loader, &round, options->jobs);
	return true;
}

bool loader_is_stale(const struct loader *loader, const struct load_options *options)
{
	struct round round = {.context = context_for(loader, options, NULL)};
	pick_exports(loader, options, &round);
	bool stale = !loader->listed || round.entries.count;
	vec_each(entry, &loader->entries)
		stale = stale || (!entry->passed_over && entry_is_stale(entry, &round.context));
	vec_free(&round.entries);
	return stale;
}

void loader_ask(struct loader *loader, const struct sets *sets, unsigned needs)
{
	struct idmap reports = {0};
	vec_each(set, sets)
		vec_each(run, &(*set)->all_runs)
			vec_each(report, &(*run)->reports)
				idmap_add(&reports, KEY(*report, 0, 0));

	vec_each(entry, &loader->entries)
		if (entry->reports.count &&
		    idmap_find(&reports, KEY(entry->reports.items[0], 0, 0)) != NOT_FOUND)
			entry->run_needs |= needs & RUN_NEEDS;
	idmap_free(&reports);
}

const struct file *loader_file(const struct loader *loader, const char *path)
{
	vec_each(entry, &loader->entries)
		if (strcmp(entry->file.path, path) == 0)
			return &entry->file;
	return NULL;
}

bool loader_is_input(const struct loader *loader, const char *path)
{
	struct stat info;
	if (stat(path, &info) != 0)
		return false;
	vec_each(entry, &loader->entries) {
		bool used = entry->file.named || entry->passed_over ||
		            (entry->reports.count &&
		             (entry->reports.items[0]->format || report_has_data(entry->reports.items[0])));
		if (used && entry->file.stamp.device == info.st_dev &&
		    entry->file.stamp.inode == info.st_ino)
			return true;
	}
	return false;
}

size_t loader_awaiting_consent(const struct loader *loader)
{
	size_t count = 0;
	vec_each(entry, &loader->entries)
		count += entry->wants_consent;
	return count;
}

void loader_free(struct loader *loader)
{
	vec_each(entry, &loader->entries)
		entry_free(entry);
	vec_each(pattern, &loader->patterns)
		regex_free(*pattern);
	vec_free(&loader->entries);
	vec_free(&loader->patterns);
	notes_free(&loader->walk_notes);
	walker_free(&loader->walker);
}
