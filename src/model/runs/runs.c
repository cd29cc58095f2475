/* Which parts belong to one run. */
#include "base/os/path.h"
#include "model/runs/run_sources.h"
#include "model/runs/stems.h"

/* The parts of one run, before the best of each kind is chosen. */
struct draft {
	const struct origin *origin;
	const char *folder, *stem;
	const char *rank; /* if it takes one to tell this run from others */
	size_t ordinal;
	VEC(const struct part *) parts;
};

struct assembly {
	struct strpool strings;
	struct idmap ids;
	VEC(struct draft) drafts;
};

static const char *intern(struct assembly *assembly, struct span text)
{
	return strpool_intern(&assembly->strings, text);
}

/* A log says "Processing [results/x.sqlite]": find the folder that holds that run's own files. */
static const char *logged_folder(struct assembly *assembly, const struct part *part,
                                 const char *stem)
{
	struct span stated = path_folder(part->origin.stem);
	while (span_skip(&stated, "./") || span_skip(&stated, "../"))
		continue;
	if (!stated.len || span_is(stated, ".") || span_is(stated, ".."))
		return intern(assembly, span_of(part->report->folder));
	char *suffix = xasprintf("%s%.*s", span_first(stated) == '/' ? "" : "/", SPAN_ARG(stated));
	const char *found = NULL, *beside = NULL;
	size_t found_count = 0;
	vec_each(draft, &assembly->drafts) {
		if (draft->stem != stem || draft->origin->stem_logged || draft->folder == found)
			continue;
		if (span_ends(span_of(draft->folder), suffix)) {
			found = draft->folder;
			found_count++;
		} else if (strcmp(draft->folder, part->report->folder) == 0) {
			beside = draft->folder;
		}
	}
	/* The files may have been copied next to the log, unless it names that stem in two folders. */
	vec_each(other, &part->report->parts)
		if (beside && (*other)->origin.stem_logged && (*other)->origin.stem != part->origin.stem &&
		    strcmp(path_base((*other)->origin.stem), stem) == 0)
			beside = NULL;
	char *below = xasprintf("%s%s", part->report->folder, suffix);
	const char *folder = found_count == 1 ? found
	                     : beside         ? beside
	                                      : intern(assembly, span_of(below));
	free(below);
	free(suffix);
	return folder;
}

/* Where each rank of a log processes its own file, the stem alone says which run that is. */
static const char *rank_of(const struct part *part)
{
	const struct origin *origin = &part->origin;
	if (!origin->stem_logged || !origin->rank)
		return origin->rank;
	vec_each(other, &part->report->parts)
		if ((*other)->origin.stem == origin->stem && (*other)->origin.rank != origin->rank)
			return origin->rank;
	return NULL;
}

static struct draft identify(struct assembly *assembly, const struct part *part, size_t copy)
{
	const struct origin *origin = &part->origin;
	struct draft draft = {
		.origin = origin, .rank = rank_of(part), .ordinal = origin->ordinal + copy};
	draft.stem = intern(assembly, span_of(origin->stem ? path_base(origin->stem) : NULL));
	draft.folder = origin->stem_logged ? logged_folder(assembly, part, draft.stem)
	                                   : intern(assembly, span_of(part->report->folder));
	return draft;
}

static struct key key_of(struct assembly *assembly, const struct draft *draft)
{
	size_t rank = strpool_add(&assembly->strings, span_of(draft->rank));
	return KEY(draft->folder, draft->stem,
	           ((uint64_t)rank << 32) + draft->ordinal * TOOL_COUNT + draft->origin->tool);
}

static bool differ(long double a, long double b, long double tolerance)
{
	return fabsl(a - b) > tolerance * fmaxl(a, b);
}

/* Two files that claim the same table of the same run, and disagree, are of different runs. */
static bool contradict(const struct part *a, const struct part *b)
{
	if (a->origin.command && b->origin.command && a->origin.command != b->origin.command &&
	    a->origin.tool != TOOL_NVPROF)
		return true;
	bool same_table = a->kind == b->kind && a->timed && b->timed &&
	                  a->origin.form == b->origin.form && a->origin.traced == b->origin.traced &&
	                  !a->origin.second_best && !b->origin.second_best;
	/* ncu rounds to as few as three digits. */
	long double rounding = a->origin.tool == TOOL_NCU ? 1e-2L : 1e-4L;
	return same_table && a->report != b->report &&
	       (differ(part_calls(a), part_calls(b), 0) ||
	        differ(part_total(a), part_total(b), rounding));
}

static bool fits(struct assembly *assembly, const struct report *report, size_t copy)
{
	vec_each(part, &report->parts) {
		struct draft wanted = identify(assembly, *part, copy);
		size_t id = idmap_find(&assembly->ids, key_of(assembly, &wanted));
		if (id != NOT_FOUND)
			vec_each(other, &assembly->drafts.items[id].parts)
				if (contradict(*part, *other))
					return false;
	}
	return true;
}

static void add_report(struct assembly *assembly, const struct report *report)
{
	size_t copy = 0;
	while (!fits(assembly, report, copy))
		copy++;
	vec_each(part, &report->parts) {
		struct draft draft = identify(assembly, *part, copy);
		size_t id = idmap_add(&assembly->ids, key_of(assembly, &draft));
		if (id == assembly->drafts.count)
			vec_add(&assembly->drafts, draft);
		vec_add(&assembly->drafts.items[id].parts, *part);
	}
}

static bool names_other_files(const struct report *report)
{
	vec_each(part, &report->parts)
		if ((*part)->origin.stem_logged)
			return true;
	return false;
}

static bool is_one_table(const struct draft *draft)
{
	const struct part *first = draft->parts.items[0];
	vec_each(part, &draft->parts) {
		const struct origin *origin = &(*part)->origin;
		bool copies = part_name_class(first->kind) == NAME_COPY &&
		              part_name_class((*part)->kind) == NAME_COPY;
		bool one_list = (origin->traced || origin->second_best) && origin->form != FORM_DATABASE &&
		                (*part)->report == first->report;
		if (origin->command || origin->stem_logged ||
		    ((*part)->kind != first->kind && !copies && !one_list))
			return false;
	}
	return true;
}

/* A trace or a stand-in may repeat a summary, as long as they count the same calls. */
static bool repeats(const struct part *a, const struct part *b)
{
	return (a->origin.traced != b->origin.traced ||
	        a->origin.second_best != b->origin.second_best) &&
	       !differ(part_calls(a), part_calls(b), 0);
}

static bool overlap(const struct draft *a, const struct draft *b)
{
	vec_each(x, &a->parts)
		vec_each(y, &b->parts)
			if ((*x)->kind == (*y)->kind && !repeats(*x, *y))
				return true;
	return false;
}

static void join_if_complementary(struct assembly *assembly, const struct indexes *group)
{
	struct draft *drafts = assembly->drafts.items;
	for (size_t i = 0; i < group->count; i++) {
		if (!is_one_table(&drafts[group->items[i]]))
			return;
		for (size_t j = 0; j < i; j++)
			if (overlap(&drafts[group->items[i]], &drafts[group->items[j]]))
				return;
	}
	struct draft *first = &drafts[group->items[0]];
	for (size_t i = 1; i < group->count; i++) {
		struct draft *other = &drafts[group->items[i]];
		size_t shared = 0;
		while (first->stem[shared] && first->stem[shared] == other->stem[shared])
			shared++;
		while (shared > 0 && (is_alnum(first->stem[shared]) || !is_alnum(first->stem[shared - 1])))
			shared--;
		first->stem = intern(assembly, span_at(first->stem, shared));
		vec_each(part, &other->parts)
			vec_add(&first->parts, *part);
		vec_free(&other->parts);
	}
}

/* People give each report of one run its own prefix. */
static void join_scattered_tables(struct assembly *assembly)
{
	struct idmap ids = {0};
	VEC(struct indexes) groups = {0};
	for (size_t i = 0; i < assembly->drafts.count; i++) {
		const struct draft *draft = &assembly->drafts.items[i];
		size_t id = idmap_add(&ids, KEY(draft->folder, draft->origin->tool, 0));
		if (id == groups.count)
			vec_add(&groups, (struct indexes){0});
		vec_add(&groups.items[id], i);
	}
	vec_each(group, &groups) {
		join_if_complementary(assembly, group);
		vec_free(group);
	}
	vec_free(&groups);
	idmap_free(&ids);
}

static struct run *make_run(struct model *model, const struct draft *draft)
{
	struct run *run = xcalloc(1, sizeof *run);
	run->tool = draft->origin->tool;
	run->folder = xstrdup(draft->folder);
	run->stem = xstrdup(draft->stem);
	run->rank = draft->origin->rank;
	run->ordinal = draft->ordinal;
	vec_each(part, &draft->parts)
		run_offer_part(run, *part);
	run_settle_sources(run, &model->notes);
	return run;
}

static int compare_runs(const void *a, const void *b)
{
	const struct run *x = *(struct run *const *)a, *y = *(struct run *const *)b;
	int order = natural_compare(x->folder, y->folder);
	order = order ? order : natural_compare(x->stem, y->stem);
	order = order ? order : COMPARE(x->tool, y->tool);
	order = order ? order : natural_compare(x->rank ? x->rank : "", y->rank ? y->rank : "");
	return order ? order : COMPARE(x->ordinal, y->ordinal);
}

void model_find_runs(struct model *model)
{
	struct assembly assembly = {0};
	/* Logs come last, so that they can find the files that they name. */
	for (int logs = 0; logs < 2; logs++)
		vec_each(report, &model->reports)
			if (names_other_files(*report) == logs)
				add_report(&assembly, *report);
	join_scattered_tables(&assembly);
	vec_each(draft, &assembly.drafts) {
		if (draft->parts.count)
			vec_add(&model->runs, make_run(model, draft));
		vec_free(&draft->parts);
	}
	vec_sort(&model->runs, compare_runs);
	vec_free(&assembly.drafts);
	idmap_free(&assembly.ids);
	strpool_free(&assembly.strings);
}
