/* Which runs are repeats or ranks of one program, and what runs and sets are called. */
#include "base/number.h"
#include "base/path.h"
#include "base/regex.h"
#include "model/model.h"
#include "model/stems.h"

/* A run with its repeat and rank numbers masked. The strings are in one pool. */
struct masked {
	struct run *run;
	const char *folder, *stem, *command;
	unsigned numbering;
};

struct grouping {
	struct model *model;
	struct strpool strings;
	VEC(struct masked) runs;
	VEC(const struct masked *) founders; /* the first run of each set */
};

static const char *mask(struct grouping *grouping, struct span text, unsigned *numbering)
{
	struct text masked = {0};
	*numbering |= mask_numbers(&masked, text);
	const char *string = strpool_intern(&grouping->strings, text_span(&masked));
	text_free(&masked);
	return string;
}

/* Sizes are round, and process ids rarely all are. rocprof always leads with the id. */
static bool looks_like_process_id(const struct run *run, struct span digits)
{
	int64_t number;
	return number_parse_int(digits, &number) &&
	       (run->tool == TOOL_ROCPROF || (number > 300 && number % 32 != 0 && number % 50 != 0));
}

static void mask_process_ids(struct grouping *grouping)
{
	struct idmap by_process = {0};
	for (int pass = 0; pass < 2; pass++) {
		vec_each(masked, &grouping->runs) {
			struct span digits = leading_process_id(span_of(masked->stem));
			if (!digits.len)
				continue;
			char *pattern = xasprintf("%c%s", NUMBER_MASK, masked->stem + digits.len);
			const char *stem = strpool_intern(&grouping->strings, span_of(pattern));
			free(pattern);
			if (pass == 0 && looks_like_process_id(masked->run, digits))
				idmap_add(&by_process, KEY(masked->folder, stem, 0));
			if (pass == 1 && idmap_find(&by_process, KEY(masked->folder, stem, 0)) != NOT_FOUND)
				masked->stem = stem;
		}
	}
	idmap_free(&by_process);
}

/* A run that records no command line goes with its fellows, if they all record the same. */
static void share_commands(struct grouping *grouping)
{
	struct idmap ids = {0};
	VEC(const char *) commands = {0};
	vec_each(masked, &grouping->runs) {
		if (!masked->command)
			continue;
		size_t id = idmap_add(&ids, KEY(masked->folder, masked->stem, masked->run->tool));
		if (id == commands.count)
			vec_add(&commands, masked->command);
		else if (commands.items[id] != masked->command)
			commands.items[id] = NULL;
	}
	vec_each(masked, &grouping->runs) {
		size_t id = idmap_find(&ids, KEY(masked->folder, masked->stem, masked->run->tool));
		if (!masked->command && id < commands.count)
			masked->command = commands.items[id];
	}
	vec_free(&commands);
	idmap_free(&ids);
}

/* How many bytes of folder all these runs share, ending at a whole folder name. */
static size_t shared_folder_length(const struct runs *runs)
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

static const char *below(const struct run *run, size_t shared)
{
	return run->folder + shared + (run->folder[shared] == '/');
}

static void mask_runs(struct grouping *grouping)
{
	size_t shared = shared_folder_length(&grouping->model->runs);
	vec_each(run, &grouping->model->runs) {
		struct masked masked = {.run = *run, .numbering = (*run)->rank ? NUMBERED_RANK : 0};
		unsigned ignored = 0;
		masked.folder = mask(grouping, span_of(below(*run, shared)), &masked.numbering);
		masked.stem = mask(grouping, span_of((*run)->stem), &masked.numbering);
		masked.command =
			(*run)->command ? mask(grouping, span_of((*run)->command), &ignored) : NULL;
		vec_add(&grouping->runs, masked);
	}
	mask_process_ids(grouping);
	share_commands(grouping);
}

static void gather(struct grouping *grouping, enum set_rule rule)
{
	struct sets *sets = &grouping->model->sets;
	struct idmap ids = {0};
	vec_each(masked, &grouping->runs) {
		struct run *run = masked->run;
		size_t command =
			masked->command ? strpool_add(&grouping->strings, span_of(masked->command)) + 1 : 0;
		struct key key = rule == SETS_MERGED ? KEY(0, 0, run->tool)
		                 : rule == SETS_SPLIT
		                     ? KEY(run, 0, 0)
		                     : KEY(masked->folder, masked->stem, command * TOOL_COUNT + run->tool);
		size_t id = idmap_add(&ids, key);
		if (id == sets->count) {
			struct set *set = xcalloc(1, sizeof *set);
			set->tool = run->tool;
			set->ranked = true;
			vec_add(sets, set);
			vec_add(&grouping->founders, masked);
		}
		sets->items[id]->ranked &= (masked->numbering & NUMBERED_RANK) != 0;
		vec_add(&sets->items[id]->all_runs, run);
	}
	idmap_free(&ids);
}

static void name_runs(const struct runs *runs)
{
	size_t shared = shared_folder_length(runs);
	for (size_t i = 0; i < runs->count; i++) {
		struct run *run = runs->items[i];
		struct text name = {0};
		text_add(&name, below(run, shared));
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
static char *automatic_name(const struct grouping *grouping, const struct masked *founder)
{
	bool shares_folder = false;
	vec_each(other, &grouping->founders)
		shares_folder |= (*other)->folder == founder->folder && (*other)->stem != founder->stem;
	struct text name = {0};
	add_unmasked(&name, span_of(founder->folder));
	if (shares_folder || !name.len)
		add_unmasked(&name, span_of(founder->stem));
	if (!name.len)
		text_add(&name, path_base(founder->run->folder));
	return name.len ? text_take(&name) : xstrdup("all");
}

static void link_timelines(struct grouping *grouping, enum set_rule rule)
{
	const struct sets *sets = &grouping->model->sets;
	for (size_t i = 0; rule == SETS_AUTOMATIC && i < sets->count; i++) {
		for (size_t j = 0; sets->items[i]->tool == TOOL_NCU && j < sets->count; j++) {
			const struct masked *replay = grouping->founders.items[i],
								*other = grouping->founders.items[j];
			if (other->run->tool == TOOL_NSYS && other->run->parts[PART_KERNELS] &&
			    other->folder == replay->folder && other->stem == replay->stem)
				sets->items[i]->timeline = sets->items[j];
		}
	}
}

enum qualifier { BY_TOOL, BY_COMMAND, BY_NUMBER, QUALIFIERS };

static char *qualify(const struct set *set, enum qualifier qualifier, const struct set *namesake,
                     size_t number)
{
	const struct run *run = set->all_runs.items[0];
	if (qualifier == BY_TOOL && set->tool != namesake->tool)
		return xasprintf("%s (%s)", set->name, tool_name(set->tool));
	if (qualifier == BY_COMMAND && run->command)
		return xasprintf("%s: %s", set->name, run->command);
	return qualifier == BY_NUMBER ? xasprintf("%s #%zu", set->name, number) : xstrdup(set->name);
}

static void make_names_distinct(const struct sets *sets, enum qualifier qualifier)
{
	struct strpool names = {0};
	VEC(struct sets) namesakes = {0};
	vec_each(set, sets) {
		if ((*set)->timeline)
			continue;
		size_t id = strpool_add(&names, span_of((*set)->name));
		if (id == namesakes.count)
			vec_add(&namesakes, (struct sets){0});
		vec_add(&namesakes.items[id], *set);
	}
	vec_each(group, &namesakes) {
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
	vec_free(&namesakes);
	strpool_free(&names);
}

static void name_sets(struct grouping *grouping, enum set_rule rule)
{
	const struct sets *sets = &grouping->model->sets;
	if (rule == SETS_SPLIT)
		name_runs(&grouping->model->runs);
	for (size_t i = 0; i < sets->count; i++) {
		const struct masked *founder = grouping->founders.items[i];
		if (rule != SETS_SPLIT)
			name_runs(&sets->items[i]->all_runs);
		sets->items[i]->name = rule == SETS_AUTOMATIC
		                           ? automatic_name(grouping, founder)
		                           : xstrdup(rule == SETS_MERGED ? "all" : founder->run->name);
	}
	for (enum qualifier qualifier = 0; qualifier < QUALIFIERS; qualifier++)
		make_names_distinct(sets, qualifier);
	vec_each(set, sets)
		if ((*set)->timeline)
			string_replace(&(*set)->name, (*set)->timeline->name);
}

static bool exclude_matching(const struct sets *sets, const char *pattern, struct error *err)
{
	struct regex *regex = regex_compile(pattern, REGEX_SMART_CASE, err);
	if (!regex)
		return false;
	struct matcher *matcher = matcher_new();

	vec_each(set, sets) {
		vec_each(run, &(*set)->all_runs) {
			char *full = xasprintf("%s/%s", (*set)->name, (*run)->name);
			if (matcher_run(matcher, regex, span_of((*run)->name)) == MATCH_YES ||
			    matcher_run(matcher, regex, span_of(full)) == MATCH_YES)
				(*run)->excluded = true;
			free(full);
		}
	}
	matcher_free(matcher);
	regex_free(regex);

	return true;
}

bool model_find_sets(struct model *model, enum set_rule rule, const struct strings *excluded,
                     struct error *err)
{
	struct grouping grouping = {.model = model};
	sets_free(&model->sets);
	mask_runs(&grouping);
	gather(&grouping, rule);
	link_timelines(&grouping, rule);
	name_sets(&grouping, rule);
	vec_free(&grouping.runs);
	vec_free(&grouping.founders);
	strpool_free(&grouping.strings);
	vec_each(run, &model->runs)
		(*run)->excluded = false;
	bool valid = true;
	vec_each(pattern, excluded)
		valid = valid && exclude_matching(&model->sets, *pattern, err);
	vec_each(set, &model->sets)
		vec_each(run, &(*set)->all_runs)
			if (!(*run)->excluded)
				vec_add(&(*set)->runs, *run);
	return valid;
}
