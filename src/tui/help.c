#include "tui/help.h"

#include "base/text/utf8.h"
#include "tui/actions/actions.h"
#include "tui/tabs.h"
#include "tui/widgets/sheet.h"
#include "views/compare/links.h"

static bool is_listed(const struct sheet *sheet, const char *text)
{
	vec_each(item, sheet)
		if (same_string(item->value, text))
			return true;
	return false;
}

static void describe_keys(struct sheet *sheet, const struct key_group *group)
{
	if (!group->heading || is_listed(sheet, group->heading))
		return;

	sheet_heading(sheet, "%s", group->heading);
	for (size_t i = 0; i < group->count; i++)
		if (group->bindings[i].label && !is_listed(sheet, group->bindings[i].help))
			sheet_pair(sheet, group->bindings[i].label, "%s", group->bindings[i].help);
}

static const struct binding help_bindings[] = {
	SEARCH_BINDINGS,
	{.keys = {'?'}, .run = act_back},
};

static const struct key_group help_keys = KEY_GROUP(NULL, help_bindings);

/* The keys for moving come first, and then those of the widget that the user came from. */
void act_help(struct app *app)
{
	struct sheet sheet = {0};

	describe_keys(&sheet, &global_keys[0]);
	for (const struct key_group *own = app_widget(app)->keys; own; own = own->next)
		describe_keys(&sheet, own);
	for (const struct widget_type *const *type = view_widgets; *type; type++)
		describe_keys(&sheet, &(*type)->keys);
	describe_keys(&sheet, &tree_keys);
	for (const struct key_group *group = &global_keys[1]; group->count; group++)
		describe_keys(&sheet, group);

	sheet_heading(&sheet, "Prompts");
	sheet_text(
		&sheet,
		"They edit like a shell: ^A ^E ^U ^K ^W, the arrows for history, and Tab for paths.");

	struct widget *help = sheet_widget_new("Keys", &sheet);
	help->keys = &help_keys;
	app_push(app, page_of(help));
}

/* Where a view shares its page, it only says where Enter leads. */
static struct span view_hints(const struct app *app)
{
	const struct pane *pane = app_pane(app);
	if (pane && pane->query.is_diff && app_widget(app)->type == &table_widget)
		return span_of(diff_hint(pane->query.view));
	if (!pane || pane->query.is_diff || app_widget(app)->type != widget_type_for(pane->query.view))
		return span_of(NULL);

	struct span hints = span_of(pane->query.view->hints);
	return page_pane_count(app_page(app)) > 1 ? span_take_until(&hints, "|") : hints;
}

/* What a table offers for the shape that it is in, whatever its view. */
static struct span shape_hints(const struct app *app)
{
	const struct pane *pane = app_pane(app);
	if (app_widget(app)->type != &table_widget)
		return span_of(NULL);
	if (pane->query.view->flags & VIEW_SPANS_SETS && has_other_sets(app))
		return span_of("b base|d|Space select|J|X");
	if (pane->all_sets && can_go_side_by_side(app))
		return span_of(pane->selection.shaped ? "Enter rows|b base|d|. one set"
		                                      : "Enter|b base|d|. one set");
	if (pane->selection.shaped)
		return span_of("Enter rows");

	enum group_by group = options_group(&pane->query.options);
	bool gathers_kernels = group == GROUP_BASE || group == GROUP_CATEGORY;
	return span_of(gathers_kernels && pane->query.view->kind == PART_KERNELS ? "Enter kernels"
	                                                                         : NULL);
}

static struct span key_of(struct span hint)
{
	return span_take_until(&hint, " ");
}

/* Adds the hints of a list, in full, but none for a key that has one already. */
static void add_hints(const struct app *app, struct span list, struct strings *hints)
{
	for (struct span rest = list; rest.len;) {
		struct span hint = span_take_until(&rest, "|");
		if (!hint.len)
			hint = span_of("|");

		struct span key = key_of(hint);
		if (hint.len == key.len) {
			const struct binding *binding = binding_hinted(app, key);
			if (!binding || (binding->is_useful && !binding->is_useful(app)))
				continue;
			hint = span_of(binding->hint);
		}

		bool is_new = true;
		vec_each(earlier, hints)
			is_new &= !span_equal(key_of(span_of(*earlier)), key);
		if (is_new)
			vec_add(hints, span_dup(hint));
	}
}

static void draw_hint(struct draw_pos *pos, const char *text)
{
	struct span hint = span_of(text), key = span_take_until(&hint, " ");
	draw_writef(pos, INK_BOLD, " %.*s", SPAN_ARG(key));
	draw_writef(pos, INK_DIM, " %.*s", SPAN_ARG(hint));
	pos->x++;
}

void draw_hints(const struct app *app, struct draw_pos pos)
{
	const char *help = binding_of(app, '?')->hint;
	const char *leave = can_go_back(app) ? "q back" : "q quit";
	int right = pos.right - (int)(span_of(help).len + strlen(leave)) - 2 * COLUMN_GAP;

	struct strings hints = {0};
	add_hints(app, shape_hints(app), &hints);
	add_hints(app, view_hints(app), &hints);
	add_hints(app, span_of(app_widget(app)->keys->hints), &hints);
	add_hints(app, span_of(app_widget(app)->type->hints), &hints);
	vec_each(hint, &hints)
		if (pos.x + utf8_width(span_of(*hint)) + COLUMN_GAP <= right)
			draw_hint(&pos, *hint);
	strings_free(&hints);

	if (help)
		draw_hint(&pos, help);
	draw_hint(&pos, leave);
}
