#include "jobs/digest/plan.h"

#include "base/os/path.h"
#include "model/runs/stems.h"
#include "readers/digest/digest.h"
#include "readers/digest/records.h"

enum { READABLE_NAME_LIMIT = 100 };

struct planner {
	struct digest_units *units;
	struct strpool places;
	char *campaign; /* the folder that holds the output folder, with a closing slash */
};

/*
 * Where the output lies among the runs, a place is relative. Moving both then replaces the digests,
 * where new names would have every run counted twice.
 */
static char *place_of(const struct planner *planner, const struct file *file)
{
	char *place = xasprintf("%s/%.*s", file->folder, SPAN_ARG(stem_of(file->path)));
	if (span_starts(span_of(place), planner->campaign)) {
		char *relative = xstrdup(place + strlen(planner->campaign));
		free(place);
		return relative;
	}
	return place;
}

/* The stem is for people. The hash keeps one stem in two folders apart. */
static char *name_of(const struct file *file, const char *place)
{
	struct span stem = stem_of(file->path);
	stem = span_head(stem.len ? stem : span_of(path_base(file->folder)), READABLE_NAME_LIMIT);
	struct text name = {0};

	for (size_t i = 0; i < stem.len; i++) {
		bool safe = is_word(stem.data[i]) || (i > 0 && is_one_of(stem.data[i], ".-+="));
		text_add_span(&name, safe ? span_at(stem.data + i, 1) : span_of("_"));
	}

	text_separate(&name, "-");
	text_addf(&name, "%016llx." DIGEST_EXTENSION, (unsigned long long)span_hash(span_of(place)));
	return text_take(&name);
}

static void add_file(struct planner *planner, const struct file *file)
{
	char *place = place_of(planner, file);
	size_t id = strpool_add(&planner->places, span_of(place));
	if (id == planner->units->count)
		vec_add(planner->units, (struct digest_unit){.name = name_of(file, place)});
	vec_add(&planner->units->items[id].files, *file);
	free(place);
}

static uint64_t hash_of_rules(const struct ruleset *rules)
{
	struct text all = {0};
	text_addf(&all, "%d", DIGEST_VERSION);
	vec_each(file, rules)
		text_addf(&all, "\n%s\n%s", (*file)->name, (*file)->source);
	uint64_t hash = span_hash(text_span(&all));
	text_free(&all);
	return hash;
}

/* A sum, so that the order of the arguments does not matter. Inodes differ between machines. */
static int64_t fingerprint_of(const struct digest_unit *unit, uint64_t rules_hash)
{
	uint64_t sum = rules_hash;
	vec_each(file, &unit->files) {
		char *version = file_version(file->folder, file->path, &file->stamp);
		sum += span_hash(span_of(version));
		free(version);
	}
	return MAX((int64_t)(sum >> 1), FINGERPRINT_INCOMPLETE + 1);
}

static char *campaign_of(const char *output)
{
	char *resolved = path_resolve(output);
	char *campaign = span_dup(span_between(resolved, path_base(resolved)));
	free(resolved);
	return campaign;
}

/* A pipe's content would be gone before anything could be checked against it. */
static bool refuse_pipes(const struct strings *paths, struct error *err)
{
	struct stat info;
	vec_each(path, paths)
		if (strcmp(*path, "-") == 0 ||
		    (stat(*path, &info) == 0 && !S_ISREG(info.st_mode) && !S_ISDIR(info.st_mode)))
			return fail(err, "%s: only files and folders can be digested", *path);
	return true;
}

bool digest_plan(const struct strings *paths, const char *output, const struct ruleset *rules,
                 struct digest_units *units, struct warnings *warnings, struct error *err)
{
	struct walker walker = {0};
	struct files files = {0};
	struct notes notes = {0};
	strings_add_all(&walker.paths, paths);

	bool listed = refuse_pipes(paths, err) && walker_list(&walker, &files, &notes, NULL, err) &&
	              path_make_folders(output, err);
	struct planner planner = {.units = units, .campaign = campaign_of(output)};

	vec_each(file, &files) {
		if (listed && strcmp(path_extension(file->path), DIGEST_EXTENSION) != 0)
			add_file(&planner, file);
		else
			file_free(file);
	}

	uint64_t rules_hash = hash_of_rules(rules);
	vec_each(unit, units) {
		vec_shrink(&unit->files);
		unit->fingerprint = fingerprint_of(unit, rules_hash);
	}

	warnings_add(warnings, &notes);
	strpool_free(&planner.places);
	free(planner.campaign);
	notes_free(&notes);
	vec_free(&files);
	walker_free(&walker);
	return listed;
}

void warnings_add(struct warnings *warnings, const struct notes *notes)
{
	vec_each(note, notes)
		if (note->level == NOTE_WARNING)
			notes_add(&warnings->notes, strpool_intern(&warnings->files, span_of(note->file)),
			          note->line, note->level, xstrdup(note->message));
}

void warnings_free(struct warnings *warnings)
{
	notes_free(&warnings->notes);
	strpool_free(&warnings->files);
	*warnings = (struct warnings){0};
}

uint64_t digest_unit_size(const struct digest_unit *unit)
{
	uint64_t size = 0;
	vec_each(file, &unit->files)
		size += file->stamp.size;
	return size;
}

size_t digest_units_count(const struct digest_units *units, enum unit_state state)
{
	size_t count = 0;
	vec_each(unit, units)
		count += unit->state == state;
	return count;
}

void digest_units_free(struct digest_units *units)
{
	vec_each(unit, units) {
		vec_each(file, &unit->files)
			file_free(file);
		vec_free(&unit->files);
		warnings_free(&unit->warnings);
		free(unit->name);
	}
	vec_free(units);
}
