#include "workspace/workspace.h"

#include "base/os/path.h"
#include "model/runs/likeness.h"
#include "views/compare/diff.h"
#include "views/logs/tuning.h"
#include "workspace/choose_sets.h"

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
	    (workspace->categories = categories_load_user(err)))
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
	categories_free(workspace->categories);
	ruleset_free(&workspace->rules);
	settings_free(&workspace->settings);
	if (workspace->owns_names)
		names_free(workspace->names);
	free(workspace);
}

static bool is_side_of(const struct query_side *side, const struct workspace *workspace)
{
	return !side->workspace || side->workspace == workspace;
}

/* The patterns of the sets that a query takes from this workspace. None stands for all. */
static struct strings set_patterns(const struct workspace *workspace, const struct query *query)
{
	struct strings patterns = {0};
	if (!query->is_diff)
		strings_add_all(&patterns, &query->sets);

	for (enum side i = BASE; query->is_diff && i < SIDES; i++) {
		const struct query_side *side = &query->sides[i];
		if (!is_side_of(side, workspace))
			continue;
		if (!side->sets.count && !query->sets.count) {
			strings_free(&patterns);
			break;
		}
		strings_add_all(&patterns, side->sets.count ? &side->sets : &query->sets);
	}
	return patterns;
}

static unsigned needs_of(const struct query *query)
{
	const struct view *view = query->view;
	unsigned needs = query->needs | (view ? view->needs : 0);
	if (view && query->is_diff)
		needs |= diff_needs(view);
	vec_each(value, &query->options)
		needs |= value->option->needs;

	struct event_filter filter = options_filter(&query->options);
	if (view && view->flags & VIEW_OF_SETS && filter_abilities(&filter, PART_KERNELS))
		needs |= EVENT_NEEDS;
	return needs;
}

/* It borrows its strings. */
static struct request request_for(const struct workspace *workspace, const struct query *query)
{
	const struct view *view = query->view;
	struct request request = {.needs = needs_of(query), .pattern = workspace->settings.pattern};
	request.problem_line = (size_t)option_number(&query->options, &problem_line_option, 0);
	if (!request.pattern && (!view || view->flags & VIEW_OF_PATTERN))
		request.pattern = (char *)ruleset_pattern(&workspace->rules);

	/* Which files make a set is not known until they are read. */
	struct strings patterns = set_patterns(workspace, query);
	if (patterns.count)
		request.needs &= ~RUN_NEEDS;
	strings_free(&patterns);
	return request;
}

static struct load_options options_for(const struct workspace *workspace, const struct query *query,
                                       const struct request *request)
{
	const struct settings *settings = &workspace->settings;
	struct event_filter filter = options_filter(&query->options);
	return (struct load_options){
		.request = request,
		.abilities =
			filter_abilities(&filter, PART_KERNELS) | (query->view ? query->view->abilities : 0),
		.export = {.cache_folder = settings->cache_folder, .any_size = settings->convert},
		.jobs = settings_jobs(settings),
		.follow = settings->follow,
		.kernels_only = settings->one_answer && !needs_of(query) && query->view &&
	                    query->view->flags & VIEW_OF_KERNELS_ONLY,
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
		const struct part *kernels = (*run)->parts[PART_KERNELS];
		uint64_t fingerprint = kernels ? kernels_fingerprint(kernels) : 0;
		if (first && fingerprint && fingerprint != first)
			return false;
		if (!first)
			first = fingerprint;
	}
	return true;
}

bool workspace_regroup(struct workspace *workspace, struct error *err)
{
	const struct settings *settings = &workspace->settings;
	struct model *model = &workspace->model;

	workspace->generation++;
	if (!model_find_sets(model, settings->set_rule, &settings->set_edits, &settings->excluded_runs,
	                     err))
		return false;

	vec_each(set, &model->sets)
		if (!(*set)->unlike && (*set)->runs.count > 1 && !lists_same_names(*set))
			note_uneven_kernels(model, *set);
	return true;
}

static bool refresh(struct workspace *workspace, const struct load_options *options,
                    struct progress *progress, struct error *err)
{
	bool changed;
	if (!loader_refresh(&workspace->loader, options, progress, &changed, err))
		return false;
	if (!changed && workspace->generation)
		return true;

	/* Logs that have only grown are still the reports that the model holds. */
	if (workspace->generation && workspace->loader_version == workspace->loader.version) {
		workspace->generation++;
		return true;
	}

	workspace->loader_version = workspace->loader.version;
	model_free(&workspace->model);
	loader_fill_model(&workspace->loader, &workspace->model);
	model_find_runs(&workspace->model);
	return workspace_regroup(workspace, err);
}

/* Tells the loader what the query needs of its own sets alone. A bad pattern is reported later. */
static void ask_for_sets(struct workspace *workspace, const struct query *query)
{
	struct strings patterns = set_patterns(workspace, query);
	struct sets sets = {0};
	struct error ignored = {0};
	if (patterns.count && needs_of(query) & RUN_NEEDS &&
	    choose_sets(&workspace->model, &patterns, &sets, &ignored))
		loader_ask(&workspace->loader, &sets, needs_of(query));

	error_clear(&ignored);
	vec_free(&sets);
	strings_free(&patterns);
}

bool workspace_load(struct workspace *workspace, const struct query *query, bool rescan,
                    struct progress *progress, struct error *err)
{
	struct request wanted = request_for(workspace, query);
	struct load_options options = options_for(workspace, query, &wanted);
	options.rescan = rescan;
	workspace->has_pattern = wanted.pattern;
	if (!refresh(workspace, &options, progress, err))
		return false;
	if (wanted.needs == needs_of(query) || progress_cancelled(progress))
		return true;

	ask_for_sets(workspace, query);
	options.rescan = false;
	return refresh(workspace, &options, progress, err);
}

bool workspace_is_ready(struct workspace *workspace, const struct query *query)
{
	struct request wanted = request_for(workspace, query);
	struct load_options options = options_for(workspace, query, &wanted);
	ask_for_sets(workspace, query);
	return !loader_is_stale(&workspace->loader, &options);
}

bool workspace_may_write(const struct workspace *workspace, const char *path, struct error *err)
{
	return !path || !loader_is_input(&workspace->loader, path) ||
	       fail(err, "%s is one of the inputs, so it will not be replaced", path);
}

double workspace_input_bytes(const struct workspace *workspace)
{
	double bytes = 0;
	vec_each(entry, &workspace->loader.entries)
		bytes += (double)entry->file.stamp.size;
	return bytes;
}
