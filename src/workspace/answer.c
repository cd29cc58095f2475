/* From a query to its table, and to what lies behind a row. */
#include "table/extract.h"
#include "views/compare/diff.h"
#include "views/display/short_names.h"
#include "views/side_by_side.h"
#include "workspace/baseline.h"
#include "workspace/choose_sets.h"
#include "workspace/compose.h"
#include "workspace/no_data.h"

const struct view *workspace_first_view(const struct workspace *workspace)
{
	const struct view *of_pattern = view_flagged(VIEW_OF_PATTERN);
	if (workspace->settings.pattern && view_has_data(of_pattern, &workspace->model))
		return of_pattern;

	for (const struct view *const *view = all_views; *view; view++)
		if (!((*view)->flags & VIEW_OF_NOTES) && view_has_data(*view, &workspace->model))
			return *view;
	return NULL;
}

/* Every run has a row in some views, but not one that the request could not be applied to. */
static bool is_lone_and_unable(const struct view *view, const struct sets *asked)
{
	return asked->count == 1 && find_unable(view, asked->items[0]) &&
	       !runs_have(&asked->items[0]->runs, view->kind);
}

static bool find_asked_sets(const struct workspace *workspace, const struct query *query,
                            const struct strings *patterns, struct scope *scope, struct error *err)
{
	for (size_t i = 0; query->matched && i < query->matched->count; i++)
		vec_add(&scope->asked, query->matched->items[i]);
	if (!query->matched && !choose_sets(scope->model, patterns, &scope->asked, err))
		return false;
	if (!filter_abilities(&scope->filter, PART_KERNELS))
		return true;

	if (!sets_narrow(&scope->asked, &scope->filter, workspace->names, scope->progress,
	                 &scope->narrowed, err))
		return false;
	for (size_t i = 0; i < scope->asked.count; i++)
		scope->asked.items[i] = scope->narrowed.sets.items[i];
	return true;
}

static bool find_data(const struct workspace *workspace, const struct query *query,
                      const struct strings *patterns, struct scope *scope, struct error *err)
{
	const struct view *view = scope->view;
	if (!(view->flags & VIEW_OF_SETS))
		return view_has_data(view, scope->model) || fail_no_data(workspace, scope, err);

	if (!find_asked_sets(workspace, query, patterns, scope, err))
		return false;
	vec_each(set, &scope->asked)
		if (query->is_diff ? diff_has_set(view, *set) : view_has_set(view, *set))
			vec_add(&scope->sets, *set);
	return (scope->sets.count && !is_lone_and_unable(view, &scope->asked)) ||
	       fail_no_data(workspace, scope, err);
}

static bool make_scope(const struct workspace *workspace, const struct query *query,
                       const struct strings *patterns, struct progress *progress,
                       struct scope *scope, struct error *err)
{
	*scope = (struct scope){.view = query->view,
	                        .model = &workspace->model,
	                        .filter = options_filter(&query->options),
	                        .options = &query->options,
	                        .categories = workspace->categories,
	                        .source_folders = workspace->settings.source_folders,
	                        .progress = progress};
	if (workspace->has_pattern && workspace->loader.patterns.count)
		scope->pattern = *vec_last(&workspace->loader.patterns);

	bool has_data = find_data(workspace, query, patterns, scope, err);
	if (!has_data)
		scope_free(scope);
	return has_data;
}

bool workspace_scope(const struct workspace *workspace, const struct query *query,
                     struct scope *scope, struct error *err)
{
	return make_scope(workspace, query, &query->sets, NULL, scope, err);
}

bool workspace_side_scope(const struct workspace *workspace, const struct query *query,
                          enum side side, struct scope *scope, struct error *err)
{
	const struct strings *own = &query->sides[side].sets;
	return make_scope(workspace, query, own->count ? own : &query->sets, NULL, scope, err) ||
	       fail(err, "the %s side cannot be compared: %s", side == BASE ? "base" : "new",
	            err->message);
}

void scope_free(struct scope *scope)
{
	vec_free(&scope->asked);
	vec_free(&scope->sets);
	narrowed_free(&scope->narrowed);
}

static bool prepare(struct workspace *workspace, const struct query *query,
                    struct progress *progress, struct error *err)
{
	return query->as_loaded || (workspace->generation && workspace_is_ready(workspace, query)) ||
	       workspace_load(workspace, query, false, progress, err);
}

static bool load_scope(struct workspace *workspace, const struct query *query,
                       struct progress *progress, struct scope *scope, struct error *err)
{
	return prepare(workspace, query, progress, err) &&
	       make_scope(workspace, query, &query->sets, progress, scope, err);
}

static void remark_on_left_out(const struct scope *scope, struct table *table)
{
	if (scope->view->flags & VIEW_SKIPS_QUIETLY)
		return;

	struct error why = {0};
	vec_each(set, &scope->asked) {
		const struct part *unable = find_unable(scope->view, *set);
		if (unable) {
			fail_unable(scope, unable, &why);
			strings_addf(&table->remarks, "left out of %s: %s", (*set)->name, why.message);
		}
	}
	if (scope->narrowed.range_missed)
		strings_add(&table->remarks, RANGE_MISSED);
	error_clear(&why);
}

static struct table *build_view(struct workspace *workspace, const struct query *query,
                                struct progress *progress, struct error *err)
{
	if (query->view->compose)
		return prepare(workspace, query, progress, err)
		           ? compose_view(workspace, query, progress, err)
		           : NULL;

	struct scope scope;
	if (!load_scope(workspace, query, progress, &scope, err))
		return NULL;

	struct table *table = NULL;
	scope.first_rows = select_options_first_rows(&query->select);
	if (choose_base(workspace, query, &scope, err))
		table = query->view->build(&scope, err);
	if (table) {
		remark_on_left_out(&scope, table);
		set_side_by_side(table, &scope, &query->select);
	}

	scope_free(&scope);
	/* cppcheck-suppress returnDanglingLifetime ; a table owns all that it holds */
	return table;
}

/* Narrows a scope to some logs, which the caller's empty model then holds. */
static void keep_files(struct scope *scope, const struct strings *files, struct model *model)
{
	vec_each(report, &scope->model->reports)
		if (strings_contain(files, (*report)->path))
			vec_add(&model->reports, *report);
	scope->model = model;
}

/* By its logs, or by its set and, if it has a workspace to itself, its path. The caller frees it.
 */
static char *side_name(const struct query *query, enum side side, const struct scope *scope)
{
	const struct query_side *own = &query->sides[side];
	if (own->files.count)
		return strings_join(&own->files, ", ");
	if (query->sides[BASE].workspace == query->sides[NEW].workspace)
		return sets_list(&scope->sets);

	const char *path = own->workspace->settings.paths.items[0];
	if (scope->sets.count == 1 && (own->sets.count || query->sets.count))
		return xasprintf("%s in %s", scope->sets.items[0]->name, path);
	return xstrdup(path);
}

static struct table *build_diff(struct workspace *workspace, const struct query *query,
                                struct progress *progress, struct error *err)
{
	struct scope scopes[SIDES] = {0};
	struct model logs[SIDES] = {0};
	char *names[SIDES] = {0};
	bool ready = true;

	for (enum side i = BASE; ready && i < SIDES; i++) {
		const struct query_side *side = &query->sides[i];
		struct workspace *own = side->workspace ? side->workspace : workspace;
		ready = prepare(own, query, progress, err) &&
		        workspace_side_scope(own, query, i, &scopes[i], err);
		scopes[i].progress = progress;
		if (ready && side->files.count)
			keep_files(&scopes[i], &side->files, &logs[i]);
		/* The screen, whose sides have no workspaces of their own, names them in its title. */
		if (ready && side->workspace)
			scopes[i].name = names[i] = side_name(query, i, &scopes[i]);
		scopes[i].value = query->select.pivot ? NULL : query->select.value;
	}

	struct table *table = ready ? diff_build(&scopes[BASE], &scopes[NEW], err) : NULL;
	for (enum side i = BASE; i < SIDES; i++) {
		scope_free(&scopes[i]);
		model_free(&logs[i]);
		free(names[i]);
	}
	return table;
}

struct table *workspace_answer(struct workspace *workspace, const struct query *query,
                               struct progress *progress, struct error *err)
{
	struct table *table = query->is_diff ? build_diff(workspace, query, progress, err)
	                                     : build_view(workspace, query, progress, err);
	if (table && !progress_cancelled(progress))
		offer_short_names(table, &query->select);
	if (progress_check(progress, err) && table && table_add_requested(table, &query->select, err))
		return table;

	table_free(table);
	return NULL;
}

/* The scope of a row's own set. False if the row is not one that the view built. */
static bool load_row_scope(struct workspace *workspace, const struct query *query,
                           const struct table *table, size_t row, struct progress *progress,
                           struct scope *scope)
{
	struct error ignored = {0};
	bool loaded = !table->is_derived && load_scope(workspace, query, progress, scope, &ignored);
	error_clear(&ignored);

	const char *name = table_text(table, table_column_in_role(table, ROLE_SET), row);
	if (!loaded || !name || !scope->sets.count)
		return loaded;

	size_t kept = 0;
	vec_each(set, &scope->sets)
		if (strcmp((*set)->name, name) == 0)
			scope->sets.items[kept++] = *set;
	scope->sets.count = kept;
	if (!kept)
		scope_free(scope);
	return kept;
}

void workspace_explain(struct workspace *workspace, const struct query *query,
                       const struct table *table, size_t row, struct progress *progress,
                       struct sheet *sheet)
{
	struct scope scope;
	if (query->view->explain && load_row_scope(workspace, query, table, row, progress, &scope)) {
		query->view->explain(&scope, table, row, sheet);
		scope_free(&scope);
	}
}

char *workspace_row_command(struct workspace *workspace, const struct query *query,
                            const struct table *table, size_t row, struct progress *progress)
{
	struct scope scope;
	if (!query->view->command || !load_row_scope(workspace, query, table, row, progress, &scope))
		return NULL;

	char *command = query->view->command(&scope, table, row);
	scope_free(&scope);
	/* cppcheck-suppress returnDanglingLifetime ; the string is allocated */
	return command;
}

void workspace_suggest(struct workspace *workspace, const struct query *query,
                       const struct view_option *option, struct progress *progress,
                       struct suggestions *suggestions)
{
	struct error ignored = {0};
	struct scope scope;
	if (option->suggest && load_scope(workspace, query, progress, &scope, &ignored)) {
		option->suggest(&scope, suggestions);
		scope_free(&scope);
	}
	error_clear(&ignored);
}
