/* Sets made from groups of runs, and then changed as the user asks. */
#include "base/text/regex.h"
#include "model/runs/likeness.h"
#include "model/runs/set_builder.h"
#include "model/runs/stems.h"

static struct set *set_new(enum tool tool, bool ranked)
{
	struct set *set = xcalloc(1, sizeof *set);
	set->tool = tool;
	set->ranked = ranked;
	return set;
}

/* What two masked names have in common, which is all of them unless the files joined them. */
static const char *common_stem(struct set_builder *builder, const char *a, const char *b)
{
	if (a == b)
		return a;

	struct span shared = shared_words(span_of(a), span_of(b));
	if (!shared.len) {
		struct span rest = span_of(a), word = span_take_while(&rest, is_letter);
		if (span_equal(word, span_head(span_of(b), word.len)))
			shared = word;
	}
	return strpool_intern(&builder->strings, shared);
}

/* Afterwards an applicant's group is the index of its set. */
static void gather(struct set_builder *builder, enum set_rule rule)
{
	struct sets *sets = &builder->model->sets;
	struct idmap ids = {0};

	vec_each(applicant, &builder->runs) {
		struct run *run = applicant->run;
		size_t group = rule == SETS_MERGED ? run->tool : applicant->group;
		size_t id = applicant->group = idmap_add(&ids, KEY(group, 0, 0));
		if (id == sets->count) {
			vec_add(sets, set_new(run->tool, true));
			vec_add(&builder->labels, (struct set_label){applicant->folder, applicant->stem});
		}

		struct set_label *label = &builder->labels.items[id];
		label->stem = common_stem(builder, label->stem, applicant->stem);
		sets->items[id]->ranked &= applicant->ranked;
		vec_add(&sets->items[id]->all_runs, run);
	}

	idmap_free(&ids);
}

/* Replayed kernels take their times from the timeline of the same name, if there is just one. */
static void link_traced_sets(struct set_builder *builder)
{
	const struct sets *sets = &builder->model->sets;
	struct idmap ids = {0};
	struct sets timelines = {0};

	for (size_t i = 0; i < sets->count; i++) {
		struct set *set = sets->items[i];
		if (set->tool != TOOL_NSYS || !set->all_runs.items[0]->parts[PART_KERNELS])
			continue;

		const struct set_label *label = &builder->labels.items[i];
		size_t id = idmap_add(&ids, KEY(label->folder, label->stem, 0));
		if (id == timelines.count)
			vec_add(&timelines, set);
		else
			timelines.items[id] = NULL;
	}

	for (size_t i = 0; i < sets->count; i++) {
		const struct set_label *label = &builder->labels.items[i];
		size_t id = idmap_find(&ids, KEY(label->folder, label->stem, 0));
		if (sets->items[i]->tool == TOOL_NCU && id < timelines.count)
			sets->items[i]->traced_set = timelines.items[id];
	}

	vec_free(&timelines);
	idmap_free(&ids);
}

/* Takes the runs and their names from a set, which it frees. */
static void split_set(struct set *set, struct sets *out, bool keeps_name)
{
	vec_each(run, &set->all_runs) {
		struct set *own = *vec_push(out, set_new(set->tool, set->ranked));
		vec_add(&own->all_runs, *run);
		own->name =
			keeps_name ? xasprintf("%s/%s", set->name, (*run)->name) : xstrdup((*run)->name);
	}
	set_free(set);
}

static void split_all(struct model *model)
{
	struct sets split = {0};
	name_runs(&model->runs);
	vec_each(set, &model->sets)
		split_set(*set, &split, false);

	vec_free(&model->sets);
	model->sets = split;
}

static char *joined_name(const struct sets *sets)
{
	struct span shared = span_of(sets->items[0]->name);
	vec_each(set, sets)
		shared = shared_words(shared, span_of((*set)->name));

	if (shared.len)
		return span_dup(shared);
	return xasprintf("%s%s%s", sets->items[0]->name, sets->count > 2 ? ".." : "+",
	                 (*vec_last(sets))->name);
}

/* The first takes the runs of the others, which are freed. */
static void join_sets(const struct sets *sets)
{
	struct set *first = sets->items[0];
	char *name = joined_name(sets);
	free(first->name);
	first->name = name;

	for (size_t i = 1; i < sets->count; i++) {
		vec_each(run, &sets->items[i]->all_runs)
			vec_add(&first->all_runs, *run);
		first->ranked &= sets->items[i]->ranked;
		set_free(sets->items[i]);
	}
	name_runs(&first->all_runs);
}

/* Returns whether the pattern matched any set. */
static bool apply_edit(struct sets *sets, enum set_edit_kind kind, const struct regex *regex)
{
	struct matcher *matcher = matcher_new();
	bool *chosen = xcalloc(sets->count, sizeof *chosen), any = false;
	for (size_t i = 0; i < sets->count; i++) {
		struct set *set = sets->items[i];
		chosen[i] = matcher_run(matcher, regex, span_of(set->name)) == MATCH_YES;
		any |= chosen[i];

		/* It has the name of its timeline, so that is about to change too. */
		if (chosen[i])
			set->traced_set = NULL;
	}

	struct sets edited = {0}, joined[TOOL_COUNT] = {0};
	for (size_t i = 0; i < sets->count; i++) {
		struct set *set = sets->items[i];
		if (chosen[i] && kind == EDIT_SPLIT && set->all_runs.count > 1) {
			split_set(set, &edited, true);
			continue;
		}

		bool joins = chosen[i] && kind == EDIT_JOIN;
		if (!joins || !joined[set->tool].count)
			vec_add(&edited, set);
		if (joins)
			vec_add(&joined[set->tool], set);
	}

	for (size_t tool = 0; tool < TOOL_COUNT; tool++) {
		if (joined[tool].count > 1)
			join_sets(&joined[tool]);
		vec_free(&joined[tool]);
	}

	vec_free(sets);
	*sets = edited;
	free(chosen);
	matcher_free(matcher);
	return any;
}

static bool apply_edits(struct model *model, const struct set_edits *edits, struct error *err)
{
	vec_each(edit, edits) {
		struct regex *regex = regex_compile(edit->pattern, REGEX_EXACT_CASE, err);
		if (!regex)
			return false;

		if (!apply_edit(&model->sets, edit->kind, regex) && model->runs.count)
			notes_add(&model->set_notes, model->runs.items[0]->folder, 0, NOTE_WARNING,
			          xasprintf("no set to %s matches '%s'",
			                    edit->kind == EDIT_JOIN ? "join" : "split", edit->pattern));
		make_set_names_distinct(&model->sets);
		regex_free(regex);
	}
	return true;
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

static bool choose_runs(struct model *model, const struct strings *excluded, struct error *err)
{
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

/* Ranks differ whenever some wait for others, which is no reason to part them. */
static void note_unlike_runs(struct model *model, struct set *set)
{
	char *difference = set_unlikeness(set);
	set->unlike = difference;
	if (!difference)
		return;

	const char *advice = "--split parts them";
	if (set->ranked)
		advice = "the runs view tells computing from waiting";
	notes_add(&model->set_notes, set->runs.items[0]->reports.items[0]->path, 0,
	          set->ranked ? NOTE_INFO : NOTE_WARNING,
	          xasprintf("the %ss of set %s are averaged, but are unlike: %s; %s",
	                    set_member_noun(set), set->name, difference, advice));
	free(difference);
}

static void make_sets(struct model *model, enum set_rule rule, bool edited)
{
	struct set_builder builder = {.model = model};
	group_runs(&builder);
	gather(&builder, rule);

	if (rule == SETS_SPLIT) {
		split_all(model);
	} else {
		if (rule == SETS_AUTOMATIC)
			link_traced_sets(&builder);
		name_sets(&builder, rule);
	}
	make_set_names_distinct(&model->sets);

	if (rule == SETS_AUTOMATIC && !edited)
		note_bare_numbers(&builder);

	vec_free(&builder.runs);
	vec_free(&builder.labels);
	strpool_free(&builder.strings);
}

bool model_find_sets(struct model *model, enum set_rule rule, const struct set_edits *edits,
                     const struct strings *excluded, struct error *err)
{
	sets_free(&model->sets);
	notes_free(&model->set_notes);
	make_sets(model, rule, edits->count);

	bool valid = apply_edits(model, edits, err);
	valid = choose_runs(model, excluded, err) && valid;

	if (rule != SETS_MERGED)
		vec_each(set, &model->sets)
			note_unlike_runs(model, *set);
	return valid;
}
