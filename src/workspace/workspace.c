#include "workspace/workspace.h"

#include "base/os/path.h"
#include "views/logs/tuning.h"

static struct categories *load_categories(struct error *err)
{
	char *own = path_user_config("categories");
	struct categories *categories = categories_load(own, err);
	free(own);
	return categories;
}

struct workspace *workspace_open(const struct settings *settings, struct names *shared,
                                 struct error *err)
{
	struct workspace *workspace = xcalloc(1, sizeof *workspace);
	settings_copy(&workspace->settings, settings);
	workspace->owns_names = !shared;
	workspace->names = shared ? shared : names_new();
	workspace->loader = (struct loader){.names = workspace->names, .rules = &workspace->rules};
	strings_add_all(&workspace->loader.walker.paths, &settings->paths);
	if (ruleset_load(&workspace->rules, &settings->rule_files, err) &&
	    (workspace->categories = load_categories(err)))
		return workspace;
	workspace_close(workspace);
	return NULL;
}

void workspace_close(struct workspace *workspace)
{
	if (!workspace)
		return;
	model_free(&workspace->model);
	loader_free(&workspace->loader);
	request_free(&workspace->request);
	categories_free(workspace->categories);
	ruleset_free(&workspace->rules);
	settings_free(&workspace->settings);
	if (workspace->owns_names)
		names_free(workspace->names);
	free(workspace);
}

/* It borrows its strings. */
static struct request request_for(const struct workspace *workspace, const struct query *query)
{
	const struct settings *settings = &workspace->settings;
	const struct view *view = query->view;
	struct request request = {.needs = query->needs | (view ? view->needs : 0),
	                          .grain = group_grain(options_group(&query->options)),
	                          .window = options_window(&query->options),
	                          .range = (char *)option_text(&query->options, &range_option),
	                          .pattern = settings->pattern};
	request.problem_line = (size_t)option_number(&query->options, &problem_line_option, 0);

	/* A view of logs does not care how the profiles were read, so they can stay as they are. */
	if (view && !(view->flags & VIEW_OF_SETS))
		request.grain = workspace->request.grain;
	if (view && !(view->flags & (VIEW_OF_SETS | VIEW_OF_NOTES))) {
		request.window = workspace->request.window;
		request.range = workspace->request.range;
	}

	if (!request.pattern && (!view || view->flags & VIEW_OF_PATTERN))
		request.pattern = (char *)ruleset_pattern(&workspace->rules);
	return request;
}

static struct load_options options_for(const struct workspace *workspace,
                                       const struct request *request)
{
	const struct settings *settings = &workspace->settings;
	return (struct load_options){
		.request = request,
		.export = {.cache_folder = settings->cache_folder, .any_size = settings->convert},
		.jobs = settings_jobs(settings),
		.follow = settings->follow,
	};
}

static void note_uneven_kernels(struct model *model, const struct set *set)
{
	struct matching matching = {.group = GROUP_NAME};
	struct tally tally;
	size_t uneven = 0;
	tally_survey(&matching, &set->runs, PART_KERNELS);
	tally_make(&tally, &matching, &set->runs, PART_KERNELS);
	vec_each(row, &tally.rows)
		uneven += row->contributions.count < tally.run_count;
	if (uneven)
		notes_add(
			&model->set_notes, set->runs.items[0]->reports.items[0]->path, 0, NOTE_INFO,
			xasprintf(
				"the %ss of set %s hold different kernels: %zu of %zu are not in all, and each is a mean over those that have it",
				set_member_noun(set), set->name, uneven, tally.rows.count));
	tally_free(&tally);
	matching_free(&matching);
}

/* Runs of one program mostly list the very same names, which is quick to see. */
static bool lists_same_names(const struct set *set)
{
	uint64_t first = 0;
	vec_each(run, &set->runs) {
		uint64_t sum = 0;
		for (size_t i = 0;
		     (*run)->parts[PART_KERNELS] && i < (*run)->parts[PART_KERNELS]->timings.count; i++) {
			uint64_t address = (uintptr_t)(*run)->parts[PART_KERNELS]->timings.items[i].name->key *
			                   UINT64_C(0x9e3779b97f4a7c15);
			sum += address ^ address >> 31;
		}
		if (first && sum && sum != first)
			return false;
		first = first ? first : sum;
	}
	return true;
}

bool workspace_regroup(struct workspace *workspace, struct error *err)
{
	struct model *model = &workspace->model;
	workspace->generation++;
	notes_free(&model->set_notes);
	if (!model_find_sets(model, workspace->settings.set_rule, &workspace->settings.excluded_runs,
	                     err))
		return false;
	vec_each(set, &model->sets)
		if (workspace->request.grain == GRAIN_NAME && !lists_same_names(*set))
			note_uneven_kernels(model, *set);
	return true;
}

static bool selects_same_parts(const struct request *a, const struct request *b)
{
	return request_abilities(a, PART_KERNELS) == request_abilities(b, PART_KERNELS);
}

bool workspace_load(struct workspace *workspace, const struct query *query, bool rescan,
                    struct progress *progress, struct error *err)
{
	struct request wanted = request_for(workspace, query), kept;
	struct load_options options = options_for(workspace, &wanted);
	bool changed;
	options.rescan = rescan;
	if (!loader_refresh(&workspace->loader, &options, progress, &changed, err))
		return false;
	changed |= !workspace->generation || !selects_same_parts(&workspace->request, &wanted);
	request_copy(&kept, &wanted);
	request_free(&workspace->request);
	workspace->request = kept;
	if (!changed)
		return true;
	model_free(&workspace->model);
	loader_fill_model(&workspace->loader, &workspace->model);
	model_find_runs(&workspace->model, &workspace->request);
	return workspace_regroup(workspace, err);
}

bool workspace_is_ready(const struct workspace *workspace, const struct query *query)
{
	struct request wanted = request_for(workspace, query);
	struct load_options options = options_for(workspace, &wanted);
	return selects_same_parts(&workspace->request, &wanted) &&
	       !loader_is_stale(&workspace->loader, &options);
}

bool workspace_may_write(const struct workspace *workspace, const char *path, struct error *err)
{
	return !path || !loader_is_input(&workspace->loader, path) ||
	       fail(err, "%s is one of the inputs, so it will not be replaced", path);
}
