/* The keys that make another table of a table: by grouping, pivoting, or cutting up a text. */
#include "tui/actions/actions.h"
#include "tui/dialogs/picker.h"
#include "tui/dialogs/prompt.h"
#include "tui/pages/view_page.h"
#include "tui/refresh.h"

typedef bool column_test(const struct pane *pane, const struct column_spec *spec);

/* Rows share a name or a setting, but hardly ever a measurement. */
static bool is_key(const struct pane *pane, const struct column_spec *spec)
{
	return !same_string(pane->query.select.pivot, spec->name) &&
	       (!is_numeric(spec) || spec->quantity == QUANTITY_ID || spec->flags & COLUMN_PARAMETER ||
	        spec->part_of);
}

static bool is_unused_key(const struct pane *pane, const struct column_spec *spec)
{
	return is_key(pane, spec) && !strings_contain(&pane->query.select.group_by, spec->name);
}

static bool is_value(const struct pane *pane, const struct column_spec *spec)
{
	return !same_string(pane->query.select.pivot, spec->name) && spec->role == ROLE_NONE;
}

static bool is_text(const struct pane *pane, const struct column_spec *spec)
{
	(void)pane;
	return !is_numeric(spec);
}

/* Columns that hold one value throughout come last, as there is little to gain from them. */
static char *pick_column(struct app *app, const char *title, column_test *suits)
{
	const struct pane *pane = app_pane(app);
	const struct table *table = pane->answer;
	struct choices choices = {0};
	struct indexes columns = {0};

	readable_choices(table, &columns);
	vec_each(column, &columns) {
		const struct column_spec *spec = table_spec(table, *column);
		if (!suits(pane, spec))
			continue;

		bool varies = table_column_varies(table, *column) ||
		              (spec->role == ROLE_SET && can_go_side_by_side(app));
		const char *words = span_is_caseless(span_of(spec->title), spec->name) ? "" : spec->title;
		choices_add(&choices, spec->name, "%s", varies ? words : "the same in every row")->dimmed =
			!varies;
	}
	vec_free(&columns);

	size_t chosen = pick_one(app, title, &choices, NOT_FOUND);
	char *name = chosen == NOT_FOUND ? NULL : xstrdup(choices.items[chosen].name);
	choices_free(&choices);
	return name;
}

/* The column under the cursor if it suits, or else one that is picked. The caller frees it. */
static char *choose_column(struct app *app, const char *title, column_test *suits)
{
	const struct pane *pane = app_pane(app);
	const char *name = table_spec(pane->table, pane->column)->name;
	size_t column = table_column_named(pane->answer, name);

	if (column != NOT_FOUND && suits(pane, table_spec(pane->answer, column)))
		return xstrdup(name);
	return pick_column(app, title, suits);
}

/* What was chosen among the old rows and columns means nothing among the new. */
static struct page *page_to_shape(const struct app *app, const char *column)
{
	struct page *page = view_page_like(app_pane(app));
	struct pane *pane = page_main_pane(page);
	struct select_options *select = &pane->query.select;
	strings_free(&select->columns);
	string_replace(&select->sort, NULL);
	string_replace(&select->rows, NULL);
	select->top = 0;

	pane->all_sets |= same_string(column, "set") && can_go_side_by_side(app);
	return page;
}

/* If the shaping is refused, the message says why, and there is nothing new to show. */
static void open_shaped(struct app *app, struct page *page)
{
	if (open_page(app, page) && !page_main_pane(page)->selection.shaped) {
		app_pop(app);
		refresh_page(app);
	}
}

void act_group(struct app *app)
{
	char *column = choose_column(app, "Group by which column?", is_unused_key);
	if (!column)
		return;

	struct page *page = page_named(page_to_shape(app, column), "by %s", column);
	vec_add(&page_main_pane(page)->query.select.group_by, column);
	open_shaped(app, page);
}

static void choose_cells(struct app *app, struct pane *pane)
{
	char *before = pane->query.select.value;
	char *column = pick_column(app, "Fill the cells with which column?", is_value);
	if (!column)
		return;

	struct error err = {0};
	pane->query.select.value = column;
	if (!reshape_pane(app, pane, &err)) {
		string_replace(&pane->query.select.value, before);
		app_complain(app, &err);
	}
	free(before);
}

void act_pivot(struct app *app)
{
	const struct select_options *old = &app_pane(app)->query.select;
	if (old->pivot) {
		choose_cells(app, app_pane(app));
		return;
	}

	/* A pivot on all that a grouping is by would leave a single row. */
	char *column = choose_column(app, "A column for each value of which column?",
	                             old->group_by.count > 1 ? is_key : is_unused_key);
	if (!column)
		return;

	struct page *page = page_named(page_to_shape(app, column), "pivot on %s", column);
	struct select_options *select = &page_main_pane(page)->query.select;
	select->pivot = column;
	strings_free(&select->group_by);
	vec_each(name, &old->group_by)
		if (strcmp(*name, column) != 0)
			strings_add(&select->group_by, *name);
	open_shaped(app, page);
}

static void extract(struct app *app, const char *column, const char *pattern)
{
	struct page *page = page_named(view_page_like(app_pane(app)), "parts of %s", column);
	struct pane *pane = page_main_pane(page);
	strings_addf(&pane->query.select.extract, "%s~%s", column, pattern);
	strings_free(&pane->query.select.columns);
	pane->all_sets |= same_string(column, "set") && can_go_side_by_side(app);

	if (open_page(app, page) && pane->error) {
		struct error err = {0};
		error_set(&err, "%s", pane->error);
		app_pop(app);
		refresh_page(app);
		app_complain(app, &err);
	}
}

void act_extract(struct app *app)
{
	char *column = choose_column(app, "Extract from which column?", is_text);
	if (!column)
		return;

	char *label = xasprintf("From %s, as in n(?<n>\\d+): ", column), *pattern = ask(app, label);
	if (pattern)
		extract(app, column, pattern);
	free(pattern);
	free(label);
	free(column);
}
