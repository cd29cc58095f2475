/* The keys that choose a table's rows, columns and order. */
#include "table/sort.h"
#include "tui/actions/actions.h"
#include "tui/dialogs/picker.h"
#include "tui/dialogs/prompt.h"
#include "tui/refresh.h"
#include "tui/widgets/scroll.h"

enum { LONG_TABLE = 50000 };

static void sort_by_cursor(struct app *app, struct pane *pane, bool descending)
{
	const char *name = table_spec(pane->table, pane->column)->name;
	const char *suffix = descending ? ":desc" : ":asc";
	if (descending == sorts_descending_first(pane->table, pane->column))
		suffix = "";

	char *before = pane->query.select.sort;
	struct error err = {0};
	pane->query.select.sort = xasprintf("%s%s", name, suffix);
	if (reshape_pane(app, pane, &err)) {
		pane->cursor = 0;
	} else {
		string_replace(&pane->query.select.sort, before);
		app_complain(app, &err);
	}
	free(before);
}

void act_sort(struct app *app)
{
	struct pane *pane = app_pane(app);
	if (pane->column == pane->selection.sort_column)
		sort_by_cursor(app, pane, !pane->selection.descending);
	else
		sort_by_cursor(app, pane, sorts_descending_first(pane->table, pane->column));
}

void act_sort_beside(struct app *app, int direction)
{
	struct pane *pane = app_pane(app);
	if (pane_has_column(pane, pane->selection.sort_column))
		pane->column = pane->selection.sort_column;
	pane_step_column(pane, direction);
	sort_by_cursor(app, pane, sorts_descending_first(pane->table, pane->column));
}

/* A filter that is half typed leaves the last good one in force. */
static bool try_filter(struct app *app, struct pane *pane, const char *filter, struct error *err)
{
	char *previous = pane->filter;
	pane->filter = filter && *filter ? xstrdup(filter) : NULL;

	bool applied = reshape_pane(app, pane, err);
	if (applied)
		pane->cursor = 0;
	else
		string_replace(&pane->filter, previous);
	free(previous);
	return applied;
}

static void filter_as_typed(struct app *app, struct prompt *prompt)
{
	struct pane *pane = prompt->context;
	struct error err = {0};

	/* A long table is filtered only once the typing pauses. */
	prompt->behind = app->typed_ahead.count && pane->table->row_count > LONG_TABLE;
	if (!prompt->behind && !try_filter(app, pane, text_str(&prompt->text), &err) && err.message)
		app_say(app, "%.*s", (int)strcspn(err.message, "\n"), err.message);
	error_clear(&err);
}

void act_filter(struct app *app)
{
	struct pane *pane = app_pane(app);
	struct prompt prompt = {
		.label = "Filter: ", .kind = PROMPT_FILTER, .context = pane, .changed = filter_as_typed};
	struct error err = {0};
	char *before = xstrdup(pane->filter ? pane->filter : "");
	size_t row = pane_row(pane);
	text_add(&prompt.text, before);

	bool accepted = prompt_run(app, &prompt);
	if (!accepted || (!same_string(pane->filter ? pane->filter : "", text_str(&prompt.text)) &&
	                  !try_filter(app, pane, text_str(&prompt.text), &err))) {
		if (accepted)
			app_complain(app, &err);
		try_filter(app, pane, before, &err);
		pane_go_to_row(pane, row);
	}
	error_clear(&err);
	prompt_free(&prompt);
	free(before);
}

static void use_columns(struct app *app, struct pane *pane, const struct indexes *columns)
{
	if (!columns->count) {
		app_say(app, "A table needs at least one column.");
		return;
	}
	strings_free(&pane->query.select.columns);
	vec_each(column, columns)
		strings_add(&pane->query.select.columns, table_spec(pane->table, *column)->name);
	pane->preferred_columns = NULL;
	pane->laid_out_for = 0;

	struct error err = {0};
	if (!reshape_pane(app, pane, &err))
		app_complain(app, &err);
}

void act_hide_column(struct app *app)
{
	struct pane *pane = app_pane(app);
	struct indexes shown = {0}, kept = {0};
	size_t hidden = pane->column, place = pane_column_place(pane);
	readable_columns(&pane->selection, &shown);
	vec_each(column, &shown)
		if (*column != hidden)
			vec_add(&kept, *column);
	pane_step_column(pane, place + 1 < pane->columns.count ? 1 : -1);
	use_columns(app, pane, &kept);
	vec_free(&shown);
	vec_free(&kept);
}

static struct choices column_choices(const struct table *table, const struct indexes *shown)
{
	struct choices choices = {0};
	for (size_t column = 0; column < table->columns.count; column++) {
		const struct column_spec *spec = table_spec(table, column);
		const char *title = span_is_caseless(span_of(spec->title), spec->name) ? "" : spec->title;
		const char *section = spec->section ? spec->section : "";
		choices_add(&choices, spec->name, "%s%s%s", title, *title && *section ? " · " : "", section)
			->dimmed = table_column_is_empty(table, column);
	}
	vec_each(column, shown)
		choices.items[*column].ticked = true;
	return choices;
}

void act_pick_columns(struct app *app)
{
	struct pane *pane = app_pane(app);
	struct indexes shown = {0}, chosen = {0};
	readable_columns(&pane->selection, &shown);
	struct choices choices = column_choices(pane->table, &shown);

	bool accepted = pick_many(app, "Columns · Tab ticks, Enter is done", &choices);
	vec_each(column, &shown) {
		if (choices.items[*column].ticked)
			vec_add(&chosen, *column);
		choices.items[*column].ticked = false;
	}

	bool changed = chosen.count != shown.count;
	for (size_t column = 0; accepted && column < choices.count; column++) {
		if (choices.items[column].ticked) {
			pane->column = *vec_push(&chosen, column);
			changed = true;
		}
	}
	if (accepted && changed)
		use_columns(app, pane, &chosen);
	choices_free(&choices);
	vec_free(&shown);
	vec_free(&chosen);
}

void act_toggle_names(struct app *app)
{
	struct pane *pane = app_pane(app);
	pane->readable.full_names ^= true;
	pane->laid_out_for = 0;
}

void act_select(struct app *app)
{
	struct pane *pane = app_pane(app);
	size_t row = pane_row(pane);
	if (row == NOT_FOUND)
		return;
	pane->marks[row] ^= true;
	pane->mark_count += pane->marks[row] ? 1 : (size_t)-1;
	pane->cursor = moved_within(pane->cursor, 1, pane->selection.rows.count);
}
