/* The widget that shows a view as rows and columns, and its keys. */
#include "table/filter.h"
#include "tui/actions/actions.h"
#include "tui/task.h"
#include "tui/widgets/scroll.h"

/* A tree in a pane of this many lines starts unfolded as far as they go. */
enum { TALL_PANE = 32, AROUND_ROWS = 6 };

struct layout_job {
	struct pane *pane;
	int width, height;
};

static bool wants_filling(const struct layout_job *job)
{
	const struct folds *folds = &job->pane->folds;
	return folds->branches && !folds->is_filled && job->height >= TALL_PANE;
}

static void lay_out(void *context, struct progress *progress)
{
	const struct layout_job *job = context;
	(void)progress;
	struct pane *pane = job->pane;
	pane_lay_out(pane, job->width);

	if (wants_filling(job)) {
		size_t row = pane_row(pane);
		folds_fill(&pane->folds, (size_t)job->height - AROUND_ROWS);
		folds_list(&pane->folds, &pane->selection.rows);
		pane_move_to_row(pane, row);
	}
}

/* Shortening many names so that they stay distinct takes a while. */
static bool refresh(struct app *app, struct widget *widget)
{
	struct layout_job job = {
		.pane = widget->pane, .width = pane_width_in(widget->area), .height = widget->area.height};
	widget->keys = job.pane->folds.branches ? &tree_keys : &table_widget.keys;
	if (!job.pane->table || (job.pane->laid_out_for == job.width && !wants_filling(&job)))
		return false;

	task_do(app, "Working", lay_out, &job);
	return true;
}

static void draw(struct widget *widget, bool focused)
{
	pane_draw(widget->pane, widget->area, focused);
	widget->visible_lines = widget->pane->visible_rows;
}

static void scroll(struct app *app, struct widget *widget, ptrdiff_t lines, bool by_page)
{
	struct pane *pane = widget->pane;
	(void)app;

	pane->cursor = moved_within(pane->cursor, lines, pane->selection.rows.count);
	if (by_page)
		pane->top = moved_within(pane->top, lines, pane->selection.rows.count);
}

static void pan(struct widget *widget, int direction)
{
	if (widget->pane->columns.count)
		pane_step_column(widget->pane, direction);
}

struct search_job {
	struct pane *pane;
	const char *pattern;
	int direction;
	struct error *err;
};

/* From the cursor's own row if the direction is 0, going round the ends. */
static void find_row(void *context, struct progress *progress)
{
	const struct search_job *job = context;
	struct pane *pane = job->pane;
	const struct rows *rows = pane->folds.branches ? &pane->folds.unfolded : &pane->selection.rows;
	(void)progress;

	struct rows matching = {0};
	struct strings patterns = {0};
	bool *matches = xcalloc(pane->table->row_count, sizeof *matches);
	strings_add(&patterns, job->pattern);
	vec_each(row, rows)
		vec_add(&matching, *row);
	if (filter_by_name(pane->table, &matching, &patterns, true, progress, job->err))
		vec_each(row, &matching)
			matches[*row] = true;

	size_t from = 0, current = pane_row(pane);
	while (from < rows->count && rows->items[from] != current)
		from++;

	bool found = false;
	for (size_t step = job->direction != 0; step <= rows->count && rows->count && !found; step++) {
		size_t place = stepped_round(from, step, job->direction, rows->count);
		found = matches[rows->items[place]];
		if (found)
			pane_move_to_row(pane, rows->items[place]);
	}
	if (!found && !job->err->message)
		error_set(job->err, "No name matches %s.", job->pattern);

	free(matches);
	vec_free(&matching);
	strings_free(&patterns);
}

static bool search(struct app *app, struct widget *widget, const char *pattern, int direction,
                   struct error *err)
{
	struct search_job job = {
		.pane = widget->pane, .pattern = pattern, .direction = direction, .err = err};
	if (widget->pane->table)
		task_do(app, "Searching", find_row, &job);
	return !err->message;
}

/* The main measure goes unnamed, so that it is charted with all that belongs beside it. */
static void describe_plot(const struct widget *widget, struct plot_options *options)
{
	const struct pane *pane = widget->pane;
	const struct column_spec *spec = table_spec(pane->table, pane->column);
	if (is_numeric(spec) && spec->quantity != QUANTITY_ID && !(spec->flags & COLUMN_MEASURE))
		options->column = spec->name;
}

static const struct binding bindings[] = {
	{.keys = {'s'},
     .run = act_sort,
     .needs_table = true,
     .hint = "s sort",
     .label = "s",
     .help = "Sort by this column; again to reverse"},
	{.keys = {'<'},
     .run_with = act_sort_beside,
     .argument = -1,
     .needs_table = true,
     .label = "< >",
     .help = "Sort by the neighbouring column"},
	{.keys = {'>'}, .run_with = act_sort_beside, .argument = 1, .needs_table = true},
	SEARCH_BINDINGS,
	{.keys = {'&'},
     .run = act_filter,
     .needs_table = true,
     .hint = "& filter",
     .label = "&",
     .help = "Filter: a regex, !regex, or a test such as total>5ms"},
	{.keys = {'c'},
     .run = act_pick_columns,
     .needs_table = true,
     .hint = "c columns",
     .label = "c",
     .help = "Pick columns or native metrics"},
	{.keys = {'-'},
     .run = act_hide_column,
     .needs_table = true,
     .label = "-",
     .help = "Hide this column"},
	{.keys = {'a'},
     .run = act_regroup,
     .hint = "a group",
     .label = "a",
     .help = "Change the grouping, baseline, marker, or a layer's kernel"},
	{.keys = {'B'},
     .run = act_group,
     .needs_table = true,
     .hint = "B group by",
     .label = "B",
     .help = "Group by this column; on a measured one, ask by which"},
	{.keys = {'P'},
     .run = act_pivot,
     .needs_table = true,
     .hint = "P pivot",
     .label = "P",
     .help = "Pivot on this column; in a pivot, choose its cells"},
	{.keys = {'E'},
     .run = act_extract,
     .needs_table = true,
     .label = "E",
     .help = "Extract columns from this text, with a regex's named groups"},
	{.keys = {'t'},
     .run = act_toggle_names,
     .needs_table = true,
     .label = "t",
     .help = "Short or full names"},
	{.keys = {' '},
     .run = act_select,
     .needs_table = true,
     .label = "Space",
     .help = "Select the row, for export"},
	{.keys = {'p'},
     .run = act_chart,
     .needs_table = true,
     .hint = "p chart",
     .label = "p",
     .help = "Chart this column"},
};

const struct widget_type table_widget = {
	.name = "table",
	.keys = KEY_GROUP("Tables", bindings),
	.hints = "Enter|d|s|&|e|Tab|S||/|c|p|B|P",
	.refresh = refresh,
	.draw = draw,
	.scroll = scroll,
	.pan = pan,
	.search = search,
	.describe_plot = describe_plot,
};
