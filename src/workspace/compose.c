#include "workspace/compose.h"

#include "base/os/process.h"
#include "views/asker.h"
#include "workspace/choose_sets.h"
#include "workspace/no_data.h"

struct composition {
	struct workspace *workspace;
	const struct query *query;
	struct error refusal; /* of a filter that some file cannot honour */
	bool has_answers;

	/* So that thousands of sets do not each search the model. */
	unsigned needs;      /* that have been loaded for all the query's sets */
	unsigned generation; /* of the model that the next two are of */
	struct strpool names;
	VEC(struct sets) sets; /* by name */
};

static void forget_sets(struct composition *composition)
{
	vec_each(sets, &composition->sets)
		vec_free(sets);
	vec_free(&composition->sets);
	strpool_free(&composition->names);
}

/* Empty if there is none. */
static const struct sets *sets_named(struct composition *composition, const char *name)
{
	static const struct sets none = {0};
	const struct workspace *workspace = composition->workspace;

	if (composition->generation != workspace->generation) {
		forget_sets(composition);
		composition->generation = workspace->generation;
		vec_each(set, &workspace->model.sets) {
			size_t id = strpool_add(&composition->names, span_of((*set)->name));
			if (id == composition->sets.count)
				vec_add(&composition->sets, (struct sets){0});
			vec_add(&composition->sets.items[id], *set);
		}
	}

	size_t id = strpool_find(&composition->names, span_of(name));
	return id == NOT_FOUND ? &none : &composition->sets.items[id];
}

/* What one set is asked for is loaded for them all, once. */
static void load_for_all(struct composition *composition, const struct query *query,
                         struct progress *progress)
{
	unsigned needs = query->view->needs;
	struct event_filter filter = options_filter(&query->options);
	if (filter_abilities(&filter, PART_KERNELS))
		needs |= EVENT_NEEDS;
	if (!(needs & ~composition->needs) || query->as_loaded)
		return;

	struct query all = *composition->query; /* borrowed, so not freed */
	struct error ignored = {0};
	all.needs = composition->needs |= needs;
	workspace_load(composition->workspace, &all, false, progress, &ignored);
	error_clear(&ignored);
}

static bool any_has_data(const struct view *view, const struct sets *sets)
{
	vec_each(set, sets)
		if (view_has_set(view, *set))
			return true;
	return false;
}

/* A link to the only set needs no --set. */
static void query_for(struct query *query, const struct composition *composition,
                      const struct link *link)
{
	query_from_link(query, link, composition->query);
	query->as_loaded = composition->query->as_loaded;
	if (composition->workspace->model.sets.count == 1)
		strings_free(&query->sets);
}

static struct table *answer(struct asker *asker, const struct link *link)
{
	struct composition *composition = asker->context;
	struct error err = {0};
	struct query query;
	if (progress_cancelled(asker->progress))
		return NULL;

	query_for(&query, composition, link);
	if (link->set) {
		load_for_all(composition, &query, asker->progress);
		query.as_loaded = true;
		query.matched = sets_named(composition, link->set);
	}

	struct table *table = NULL;
	if (!query.matched || any_has_data(link->view, query.matched))
		table = workspace_answer(composition->workspace, &query, asker->progress, &err);
	composition->has_answers |= table != NULL;

	const struct view_option *option = err.option ? view_option_named(err.option) : NULL;
	if (err.code == ERROR_UNABLE && option && option_given(asker->options, option))
		error_set(&composition->refusal, "%s", err.message);

	error_clear(&err);
	query_free(&query);
	return table;
}

static char *command(struct asker *asker, const struct link *link)
{
	const struct composition *composition = asker->context;
	struct strings words = {0};
	struct query query;
	query_for(&query, composition, link);

	command_add(&words, "profsift", "show", link->view->name, NULL);
	query_to_argv(&query, &composition->workspace->settings, &words);
	char *quoted = command_quote(&words);

	strings_free(&words);
	query_free(&query);
	return quoted;
}

static void list_sets(struct asker *asker, const struct view *view, const struct sets *sets)
{
	struct strpool names = {0};
	vec_each(set, sets) {
		if (!view_has_set(view, *set))
			continue;

		size_t id = strpool_add(&names, span_of((*set)->name));
		if (id == asker->sets.count)
			vec_add(&asker->sets, (struct asked_set){.name = xstrdup((*set)->name)});

		/* Replayed kernels take their times from the timeline of the same name. */
		struct asked_set *asked = &asker->sets.items[id];
		if (asked->runs && (*set)->traced_set)
			continue;
		asked->ranked = (*set)->ranked;
		asked->runs = (*set)->runs.count;
		if (asked->runs)
			asked->job_ranks = (size_t)(*set)->runs.items[0]->world_size;
		asked->is_serialised = set_has(*set, PART_METRICS) || set_has(*set, PART_COUNTERS);
	}
	strpool_free(&names);
}

static bool has_logs(const struct view *view, const struct model *model)
{
	vec_each(report, &model->reports)
		if (view->report_has && view->report_has(*report))
			return true;
	return false;
}

static struct table *compose(struct asker *asker, struct error *err)
{
	struct composition *composition = asker->context;
	struct table *table = composition->query->view->compose(asker);
	const char *refusal = composition->refusal.message;

	if (refusal && !composition->has_answers) {
		error_set(err, "%s", refusal);
		table_free(table);
		return NULL;
	}
	if (refusal)
		strings_addf(&table->remarks, "left out: %s", refusal);
	return table;
}

struct table *compose_view(struct workspace *workspace, const struct query *query,
                           struct progress *progress, struct error *err)
{
	struct composition composition = {
		.workspace = workspace, .query = query, .needs = query->view->needs};
	struct asker asker = {.options = &query->options,
	                      .progress = progress,
	                      .answer = answer,
	                      .command = command,
	                      .context = &composition};
	struct scope scope = {
		.view = query->view, .model = &workspace->model, .options = &query->options};
	struct table *table = NULL;

	if (choose_sets(scope.model, &query->sets, &scope.asked, err)) {
		list_sets(&asker, query->view, &scope.asked);
		asker.has_logs = !query->sets.count && has_logs(query->view, scope.model);
		if (asker.sets.count || asker.has_logs)
			table = compose(&asker, err);
		else
			fail_no_data(workspace, &scope, err);
	}

	scope_free(&scope);
	vec_each(set, &asker.sets)
		free(set->name);
	vec_free(&asker.sets);
	forget_sets(&composition);
	error_clear(&composition.refusal);
	return table;
}
