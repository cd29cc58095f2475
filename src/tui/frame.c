#include "tui/frame.h"

#include "base/os/clock.h"
#include "base/text/utf8.h"
#include "tui/dialogs/prompt.h"
#include "tui/help.h"
#include "tui/tab_bar.h"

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
	if (!banner->set_facts)
		return;

	text_separate(context, " · ");
	if (banner->set) {
		text_add(context, "set ");
		room -= utf8_width(text_span(context)) + utf8_width(span_of(banner->set_facts));
		utf8_add_fitted(context, span_of(banner->set), MAX(room, NARROWEST_NAME), CUT_MIDDLE);
	}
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

static void draw_progress(const struct task *task, struct draw_pos pos)
{
	struct draw_pos background = pos;
	draw_fill(&background, " ", pos.right, INK_PLAIN);
	draw_writef(&pos, INK_BOLD, " %s", task->label);

	if (task->progress.total) {
		struct text bar = {0};
		double fraction = progress_fraction(&task->progress);
		add_bar(&bar, fraction, MIN(PROGRESS_CELLS, pos.right / 4));
		draw_writef(&pos, INK_BAR, " %s", text_str(&bar));
		draw_writef(&pos, INK_DIM, " %3.0f%%", 100 * fraction);
		text_free(&bar);
	} else {
		draw_write(&pos, ELLIPSIS, INK_BOLD);
	}

	if (!task->yields_to_keys)
		draw_write(&pos, "  Esc cancels", INK_DIM);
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

/* A value that only repeats the one before it is left out. */
static void draw_captions(const struct pane *pane, struct draw_pos *pos)
{
	long double previous = NAN;
	vec_each(column, &pane->table->columns) {
		const struct column_spec *spec = &column->spec;
		const char *text = spec->caption ? pane_text(pane, spec->name) : NULL;
		if (text)
			draw_writef(pos, INK_ACCENT, " %s %s ·", spec->caption, text);

		long double value = spec->caption ? pane_number(pane, spec->name) : NAN;
		if (isnan(value) || value == previous)
			continue;

		draw_writef(pos, INK_ACCENT, " %s %s ·", spec->caption,
		            quantity_text(spec->quantity, value).text);
		previous = value;
	}
}

/* Among several logs, a line's number says little without its file. */
static void draw_file(const struct pane *pane, struct draw_pos *pos)
{
	const char *file = pane_file(pane);
	struct text fitted = {0};
	size_t column = table_column_in_role(pane->table, ROLE_FILE);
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
	draw_captions(pane, &pos);
	draw_writef(&pos, INK_PLAIN, " %s", name ? name : "");
}

/* The lines of the screen. On a short one the header, the tabs and the cursor's line yield. */
struct lines_in_use {
	int top; /* of the page */
	int above_foot, foot;
};

static struct lines_in_use lines_of(struct area screen)
{
	struct lines_in_use lines = {.foot = screen.height - 1};
	lines.top = (screen.height >= 7) + (screen.height >= 4);
	lines.above_foot = lines.foot - (screen.height >= ROOMY_HEIGHT);
	return lines;
}

static void arrange(struct page *page)
{
	struct area screen = paint_screen();
	struct lines_in_use lines = lines_of(screen);
	int end = page_main_pane(page) ? lines.above_foot : lines.foot;
	page_arrange(
		page,
		(struct area){.top = lines.top, .height = MAX(end - lines.top, 0), .width = screen.width});
}

void frame_draw_bare(const struct app *app)
{
	struct area screen = paint_screen();
	struct lines_in_use lines = lines_of(screen);

	paint_erase();
	if (lines.top > 1)
		draw_header(&app->banner, draw_pos_at(screen, 0));
	if (lines.top > 0)
		draw_tab_bar(app, draw_pos_at(screen, lines.top - 1));
}

void frame_draw_page(struct app *app)
{
	struct page *page = app_page(app);
	frame_draw_bare(app);
	if (!page)
		return;

	arrange(page);
	page_draw(page);

	struct area screen = paint_screen();
	struct lines_in_use lines = lines_of(screen);
	const struct widget *widget = page_focus(page);
	if (!widget->pane || lines.above_foot == lines.foot)
		return;

	if (widget->type->draw_foot)
		widget->type->draw_foot(widget, draw_pos_at(screen, lines.above_foot));
	else
		draw_cursor_line(widget->pane, draw_pos_at(screen, lines.above_foot));
}

void frame_show_progress(const struct app *app, const struct task *task)
{
	struct area screen = paint_screen();
	struct lines_in_use lines = lines_of(screen);
	if (!app->prompt) {
		draw_progress(task, draw_pos_at(screen, lines.foot));
		paint_show(-1, 0);
		return;
	}

	if (lines.above_foot < lines.foot)
		draw_progress(task, draw_pos_at(screen, lines.above_foot));
	paint_show(lines.foot, prompt_draw(app->prompt, draw_pos_at(screen, lines.foot)));
}

static bool refresh_a_widget(struct app *app, struct page *page)
{
	arrange(page);
	vec_each(widget, &page->widgets)
		if ((*widget)->area.height > 0 && (*widget)->type->refresh &&
		    (*widget)->type->refresh(app, *widget))
			return true;
	return false;
}

void frame_show(struct app *app)
{
	/* The terminal may change its size during a refresh, which then calls for another. */
	while (app_page(app) && !app->quitting && refresh_a_widget(app, app_page(app)))
		continue;
	frame_draw_page(app);

	struct area screen = paint_screen();
	struct lines_in_use lines = lines_of(screen);
	int cursor_x = 0;
	if (app->prompt)
		cursor_x = prompt_draw(app->prompt, draw_pos_at(screen, lines.foot));
	else if (app_page(app))
		draw_hints(app, draw_pos_at(screen, lines.foot));

	if (lines.foot >= 1)
		draw_message(app, screen, app->prompt ? lines.foot - 1 : lines.above_foot);
	paint_show(app->prompt ? lines.foot : -1, cursor_x);
	app->waiting_since = clock_seconds();
}
