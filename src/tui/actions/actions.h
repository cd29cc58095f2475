/*
 * actions.h - what the keys do. Those bound with `needs_table` may rely on app_pane() and its
 * table.
 */
#ifndef PROFSIFT_TUI_ACTIONS_ACTIONS_H
#define PROFSIFT_TUI_ACTIONS_ACTIONS_H

#include "tui/dialogs/picker.h"
#include "views/ways.h"

/* general.c */
void act_list_views(struct app *app);
void act_notes(struct app *app);
void act_escape(struct app *app);
void act_back(struct app *app);
void act_quit(struct app *app);
void act_reload(struct app *app);
void act_follow(struct app *app);
void act_terminal(struct app *app, int key);

/* move.c */
void act_move(struct app *app, int lines);
void act_move_half_pages(struct app *app, int halves);
void act_move_to_end(struct app *app, int direction);
void act_move_sideways(struct app *app, int direction);
void act_switch_pane(struct app *app, int direction);

/* search.c */
void act_search(struct app *app);
void act_search_again(struct app *app, int direction);

/* For a widget that has a `search`. */
#define SEARCH_BINDINGS                                                                            \
	{.keys = {'/'},                                                                                \
	 .run = act_search,                                                                            \
	 .hint = "/ search",                                                                           \
	 .label = "/ n N",                                                                             \
	 .help = "Search full names, or any text; next, previous match"},                              \
		{.keys = {'n'}, .run_with = act_search_again, .argument = 1, .hint = "n next"},            \
	{                                                                                              \
		.keys = {'N'}, .run_with = act_search_again, .argument = -1                                \
	}

/* shape.c */
void act_sort(struct app *app);
void act_sort_beside(struct app *app, int direction);
void act_filter(struct app *app);
void act_pick_columns(struct app *app);
void act_hide_column(struct app *app);
void act_toggle_names(struct app *app);
void act_select(struct app *app);

/* inspect.c */
void act_open(struct app *app);
void act_details(struct app *app);
void act_timeline(struct app *app);
void act_chart(struct app *app);
void follow_way(struct app *app, const struct way *way);

/* kernel.c */
void act_source(struct app *app);
void act_roofline(struct app *app);
void act_add_source_folder(struct app *app);
bool shows_ncu_kernel(const struct app *app);

/* regroup.c */
void act_regroup(struct app *app);

/* group.c */
void act_group(struct app *app);
void act_pivot(struct app *app);
void act_extract(struct app *app);

/* choose_set.c */
void act_step_set(struct app *app, int direction);
void act_list_sets(struct app *app);
void act_side_by_side(struct app *app);
bool has_other_sets(const struct app *app);
bool can_go_side_by_side(const struct app *app);

/* The page's sets but the one of this name, which may be NULL. Release them with vec_free(). */
struct sets sets_except(const struct app *app, const char *except);

/* One for each set, with its facts. */
struct choices set_choices(struct app *app, const struct sets *sets);

/* NULL if the user gave up. */
const struct set *pick_set(struct app *app, const char *title, const struct sets *sets);

/* edit_sets.c */
void act_join_sets(struct app *app);
void act_split_set(struct app *app);
void act_undo_set_edit(struct app *app);

/* compare.c */
void act_set_baseline(struct app *app);
void act_diff(struct app *app);
bool can_diff_sets(const struct app *app);

/* narrow.c */
void act_leave_out(struct app *app);
void act_narrow(struct app *app);

/* export.c */
void act_export(struct app *app);
void act_copy_view(struct app *app);

/* copy.c */
void act_copy_name(struct app *app);
void act_copy_ncu(struct app *app);

/* Says what it sent, since no terminal tells whether it took it. */
void copy_text(struct app *app, struct span text, const char *what);

/* mine.c */
void act_mine(struct app *app);
void act_save_pattern(struct app *app);

#endif
