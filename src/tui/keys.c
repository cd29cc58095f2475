#include "tui/keys.h"

#include "tui/actions/actions.h"
#include "tui/help.h"
#include "tui/tabs.h"

static void act_tab(struct app *app, int tab)
{
	if (tab_title((size_t)tab))
		open_tab(app, (size_t)tab);
}

static bool has_other_panes(const struct app *app)
{
	return page_focusable_count(app_page(app)) > 1;
}

static const struct binding moving[] = {
	{.keys = {'j', PRESS_DOWN},
     .run_with = act_move,
     .argument = 1,
     .hint = "j/k scroll",
     .label = "j k",
     .help = "Down, up; also the arrows"},
	{.keys = {'k', PRESS_UP}, .run_with = act_move, .argument = -1},
	{.keys = {'h', PRESS_LEFT},
     .run_with = act_move_sideways,
     .argument = -1,
     .hint = "h/l sideways",
     .label = "h l",
     .help = "Left, right; more columns scroll into view"},
	{.keys = {'l', PRESS_RIGHT}, .run_with = act_move_sideways, .argument = 1},
	{.keys = {'g', PRESS_HOME},
     .run_with = act_move_to_end,
     .argument = -1,
     .hint = "g/G ends",
     .label = "g G",
     .help = "First row, last row"},
	{.keys = {'G', PRESS_END}, .run_with = act_move_to_end, .argument = 1},
	{.keys = {PRESS_PAGE_DOWN},
     .run_with = act_move_half_pages,
     .argument = 2,
     .hint = "PgDn page",
     .label = "PgDn PgUp",
     .help = "A page down, up"},
	{.keys = {PRESS_PAGE_UP}, .run_with = act_move_half_pages, .argument = -2},
	{.keys = {CONTROL('D')},
     .run_with = act_move_half_pages,
     .argument = 1,
     .label = "^D ^U",
     .help = "Half a page down, up"},
	{.keys = {CONTROL('U')}, .run_with = act_move_half_pages, .argument = -1},
	{.keys = {'1'},
     .run_with = act_tab,
     .argument = 0,
     .label = "0-9",
     .help = "Go to that tab; the bar has those with data"},
	{.keys = {'2'}, .run_with = act_tab, .argument = 1},
	{.keys = {'3'}, .run_with = act_tab, .argument = 2},
	{.keys = {'4'}, .run_with = act_tab, .argument = 3},
	{.keys = {'5'}, .run_with = act_tab, .argument = 4},
	{.keys = {'6'}, .run_with = act_tab, .argument = 5},
	{.keys = {'7'}, .run_with = act_tab, .argument = 6},
	{.keys = {'8'}, .run_with = act_tab, .argument = 7},
	{.keys = {'9'}, .run_with = act_tab, .argument = 8},
	{.keys = {'0'}, .run_with = act_tab, .argument = 9},
	{.keys = {'O'},
     .run = open_next_log_tab,
     .label = "O",
     .help = "The logs' other tabs, in turn"},
	{.keys = {PRESS_TAB},
     .run_with = act_switch_pane,
     .argument = 1,
     .hint = "Tab pane",
     .is_useful = has_other_panes,
     .label = "Tab Shift-Tab",
     .help = "Next, previous pane"},
	{.keys = {PRESS_BACK_TAB}, .run_with = act_switch_pane, .argument = -1},
	{.keys = {'v'}, .run = act_list_views, .label = "v", .help = "List all views"},
	{.keys = {'!'},
     .run = act_notes,
     .label = "!",
     .help = "Show the notes: what was skipped, and why"},
	{.keys = {PRESS_ENTER},
     .run = act_open,
     .needs_table = true,
     .hint = "Enter details",
     .label = "Enter",
     .help = "Go down: to a group's rows, to details, candidates or the log"},
	{.keys = {'T'},
     .run = act_timeline,
     .needs_table = true,
     .hint = "T timeline",
     .label = "T",
     .help = "Show the row on the timeline: of a name, its longest event"},
	{.keys = {'L'},
     .run = act_source,
     .hint = "L source",
     .is_useful = shows_ncu_kernel,
     .label = "L",
     .help = "Show the kernel's source at its hottest line"},
	{.keys = {'R'},
     .run = act_roofline,
     .hint = "R roofline",
     .is_useful = shows_ncu_kernel,
     .label = "R",
     .help = "Chart the kernels under their roofline"},
	{.keys = {'i'},
     .run = act_details,
     .needs_table = true,
     .label = "i",
     .help = "Show all of the row's cells"},
	{.keys = {PRESS_ESCAPE},
     .run = act_escape,
     .label = "Esc",
     .help = "Clear the selection or filter, or go back"},
	{.keys = {'q'}, .run = act_back, .label = "q", .help = "Go back, or quit at the top"},
	{.keys = {CONTROL('C')}, .run = act_quit},
};

static const struct binding runs[] = {
	{.keys = {','},
     .run_with = act_step_set,
     .argument = -1,
     .label = ", .",
     .help = "Previous, next set"},
	{.keys = {'.'}, .run_with = act_step_set, .argument = 1},
	{.keys = {'S'},
     .run = act_list_sets,
     .hint = "S sets",
     .is_useful = has_other_sets,
     .label = "S",
     .help = "List all sets"},
	{.keys = {'|'},
     .run = act_side_by_side,
     .hint = "| side by side",
     .is_useful = can_go_side_by_side,
     .label = "|",
     .help = "Put all sets side by side; again for the one under the cursor"},
	{.keys = {'b'}, .run = act_set_baseline, .label = "b", .help = "Make this set the baseline"},
	{.keys = {'d'},
     .run = act_diff,
     .needs_table = true,
     .hint = "d diff",
     .is_useful = can_diff_sets,
     .label = "d",
     .help = "Compare this set with the baseline, or this log with another"},
	{.keys = {'J'},
     .run = act_join_sets,
     .hint = "J join",
     .label = "J X U",
     .help = "Join the selected sets; split this set; take that back"},
	{.keys = {'X'}, .run = act_split_set, .hint = "X split"},
	{.keys = {'U'}, .run = act_undo_set_edit},
	{.keys = {'x'},
     .run = act_leave_out,
     .needs_table = true,
     .label = "x",
     .help = "In Runs: leave the run out of the means, or put it back"},
	{.keys = {'z'},
     .run = act_narrow,
     .label = "z",
     .help = "In NVTX: narrow every pane to this range; again to widen"},
};

static const struct binding logs[] = {
	{.keys = {'m'},
     .run = act_mine,
     .hint = "m mine",
     .label = "m",
     .help = "Mine the logs with a regex, live"},
	{.keys = {'w'},
     .run = act_save_pattern,
     .hint = "w save",
     .label = "w",
     .help = "Save that pattern as a rule file"},
	{.keys = {'F'},
     .run = act_follow,
     .hint = "F follow",
     .label = "F",
     .help = "Follow growing files"},
};

static const struct binding taking[] = {
	{.keys = {'e'},
     .run = act_export,
     .needs_table = true,
     .hint = "e export",
     .label = "e",
     .help = "Export: .csv .tsv .md .json .txt, or a chart as .svg .pdf"},
	{.keys = {'y'}, .run = act_copy_name, .label = "y", .help = "Copy the full name"},
	{.keys = {'Y'},
     .run = act_copy_view,
     .needs_table = true,
     .label = "Y",
     .help = "Copy the view as Markdown"},
	{.keys = {'C'},
     .run = act_copy_ncu,
     .label = "C",
     .help = "Copy an ncu command for this kernel"},
};

static const struct binding program[] = {
	{.keys = {'r'}, .run = act_reload, .label = "r", .help = "Reload"},
	{.keys = {CONTROL('L')},
     .run_with = act_terminal,
     .argument = CONTROL('L'),
     .label = "^L ^Z",
     .help = "Redraw, suspend"},
	{.keys = {CONTROL('Z')}, .run_with = act_terminal, .argument = CONTROL('Z')},
	{.keys = {'?'}, .run = act_help, .hint = "? help", .label = "?", .help = "This page"},
};

const struct key_group global_keys[] = {
	KEY_GROUP("Moving", moving),       KEY_GROUP("Runs", runs),
	KEY_GROUP("Logs", logs),           KEY_GROUP("Taking it with you", taking),
	KEY_GROUP("The program", program), {0},
};

/* Either the key or the start of its hint is given. */
struct wanted {
	int key;
	struct span hint_key;
};

static const struct binding *find_in(const struct key_group *group, struct wanted wanted)
{
	for (size_t i = 0; i < group->count; i++) {
		const struct binding *binding = &group->bindings[i];
		struct span hint = span_of(binding->hint);
		if (wanted.key && (binding->keys[0] == wanted.key || binding->keys[1] == wanted.key))
			return binding;
		if (wanted.hint_key.len && span_equal(span_take_until(&hint, " "), wanted.hint_key))
			return binding;
	}
	return NULL;
}

static const struct binding *find(const struct app *app, struct wanted wanted)
{
	const struct binding *binding = NULL;
	for (const struct key_group *own = app_widget(app)->keys; !binding && own; own = own->next)
		binding = find_in(own, wanted);
	for (const struct key_group *group = global_keys; !binding && group->count; group++)
		binding = find_in(group, wanted);
	return binding;
}

const struct binding *binding_of(const struct app *app, int key)
{
	return find(app, (struct wanted){.key = key});
}

const struct binding *binding_hinted(const struct app *app, struct span key)
{
	return find(app, (struct wanted){.hint_key = key});
}

static bool has_table(const struct widget *widget)
{
	if (widget->type == &table_widget)
		return widget->pane->columns.count;
	return widget->pane && widget->pane->table;
}

void keys_dispatch(struct app *app, int key)
{
	const struct binding *binding = binding_of(app, key);
	if (!binding || (binding->needs_table && !has_table(app_widget(app))))
		return;

	if (binding->run)
		binding->run(app);
	else
		binding->run_with(app, binding->argument);
}
