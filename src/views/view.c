#include "views/view.h"

#include "views/compare/links.h"

bool view_takes(const struct view *view, const struct view_option *option)
{
	return view->flags & VIEW_OF_NOTES || option_is_listed(view->options, option);
}

bool view_has_set(const struct view *view, const struct set *set)
{
	if (!(view->flags & VIEW_OF_SETS))
		return false;
	return view->set_has ? view->set_has(set) : runs_have(&set->runs, view->kind);
}

bool view_has_data(const struct view *view, const struct model *model)
{
	vec_each(set, &model->sets)
		if (view_has_set(view, *set))
			return true;

	vec_each(report, &model->reports)
		if (view->report_has && view->report_has(*report))
			return true;

	return view->flags & VIEW_OF_NOTES;
}

bool view_open(const struct view *view, const struct table *table, size_t row, struct link *link)
{
	*link = (struct link){0};
	if (view->open && !table->is_derived && view->open(table, row, link))
		return true;
	if (table->is_derived && diff_open(view, table, row, link))
		return true;

	const char *file = table_text(table, table_column_in_role(table, ROLE_FILE), row);
	long double line = table_number(table, table_column_in_role(table, ROLE_LINE), row);
	if (!file || isnan(line))
		return false;

	link->file = xstrdup(file);
	link->line = (size_t)line;
	return true;
}

void link_free(struct link *link)
{
	options_free(&link->options);
	select_options_free(&link->select);
	free(link->set);
	free(link->caption);
	free(link->file);
	*link = (struct link){0};
}

bool fail_digested_log(const struct view *view, const struct report *log, struct error *err)
{
	return fail(err, "%s needs the log's text, which a digest does not keep; open its source, %s",
	            view->name, log->path);
}

char *exact_pattern(const char *name)
{
	struct text pattern = {0};
	text_add_char(&pattern, '^');
	regex_quote(&pattern, span_of(name));
	text_add_char(&pattern, '$');
	return text_take(&pattern);
}
