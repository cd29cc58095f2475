/* The keys that a table has while it shows a tree. */
#include "tui/actions/actions.h"
#include "tui/refresh.h"

static void unfold(struct app *app)
{
	struct pane *pane = app_pane(app);
	size_t row = pane_row(pane);
	if (row == NOT_FOUND || !pane->folds.branches[row].has_children)
		return;

	if (pane->folds.branches[row].is_open) {
		pane->cursor++;
	} else {
		folds_set_open(&pane->folds, row, true);
		folds_list(&pane->folds, &pane->selection.rows);
	}
}

static void fold(struct app *app)
{
	struct pane *pane = app_pane(app);
	size_t row = pane_row(pane);
	if (row == NOT_FOUND)
		return;

	const struct branch *branch = &pane->folds.branches[row];
	if (branch->has_children && branch->is_open) {
		folds_set_open(&pane->folds, row, false);
		folds_list(&pane->folds, &pane->selection.rows);
	} else if (branch->parent != NOT_FOUND) {
		pane_move_to_row(pane, branch->parent);
	}
}

static void open_heaviest_path(struct app *app)
{
	struct pane *pane = app_pane(app);
	size_t row = pane_row(pane);
	for (size_t child; (child = folds_heaviest_child(&pane->folds, row)) != NOT_FOUND;)
		row = child;
	if (row != NOT_FOUND)
		pane_move_to_row(pane, row);
}

static void invert(struct app *app)
{
	struct pane *pane = app_pane(app);
	const struct view_option *option = view_option_named("invert");
	if (!option || !view_takes(pane->query.view, option))
		return;

	option_set(&pane->query.options, option,
	           option_given(&pane->query.options, option) ? NULL : "");
	pane->cursor = 0;
	pane->generation = 0;
	refresh_page(app);
}

static const struct binding bindings[] = {
	{.keys = {'l', PRESS_RIGHT},
     .run = unfold,
     .needs_table = true,
     .hint = "l/h fold",
     .label = "l h",
     .help = "Unfold the row; fold it, or go to its parent"},
	{.keys = {'h', PRESS_LEFT}, .run = fold, .needs_table = true},
	{.keys = {'o'},
     .run = open_heaviest_path,
     .needs_table = true,
     .hint = "o hot path",
     .label = "o",
     .help = "Open the heaviest path below the row"},
	{.keys = {'I'},
     .run = invert,
     .needs_table = true,
     .hint = "I invert",
     .label = "I",
     .help = "Invert: which ranges launch each kernel?"},
	{.keys = {'H'},
     .run_with = act_move_sideways,
     .argument = -1,
     .label = "H L",
     .help = "Left, right among the columns"},
	{.keys = {'L'}, .run_with = act_move_sideways, .argument = 1},
};

const struct key_group tree_keys = {
	.heading = "Trees",
	.bindings = bindings,
	.count = ARRAY_LEN(bindings),
	.hints = "Enter|l/h|o|I|Tab",
	.next = &table_widget.keys,
};
