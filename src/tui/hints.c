/* The keys that the last line offers. Each hint is "key meaning", and "|" parts them. */
#include "base/text/utf8.h"
#include "tui/tabs.h"
#include "views/compare/diff.h"

#define TABLE_HINTS "s sort|& filter|e export|"

/* The most useful come first, since those that do not fit are left out. */
static const struct {
	const struct view *view;
	const char *hints;
} hints_by_view[] = {
	{&kernels_view, "Enter details|" TABLE_HINTS "a group|"},
	{&metrics_view, "Enter details|c columns|" TABLE_HINTS},
	{&tuning_view, "Enter candidates|" TABLE_HINTS "m mine|d diff|F follow|"},
	{&candidates_view, "Enter log|" TABLE_HINTS},
	{&iterations_view, "Enter log|" TABLE_HINTS "F follow|"},
	{&matches_view, "Enter log|m edit|w save|" TABLE_HINTS},
	{&notes_view, "Enter open|m mine|" TABLE_HINTS},
	{&runs_view, "Enter details|x leave out|" TABLE_HINTS},
	{&nvtx_view, "Enter details|z narrow to range|" TABLE_HINTS},
	{&layers_view, "Enter details|a kernel|" TABLE_HINTS},
	{&event_cost_view, "Enter details|a marker|" TABLE_HINTS},
};

static void add_table_hints(struct text *hints, const struct app *app, const struct page *page)
{
	const struct pane *pane = &page->panes[page->focus];
	const char *own = "Enter details|" TABLE_HINTS;
	bool is_plain_view = page->pane_count == 1 && !pane->versus.base;
	for (size_t i = 0; is_plain_view && i < ARRAY_LEN(hints_by_view); i++)
		own = hints_by_view[i].view == pane->query.view ? hints_by_view[i].hints : own;
	text_add(hints, own);
	size_t shown = 0;
	for (size_t i = 0; i < page->pane_count; i++)
		shown += !page->panes[i].hidden;
	if (shown > 1)
		text_add(hints, "Tab pane|");
	if (app->banner.set_count > 1)
		text_add(hints, pane->versus.base || !view_can_diff(pane->query.view) ? "S sets|"
		                                                                      : "S sets|d diff|");
	text_add(hints, strstr(own, "c columns") ? "/ search|p chart|" : "/ search|c columns|p chart|");
}

static void draw_hint(struct draw_pos *pos, struct span hint)
{
	struct span key = span_take_until(&hint, " ");
	draw_writef(pos, INK_BOLD, " %.*s", SPAN_ARG(key));
	draw_writef(pos, INK_DIM, " %.*s", SPAN_ARG(hint));
	pos->x++;
}

void draw_hints(const struct app *app, struct draw_pos pos)
{
	const struct page *page = app_page(app);
	struct span help = span_of("? help"), leave = span_of(can_go_back(app) ? "q back" : "q quit");
	struct text hints = {0};
	if (page->pane_count)
		add_table_hints(&hints, app, page);
	text_add(&hints, page->type->hints);
	int right = pos.right - (int)(help.len + leave.len) - 2 * COLUMN_GAP;
	for (struct span rest = text_span(&hints); rest.len;) {
		struct span hint = span_take_until(&rest, "|");
		if (pos.x + utf8_width(hint) + COLUMN_GAP <= right)
			draw_hint(&pos, hint);
	}
	if (!page->is_help)
		draw_hint(&pos, help);
	draw_hint(&pos, leave);
	text_free(&hints);
}
