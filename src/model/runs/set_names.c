/* What runs and sets are called. */
#include "base/os/path.h"
#include "model/runs/set_builder.h"
#include "model/runs/stems.h"

size_t shared_folder_length(const struct runs *runs)
{
	const char *first = runs->count ? runs->items[0]->folder : "";
	size_t len = strlen(first);
	vec_each(run, runs) {
		const char *other = (*run)->folder;
		while (len > 0 && (strncmp(first, other, len) != 0 || (first[len] && first[len] != '/') ||
		                   (other[len] && other[len] != '/')))
			len--;
	}
	return len;
}

const char *folder_below(const struct run *run, size_t shared)
{
	return run->folder + shared + (run->folder[shared] == '/');
}

static void name_runs(const struct runs *runs)
{
	size_t shared = shared_folder_length(runs);
	for (size_t i = 0; i < runs->count; i++) {
		struct run *run = runs->items[i];
		struct text name = {0};
		text_add(&name, folder_below(run, shared));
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

/* A folder with one program names its set. Otherwise the stem does, after the folder. */
static char *automatic_name(const struct set_builder *builder, const struct masked *founder)
{
	bool shares_folder = false;
	vec_each(other, &builder->founders)
		shares_folder |= (*other)->folder == founder->folder && (*other)->stem != founder->stem;
	struct text name = {0};
	add_unmasked(&name, span_of(founder->folder));
	if (shares_folder || !name.len)
		add_unmasked(&name, span_of(founder->stem));
	if (!name.len)
		text_add(&name, path_base(founder->run->folder));
	return name.len ? text_take(&name) : xstrdup("all");
}

enum qualifier { BY_TOOL, BY_COMMAND, BY_NUMBER, QUALIFIERS };

static char *qualify(const struct set *set, enum qualifier qualifier, const struct set *similar,
                     size_t number)
{
	const struct run *run = set->all_runs.items[0];
	if (qualifier == BY_TOOL && set->tool != similar->tool)
		return xasprintf("%s (%s)", set->name, tool_name(set->tool));
	if (qualifier == BY_COMMAND && run->command)
		return xasprintf("%s: %s", set->name, run->command);
	return qualifier == BY_NUMBER ? xasprintf("%s #%zu", set->name, number) : xstrdup(set->name);
}

static void make_names_distinct(const struct sets *sets, enum qualifier qualifier)
{
	struct strpool names = {0};
	VEC(struct sets) name_index = {0};
	vec_each(set, sets) {
		if ((*set)->traced_set)
			continue;
		size_t id = strpool_add(&names, span_of((*set)->name));
		if (id == name_index.count)
			vec_add(&name_index, (struct sets){0});
		vec_add(&name_index.items[id], *set);
	}
	vec_each(group, &name_index) {
		for (size_t i = 0; group->count > 1 && i < group->count; i++) {
			struct set *set = group->items[i];
			const struct set *other =
				set->tool != group->items[0]->tool ? group->items[0] : *vec_last(group);
			char *name = qualify(set, qualifier, other, i + 1);
			free(set->name);
			set->name = name;
		}
		vec_free(group);
	}
	vec_free(&name_index);
	strpool_free(&names);
}

void name_sets(struct set_builder *builder, enum set_rule rule)
{
	const struct sets *sets = &builder->model->sets;
	if (rule == SETS_SPLIT)
		name_runs(&builder->model->runs);
	for (size_t i = 0; i < sets->count; i++) {
		const struct masked *founder = builder->founders.items[i];
		if (rule != SETS_SPLIT)
			name_runs(&sets->items[i]->all_runs);
		sets->items[i]->name = rule == SETS_AUTOMATIC
		                           ? automatic_name(builder, founder)
		                           : xstrdup(rule == SETS_MERGED ? "all" : founder->run->name);
	}
	for (enum qualifier qualifier = 0; qualifier < QUALIFIERS; qualifier++)
		make_names_distinct(sets, qualifier);
	vec_each(set, sets)
		if ((*set)->traced_set)
			string_replace(&(*set)->name, (*set)->traced_set->name);
}
