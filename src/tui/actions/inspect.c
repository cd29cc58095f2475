/* The keys that look closer at a row or a column. */
#include "names/shorten.h"
#include "tui/keys.h"
#include "tui/refresh.h"
#include "tui/widgets/pages.h"

enum { CHART_ROWS = 500 };

static void open_details(struct app *app, const struct pane *pane)
{
	struct sheet sheet = {0};
	sheet_add_row(&sheet, pane->table, pane_row(pane));
	versus_explain(app->workspace, &pane->query, &pane->versus, pane_row(pane), &sheet);
	app_push(app, sheet_page_new("Details", &sheet));
}

static void open_candidates(struct app *app, const char *file, size_t line, const char *problem)
{
	struct page *page = table_page_new(&candidates_view);
	struct query *query = &page->panes[0].query;
	string_replace(&query->options.problem_file, file);
	string_replace(&query->select.sort, "time_ns:asc");
	query->options.problem_line = line;
	string_replace(&page->panes[0].caption, problem);
	app_push(app, page);
	refresh_page(app);
}

void act_open(struct app *app, struct pane *pane)
{
	/* The details are of the model, which must be the one that the table came from. */
	if (!refresh_page(app) || pane_row(pane) == NOT_FOUND)
		return;
	const char *file = app->key == PRESS_ENTER ? pane_text(pane, "file") : NULL;
	long double line = pane_number(pane, "line");
	if (file && pane->query.view == &tuning_view && pane_number(pane, "candidates") > 0)
		open_candidates(app, file, (size_t)line, pane_text(pane, "problem"));
	else if (file && !isnan(line))
		open_log(app, file, (size_t)line);
	else
		open_details(app, pane);
}

static void add_chart_label(struct pane *pane, size_t value_column, size_t row, struct text *label)
{
	static const char *const parts[] = {"line",   "launch",    "grid",   "block", "reason",
	                                    "metric", "direction", "commit", "cc"};
	size_t pinned = pane->columns.items[0].column;
	size_t key = table_column_flagged(pane->table, COLUMN_KEY);
	readable_cell(&pane->readable, pinned, row, SHORT_NAME_WIDTH - 8, label);
	vec_each(placed, &pane->columns) {
		bool wanted = placed->column == key;
		for (size_t i = 0; i < ARRAY_LEN(parts); i++)
			wanted |= strcmp(table_spec(pane->table, placed->column)->name, parts[i]) == 0;
		if (wanted && placed->column != pinned && placed->column != value_column) {
			text_add(label, " ");
			readable_cell(&pane->readable, placed->column, row, SHORT_NAME_WIDTH - 8, label);
		}
	}
}

void act_chart(struct app *app, struct pane *pane)
{
	const struct table *table = pane->table;
	size_t column = is_numeric(table_spec(table, pane->column))
	                    ? pane->column
	                    : table_column_flagged(table, COLUMN_MEASURE);
	size_t count = MIN(pane->selection.rows.count, CHART_ROWS);
	double largest = 0;
	for (size_t i = 0; column != NOT_FOUND && i < count; i++)
		largest =
			fmax(largest, fabs((double)table_number(table, column, pane->selection.rows.items[i])));
	if (column == NOT_FOUND || !count) {
		app_say(app, "Move to a column of numbers to chart it.");
		return;
	}
	struct sheet sheet = {0};
	for (size_t i = 0; i < count; i++) {
		size_t row = pane->selection.rows.items[i];
		struct text label = {0};
		struct number_text value =
			quantity_text(table_spec(table, column)->quantity, table_number(table, column, row));
		add_chart_label(pane, column, row, &label);
		sheet_bar(&sheet, text_str(&label), value.text,
		          (double)table_number(table, column, row) / largest);
		text_free(&label);
	}
	if (count < pane->selection.rows.count)
		sheet_text(&sheet, "and %zu more rows", pane->selection.rows.count - count);
	char *title = xasprintf("%s · %s", table->title, table_spec(table, column)->name);
	app_push(app, sheet_page_new(title, &sheet));
	free(title);
}
