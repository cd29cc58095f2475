#include "workspace/versus.h"

#include "views/compare/diff.h"

static struct table *compare(const struct scope *base, const struct scope *new, struct error *err)
{
	struct diff_options options = {.threshold_pct = DEFAULT_THRESHOLD_PCT, .fail_above_pct = NAN};
	struct verdict verdict = {0};
	struct table *table = diff_build(base, new, &options, &verdict, err);
	for (size_t i = 0; table && i < verdict.warnings.count; i++)
		strings_addf(&table->remarks, "Warning: %s.", verdict.warnings.items[i]);
	strings_free(&verdict.warnings);
	return table;
}

static struct table *compare_sets(const struct workspace *workspace, const struct query *query,
                                  const char *base_set, struct error *err)
{
	struct scope base = {0}, new = {0};
	struct table *table = NULL;
	struct query base_query;
	query_copy(&base_query, query);
	strings_free(&base_query.sets);
	vec_add(&base_query.sets, exact_pattern(base_set));
	if (workspace_scope(workspace, &base_query, &base, err) &&
	    workspace_scope(workspace, query, &new, err))
		table = compare(&base, &new, err);
	scope_free(&base);
	scope_free(&new);
	query_free(&base_query);
	return table;
}

static struct model model_of_log(const struct workspace *workspace, const char *path)
{
	struct model model = {0};
	vec_each(report, &workspace->model.reports)
		if (strcmp((*report)->path, path) == 0)
			vec_add(&model.reports, *report);
	return model;
}

static struct table *compare_logs(const struct workspace *workspace, const struct query *query,
                                  const struct versus *versus, struct error *err)
{
	struct model base = model_of_log(workspace, versus->base);
	struct model new = model_of_log(workspace, versus->new_log);
	struct table *table = compare(
		&(struct scope){.view = query->view, .model = &base, .options = &query->options},
		&(struct scope){.view = query->view, .model = &new, .options = &query->options}, err);
	model_free(&base);
	model_free(&new);
	return table;
}

struct table *versus_table(const struct workspace *workspace, const struct query *query,
                           const struct versus *versus, struct error *err)
{
	if (versus->new_log)
		return compare_logs(workspace, query, versus, err);
	if (versus->base)
		return compare_sets(workspace, query, versus->base, err);
	return workspace_table(workspace, query, err);
}

void versus_explain(const struct workspace *workspace, const struct query *query,
                    const struct versus *versus, size_t row, struct sheet *sheet)
{
	struct error ignored = {0};
	struct scope scope;
	bool one_row_each = !versus->base && !query->options.per_run && !query->options.long_form;
	if (query->view->explain && one_row_each &&
	    workspace_scope(workspace, query, &scope, &ignored)) {
		query->view->explain(&scope, row, sheet);
		scope_free(&scope);
	}
	error_clear(&ignored);
}
