#include "workspace/query.h"

#include "base/workers.h"
#include "views/compare/diff.h"

void settings_copy(struct settings *to, const struct settings *from)
{
	*to = (struct settings){.set_rule = from->set_rule,
	                        .convert = from->convert,
	                        .follow = from->follow,
	                        .one_answer = from->one_answer,
	                        .jobs = from->jobs};
	strings_add_all(&to->paths, &from->paths);
	strings_add_all(&to->rule_files, &from->rule_files);
	strings_add_all(&to->source_folders, &from->source_folders);
	strings_add_all(&to->excluded_runs, &from->excluded_runs);
	set_edits_add_all(&to->set_edits, &from->set_edits);
	string_replace(&to->pattern, from->pattern);
	string_replace(&to->cache_folder, from->cache_folder);
}

void settings_free(struct settings *settings)
{
	strings_free(&settings->paths);
	strings_free(&settings->rule_files);
	strings_free(&settings->source_folders);
	strings_free(&settings->excluded_runs);
	set_edits_free(&settings->set_edits);
	free(settings->pattern);
	free(settings->cache_folder);
	*settings = (struct settings){0};
}

int settings_jobs(const struct settings *settings)
{
	return settings->jobs ? settings->jobs : workers_default_jobs();
}

static void copy_sides(struct query *to, const struct query *from)
{
	for (enum side side = BASE; side < SIDES; side++) {
		to->sides[side].workspace = from->sides[side].workspace;
		strings_add_all(&to->sides[side].sets, &from->sides[side].sets);
		strings_add_all(&to->sides[side].files, &from->sides[side].files);
	}
}

void query_copy(struct query *to, const struct query *from)
{
	*to = (struct query){.view = from->view,
	                     .is_diff = from->is_diff,
	                     .needs = from->needs,
	                     .as_loaded = from->as_loaded};
	options_merge(&to->options, &from->options, 0);
	strings_add_all(&to->sets, &from->sets);
	select_options_copy(&to->select, &from->select);
	copy_sides(to, from);
}

void query_free(struct query *query)
{
	options_free(&query->options);
	strings_free(&query->sets);
	select_options_free(&query->select);

	for (enum side side = BASE; side < SIDES; side++) {
		strings_free(&query->sides[side].sets);
		strings_free(&query->sides[side].files);
	}
	*query = (struct query){0};
}

static bool check_option(const struct query *query, const struct view_option *option,
                         struct error *err)
{
	if (option->flags & OPTION_ONLY_IN_DIFF && !query->is_diff)
		return fail(err, "--%s applies only to a diff", option->name);
	if (option->flags & OPTION_NOT_IN_DIFF && query->is_diff)
		return fail(err, "--%s does not apply to a diff", option->name);

	return view_takes(query->view, option) || option_is_listed(diff_option_list, option) ||
	       fail(err, "--%s does not apply to the %s view", option->name, query->view->name);
}

void query_inherit(struct query *query, const struct option_values *values, unsigned flags)
{
	struct option_values taken = {0};
	struct error ignored = {0};
	vec_each(value, values)
		if (check_option(query, value->option, &ignored))
			vec_add(&taken, *value);

	options_merge(&query->options, &taken, flags);
	vec_free(&taken);
	error_clear(&ignored);
}

void query_from_link(struct query *query, const struct link *link, const struct query *from)
{
	*query = (struct query){.view = link->view, .is_diff = link->is_diff};
	if (link->is_diff)
		copy_sides(query, from);
	query_inherit(query, &from->options, OPTION_FILTER);
	options_merge(&query->options, &link->options, 0);

	select_options_copy(&query->select, &link->select);
	if (!query->select.sort && !link->is_diff)
		string_replace(&query->select.sort, link->view->screen_sort);

	if (link->set)
		vec_add(&query->sets, exact_pattern(link->set));
	else if (link->view->flags & VIEW_OF_SETS)
		strings_add_all(&query->sets, &from->sets);
}

static bool check_diff(const struct query *query, struct error *err)
{
	const struct view *view = query->view;
	if (view->flags & VIEW_NO_VERDICT && option_given(&query->options, &fail_above_option))
		return fail(err, "--fail-above does not apply to %s, which have no slower or faster",
		            view->name);
	if (view->compare)
		return true;

	struct text others = {0};
	for (const struct view *const *other = all_views; *other; other++) {
		if ((*other)->compare) {
			text_separate(&others, ", ");
			text_add(&others, (*other)->name);
		}
	}
	error_set(err, "the %s view has no diff; choose one of %s", view->name, text_str(&others));
	text_free(&others);
	return false;
}

bool query_check(const struct query *query, const struct settings *settings, struct error *err)
{
	const struct view *view = query->view;
	if (query->is_diff && !check_diff(query, err))
		return false;
	if (query->sets.count && !(view->flags & (VIEW_OF_SETS | VIEW_OF_NOTES)))
		return fail(err, "--set does not apply to the %s view", view->name);

	vec_each(value, &query->options)
		if (!check_option(query, value->option, err))
			return false;

	return !settings->pattern || view->flags & (VIEW_OF_PATTERN | VIEW_OF_NOTES) ||
	       fail(err, "--pattern applies only to the %s view", view_flagged(VIEW_OF_PATTERN)->name);
}

static void add_flag(struct strings *words, const char *flag, const char *value)
{
	if (value) {
		strings_add(words, flag);
		strings_add(words, value);
	}
}

static void add_each(struct strings *words, const char *flag, const struct strings *values)
{
	vec_each(value, values)
		add_flag(words, flag, *value);
}

static void add_paths(struct strings *words, const struct strings *paths)
{
	vec_each(path, paths)
		strings_addf(words, "%s%s", **path == '-' && (*path)[1] ? "./" : "", *path);
}

void query_to_argv(const struct query *query, const struct settings *settings,
                   struct strings *words)
{
	if (query->is_diff && settings->paths.count > 1 && !query->sides[BASE].files.count)
		strings_add(words, "--together");
	add_each(words, "--base-set", &query->sides[BASE].sets);
	add_each(words, "--new-set", &query->sides[NEW].sets);
	add_each(words, "--set", &query->sets);
	if (settings->set_rule != SETS_AUTOMATIC)
		strings_add(words, settings->set_rule == SETS_MERGED ? "--merge" : "--split");
	vec_each(edit, &settings->set_edits)
		add_flag(words, edit->kind == EDIT_JOIN ? "--join" : "--split-set", edit->pattern);
	add_each(words, "--exclude-run", &settings->excluded_runs);

	options_to_argv(&query->options, query->view->options, words);
	options_to_argv(&query->options, diff_option_list, words);
	add_each(words, "--rules", &settings->rule_files);
	if (query->view->needs & NEED_LISTINGS)
		add_each(words, "--source-dir", &settings->source_folders);
	if (query->view->flags & VIEW_OF_PATTERN)
		add_flag(words, "--pattern", settings->pattern);
	select_options_to_argv(&query->select, words);

	if (settings->convert)
		strings_add(words, "--convert");
	add_flag(words, "--cache-dir", settings->cache_folder);

	add_paths(words, &query->sides[BASE].files);
	add_paths(words, &query->sides[NEW].files);
	if (!query->sides[BASE].files.count)
		add_paths(words, &settings->paths);
}
