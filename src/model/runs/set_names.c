/* What runs and sets are called. */
#include "base/os/path.h"
#include "model/runs/name_fields.h"
#include "model/runs/set_builder.h"
#include "model/runs/stems.h"

size_t runs_shared_folder(const struct runs *runs)
{
	const char *first = runs->count ? runs->items[0]->folder : "";
	size_t len = strlen(first);
	vec_each(run, runs)
		len = shared_folder_length(first, len, (*run)->folder);
	return len;
}

void name_runs(const struct runs *runs)
{
	size_t shared = runs_shared_folder(runs);

	for (size_t i = 0; i < runs->count; i++) {
		struct run *run = runs->items[i];
		struct text name = {0};
		text_add(&name, folder_below(run->folder, shared));
		if (*run->stem || !name.len) {
			text_separate(&name, "/");
			text_add(&name, *run->stem ? run->stem : path_base(run->folder));
		}

		if (run->rank)
			text_addf(&name, " rank %s", run->rank);
		if (run->ordinal || (i + 1 < runs->count && runs->items[i + 1]->ordinal))
			text_addf(&name, " #%zu", run->ordinal + 1);

		free(run->name);
		run->name = text_take(&name);
	}
}

static bool records_each_rank_once(const struct runs *runs)
{
	struct idmap ranks = {0};
	vec_each(run, runs)
		if ((*run)->has_world_rank)
			idmap_add(&ranks, KEY((*run)->world_rank, 0, 0));

	bool once = runs->count > 1 && ranks.keys.count == runs->count;
	idmap_free(&ranks);
	return once;
}

static int compare_ranks(const void *a, const void *b)
{
	const struct run *x = *(struct run *const *)a, *y = *(struct run *const *)b;
	return COMPARE(x->world_rank, y->world_rank);
}

/* Ranks go in order, and are called by their number where their names give a process id or time. */
static void order_ranks(struct runs *runs)
{
	vec_sort(runs, compare_ranks);

	vec_each(run, runs)
		if (!has_id_number(span_of((*run)->stem)) || strcasestr((*run)->stem, "rank"))
			return;

	vec_each(run, runs) {
		free((*run)->name);
		(*run)->name = xasprintf("rank%lld", (long long)(*run)->world_rank);
	}
}

/* A folder with one program names its set. Otherwise the stem does, after the folder. */
static char *automatic_name(const struct set *set, const struct set_label *label,
                            bool shares_folder)
{
	struct text name = {0};
	add_unmasked(&name, span_of(label->folder));
	if (shares_folder || !name.len)
		add_unmasked(&name, span_of(label->stem));

	if (!name.len) {
		const char *folder = set->all_runs.items[0]->folder;
		size_t len = runs_shared_folder(&set->all_runs);
		char *shared = span_dup(span_at(folder, len));
		text_add(&name, path_base(shared));
		free(shared);
	}
	return name.len ? text_take(&name) : xstrdup("all");
}

void name_sets(struct set_builder *builder, enum set_rule rule)
{
	struct idmap folders = {0};
	VEC(const char *) only_stem = {0}; /* of each folder; NULL if it has several */
	vec_each(label, &builder->labels) {
		size_t id = idmap_add(&folders, KEY(label->folder, 0, 0));
		if (id == only_stem.count)
			vec_add(&only_stem, label->stem);
		else if (only_stem.items[id] != label->stem)
			only_stem.items[id] = NULL;
	}

	for (size_t i = 0; i < builder->labels.count; i++) {
		struct set *set = builder->model->sets.items[i];
		const struct set_label *label = &builder->labels.items[i];
		bool shares_folder = !only_stem.items[idmap_find(&folders, KEY(label->folder, 0, 0))];

		name_runs(&set->all_runs);
		if (records_each_rank_once(&set->all_runs))
			order_ranks(&set->all_runs);

		set->name =
			rule == SETS_MERGED ? xstrdup("all") : automatic_name(set, label, shares_folder);
	}

	vec_free(&only_stem);
	idmap_free(&folders);
}

static const struct run *first_run(const struct set *set)
{
	return set->all_runs.items[0];
}

static struct span tool_of(const struct set *set)
{
	return span_of(tool_name(set->tool));
}

static struct span command_of(const struct set *set)
{
	struct span command = span_of("");
	for (size_t i = 0; !command.len && i < set->all_runs.count; i++)
		command = span_of(set->all_runs.items[i]->command);

	span_chop(&command, " " UNKNOWN_ARGUMENTS);
	return command;
}

static struct span device_of(const struct set *set)
{
	return run_device(first_run(set));
}

static struct span first_run_of(const struct set *set)
{
	return span_of(first_run(set)->name);
}

/* What can tell sets of one name apart, from the most telling. */
static const struct qualifier {
	struct span (*of)(const struct set *set); /* NULL to number them */
	const char *before, *after;
} qualifiers[] = {
	{.of = tool_of, .before = " (", .after = ")"},
	{.of = command_of, .before = ": ", .after = ""},
	{.of = device_of, .before = " on ", .after = ""},
	{.of = first_run_of, .before = ": ", .after = ""},
	{0},
};

static bool tells_apart(const struct qualifier *qualifier, const struct sets *namesakes)
{
	vec_each(set, namesakes)
		if (!qualifier->of || !span_equal(qualifier->of(*set), qualifier->of(namesakes->items[0])))
			return namesakes->count > 1;
	return false;
}

static void qualify(struct set *set, const struct qualifier *qualifier, size_t number)
{
	if (qualifier->of && !qualifier->of(set).len)
		return;

	char *name = qualifier->of ? xasprintf("%s%s%.*s%s", set->name, qualifier->before,
	                                       SPAN_ARG(qualifier->of(set)), qualifier->after)
	                           : xasprintf("%s #%zu", set->name, number);
	free(set->name);
	set->name = name;
}

/* Returns whether any sets had the same name. */
static bool qualify_namesakes(const struct sets *sets, const struct qualifier *qualifier)
{
	struct strpool names = {0};
	VEC(struct sets) by_name = {0};
	vec_each(set, sets) {
		if ((*set)->traced_set)
			continue;

		size_t id = strpool_add(&names, span_of((*set)->name));
		if (id == by_name.count)
			vec_add(&by_name, (struct sets){0});
		vec_add(&by_name.items[id], *set);
	}

	bool any = false;
	vec_each(namesakes, &by_name) {
		any |= namesakes->count > 1;
		if (tells_apart(qualifier, namesakes))
			for (size_t i = 0; i < namesakes->count; i++)
				qualify(namesakes->items[i], qualifier, i + 1);
		vec_free(namesakes);
	}

	vec_free(&by_name);
	strpool_free(&names);
	return any;
}

void make_set_names_distinct(const struct sets *sets)
{
	for (size_t i = 0; i < ARRAY_LEN(qualifiers); i++)
		if (!qualify_namesakes(sets, &qualifiers[i]))
			break;

	vec_each(set, sets)
		if ((*set)->traced_set)
			string_replace(&(*set)->name, (*set)->traced_set->name);
}
