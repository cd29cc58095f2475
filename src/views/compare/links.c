#include "views/compare/links.h"

#include "views/logs/tuning.h"

static const struct way_down {
	const struct view *from, *to;
	const char *hint;
	/* The option that narrows the next diff to a row, and the column with its value. May be NULL.
	 */
	const struct view_option *option;
	const char *column;
} ways_down[] = {
	{.from = &steps_view, .to = &tree_view, .hint = "Enter tree"},
	{.from = &tree_view,
     .to = &kernels_view,
     .hint = "Enter kernels",
     .option = &path_option,
     .column = "path"},
	{.from = &tuning_view,
     .to = &candidates_view,
     .hint = "Enter candidates",
     .option = &problem_option,
     .column = "problem"},
};

static const struct way_down *way_from(const struct view *view)
{
	for (size_t i = 0; i < ARRAY_LEN(ways_down); i++)
		if (ways_down[i].from == view)
			return &ways_down[i];
	return NULL;
}

static const char *text_in(const struct table *table, const char *column, size_t row)
{
	return table_text(table, table_column_named(table, column), row);
}

static bool is_on_both_sides(const struct table *table, size_t row)
{
	const char *status = text_in(table, "status", row);
	return status && strcmp(status, "new") != 0 && strcmp(status, "gone") != 0;
}

bool diff_open(const struct view *view, const struct table *table, size_t row, struct link *link)
{
	const struct way_down *way = way_from(view);
	if (!way || !is_on_both_sides(table, row))
		return false;

	link->view = way->to;
	link->is_diff = true;
	if (way->option)
		option_set(&link->options, way->option, text_in(table, way->column, row));
	return true;
}

const char *diff_hint(const struct view *view)
{
	const struct way_down *way = way_from(view);
	return way ? way->hint : NULL;
}
