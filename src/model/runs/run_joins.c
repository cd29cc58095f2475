/* One run under several names, and several runs under one. */
#include "base/os/path.h"
#include "model/runs/drafts.h"
#include "model/runs/likeness.h"
#include "model/runs/stems.h"

/* What rounding can do to a total. ncu prints as few as three digits. */
#define ROUNDING 1e-4L
#define NCU_ROUNDING 1e-2L

/* Two forms of one table may differ in a few rows. Beyond this, they are of two executions. */
#define FORM_TOLERANCE 0.05L

struct draft_groups {
	struct idmap ids;
	VEC(struct indexes) lists;
};

static void groups_add(struct draft_groups *groups, struct key key, size_t draft)
{
	size_t id = idmap_add(&groups->ids, key);
	if (id == groups->lists.count)
		vec_add(&groups->lists, (struct indexes){0});
	vec_add(&groups->lists.items[id], draft);
}

static void groups_free(struct draft_groups *groups)
{
	vec_each(list, &groups->lists)
		vec_free(list);
	vec_free(&groups->lists);
	idmap_free(&groups->ids);
}

static void move_parts(struct parts *to, struct draft *from)
{
	vec_each(part, &from->parts)
		vec_add(to, *part);
	vec_free(&from->parts);
}

static bool differ(long double a, long double b, long double tolerance)
{
	return fabsl(a - b) > tolerance * fmaxl(a, b);
}

static bool have_same_calls(const struct part *a, const struct part *b)
{
	return !differ(part_calls(a), part_calls(b), 0);
}

/* A summary may be cut short and a trace cut off, so fewer calls alone prove nothing. */
static bool forms_contradict(const struct part *a, const struct part *b)
{
	bool one_execution = a->origin.tool == TOOL_NSYS || a->origin.tool == TOOL_ROCPROF;
	if (a->kind != PART_KERNELS || !one_execution || part_is_empty(a) || part_is_empty(b) ||
	    a->origin.second_best || b->origin.second_best ||
	    !differ(part_total(a), part_total(b), FORM_TOLERANCE))
		return false;

	return have_same_calls(a, b) || kernels_mostly_differ(a, b);
}

bool parts_contradict(const struct part *a, const struct part *b)
{
	const struct origin *x = &a->origin, *y = &b->origin;
	if (x->command && y->command && x->command != y->command && x->tool != TOOL_NVPROF)
		return true;
	if (a->kind != b->kind || !a->timed || !b->timed || a->report == b->report)
		return false;
	if (x->form != y->form || x->traced != y->traced)
		return forms_contradict(a, b);

	long double rounding = x->tool == TOOL_NCU ? NCU_ROUNDING : ROUNDING;
	return !x->second_best && !y->second_best &&
	       (!have_same_calls(a, b) || differ(part_total(a), part_total(b), rounding));
}

static const struct part *find_part(const struct draft *draft, enum part_kind kind)
{
	vec_each(part, &draft->parts)
		if ((*part)->kind == kind && !part_is_empty(*part))
			return *part;
	return NULL;
}

static bool has_form(const struct draft *draft, enum form form)
{
	vec_each(part, &draft->parts)
		if ((*part)->origin.form == form)
			return true;
	return false;
}

static bool is_printed_only(const struct draft *draft)
{
	return !has_form(draft, FORM_DATABASE) && !has_form(draft, FORM_CSV);
}

/* False if it has no such table with times. */
static bool find_sums(const struct draft *draft, enum part_kind kind, struct key *sums)
{
	const struct part *part = find_part(draft, kind);
	long double total = part ? part_total(part) : NAN, calls = part ? part_calls(part) : NAN;
	if (!(total > 0 && total < 0x1p63L && calls > 0 && calls < 0x1p63L))
		return false;

	*sums = KEY(draft->origin->tool * PART_KINDS + kind, (uint64_t)calls, (uint64_t)total);
	return true;
}

/*
 * What "nsys profile --stats=true" prints is the run that it exports. The log names that export,
 * but later jobs reuse the name, so the sums decide: two runs never agree to the nanosecond.
 */
static void join_logs_to_exports(struct assembly *assembly)
{
	static const enum part_kind kinds[] = {PART_KERNELS, PART_API};
	struct draft *drafts = assembly->drafts.items;
	struct draft_groups exports = {0};
	struct key sums;

	for (size_t i = 0; i < assembly->drafts.count; i++)
		for (size_t k = 0; k < ARRAY_LEN(kinds) && has_form(&drafts[i], FORM_DATABASE); k++)
			if (find_sums(&drafts[i], kinds[k], &sums))
				groups_add(&exports, sums, i);

	vec_each(log, &assembly->drafts) {
		enum part_kind kind = find_part(log, PART_KERNELS) ? PART_KERNELS : PART_API;
		if (log->origin->tool != TOOL_NSYS || !is_printed_only(log) || !find_sums(log, kind, &sums))
			continue;

		size_t id = idmap_find(&exports.ids, sums);
		if (id != NOT_FOUND)
			move_parts(&drafts[exports.lists.items[id].items[0]].parts, log);
	}

	groups_free(&exports);
}

static bool is_pass_folder(struct span name)
{
	return (span_skip(&name, "pmc_") || span_skip(&name, "pass_")) && name.len &&
	       span_all_digits(name);
}

/* The folder without rocprofv3's pmc_N, which a host's may follow. NULL if it has none. */
static const char *without_pass_folder(struct assembly *assembly, const char *folder)
{
	struct span above = path_folder(folder), host = span_of("");
	if (!is_pass_folder(span_of(path_base(folder)))) {
		size_t slash = span_find_last(above, "/");
		if (slash == NOT_FOUND || !is_pass_folder(span_after(above, slash + 1)))
			return NULL;

		host = span_of(span_end(above));
		above.len = slash;
	}

	char *joined = xasprintf("%.*s%.*s", SPAN_ARG(above), SPAN_ARG(host));
	const char *interned = strpool_intern(&assembly->strings, span_of(joined));
	free(joined);
	return interned;
}

static void join_passes(struct assembly *assembly, const struct indexes *passes)
{
	struct draft *first = &assembly->drafts.items[passes->items[0]];
	const struct part *kernels = find_part(first, PART_KERNELS);

	for (size_t i = 1; kernels && i < passes->count; i++) {
		struct draft *pass = &assembly->drafts.items[passes->items[i]];
		const struct part *others = find_part(pass, PART_KERNELS);
		if (others && kernels_fingerprint(others) == kernels_fingerprint(kernels))
			move_parts(&first->passes, pass);
	}
}

/* Each pass starts the program anew, so its processes are known by their order, not their ids. */
static void join_pass_folders(struct assembly *assembly)
{
	struct draft_groups processes = {0}, passes = {0};

	for (size_t i = 0; i < assembly->drafts.count; i++) {
		struct draft *draft = &assembly->drafts.items[i];
		const char *folder = draft->parts.count && draft->origin->tool == TOOL_ROCPROF
		                         ? without_pass_folder(assembly, draft->folder)
		                         : NULL;
		if (!folder)
			continue;

		struct span stem = span_of(draft->stem);
		const char *rest =
			strpool_intern(&assembly->strings, span_after(stem, leading_process_id(stem).len));
		groups_add(&processes, KEY(draft->folder, rest, 0), i);

		size_t id = idmap_find(&processes.ids, KEY(draft->folder, rest, 0));
		groups_add(&passes, KEY(folder, rest, processes.lists.items[id].count), i);
	}

	vec_each(list, &passes.lists) {
		struct draft *first = &assembly->drafts.items[list->items[0]];
		join_passes(assembly, list);
		if (first->passes.count)
			first->folder = without_pass_folder(assembly, first->folder);
	}

	groups_free(&processes);
	groups_free(&passes);
}

/* rocprof-compute gathers its passes in pmc_perf.csv, and leaves these beside it. */
static bool is_workload_file(const char *stem)
{
	struct span name = span_of(stem);
	return span_is(name, "timestamps") || span_is(name, "pmc_dispatch_info") ||
	       span_starts(name, "pmc_perf_") || span_starts(name, "SQ_") || span_starts(name, "SQC_");
}

static void join_workloads(struct assembly *assembly)
{
	struct draft_groups workloads = {0};
	struct draft *drafts = assembly->drafts.items;

	for (size_t i = 0; i < assembly->drafts.count; i++)
		if (drafts[i].parts.count && strcmp(drafts[i].stem, "pmc_perf") == 0)
			groups_add(&workloads, KEY(drafts[i].folder, 0, 0), i);

	for (size_t i = 0; workloads.lists.count && i < assembly->drafts.count; i++) {
		size_t id = idmap_find(&workloads.ids, KEY(drafts[i].folder, 0, 0));
		if (id != NOT_FOUND && is_workload_file(drafts[i].stem))
			vec_add(&workloads.lists.items[id], i);
	}

	vec_each(list, &workloads.lists)
		join_passes(assembly, list);
	groups_free(&workloads);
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

/* A trace or a stand-in may repeat a summary, as long as they count the same calls and time. */
static bool repeats(const struct part *a, const struct part *b)
{
	if (a->origin.traced == b->origin.traced && a->origin.second_best == b->origin.second_best)
		return false;
	if (!have_same_calls(a, b))
		return false;

	if (a->timed && b->timed && !differ(part_total(a), part_total(b), ROUNDING))
		return true;
	return !differ(part_total(a), part_total(b), FORM_TOLERANCE) && !kernels_mostly_differ(a, b);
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
		first->stem = strpool_intern(&assembly->strings,
		                             shared_words(span_of(first->stem), span_of(other->stem)));
		move_parts(&first->parts, other);
	}
}

/* People give each report of one run its own prefix. */
static void join_scattered_tables(struct assembly *assembly)
{
	struct draft_groups folders = {0};
	for (size_t i = 0; i < assembly->drafts.count; i++) {
		const struct draft *draft = &assembly->drafts.items[i];
		if (draft->parts.count)
			groups_add(&folders, KEY(draft->folder, draft->origin->tool, 0), i);
	}

	vec_each(group, &folders.lists)
		join_if_complementary(assembly, group);
	groups_free(&folders);
}

void join_drafts(struct assembly *assembly)
{
	join_logs_to_exports(assembly);
	join_scattered_tables(assembly);
	join_pass_folders(assembly);
	join_workloads(assembly);
}
