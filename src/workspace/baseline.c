#include "workspace/baseline.h"

#include "workspace/choose_sets.h"

struct contender {
	const char *name, *file;
	size_t place; /* among the paths that were given */
};

struct contenders {
	VEC_FIELDS(struct contender);
};

static bool is_under(const char *file, const char *path)
{
	struct span rest = span_of(file), folder = span_of(path);
	while (span_chop(&folder, "/"))
		continue;
	if (span_is(folder, "."))
		return *file != '/' && !span_starts(rest, "../");

	bool starts = span_equal(span_head(rest, folder.len), folder);
	return starts && (rest.len == folder.len || rest.data[folder.len] == '/');
}

static size_t place_of(const struct workspace *workspace, const char *file)
{
	const struct strings *paths = &workspace->settings.paths;
	size_t place = 0;
	while (place < paths->count && !is_under(file, paths->items[place]))
		place++;
	return place;
}

static bool is_not_letter(char c)
{
	return !is_letter(c);
}

static bool is_named_like_a_base(const char *name)
{
	static const char *const words[] = {"base", "baseline", "before", "old", "orig", "original"};
	for (struct span rest = span_of(name); rest.len; span_take_while(&rest, is_not_letter)) {
		struct span word = span_take_while(&rest, is_letter);
		for (size_t i = 0; i < ARRAY_LEN(words); i++)
			if (span_is_caseless(word, words[i]))
				return true;
	}
	return false;
}

/* Frees the contenders. */
static size_t choose(const struct workspace *workspace, struct contenders *contenders)
{
	size_t first_place = NOT_FOUND;
	vec_each(contender, contenders) {
		contender->place = place_of(workspace, contender->file);
		first_place = MIN(first_place, contender->place);
	}

	struct indexes in_first = {0}, named = {0};
	for (size_t i = 0; i < contenders->count; i++) {
		if (contenders->items[i].place != first_place)
			continue;
		vec_add(&in_first, i);
		if (is_named_like_a_base(contenders->items[i].name))
			vec_add(&named, i);
	}

	const struct indexes *left = in_first.count == 1 ? &in_first : &named;
	size_t chosen = left->count == 1 ? left->items[0] : NOT_FOUND;
	vec_free(&in_first);
	vec_free(&named);
	vec_free(contenders);
	return chosen;
}

const struct set *workspace_base_set(const struct workspace *workspace, const struct sets *sets)
{
	struct contenders contenders = {0};
	vec_each(set, sets) {
		const struct report *report = (*set)->all_runs.items[0]->reports.items[0];
		vec_add(&contenders,
		        (struct contender){.name = (*set)->name,
		                           .file = report->digest ? report->digest : report->path});
	}

	size_t chosen = choose(workspace, &contenders);
	return chosen == NOT_FOUND ? NULL : sets->items[chosen];
}

size_t workspace_base_file(const struct workspace *workspace, const struct strings *files)
{
	struct contenders contenders = {0};
	vec_each(file, files)
		vec_add(&contenders, (struct contender){.name = *file, .file = *file});
	return choose(workspace, &contenders);
}

static const struct set *find_chosen(const struct workspace *workspace,
                                     const struct strings *patterns, const struct sets *sets,
                                     struct error *err)
{
	struct sets matching = {0}, shown = {0};
	bool valid = choose_sets(&workspace->model, patterns, &matching, err);
	vec_each(set, sets) {
		bool matches = false;
		vec_each(match, &matching)
			matches |= strcmp((*match)->name, (*set)->name) == 0;
		if (matches)
			vec_add(&shown, *set);
	}

	const struct set *chosen = shown.count == 1 ? shown.items[0] : NULL;
	if (valid && !chosen) {
		char *names = sets_list(sets);
		error_set(err, "--base-set must choose one of the sets that are shown: %s", names);
		free(names);
	}
	vec_free(&matching);
	vec_free(&shown);
	return chosen;
}

bool choose_base(const struct workspace *workspace, const struct query *query, struct scope *scope,
                 struct error *err)
{
	const struct strings *patterns = &query->sides[BASE].sets;
	const struct sets *sets = &scope->sets;
	if (sets->count > 1 && patterns->count) {
		scope->base = find_chosen(workspace, patterns, sets, err);
		return scope->base;
	}

	scope->base = workspace_base_set(workspace, sets);
	if (!scope->base && sets->count)
		scope->base = sets->items[0];
	return true;
}
