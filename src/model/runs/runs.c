/* Which parts belong to one run, by their folders and stems. */
#include "base/os/path.h"
#include "model/runs/drafts.h"
#include "model/runs/passes.h"
#include "model/runs/run_sources.h"
#include "model/runs/stems.h"

/* Thousands of logs may each name "report1", and must not each be tried against all the others. */
enum { COPIES_TRIED = 32 };

/* A name that the logs of one folder give to kernels whose own files are not there. */
struct claim {
	const struct part *first;
	bool contested; /* another log gives it to another run */
};

struct finder {
	struct assembly assembly;
	struct idmap ids; /* of the drafts */

	struct idmap stem_ids;
	VEC(struct indexes) by_stem; /* the drafts that files of their own have made */

	struct idmap name_ids;
	struct indexes copy_counts; /* how many runs have claimed each name */

	struct idmap claim_ids;
	VEC(struct claim) claims;
};

/* What one log says of a stem that it names. */
struct mention {
	const char *rank, *path; /* the first that came with it */
	bool several_ranks, several_paths;
};

struct mentions {
	struct idmap ids;
	VEC(struct mention) list;
};

static const char *intern(struct finder *finder, struct span text)
{
	return strpool_intern(&finder->assembly.strings, text);
}

static const char *stem_of_part(struct finder *finder, const struct part *part)
{
	return intern(finder, span_of(part->origin.stem ? path_base(part->origin.stem) : NULL));
}

static struct mention *mention_of(struct mentions *mentions, const char *name,
                                  const struct origin *origin)
{
	size_t id = idmap_add(&mentions->ids, KEY(name, 0, 0));
	if (id == mentions->list.count)
		vec_add(&mentions->list, (struct mention){.rank = origin->rank, .path = origin->stem});
	return &mentions->list.items[id];
}

static void find_mentions(struct finder *finder, const struct report *report,
                          struct mentions *mentions)
{
	vec_each(part, &report->parts) {
		const struct origin *origin = &(*part)->origin;
		if (!origin->stem_logged)
			continue;

		struct mention *of_path = mention_of(mentions, origin->stem, origin);
		of_path->several_ranks |= of_path->rank != origin->rank;

		struct mention *of_stem = mention_of(mentions, stem_of_part(finder, *part), origin);
		of_stem->several_paths |= of_stem->path != origin->stem;
	}
}

/* A log says "Processing [results/x.sqlite]": find the folder that holds that run's own files. */
static const char *logged_folder(struct finder *finder, const struct part *part, const char *stem,
                                 bool in_several_folders)
{
	const char *own = intern(finder, span_of(part->report->folder));
	struct span stated = path_folder(part->origin.stem);
	while (span_skip(&stated, "./") || span_skip(&stated, "../"))
		continue;
	if (!stated.len || span_is(stated, ".") || span_is(stated, ".."))
		return own;

	char *suffix = xasprintf("%s%.*s", span_first(stated) == '/' ? "" : "/", SPAN_ARG(stated));
	size_t id = idmap_find(&finder->stem_ids, KEY(stem, 0, 0)), found_count = 0;
	const char *found = NULL;
	bool beside = false;
	for (size_t i = 0; id != NOT_FOUND && i < finder->by_stem.items[id].count; i++) {
		const char *folder =
			finder->assembly.drafts.items[finder->by_stem.items[id].items[i]].folder;
		beside |= folder == own;
		if (folder != found && span_ends(span_of(folder), suffix)) {
			found = folder;
			found_count++;
		}
	}

	/* The files may have been copied next to the log, unless it names that stem in two folders. */
	if (found_count != 1 && beside && !in_several_folders) {
		found = own;
	} else if (found_count != 1) {
		char *below = xasprintf("%s%s", own, suffix);
		found = intern(finder, span_of(below));
		free(below);
	}

	free(suffix);
	return found;
}

static bool has_own_files(const struct finder *finder, const char *stem)
{
	return idmap_find(&finder->stem_ids, KEY(stem, 0, 0)) != NOT_FOUND;
}

/* nsys numbers its default name by what else was in the folder, so all of those are one claim. */
static struct key claim_key(struct finder *finder, const struct part *part)
{
	struct span path = span_of(part->origin.stem), number = span_of(path_base(path.data));
	if (span_skip(&number, "report") && span_all_digits(number))
		path.len -= number.len;
	return KEY(intern(finder, span_of(part->report->folder)), intern(finder, path), 0);
}

static bool makes_claim(struct finder *finder, const struct part *part)
{
	return part->origin.stem_logged && part->kind == PART_KERNELS &&
	       !has_own_files(finder, stem_of_part(finder, part));
}

static void add_claims(struct finder *finder, const struct report *log)
{
	vec_each(part, &log->parts) {
		if (!makes_claim(finder, *part))
			continue;

		size_t id = idmap_add(&finder->claim_ids, claim_key(finder, *part));
		if (id == finder->claims.count)
			vec_add(&finder->claims, (struct claim){.first = *part});

		struct claim *claim = &finder->claims.items[id];
		claim->contested |= parts_contradict(claim->first, *part);
	}
}

/*
 * If naive.log and tiled.log both processed "report1", their own names tell the runs apart. Returns
 * the folder that such a log stands for, or NULL.
 */
static const char *folder_of_rival_log(struct finder *finder, const struct report *log)
{
	bool contested = false;
	vec_each(part, &log->parts)
		if (makes_claim(finder, *part))
			contested |=
				finder->claims.items[idmap_find(&finder->claim_ids, claim_key(finder, *part))]
					.contested;
	if (!contested)
		return NULL;

	char *path = xasprintf("%s/%.*s", log->folder, SPAN_ARG(name_without_extension(log->path)));
	const char *folder = intern(finder, span_of(path));
	free(path);
	return folder;
}

static struct draft identify(struct finder *finder, struct mentions *mentions,
                             const struct part *part)
{
	const struct origin *origin = &part->origin;
	struct draft draft = {.origin = origin,
	                      .stem = stem_of_part(finder, part),
	                      .rank = origin->rank,
	                      .ordinal = origin->ordinal};
	if (!origin->stem_logged) {
		draft.folder = intern(finder, span_of(part->report->folder));
		return draft;
	}

	/* Where each rank of a log processes its own file, the stem alone says which run that is. */
	if (!mention_of(mentions, origin->stem, origin)->several_ranks)
		draft.rank = NULL;
	draft.folder = logged_folder(finder, part, draft.stem,
	                             mention_of(mentions, draft.stem, origin)->several_paths);
	return draft;
}

static struct key key_of(struct finder *finder, const struct draft *draft, size_t copy)
{
	uint64_t rank = strpool_add(&finder->assembly.strings, span_of(draft->rank));
	return KEY(draft->folder, draft->stem,
	           (rank << 32) + (draft->ordinal + copy) * TOOL_COUNT + draft->origin->tool);
}

/* `wanted` has a draft for each of the report's parts. */
static bool fits(struct finder *finder, const struct report *report, const struct draft *wanted,
                 size_t copy)
{
	for (size_t i = 0; i < report->parts.count; i++) {
		size_t id = idmap_find(&finder->ids, key_of(finder, &wanted[i], copy));
		if (id != NOT_FOUND)
			vec_each(other, &finder->assembly.drafts.items[id].parts)
				if (parts_contradict(report->parts.items[i], *other))
					return false;
	}
	return true;
}

/* Files that claim one name and disagree are numbered runs of that name. */
static size_t choose_copy(struct finder *finder, const struct report *report,
                          const struct draft *wanted)
{
	size_t id = idmap_add(&finder->name_ids, key_of(finder, wanted, 0));
	if (id == finder->copy_counts.count)
		vec_add(&finder->copy_counts, 0);

	size_t *copies = &finder->copy_counts.items[id], copy = 0;
	while (!fits(finder, report, wanted, copy))
		copy = copy == COPIES_TRIED ? MAX(*copies, copy + 1) : copy + 1;

	*copies = MAX(*copies, copy + 1);
	return copy;
}

static void add_draft(struct finder *finder, struct draft draft)
{
	if (!draft.origin->stem_logged) {
		size_t id = idmap_add(&finder->stem_ids, KEY(draft.stem, 0, 0));
		if (id == finder->by_stem.count)
			vec_add(&finder->by_stem, (struct indexes){0});
		vec_add(&finder->by_stem.items[id], finder->assembly.drafts.count);
	}
	vec_add(&finder->assembly.drafts, draft);
}

static void add_report(struct finder *finder, const struct report *report)
{
	struct mentions mentions = {0};
	find_mentions(finder, report, &mentions);

	struct draft *wanted = xcalloc(report->parts.count, sizeof *wanted);
	const char *rival_folder = folder_of_rival_log(finder, report);
	for (size_t i = 0; i < report->parts.count; i++) {
		wanted[i] = identify(finder, &mentions, report->parts.items[i]);
		if (rival_folder && wanted[i].origin->stem_logged && !has_own_files(finder, wanted[i].stem))
			wanted[i].folder = rival_folder;
	}
	size_t copy = choose_copy(finder, report, wanted);

	for (size_t i = 0; i < report->parts.count; i++) {
		size_t id = idmap_add(&finder->ids, key_of(finder, &wanted[i], copy));
		wanted[i].ordinal += copy;
		if (id == finder->assembly.drafts.count)
			add_draft(finder, wanted[i]);
		vec_add(&finder->assembly.drafts.items[id].parts, report->parts.items[i]);
	}

	free(wanted);
	vec_free(&mentions.list);
	idmap_free(&mentions.ids);
}

static bool names_other_files(const struct report *report)
{
	vec_each(part, &report->parts)
		if ((*part)->origin.stem_logged)
			return true;
	return false;
}

/* It holds only if it took in all of the run's traces. */
static void find_outline(struct run *run)
{
	const struct part *owner = NULL;
	for (size_t kind = 0; kind < PART_METRICS; kind++)
		if (run->traces[kind] && run->traces[kind]->outline)
			owner = run->traces[kind];

	for (size_t kind = 0; owner && kind < PART_METRICS; kind++)
		if (run->traces[kind] &&
		    !same_string(run->traces[kind]->report->digest, owner->report->digest))
			return;
	run->outline = owner ? owner->outline : NULL;
}

static struct run *make_run(struct model *model, const struct draft *draft)
{
	struct run *run = xcalloc(1, sizeof *run);
	run->tool = draft->origin->tool;
	run->folder = xstrdup(draft->folder);
	run->stem = xstrdup(draft->stem);
	run->rank = draft->rank ? draft->rank : draft->origin->rank;
	run->ordinal = draft->ordinal;

	vec_each(part, &draft->parts)
		run_offer_part(run, *part);
	run_settle_sources(run, &model->notes);
	find_outline(run);
	run_add_passes(run, draft->passes.items, draft->passes.count);
	return run;
}

static int compare_runs(const void *a, const void *b)
{
	const struct run *x = *(struct run *const *)a, *y = *(struct run *const *)b;
	int order = natural_compare(x->folder, y->folder);
	if (!order)
		order = natural_compare(x->stem, y->stem);
	if (!order)
		order = COMPARE(x->tool, y->tool);
	if (!order)
		order = natural_compare(span_of(x->rank).data, span_of(y->rank).data);
	return order ? order : COMPARE(x->ordinal, y->ordinal);
}

static void finder_free(struct finder *finder)
{
	vec_each(draft, &finder->assembly.drafts) {
		vec_free(&draft->parts);
		vec_free(&draft->passes);
	}
	vec_free(&finder->assembly.drafts);
	strpool_free(&finder->assembly.strings);

	vec_each(list, &finder->by_stem)
		vec_free(list);
	vec_free(&finder->by_stem);
	vec_free(&finder->copy_counts);
	idmap_free(&finder->ids);
	idmap_free(&finder->stem_ids);
	idmap_free(&finder->name_ids);
	vec_free(&finder->claims);
	idmap_free(&finder->claim_ids);
}

void model_find_runs(struct model *model)
{
	struct finder finder = {0};

	/* Logs come last, so that they can find the files that they name. */
	vec_each(report, &model->reports)
		if ((*report)->parts.count && !names_other_files(*report))
			add_report(&finder, *report);
	vec_each(report, &model->reports)
		add_claims(&finder, *report);
	vec_each(report, &model->reports)
		if (names_other_files(*report))
			add_report(&finder, *report);

	join_drafts(&finder.assembly);

	vec_each(draft, &finder.assembly.drafts)
		if (draft->parts.count)
			vec_add(&model->runs, make_run(model, draft));
	vec_sort(&model->runs, compare_runs);
	finder_free(&finder);
}
