#include "tui/table/pane.h"

#include "table/filter.h"
#include "tui/widgets/scroll.h"

enum { LONGEST_WHOLE_NAME = 64, ROWS_ABOVE_OPENING = 8 };

void pane_start(struct pane *pane, const struct view *view)
{
	*pane = (struct pane){.query = {.view = view}, .column = NOT_FOUND};
	pane->all_sets = view->flags & VIEW_SPANS_SETS;
	string_replace(&pane->query.select.sort, view->screen_sort);
	/* Programs number their ranges, as in "step 17", which would give each a row. */
	if (view->kind == PART_NVTX && view_takes(view, &group_option))
		option_set_number(&pane->query.options, &group_option, GROUP_BASE);
	if (view_takes(view, &with_excluded_option))
		option_set(&pane->query.options, &with_excluded_option, "");
}

void pane_ask_as(struct pane *pane, const struct pane *other)
{
	query_free(&pane->query);
	query_copy(&pane->query, &other->query);
	pane->all_sets = other->all_sets;
	string_replace(&pane->base, other->base);
	string_replace(&pane->caption, other->caption);
	string_replace(&pane->filter, other->filter);
}

void pane_set_side_by_side(struct pane *pane, bool is_on)
{
	struct select_options *select = &pane->query.select;
	const struct view *view = pane->query.view;
	bool as_columns = is_on && !(view->flags & VIEW_SETS_AS_ROWS);

	if (as_columns || same_string(select->pivot, "set")) {
		string_replace(&select->pivot, as_columns ? "set" : NULL);
		string_replace(&select->value, NULL);
		strings_free(&select->columns);
	}
	string_replace(&select->sort, is_on || select->pivot ? NULL : view->screen_sort);

	pane->all_sets = is_on;
	pane->column = NOT_FOUND;
	pane->generation = 0;
}

/* All that rests on the table that is shown. */
static void drop_selection(struct pane *pane)
{
	folds_arrange(&pane->folds, NULL, NULL);
	selection_free(&pane->selection);
	readable_free(&pane->readable);
	free(pane->marks);

	pane->table = NULL;
	pane->marks = NULL;
	pane->mark_count = pane->columns.count = 0;
	pane->laid_out_for = 0;
}

void pane_free(struct pane *pane)
{
	drop_selection(pane);
	table_free(pane->answer);
	query_free(&pane->query);
	options_free(&pane->preferred_options);
	folds_free(&pane->folds);
	vec_free(&pane->columns);
	free(pane->base);
	free(pane->caption);
	free(pane->filter);
	free(pane->error);
}

/* It stays the same from set to set, but not from run to run. */
static struct key identity_of(const struct table *table, size_t row)
{
	const char *run = table_text(table, table_column_in_role(table, ROLE_RUN), row);
	return KEY(table_row_key(table, row), span_hash(span_of(run)), 0);
}

/* Rows by identity, which outlasts their table. */
struct bookmarks {
	struct idmap cursor, marked;
};

static void remember_rows(const struct pane *pane, struct bookmarks *bookmarks)
{
	if (pane->cursor && pane_row(pane) != NOT_FOUND)
		idmap_add(&bookmarks->cursor, identity_of(pane->table, pane_row(pane)));
	for (size_t row = 0; pane->mark_count && row < pane->table->row_count; row++)
		if (pane->marks[row])
			idmap_add(&bookmarks->marked, identity_of(pane->table, row));
}

static void find_rows_again(struct pane *pane, const struct bookmarks *bookmarks)
{
	bool seeking = bookmarks->cursor.keys.count;
	for (size_t row = 0; (seeking || bookmarks->marked.keys.count) && row < pane->table->row_count;
	     row++) {
		struct key identity = identity_of(pane->table, row);
		pane->marks[row] = idmap_find(&bookmarks->marked, identity) != NOT_FOUND;
		pane->mark_count += pane->marks[row];
		if (seeking && idmap_find(&bookmarks->cursor, identity) != NOT_FOUND) {
			pane_go_to_row(pane, row);
			seeking = false;
		}
	}
}

static void take_rows(struct pane *pane, const struct selection *selection)
{
	pane->selection = *selection;
	folds_arrange(&pane->folds, pane->table, &selection->rows);
	if (pane->folds.branches)
		folds_list(&pane->folds, &pane->selection.rows);

	pane->revision++;
	pane->cursor = moved_within(pane->cursor, 0, pane->selection.rows.count);
}

/* Takes a selection of another table, and finds the marked rows and the cursor's cell in that. */
static void take_table(struct pane *pane, const struct selection *selection)
{
	const struct table *table = selection->table;
	struct bookmarks bookmarks = {0};
	if (pane->table)
		remember_rows(pane, &bookmarks);
	if (pane->table && pane->column != NOT_FOUND)
		pane->column = table_column_named(table, table_spec(pane->table, pane->column)->name);

	drop_selection(pane);
	pane->table = pane->readable.table = table;
	pane->marks = xcalloc(table->row_count, sizeof *pane->marks);
	take_rows(pane, selection);

	find_rows_again(pane, &bookmarks);
	idmap_free(&bookmarks.cursor);
	idmap_free(&bookmarks.marked);
}

void pane_select_options(const struct pane *pane, struct select_options *select)
{
	const char *filter = pane->filter ? pane->filter : "";
	select_options_copy(select, &pane->query.select);

	if (filter[0] == '!') {
		if (filter[1])
			strings_add(&select->exclude, filter + 1);
	} else if (filter_is_condition(pane->answer, filter) ||
	           (pane->table && filter_is_condition(pane->table, filter))) {
		strings_add(&select->where, filter);
	} else if (*filter) {
		strings_add(&select->match, filter);
	}
}

bool pane_reshape(struct pane *pane, struct progress *progress, struct error *err)
{
	struct select_options select;
	struct selection selection;
	pane_select_options(pane, &select);
	select.progress = progress;
	bool shaped = selection_make(&selection, pane->answer, &select, err);
	select_options_free(&select);
	if (!shaped)
		return false;

	if (selection.table == pane->table) {
		selection_free(&pane->selection);
		take_rows(pane, &selection);
	} else {
		take_table(pane, &selection);
	}
	return true;
}

static void forget_absent_columns(struct pane *pane)
{
	struct strings *names = &pane->query.select.columns;
	struct error ignored = {0};
	size_t kept = 0, column;
	vec_each(name, names) {
		if (table_find_column(pane->answer, *name, &column, &ignored))
			names->items[kept++] = *name;
		else
			free(*name);
	}
	names->count = kept;
	error_clear(&ignored);
}

static void forget_order(struct pane *pane)
{
	string_replace(&pane->query.select.sort, NULL);
}

static void forget_all(struct pane *pane)
{
	string_replace(&pane->filter, NULL);
	select_options_free(&pane->query.select);
}

/* Another set or grouping may lack a column that was chosen, sorted by or compared. */
static bool reshape_as_far_as_possible(struct pane *pane, struct progress *progress,
                                       struct error *err)
{
	static void (*const retreats[])(struct pane *) = {forget_absent_columns, forget_order,
	                                                  forget_all};
	const struct select_options *select = &pane->query.select;
	bool had_shaping = select->pivot || select->group_by.count;

	bool shaped = pane_reshape(pane, progress, err);
	for (size_t i = 0; !shaped && !progress_cancelled(progress) && i < ARRAY_LEN(retreats); i++) {
		retreats[i](pane);
		shaped = pane_reshape(pane, progress, err);
	}

	if (!had_shaping || pane->selection.shaped)
		error_clear(err);
	return shaped;
}

void pane_set_error(struct pane *pane, const char *error)
{
	drop_selection(pane);
	table_free(pane->answer);
	pane->answer = NULL;
	pane->column = NOT_FOUND;
	pane->revision++;
	string_replace(&pane->error, error);
}

static bool says_something(const struct table *table, const char *name)
{
	size_t column = table_column_named(table, name);
	return column != NOT_FOUND && !table_column_is_empty(table, column) &&
	       (!(table_spec(table, column)->flags & COLUMN_CONTEXT) ||
	        table_column_varies(table, column));
}

static void choose_preferred_columns(struct pane *pane)
{
	struct strings *chosen = &pane->query.select.columns;
	strings_free(chosen);

	for (struct span rest = span_of(pane->preferred_columns); rest.len;) {
		size_t before = chosen->count;
		for (struct span choices = span_take_until(&rest, ",");
		     choices.len && chosen->count == before;) {
			char *name = span_dup(span_take_until(&choices, "/"));
			if (says_something(pane->answer, name) && !strings_contain(chosen, name))
				strings_add(chosen, name);
			free(name);
		}
	}
}

static void go_to_opening_row(struct pane *pane)
{
	const struct view *view = pane->query.view;
	if (!view->opening_row || pane->table->is_derived)
		return;

	pane_go_to_row(pane, view->opening_row(pane->table));
	pane->top = pane->cursor - MIN(pane->cursor, ROWS_ABOVE_OPENING);
}

bool pane_set_answer(struct pane *pane, struct table *answer, struct progress *progress,
                     struct error *err)
{
	struct table *previous = pane->answer;
	pane->answer = answer;
	string_replace(&pane->error, NULL);
	if (pane->preferred_columns)
		choose_preferred_columns(pane);

	bool shaped = reshape_as_far_as_possible(pane, progress, err);
	if (!shaped)
		pane_set_error(pane, NULL);
	else if (!previous)
		go_to_opening_row(pane);
	table_free(previous);
	return shaped;
}

size_t pane_row(const struct pane *pane)
{
	return pane->cursor < pane->selection.rows.count ? pane->selection.rows.items[pane->cursor]
	                                                 : NOT_FOUND;
}

void pane_go_to_row(struct pane *pane, size_t row)
{
	if (pane->folds.branches && row != NOT_FOUND) {
		folds_reveal(&pane->folds, row);
		folds_list(&pane->folds, &pane->selection.rows);
	}

	size_t lines_above = pane->cursor - MIN(pane->top, pane->cursor);
	for (size_t i = 0; i < pane->selection.rows.count; i++) {
		if (pane->selection.rows.items[i] == row) {
			pane->cursor = i;
			pane->top = i - MIN(lines_above, i);
			return;
		}
	}
}

void pane_move_to_row(struct pane *pane, size_t row)
{
	size_t top = pane->top;
	pane_go_to_row(pane, row);
	pane->top = top;
}

const char *pane_text(const struct pane *pane, const char *column)
{
	size_t row = pane_row(pane),
		   found = row == NOT_FOUND ? NOT_FOUND : table_column_named(pane->table, column);
	return found == NOT_FOUND ? NULL : table_text(pane->table, found, row);
}

long double pane_number(const struct pane *pane, const char *column)
{
	size_t row = pane_row(pane),
		   found = row == NOT_FOUND ? NOT_FOUND : table_column_named(pane->table, column);
	return found == NOT_FOUND ? NAN : table_number(pane->table, found, row);
}

const char *pane_set_name(const struct pane *pane)
{
	if (!pane->table || !same_string(pane->query.select.pivot, "set"))
		return pane_text(pane, "set");

	/* A set's change follows its column. */
	for (size_t place = pane_column_place(pane) + 1; pane->columns.count && place-- > 0;) {
		const struct column_spec *spec = table_spec(pane->table, pane->columns.items[place].column);
		if (spec->flags & COLUMN_MEASURE)
			return spec->name;
	}
	return NULL;
}

const char *pane_file(const struct pane *pane)
{
	if (pane_row(pane) == NOT_FOUND)
		return NULL;
	return table_text(pane->table, table_column_in_role(pane->table, ROLE_FILE), pane_row(pane));
}

const char *pane_name(const struct pane *pane)
{
	size_t row = pane_row(pane);
	const char *name = NULL;
	if (row == NOT_FOUND)
		return NULL;
	if (pane->column != NOT_FOUND &&
	    table_spec(pane->table, pane->column)->flags & (COLUMN_KERNEL | COLUMN_LABEL | COLUMN_KEY))
		name = table_text(pane->table, pane->column, row);
	for (size_t column = pane->table->columns.count; !name && column-- > 0;)
		name = table_spec(pane->table, column)->flags & COLUMN_KEY
		           ? table_text(pane->table, column, row)
		           : NULL;
	size_t kernel = table_column_flagged(pane->table, COLUMN_KERNEL);
	return name || kernel == NOT_FOUND ? name : table_text(pane->table, kernel, row);
}

char *pane_short_name(struct pane *pane)
{
	const char *name = pane_name(pane);
	size_t row = pane_row(pane);
	vec_each(placed, &pane->columns) {
		bool is_first_of_nameless = !name && row != NOT_FOUND;
		if (is_first_of_nameless ||
		    (name && name == table_text(pane->table, placed->column, row))) {
			/* A narrow column cuts a label that the trail has room for. */
			bool is_kernel = table_spec(pane->table, placed->column)->flags & COLUMN_KERNEL;
			if (name && !is_kernel && strlen(name) <= LONGEST_WHOLE_NAME)
				break;

			struct text shown = {0};
			readable_cell(&pane->readable, placed->column, row, placed->label_width, &shown);
			return text_take(&shown);
		}
	}
	return xstrdup(name ? name : "row");
}

size_t pane_column_place(const struct pane *pane)
{
	for (size_t place = 0; place < pane->columns.count; place++)
		if (pane->columns.items[place].column == pane->column)
			return place;
	return 0;
}

bool pane_has_column(const struct pane *pane, size_t column)
{
	vec_each(placed, &pane->columns)
		if (placed->column == column)
			return true;
	return false;
}

void pane_step_column(struct pane *pane, int steps)
{
	size_t place = moved_within(pane_column_place(pane), steps, pane->columns.count);
	pane->column = pane->columns.items[place].column;
}
