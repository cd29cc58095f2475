/* The keys that choose which sets are shown. */
#include "base/text/utf8.h"
#include "tui/actions/actions.h"
#include "tui/dialogs/picker.h"
#include "tui/pages/view_page.h"
#include "tui/refresh.h"
#include "tui/sets.h"
#include "tui/tabs.h"
#include "tui/task.h"
#include "tui/widgets/scroll.h"

enum { FIGURE_WIDTH = 7 };

struct sets sets_except(const struct app *app, const char *except)
{
	struct sets all = page_sets(app), sets = {0};
	vec_each(set, &all)
		if (!same_string((*set)->name, except))
			vec_add(&sets, *set);
	vec_free(&all);
	return sets;
}

struct totals_job {
	struct workspace *workspace;
	struct query query;
	struct table *table;
};

static void find_totals(void *context, struct progress *progress)
{
	struct totals_job *job = context;
	struct error ignored = {0};
	job->table = workspace_answer(job->workspace, &job->query, progress, &ignored);
	error_clear(&ignored);
}

/* From what has been read, since a list must not wait for events. NULL if that was cancelled. */
static struct table *set_totals(struct app *app, const struct sets *sets)
{
	struct totals_job job = {.workspace = app->workspace,
	                         .query = {.view = set_totals_view(), .as_loaded = true}};
	const struct set *base = base_set(app, sets);
	if (base)
		vec_add(&job.query.sides[BASE].sets, exact_pattern(base->name));

	task_do(app, "Working", find_totals, &job);
	query_free(&job.query);
	return job.table;
}

static size_t row_of(const struct table *totals, const struct set *set)
{
	size_t name = table_column_in_role(totals, ROLE_SET), tool = table_column_named(totals, "tool");
	for (size_t row = 0; row < totals->row_count; row++)
		if (same_string(table_text(totals, name, row), set->name) &&
		    same_string(table_text(totals, tool, row), tool_name(set->tool)))
			return row;
	return NOT_FOUND;
}

static void add_right_aligned(struct text *out, struct readable *totals, size_t column, size_t row)
{
	struct text cell = {0};
	if (row != NOT_FOUND && table_type(totals->table, column, row) != CELL_MISSING)
		readable_cell(totals, column, row, FIGURE_WIDTH, &cell);

	text_repeat(out, " ", MAX(FIGURE_WIDTH - utf8_width(text_span(&cell)), 0));
	text_addf(out, "%s  ", text_str(&cell));
	text_free(&cell);
}

/* As "step 182 ms  +1.9%  ". */
static void add_totals(struct text *out, struct readable *totals, const struct set *set)
{
	const struct table *table = totals->table;
	size_t row = row_of(table, set), figure = table_column_flagged(table, COLUMN_MEASURE);
	if (figure == NOT_FOUND)
		return;

	text_addf(out, "%s ", table_spec(table, figure)->title);
	add_right_aligned(out, totals, figure, row);
	add_right_aligned(out, totals, table_column_flagged(table, COLUMN_SIGNED), row);
}

struct choices set_choices(struct app *app, const struct sets *sets)
{
	struct table *table = set_totals(app, sets);
	struct readable totals = {.table = table};
	struct choices choices = {0};
	vec_each(set, sets) {
		struct text detail = {0};
		if (table)
			add_totals(&detail, &totals, *set);
		text_addf(&detail, "%s · ", tool_name((*set)->tool));
		describe_set(&detail, *set);
		choices_add(&choices, (*set)->name, "%s%s", text_str(&detail),
		            same_string((*set)->name, app->baseline) ? " · base" : "");
		text_free(&detail);
	}

	readable_free(&totals);
	table_free(table);
	return choices;
}

const struct set *pick_set(struct app *app, const char *title, const struct sets *sets)
{
	struct choices choices = set_choices(app, sets);
	size_t chosen = pick_one(app, title, &choices, shown_place(app, sets));
	choices_free(&choices);
	return chosen == NOT_FOUND ? NULL : sets->items[chosen];
}

/* A direction of 0 asks which. */
static void choose_set(struct app *app, int direction)
{
	struct pane *pane = app_pane(app);
	struct sets sets = sets_except(app, pane ? pane->base : NULL);
	const struct set *set = NULL;
	if (!pane)
		app_say(app, "Go back to a table to choose its set.");
	else if (pane->query.view->flags & VIEW_SPANS_SETS)
		app_say(app, "This view shows all sets at once.");
	else if (sets.count < 2)
		app_say(app, "No other set has data for this view.");
	else if (!direction)
		set = pick_set(app, "Sets", &sets);
	else if (pane->all_sets)
		set = shown_set(app);
	else
		set = sets.items[stepped_round(shown_place(app, &sets), 1, direction, sets.count)];

	if (set) {
		string_replace(&app->set, set->name);
		if (pane->all_sets)
			pane_set_side_by_side(pane, false);
		refresh_page(app);
	}
	vec_free(&sets);
}

void act_step_set(struct app *app, int direction)
{
	choose_set(app, direction);
}

void act_list_sets(struct app *app)
{
	choose_set(app, 0);
}

bool has_other_sets(const struct app *app)
{
	return app->banner.set_count > 1;
}

bool can_go_side_by_side(const struct app *app)
{
	const struct pane *pane = app_pane(app);
	return has_other_sets(app) && pane && !pane->query.is_diff &&
	       !(pane->query.view->flags & VIEW_SPANS_SETS);
}

/* A pane that shares its page has too little room for that, so it gets one of its own. */
void act_side_by_side(struct app *app)
{
	struct pane *pane = app_pane(app);
	if (!can_go_side_by_side(app)) {
		app_say(app, "There are no sets to put side by side here.");
	} else if (pane->all_sets) {
		choose_set(app, 1);
	} else if (page_pane_count(app_page(app)) == 1) {
		pane_set_side_by_side(pane, true);
		refresh_page(app);
	} else {
		struct page *page = view_page_like(pane);
		pane_set_side_by_side(page_main_pane(page), true);
		open_page(app, page_named(page, "side by side"));
	}
}
