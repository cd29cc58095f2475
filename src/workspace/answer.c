/* From a query to its table, or to the reason why there is none. */
#include "views/short_names.h"
#include "workspace/workspace.h"

const struct view *workspace_first_view(const struct workspace *workspace)
{
	if (workspace->settings.pattern && view_has_data(&matches_view, &workspace->model))
		return &matches_view;
	for (const struct view *const *view = all_views; *view != &notes_view; view++)
		if (view_has_data(*view, &workspace->model))
			return *view;
	return NULL;
}

bool workspace_fail_empty(const struct workspace *workspace, struct error *err)
{
	char *paths = strings_join(&workspace->settings.paths, ", ");
	size_t files = workspace->loader.entries.count;
	struct notes notes = {0};
	model_notes(&workspace->model, &notes);

	/* Warnings have been printed already. A lone remark has not, and is the whole answer. */
	if (files == 1 && notes.count == 1 && notes.items[0].level == NOTE_INFO)
		error_set(err, "no report or log that profsift knows in %s; %s", paths,
		          notes.items[0].message);
	else if (files)
		error_set(
			err,
			"no report or log that profsift knows in %s (%zu file%s); 'profsift show notes' says why",
			paths, files, plural(files));
	else
		error_set(err, "there are no files in %s", paths);
	vec_free(&notes);
	free(paths);
	return false;
}

static const struct part *find_unable(const struct view *view, const struct set *set)
{
	vec_each(run, &set->runs) {
		for (enum part_kind kind = view->kind; kind <= view->kind + (view->kind == PART_COPY_TIME);
		     kind++)
			if ((*run)->unable[kind] && !(*run)->parts[kind])
				return (*run)->unable[kind];
		const struct part *kernels = (*run)->parts[PART_KERNELS];
		if (view->needs & NEED_LAUNCHES && kernels && !run_has_launches(*run))
			return kernels;
	}
	return NULL;
}

static char *describe_inability(const struct workspace *workspace, const struct view *view,
                                const struct part *part)
{
	unsigned lacking = request_abilities(&workspace->request, part->kind) & ~part->origin.abilities;
	const char *what = lacking & CAN_RANGE    ? "--range"
	                   : lacking & CAN_WINDOW ? "--from or --to"
	                   : lacking              ? "this grouping"
	                                          : view->name;
	const char *needs = lacking & CAN_RANGE    ? "an Nsight Systems report or SQLite export"
	                    : lacking & CAN_WINDOW ? "a trace or database with start times"
	                                           : "a trace or database";
	if (part->report->digest)
		return xasprintf("%s needs %s, which a digest does not keep; open its source, %s", what,
		                 needs, part->report->path);
	return xasprintf("%s needs %s, and %s is %s", what, needs, part->report->path,
	                 part->origin.traced ? "not that" : "a summary");
}

static const struct report *find_digested_log(const struct model *model, const struct view *view)
{
	vec_each(report, &model->reports)
		if ((*report)->digest &&
		    ((view == &candidates_view && (*report)->problems.count) || view == &matches_view))
			return *report;
	return NULL;
}

static bool fail_no_data(const struct workspace *workspace, const struct view *view,
                         const struct sets *asked, struct error *err)
{
	const struct model *model = &workspace->model;
	const struct report *digested = find_digested_log(model, view);
	vec_each(set, asked) {
		const struct part *unable = find_unable(view, *set);
		if (unable) {
			free(err->message);
			err->message = describe_inability(workspace, view, unable);
			return false;
		}
	}
	if (view == &matches_view && !workspace->request.pattern)
		return fail(err, "the matches view needs --pattern REGEX");
	if (digested)
		return fail(err,
		            "%s needs the log's text, which a digest does not keep; open its source, %s",
		            view->name, digested->path);
	if (view == &matches_view)
		return fail(err, "no line matches the pattern");
	struct text others = {0};
	for (const struct view *const *other = all_views; *other != &notes_view; other++) {
		if (*other != view && view_has_data(*other, model)) {
			text_separate(&others, ", ");
			text_add(&others, (*other)->name);
		}
	}
	bool narrowed = workspace->request.range || window_is_set(&workspace->request.window);
	if (others.len || narrowed)
		error_set(err, "no data for the %s view%s%s%s", view->name,
		          narrowed ? " in this range" : "", others.len ? "; these have some: " : "",
		          text_str(&others));
	else
		workspace_fail_empty(workspace, err);
	text_free(&others);
	return false;
}

/* A set named exactly is preferred to one that differs only in case. */
static bool add_matching_sets(const struct model *model, const char *pattern, bool *chosen,
                              struct error *err)
{
	struct matcher *matcher = matcher_new();
	bool any = false, valid = true;
	for (enum regex_case casing = REGEX_EXACT_CASE; valid && !any && casing <= REGEX_SMART_CASE;
	     casing++) {
		struct regex *regex = regex_compile(pattern, casing, err);
		valid = regex;
		for (size_t i = 0; regex && i < model->sets.count; i++)
			if (matcher_run(matcher, regex, span_of(model->sets.items[i]->name)) == MATCH_YES)
				any = chosen[i] = true;
		regex_free(regex);
	}
	matcher_free(matcher);
	if (valid && !any) {
		char *names = sets_list(&model->sets);
		error_set(err, "no set matches '%s'; the sets are: %s", pattern, names);
		free(names);
	}
	return any;
}

static bool choose_sets(const struct model *model, const struct strings *patterns,
                        struct sets *sets, struct error *err)
{
	bool *chosen = xcalloc(model->sets.count, sizeof *chosen), valid = true;
	vec_each(pattern, patterns)
		valid = valid && add_matching_sets(model, *pattern, chosen, err);
	for (size_t i = 0; valid && i < model->sets.count; i++)
		if (chosen[i] || !patterns->count)
			vec_add(sets, model->sets.items[i]);
	free(chosen);
	return valid;
}

bool workspace_scope(const struct workspace *workspace, const struct query *query,
                     struct scope *scope, struct error *err)
{
	const struct view *view = query->view;
	const struct model *model = &workspace->model;
	struct sets asked = {0};
	*scope = (struct scope){.view = view,
	                        .model = model,
	                        .options = &query->options,
	                        .categories = workspace->categories};
	scope->pattern =
		workspace->loader.patterns.count ? *vec_last(&workspace->loader.patterns) : NULL;
	if (view->accepts & ACCEPTS_SETS && !choose_sets(model, &query->sets, &asked, err))
		return false;
	vec_each(set, &asked)
		if (view_has_set(view, *set))
			vec_add(&scope->sets, *set);
	bool has_data = view->accepts & ACCEPTS_SETS ? scope->sets.count : view_has_data(view, model);
	/* Every run has a row in this view, but not one that the request could not be applied to. */
	if (view == &runs_view && asked.count == 1 && find_unable(view, asked.items[0]) &&
	    !set_has(asked.items[0], PART_KERNELS))
		has_data = false;
	if (!has_data) {
		fail_no_data(workspace, view, &asked, err);
		scope_free(scope);
	}
	vec_free(&asked);
	return has_data;
}

void scope_free(struct scope *scope)
{
	vec_free(&scope->sets);
}

static void remark_on_left_out(const struct workspace *workspace, const struct query *query,
                               struct table *table)
{
	struct error ignored = {0};
	struct sets asked = {0};
	if (query->view->accepts & ACCEPTS_SETS && query->view != &event_cost_view)
		choose_sets(&workspace->model, &query->sets, &asked, &ignored);
	vec_each(set, &asked) {
		const struct part *unable = find_unable(query->view, *set);
		char *why = unable ? describe_inability(workspace, query->view, unable) : NULL;
		if (why)
			strings_addf(&table->remarks, "left out of %s: %s", (*set)->name, why);
		free(why);
	}
	vec_free(&asked);
	error_clear(&ignored);
}

struct table *workspace_table(const struct workspace *workspace, const struct query *query,
                              struct error *err)
{
	struct scope scope;
	if (!workspace_scope(workspace, query, &scope, err))
		return NULL;
	struct table *table = query->view->build(&scope, err);
	scope_free(&scope);
	if (!table)
		return NULL;
	remark_on_left_out(workspace, query, table);
	offer_short_names(table, &query->select);
	/* cppcheck-suppress returnDanglingLifetime ; a table owns all that it holds */
	return table;
}
