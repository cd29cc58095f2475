#include "tui/keys.h"

#include "tui/refresh.h"
#include "tui/tabs.h"
#include "tui/widgets/pages.h"
#include "tui/widgets/picker.h"

static void act_tab(struct app *app)
{
	open_tab(app, (size_t)(app->key - '1'));
}

static void act_list_views(struct app *app)
{
	const struct model *model = &app->workspace->model;
	struct choices choices = {0};
	for (const struct view *const *view = all_views; *view; view++) {
		bool has_data = view_has_data(*view, model);
		choices_add(&choices, (*view)->name, "%s%s", has_data ? "" : "(no data) ", (*view)->summary)
			->dimmed = !has_data;
	}
	size_t chosen = pick_one(app, "Views", &choices, NOT_FOUND);
	choices_free(&choices);
	if (chosen == NOT_FOUND)
		return;
	if (all_views[chosen] == &matches_view && !view_has_data(&matches_view, model))
		act_mine(app);
	else
		open_view(app, all_views[chosen]);
}

static void act_notes(struct app *app)
{
	open_view(app, &notes_view);
}

static void act_escape(struct app *app)
{
	struct pane *pane = app_pane(app);
	struct error ignored = {0};
	if (pane && pane->table && pane->mark_count) {
		memset(pane->marks, 0, pane->table->row_count * sizeof *pane->marks);
		pane->mark_count = 0;
	} else if (pane && pane->table && pane->filter) {
		size_t row = pane_row(pane);
		string_replace(&pane->filter, NULL);
		pane_reshape(pane, &ignored);
		pane_go_to_row(pane, row);
	} else if (!go_back(app) && app->banner.range) {
		act_narrow(app);
	}
	error_clear(&ignored);
}

static void act_quit(struct app *app)
{
	app->quitting |= app->key != 'q' || !go_back(app);
}

static void act_reload(struct app *app)
{
	reload(app, true);
}

static void act_follow(struct app *app)
{
	app->workspace->settings.follow ^= true;
	reload(app, false);
	refresh_page(app);
	app_say(app, app->workspace->settings.follow ? "Following the files as they grow."
	                                             : "No longer following.");
}

static void act_terminal(struct app *app)
{
	terminal_obey(app->key);
}

static void act_help(struct app *app);

static const struct binding {
	const char *heading; /* starts a group of the help page */
	const char *label, *help;
	int keys[8]; /* up to a zero */
	void (*run)(struct app *app);
	void (*run_on_table)(struct app *app, struct pane *pane);
} bindings[] = {
	{.heading = "Moving",
     .label = "j k",
     .keys = {'j', 'k', PRESS_DOWN, PRESS_UP},
     .run = act_move,
     .help = "Down, up; also the arrows"},
	{.label = "h l",
     .keys = {'h', 'l', PRESS_LEFT, PRESS_RIGHT},
     .run = act_move_sideways,
     .help = "Left, right; more columns scroll into view"},
	{.label = "g G",
     .keys = {'g', 'G', PRESS_HOME, PRESS_END},
     .run = act_move,
     .help = "First row, last row"},
	{.label = "PgDn PgUp",
     .keys = {PRESS_PAGE_DOWN, PRESS_PAGE_UP},
     .run = act_move,
     .help = "A page down, up"},
	{.label = "^D ^U",
     .keys = {CONTROL('D'), CONTROL('U')},
     .run = act_move,
     .help = "Half a page down, up"},
	{.label = "1-7",
     .keys = {'1', '2', '3', '4', '5', '6', '7'},
     .run = act_tab,
     .help = "Go to that tab"},
	{.label = "Tab Shift-Tab",
     .keys = {PRESS_TAB, PRESS_BACK_TAB},
     .run = act_switch_pane,
     .help = "Next, previous pane"},
	{.label = "v", .keys = {'v'}, .run = act_list_views, .help = "List all views"},
	{.label = "!",
     .keys = {'!'},
     .run = act_notes,
     .help = "Show the notes: what was skipped, and why"},
	{.label = "Enter",
     .keys = {PRESS_ENTER},
     .run_on_table = act_open,
     .help = "Open the row: details, candidates or the log"},
	{.label = "i", .keys = {'i'}, .run_on_table = act_open, .help = "Show all of the row's cells"},
	{.label = "Esc",
     .keys = {PRESS_ESCAPE},
     .run = act_escape,
     .help = "Clear the selection or filter, or go back"},
	{.label = "q",
     .keys = {'q', CONTROL('C')},
     .run = act_quit,
     .help = "Go back, or quit at the top"},
	{.heading = "Tables",
     .label = "s",
     .keys = {'s'},
     .run_on_table = act_sort,
     .help = "Sort by this column; again to reverse"},
	{.label = "< >",
     .keys = {'<', '>'},
     .run_on_table = act_sort,
     .help = "Sort by the neighbouring column"},
	{.label = "/ n N",
     .keys = {'/', 'n', 'N'},
     .run = act_search,
     .help = "Search full names, or any text; next, previous match"},
	{.label = "&",
     .keys = {'&'},
     .run_on_table = act_filter,
     .help = "Filter: a regex, !regex, or a test such as total>5ms"},
	{.label = "c",
     .keys = {'c'},
     .run_on_table = act_pick_columns,
     .help = "Pick columns or native metrics"},
	{.label = "-", .keys = {'-'}, .run_on_table = act_hide_column, .help = "Hide this column"},
	{.label = "a",
     .keys = {'a'},
     .run = act_regroup,
     .help = "Change the grouping, a layer's kernel, or the marker"},
	{.label = "t", .keys = {'t'}, .run_on_table = act_toggle_names, .help = "Short or full names"},
	{.label = "Space",
     .keys = {' '},
     .run_on_table = act_select,
     .help = "Select the row, for export"},
	{.label = "p", .keys = {'p'}, .run_on_table = act_chart, .help = "Chart this column"},
	{.heading = "Runs",
     .label = ", .",
     .keys = {',', '.'},
     .run = act_choose_set,
     .help = "Previous, next set"},
	{.label = "S", .keys = {'S'}, .run = act_choose_set, .help = "List all sets"},
	{.label = "b", .keys = {'b'}, .run = act_set_baseline, .help = "Make this set the baseline"},
	{.label = "d",
     .keys = {'d'},
     .run_on_table = act_diff,
     .help = "Compare this set with the baseline, or this log with another"},
	{.label = "x",
     .keys = {'x'},
     .run_on_table = act_leave_out,
     .help = "In Runs: leave the run out of the means, or put it back"},
	{.label = "z",
     .keys = {'z'},
     .run = act_narrow,
     .help = "In NVTX: narrow every pane to this range; again to widen"},
	{.heading = "Logs",
     .label = "m",
     .keys = {'m'},
     .run = act_mine,
     .help = "Mine the logs with a regex, live"},
	{.label = "w",
     .keys = {'w'},
     .run = act_save_pattern,
     .help = "Save that pattern as a rule file"},
	{.label = "F", .keys = {'F'}, .run = act_follow, .help = "Follow growing files"},
	{.heading = "Taking it with you",
     .label = "e",
     .keys = {'e'},
     .run_on_table = act_export,
     .help = "Export: .csv .tsv .md .json .txt, or a chart as .svg .pdf"},
	{.label = "y", .keys = {'y'}, .run = act_copy_name, .help = "Copy the full name"},
	{.label = "Y",
     .keys = {'Y'},
     .run_on_table = act_copy_view,
     .help = "Copy the view as Markdown"},
	{.label = "C",
     .keys = {'C'},
     .run = act_copy_ncu,
     .help = "Copy an ncu command for this kernel"},
	{.heading = "The program", .label = "r", .keys = {'r'}, .run = act_reload, .help = "Reload"},
	{.label = "^L ^Z",
     .keys = {CONTROL('L'), CONTROL('Z')},
     .run = act_terminal,
     .help = "Redraw, suspend"},
	{.label = "?", .keys = {'?'}, .run = act_help, .help = "This page"},
};

static void act_help(struct app *app)
{
	struct sheet sheet = {0};
	if (app_page(app)->is_help) {
		go_back(app);
		return;
	}
	for (const struct binding *binding = bindings; binding < bindings + ARRAY_LEN(bindings);
	     binding++) {
		if (binding->heading)
			sheet_heading(&sheet, "%s", binding->heading);
		sheet_pair(&sheet, binding->label, "%s", binding->help);
	}
	sheet_heading(&sheet, "Prompts");
	sheet_text(
		&sheet,
		"They edit like a shell: ^A ^E ^U ^K ^W, the arrows for history, and Tab for paths.");
	app_push(app, sheet_page_new("Keys", &sheet));
	app_page(app)->is_help = true;
}

void keys_dispatch(struct app *app, int key)
{
	struct pane *pane = app_pane(app);
	for (const struct binding *binding = bindings; key && binding < bindings + ARRAY_LEN(bindings);
	     binding++) {
		for (size_t i = 0; i < ARRAY_LEN(binding->keys); i++) {
			if (binding->keys[i] != key)
				continue;
			app->key = key;
			if (binding->run)
				binding->run(app);
			else if (pane && pane->columns.count)
				binding->run_on_table(app, pane);
			return;
		}
	}
}
