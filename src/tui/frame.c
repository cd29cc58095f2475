/* What surrounds every page: the header, the tabs, and the lines at the foot. */
#include "base/text/utf8.h"
#include "tui/tabs.h"
#include "tui/task.h"
#include "tui/widgets/prompt.h"

enum { ROOMY_HEIGHT = 12, PROGRESS_CELLS = 20, HEADER_GAP = 3, NARROWEST_NAME = 12 };

/* The set's name yields before its place among the sets and its number of runs. */
static void write_context(struct text *context, const struct banner *banner, int room)
{
	if (banner->range)
		text_addf(context, "range %s", banner->range);
	if (banner->following) {
		text_separate(context, " · ");
		text_add(context, "following");
	}
	if (!banner->set)
		return;
	text_separate(context, " · ");
	text_add(context, "set ");
	room -= utf8_width(text_span(context)) + utf8_width(span_of(banner->set_facts));
	utf8_add_fitted(context, span_of(banner->set), MAX(room, NARROWEST_NAME), CUT_MIDDLE);
	text_add(context, banner->set_facts);
}

/* Writes at the right end, and keeps the pen away from there. */
static void draw_in_corner(struct draw_pos *pos, const char *text, unsigned ink)
{
	struct draw_pos corner = *pos;
	corner.x = pos->right - utf8_width(span_of(text));
	draw_write(&corner, text, ink);
	pos->right -= utf8_width(span_of(text)) + COLUMN_GAP;
}

/* Warnings always show. Mere notes, the program's name and the paths get what room is left. */
static void draw_header(const struct banner *banner, struct draw_pos pos)
{
	static const char program[] = "profsift  ";
	struct text corner = {0}, context = {0}, paths = {0};
	pos.x++;
	pos.right--;
	if (banner->warnings) {
		text_addf(&corner, "%zu", banner->warnings);
		if (pos.right >= 60)
			text_addf(&corner, " warning%s", plural(banner->warnings));
		text_add(&corner, " (!)");
		draw_in_corner(&pos, text_str(&corner), INK_WARN | INK_BOLD);
	}
	write_context(&context, banner, pos.right - pos.x);
	int spare = pos.right - pos.x - utf8_width(text_span(&context));
	if (spare >= (int)strlen(program)) {
		draw_write(&pos, program, INK_BOLD);
		spare -= (int)strlen(program);
	}
	if (spare - HEADER_GAP >= MIN(utf8_width(span_of(banner->paths)), NARROWEST_NAME)) {
		utf8_add_fitted(&paths, span_of(banner->paths), spare - HEADER_GAP, CUT_START);
		draw_write(&pos, text_str(&paths), INK_DIM);
		pos.x += HEADER_GAP;
	}
	draw_write(&pos, text_str(&context), INK_PLAIN);
	if (banner->notes && !banner->warnings) {
		text_addf(&corner, "%zu note%s", banner->notes, plural(banner->notes));
		if (pos.x + HEADER_GAP + (int)corner.len <= pos.right)
			draw_in_corner(&pos, text_str(&corner), INK_DIM);
	}
	text_free(&corner);
	text_free(&context);
	text_free(&paths);
}

static void draw_tabs(const struct app *app, struct draw_pos pos)
{
	bool narrow = pos.right < 78;
	for (size_t tab = 0; tab < TAB_COUNT; tab++) {
		bool current = tab == app->tab && app->tabs[tab];
		unsigned ink = current                     ? INK_ACCENT | INK_REVERSE | INK_BOLD
		               : app->banner.has_data[tab] ? INK_PLAIN
		                                           : INK_DIM;
		draw_writef(&pos, ink, " %zu %s%s", tab + 1, narrow && !current ? "" : tab_title(tab),
		            narrow && !current ? "" : " ");
	}
	const char *more = " v more ";
	draw_fill(&pos, " ", pos.right - (int)strlen(more), INK_PLAIN);
	draw_write(&pos, more, app->tab == OTHER_TAB ? INK_ACCENT | INK_REVERSE | INK_BOLD : INK_PLAIN);
}

static void draw_progress(const struct task *task, struct draw_pos pos)
{
	struct text bar = {0};
	double fraction = progress_fraction(&task->progress);
	if (task->is_opaque) {
		draw_writef(&pos, INK_BOLD, " %s" ELLIPSIS, task->label);
		return;
	}
	add_bar(&bar, fraction, MIN(PROGRESS_CELLS, pos.right / 4));
	draw_writef(&pos, INK_BOLD, " %s ", task->label);
	draw_write(&pos, text_str(&bar), INK_BAR);
	draw_writef(&pos, INK_DIM, " %3.0f%%%s", 100 * fraction,
	            task->yields_to_keys ? "" : "  Esc cancels");
	text_free(&bar);
}

static void draw_message(const struct app *app, struct area screen, int last_line)
{
	struct strings lines = {0};
	wrap_lines(&lines, text_span(&app->message), screen.width - 1);
	size_t prose_count = lines.count;
	/* A command is cut at the edge and nowhere else, so that it can be selected and pasted. */
	for (struct span rest = span_of(prose_count ? app->command : NULL), piece;
	     (piece = utf8_head(rest, MAX(screen.width, 2))).len; rest = span_after(rest, piece.len))
		vec_add(&lines, span_dup(piece));
	size_t count = MIN(lines.count, (size_t)last_line + 1);
	for (size_t i = 0; i < count; i++) {
		struct draw_pos pos = draw_pos_at(screen, last_line - (int)(count - 1 - i));
		draw_writef(&pos, app->message_is_error ? INK_BAD | INK_BOLD : INK_BOLD, "%s%s",
		            i < prose_count ? " " : "", lines.items[i]);
		draw_fill(&pos, " ", pos.right, INK_PLAIN);
	}
	strings_free(&lines);
}

/* A problem's times, whose columns are among the first to yield. */
static void draw_times(const struct pane *pane, struct draw_pos *pos)
{
	long double fastest = pane_number(pane, "fastest_ns"),
				selected = pane_number(pane, "selected_ns");
	if (!isnan(fastest))
		draw_writef(pos, INK_ACCENT, " fastest %s ·", quantity_text(QUANTITY_TIME, fastest).text);
	if (!isnan(selected) && selected != fastest)
		draw_writef(pos, INK_ACCENT, " selected %s ·", quantity_text(QUANTITY_TIME, selected).text);
}

/* Among several logs, a line's number says little without its file. */
static void draw_file(const struct pane *pane, struct draw_pos *pos)
{
	const char *file = pane_text(pane, "file");
	struct text fitted = {0};
	size_t column = table_column_named(pane->table, "file");
	if (!file || table_spec(pane->table, column)->flags & COLUMN_KEY ||
	    !pane_has_column(pane, column))
		return;
	utf8_add_fitted(&fitted, span_of(file), pos->right / 3, CUT_START);
	draw_in_corner(pos, text_str(&fitted), INK_DIM);
	text_free(&fitted);
}

/* What the cursor is on, at more length than its cell has room for. */
static void draw_cursor_line(const struct pane *pane, struct draw_pos pos)
{
	const char *name = pane_name(pane);
	if (pane_row(pane) == NOT_FOUND)
		return;
	pos.right--;
	draw_file(pane, &pos);
	if (pane->column != NOT_FOUND && table_spec(pane->table, pane->column)->alias)
		draw_writef(&pos, INK_ACCENT, " %s ·", table_spec(pane->table, pane->column)->name);
	draw_times(pane, &pos);
	draw_writef(&pos, INK_PLAIN, " %s", name ? name : "");
}

void app_draw(struct app *app)
{
	struct area screen = paint_begin();
	struct page *page = app_page(app);
	int top = screen.height >= 7 ? 2 : screen.height >= 4, foot = screen.height - 1, cursor_x = 0;
	int above_foot = screen.height >= ROOMY_HEIGHT ? foot - 1 : foot;
	if (top > 1)
		draw_header(&app->banner, draw_pos_at(screen, 0));
	if (top > 0)
		draw_tabs(app, draw_pos_at(screen, top - 1));
	if (page)
		page->type->draw(
			page, (struct area){.top = top,
		                        .height = MAX((page->pane_count ? above_foot : foot) - top, 0),
		                        .width = screen.width});
	const struct pane *pane = app_pane(app);
	bool busy = app->task && app->task->visible;
	if (busy && app->prompt && above_foot < foot)
		draw_progress(app->task, draw_pos_at(screen, above_foot));
	else if (pane && above_foot < foot)
		draw_cursor_line(pane, draw_pos_at(screen, above_foot));
	if (app->prompt)
		cursor_x = prompt_draw(app->prompt, draw_pos_at(screen, foot));
	else if (busy)
		draw_progress(app->task, draw_pos_at(screen, foot));
	else if (page)
		draw_hints(app, draw_pos_at(screen, foot));
	if (!busy && foot >= 1)
		draw_message(app, screen, app->prompt || above_foot < foot ? foot - 1 : foot);
	paint_end(app->prompt ? foot : -1, cursor_x);
}
