/* The keys that search. */
#include "table/filter.h"
#include "tui/keys.h"
#include "tui/widgets/prompt.h"
#include "tui/widgets/scroll.h"

/* From the cursor's own row if direction is 0, going round the ends. */
static bool find_row(struct pane *pane, const char *pattern, int direction, struct error *err)
{
	const struct rows *rows = &pane->selection.rows;
	struct rows matching = {0};
	struct strings patterns = {0};
	bool *matches = xcalloc(pane->table->row_count, sizeof *matches), found = false;
	strings_add(&patterns, pattern);
	vec_each(row, rows)
		vec_add(&matching, *row);
	if (filter_by_name(pane->table, &matching, &patterns, true, err))
		vec_each(row, &matching)
			matches[*row] = true;
	for (size_t step = direction != 0; step <= rows->count && rows->count && !found; step++) {
		size_t place = stepped_round(pane->cursor, step, direction, rows->count);
		found = matches[rows->items[place]];
		pane->cursor = found ? place : pane->cursor;
	}
	free(matches);
	vec_free(&matching);
	strings_free(&patterns);
	return found;
}

static void search_as_typed(struct app *app, struct prompt *prompt)
{
	struct error ignored = {0};
	struct pane *pane = app_pane(app);
	pane->cursor = *(const size_t *)prompt->context;
	find_row(pane, text_str(&prompt->text), 0, &ignored);
	error_clear(&ignored);
}

static bool ask_for_search(struct app *app, struct pane *pane)
{
	size_t origin = pane ? pane->cursor : 0;
	struct prompt prompt = {.label = "/",
	                        .kind = PROMPT_SEARCH,
	                        .context = &origin,
	                        .changed = pane ? search_as_typed : NULL};
	bool accepted = prompt_run(app, &prompt);
	if (accepted && prompt.text.len)
		string_replace(&app->search, text_str(&prompt.text));
	else if (pane)
		pane->cursor = origin;
	prompt_free(&prompt);
	return accepted;
}

static void search_page(struct app *app, struct page *page, int direction)
{
	struct error err = {0};
	struct regex *regex = regex_compile(app->search, REGEX_SMART_CASE, &err);
	if (regex && !page->type->search(app, page, regex, direction))
		error_set(&err, "No line matches %s.", app->search);
	if (err.message)
		app_complain(app, &err);
	regex_free(regex);
}

void act_search(struct app *app)
{
	struct page *page = app_page(app);
	struct pane *pane = app_pane(app);
	struct error err = {0};
	int direction = app->key == '/' ? 0 : app->key == 'n' ? 1 : -1;
	if ((pane ? !pane->table : !page->type->search) ||
	    (app->key == '/' && !ask_for_search(app, pane)))
		return;
	if (!app->search) {
		app_say(app, "Press / to search.");
	} else if (!pane) {
		search_page(app, page, direction);
	} else if (!find_row(pane, app->search, direction, &err)) {
		if (!err.message)
			error_set(&err, "No name matches %s.", app->search);
		app_complain(app, &err);
	}
}
