#include "base/fuzzy.h"
#include "model/shorten.h"
#include "views/view.h"

const struct view *const all_views[] = {
	&kernels_view,    &api_view,        &memory_view,   &metrics_view,    &tuning_view,
	&ops_view,        &nvtx_view,       &osrt_view,     &iterations_view, &nvme_view,
	&history_view,    &matches_view,    &launches_view, &stalls_view,     &layers_view,
	&event_cost_view, &candidates_view, &runs_view,     &notes_view,      NULL,
};

const struct view *view_named(const char *name, struct error *err)
{
	struct strings names = {0};
	for (const struct view *const *view = all_views; *view; view++)
		if (strcmp((*view)->name, name) == 0)
			return *view;
	for (const struct view *const *view = all_views; *view; view++)
		strings_add(&names, (*view)->name);
	fail_unknown(err, "view", name, &names);
	return NULL;
}

bool view_has_set(const struct view *view, const struct set *set)
{
	if (!(view->accepts & ACCEPTS_SETS))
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
	return view == &notes_view;
}

static void add_short_names(struct table *table)
{
	size_t source = table_column_flagged(table, COLUMN_KERNEL);
	source = source == NOT_FOUND ? table_column_flagged(table, COLUMN_LABEL) : source;
	if (source == NOT_FOUND)
		return;
	enum shortening how =
		table_spec(table, source)->flags & COLUMN_LABEL ? SHORTEN_LABELS : SHORTEN_KERNELS;
	size_t *places = xcalloc(strpool_count(&table->strings), sizeof *places);
	VEC(struct span) names = {0};
	struct strings labels = {0};
	for (size_t row = 0; row < table->row_count; row++) {
		size_t id =
			table_text(table, source, row) ? table_cell(table, source, row).string : NOT_FOUND;
		if (id != NOT_FOUND && !places[id]) {
			vec_add(&names, strpool_get(&table->strings, id));
			places[id] = names.count;
		}
	}
	shorten_names(names.items, names.count, how, SHORT_NAME_WIDTH, &labels);
	size_t column = table_add_column(
		table,
		&(struct column_spec){.name = "short_name", .title = "Short name", .flags = COLUMN_EXTRA});
	for (size_t row = 0; labels.count && row < table->row_count; row++)
		if (table_text(table, source, row))
			table_set_text(
				table, column, row,
				span_of(labels.items[places[table_cell(table, source, row).string] - 1]));
	strings_free(&labels);
	vec_free(&names);
	free(places);
}

static bool means_short_name(const char *text)
{
	return text && span_starts_caseless(span_trim(span_of(text)), "short");
}

void offer_short_names(struct table *table, const struct shaping *shaping)
{
	bool wanted = means_short_name(shaping->sort);
	vec_each(column, &shaping->columns)
		wanted |= means_short_name(*column);
	vec_each(condition, &shaping->where)
		wanted |= means_short_name(*condition);
	if (wanted)
		add_short_names(table);
}
