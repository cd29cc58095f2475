#include "tui/tab_bar.h"

#include "base/text/utf8.h"
#include "tui/tabs.h"

#define MORE " v more "
#define LOG_KEY " O"
#define TRAIL_JOINT " › "
#define CURRENT_INK (INK_ACCENT | INK_REVERSE | INK_BOLD)

enum { NARROWEST_CRUMB = 8 };

/* The current tab always has its whole title. */
struct wording {
	bool is_spaced, has_only_digits;
	size_t brief_tabs; /* the first tabs, which are the best known, are the first to be cut short */
};

static bool is_current(const struct app *app, size_t tab)
{
	return tab == app->tab && app->tabs[tab];
}

/* Empty for a tab that has no data. */
static void write_tab(const struct app *app, size_t tab, struct wording wording, struct text *label)
{
	text_truncate(label, 0);
	if (!app->banner.has_data[tab] && !is_current(app, tab))
		return;

	text_addf(label, " %zu", (tab + 1) % TAB_COUNT);
	if (is_current(app, tab) || wording.is_spaced)
		text_addf(label, " %s ", tab_title(tab));
	else if (!wording.has_only_digits)
		text_addf(label, " %s", tab < wording.brief_tabs ? tab_brief_title(tab) : tab_title(tab));
}

static int tabs_width(const struct app *app, struct wording wording)
{
	struct text label = {0};
	int width = 0;
	for (size_t tab = 0; tab < TAB_COUNT; tab++) {
		write_tab(app, tab, wording, &label);
		width += (int)label.len;
	}
	text_free(&label);
	return width;
}

static void draw_tabs(const struct app *app, struct draw_pos *pos)
{
	/* The way to the other views is worth some spaces, but not the tabs' names. */
	int beside_more = pos->right - (int)strlen(MORE);
	int room = app->tab == OTHER_TAB ? beside_more : pos->right;
	struct wording wording = {.is_spaced = true};
	if (tabs_width(app, wording) > beside_more)
		wording.is_spaced = false;
	while (wording.brief_tabs < TAB_COUNT && tabs_width(app, wording) > room)
		wording.brief_tabs++;
	wording.has_only_digits = tabs_width(app, wording) > room;

	struct text label = {0};
	for (size_t tab = 0; tab < TAB_COUNT; tab++) {
		write_tab(app, tab, wording, &label);
		struct span digit = span_head(text_span(&label), strlen(" 1"));
		bool is_lit = is_current(app, tab);
		draw_writef(pos, is_lit ? CURRENT_INK : INK_ACCENT | INK_BOLD, "%.*s", SPAN_ARG(digit));
		draw_write(pos, text_str(&label) + digit.len, is_lit ? CURRENT_INK : INK_PLAIN);
	}
	text_free(&label);
}

/* All of them or none, as there is room. Returns whether one is the current page. */
static bool draw_log_tabs(const struct app *app, struct draw_pos *pos)
{
	size_t current = current_log_tab(app);
	int width = 0;

	for (size_t tab = 0; tab < LOG_TAB_COUNT; tab++)
		if (app->banner.log_has_data[tab])
			width += (int)strlen(log_tab_view(tab)->title) + 2;
	if (!width || pos->x + width + (int)strlen(LOG_KEY MORE) > pos->right)
		return false;

	draw_write(pos, LOG_KEY, INK_PLAIN);
	for (size_t tab = 0; tab < LOG_TAB_COUNT; tab++)
		if (app->banner.log_has_data[tab])
			draw_writef(pos, tab == current ? CURRENT_INK : INK_PLAIN, " %s ",
			            log_tab_view(tab)->title);
	return current != NOT_FOUND && app->banner.log_has_data[current];
}

static int trail_width(const struct app *app, int crumb_limit)
{
	int width = 0;
	vec_each(page, &app->stack)
		if ((*page)->crumb)
			width += utf8_width(span_of(TRAIL_JOINT)) +
			         MIN(utf8_width(span_of((*page)->crumb)), crumb_limit);
	return width;
}

/* The longest crumbs are cut first, and then the earliest are left out. */
static void draw_trail(const struct app *app, struct draw_pos pos)
{
	int limit = pos.right - pos.x;
	while (limit > NARROWEST_CRUMB && trail_width(app, limit) > pos.right - pos.x)
		limit--;

	struct text trail = {0}, fitted = {0};
	vec_each(page, &app->stack) {
		if ((*page)->crumb) {
			text_add(&trail, TRAIL_JOINT);
			utf8_add_fitted(&trail, span_of((*page)->crumb), limit, CUT_MIDDLE);
		}
	}

	utf8_add_fitted(&fitted, text_span(&trail), MAX(pos.right - pos.x, 1), CUT_START);
	draw_write(&pos, text_str(&fitted), INK_BOLD);
	text_free(&fitted);
	text_free(&trail);
}

void draw_tab_bar(const struct app *app, struct draw_pos pos)
{
	if (trail_width(app, 1)) {
		const struct pane *root = page_main_pane(app->tabs[app->tab]);
		if (app->tab == OTHER_TAB)
			draw_writef(&pos, CURRENT_INK, " %s ", root->query.view->title);
		else
			draw_writef(&pos, CURRENT_INK, " %zu %s ", (app->tab + 1) % TAB_COUNT,
			            tab_title(app->tab));
		pos.right--;
		draw_trail(app, pos);
		return;
	}

	draw_tabs(app, &pos);
	bool is_listed = draw_log_tabs(app, &pos) || app->tab != OTHER_TAB;
	if (pos.x + (int)strlen(MORE) <= pos.right) {
		pos.x = pos.right - (int)strlen(MORE);
		draw_write(&pos, MORE, is_listed ? INK_PLAIN : CURRENT_INK);
	}
}
