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
};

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
	struct table *table = workspace_answer(composition->workspace, &query, asker->progress, &err);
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
	struct composition composition = {.workspace = workspace, .query = query};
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
	error_clear(&composition.refusal);
	return table;
}
