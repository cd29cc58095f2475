#include "tui/widgets/source.h"

#include "base/os/path.h"
#include "base/text/utf8.h"
#include "tui/actions/actions.h"
#include "tui/task.h"
#include "tui/widgets/scroll.h"

enum {
	SHARE_WIDTH = 4,
	WIDE_FROM = 110, /* below this, the bar is short and indentation is halved */
	WIDE_BAR = 10,
	NARROW_BAR = 3,
	STALLS_FROM = 60,
	NARROW_STALL = 16,
	PAN_STEP = 12,
	HOT_PCT = 1,
	MOST_WRAPPED_LINES = 4,
};

enum field { KERNEL, PATH, NUMBER, TEXT, SHARE, STALL, PROBLEM, ADVICE, RANK, START, FIELDS };

static const char *const field_names[FIELDS] = {
	[KERNEL] = "name",     [PATH] = "file",       [NUMBER] = "line",     [TEXT] = "text",
	[SHARE] = "share_pct", [STALL] = "top_stall", [PROBLEM] = "problem", [ADVICE] = "advice",
	[RANK] = "rank",       [START] = "start",
};

enum line_kind { LINE_CODE, LINE_CODE_REST, LINE_HEADING, LINE_PROBLEM, LINE_ADVICE };

/* A line of the screen, which belongs to the row at a position of the pane's selection. */
struct shown_line {
	enum line_kind kind;
	size_t position;
	char *text;
};

struct source_state {
	size_t columns[FIELDS];
	VEC(struct shown_line) lines;
	struct indexes code_lines; /* by position */
	unsigned revision;         /* of the pane, and the width, that those were made for */
	int width;
	int bar_width, stall_width, number_width, margin;
	double largest_share;
	size_t top;
	int shift;
	bool has_opened, centres; /* on the cursor, when it is next drawn */
};

static const char *text_at(const struct widget *widget, size_t position, enum field field)
{
	const struct source_state *state = widget->state;
	const struct pane *pane = widget->pane;
	return table_text(pane->table, state->columns[field], pane->selection.rows.items[position]);
}

static double number_at(const struct widget *widget, size_t position, enum field field)
{
	const struct source_state *state = widget->state;
	const struct pane *pane = widget->pane;
	return (double)table_number(pane->table, state->columns[field],
	                            pane->selection.rows.items[position]);
}

static void forget_lines(struct source_state *state)
{
	vec_each(line, &state->lines)
		free(line->text);
	vec_free(&state->lines);
	vec_free(&state->code_lines);
}

static void measure_margin(const struct widget *widget)
{
	struct source_state *state = widget->state;
	double last_line = 1;
	state->largest_share = 0;
	state->stall_width = 0;
	for (size_t i = 0; i < widget->pane->selection.rows.count; i++) {
		state->stall_width =
			MAX(state->stall_width, utf8_width(span_of(text_at(widget, i, STALL))));
		state->largest_share = fmax(state->largest_share, number_at(widget, i, SHARE));
		last_line = fmax(last_line, number_at(widget, i, NUMBER));
	}

	if (state->width < WIDE_FROM)
		state->stall_width = state->width < STALLS_FROM ? 0 : MIN(state->stall_width, NARROW_STALL);
	state->bar_width = state->width < WIDE_FROM ? NARROW_BAR : WIDE_BAR;
	state->number_width = (int)log10(last_line) + 1;
	state->margin =
		state->bar_width + 1 + SHARE_WIDTH + 1 + state->stall_width + 1 + state->number_width + 1;
}

static void add_note(struct source_state *state, enum line_kind kind, size_t position,
                     const char *text)
{
	struct strings pieces = {0};
	if (text)
		utf8_wrap(&pieces, span_of(text), MAX(state->width - state->margin - 2, 1));
	vec_each(piece, &pieces)
		vec_add(&state->lines,
		        (struct shown_line){.kind = kind, .position = position, .text = *piece});
	vec_free(&pieces);
}

/* A line that matters goes on below where it is too long. The others are cut. */
static void add_code(const struct widget *widget, size_t position)
{
	struct source_state *state = widget->state;
	const char *text = text_at(widget, position, TEXT);
	if (!text_at(widget, position, PATH))
		text = "(the instructions that have no line)";
	else if (!text)
		text = "";
	if (state->width < WIDE_FROM)
		text += strspn(text, " ") / 2;

	struct strings pieces = {0};
	int indent = (int)strspn(text, " "), room = state->width - state->margin - indent;
	if (number_at(widget, position, SHARE) >= HOT_PCT && room > 0 && !state->shift)
		utf8_wrap(&pieces, span_of(text + indent), room);

	vec_add(&state->code_lines, state->lines.count);
	if (pieces.count < 2 || pieces.count > MOST_WRAPPED_LINES)
		vec_add(&state->lines, (struct shown_line){.position = position, .text = xstrdup(text)});
	else
		vec_each(piece, &pieces)
			vec_add(&state->lines,
			        (struct shown_line){.kind = piece == pieces.items ? LINE_CODE : LINE_CODE_REST,
			                            .position = position,
			                            .text = xasprintf("%*s%s", indent, "", *piece)});
	strings_free(&pieces);
}

static bool starts_file(const struct widget *widget, size_t position)
{
	return !position || text_at(widget, position, PATH) != text_at(widget, position - 1, PATH) ||
	       text_at(widget, position, KERNEL) != text_at(widget, position - 1, KERNEL);
}

/* The line that was asked for, or else the hottest that has a number. */
static size_t opening_position(const struct widget *widget)
{
	size_t best = 0;
	double best_rank = INFINITY;
	for (size_t i = 0; i < widget->pane->selection.rows.count; i++) {
		if (number_at(widget, i, START) > 0)
			return i;
		if (text_at(widget, i, KERNEL) == text_at(widget, 0, KERNEL) && text_at(widget, i, PATH) &&
		    number_at(widget, i, RANK) < best_rank) {
			best = i;
			best_rank = number_at(widget, i, RANK);
		}
	}
	return best;
}

static void lay_out(void *context, struct progress *progress)
{
	const struct widget *widget = context;
	struct source_state *state = widget->state;
	struct pane *pane = widget->pane;
	(void)progress;

	for (size_t field = 0; field < FIELDS; field++)
		state->columns[field] = table_column_named(pane->table, field_names[field]);
	measure_margin(widget);

	for (size_t i = 0; i < pane->selection.rows.count; i++) {
		const char *path = text_at(widget, i, PATH);
		if (starts_file(widget, i))
			vec_add(&state->lines, (struct shown_line){.kind = LINE_HEADING,
			                                           .position = i,
			                                           .text = xstrdup(path ? path : "no file")});
		add_code(widget, i);
		add_note(state, LINE_PROBLEM, i, text_at(widget, i, PROBLEM));
		add_note(state, LINE_ADVICE, i, text_at(widget, i, ADVICE));
	}

	if (!state->has_opened) {
		pane->cursor = opening_position(widget);
		state->has_opened = state->centres = true;
	}
}

static bool refresh(struct app *app, struct widget *widget)
{
	struct source_state *state = widget->state;
	int width = pane_width_in(widget->area);
	if (state->revision == widget->pane->revision && state->width == width)
		return false;

	forget_lines(state);
	state->revision = widget->pane->revision;
	state->width = width;
	if (widget->pane->table)
		task_do(app, "Working", lay_out, widget);
	return true;
}

static void draw_to_right(struct draw_pos *pos, const char *text, int width, unsigned ink)
{
	pos->x += width - utf8_width(span_of(text));
	draw_write(pos, text, ink);
	pos->x++;
}

static void draw_margin(const struct widget *widget, size_t position, struct draw_pos pos,
                        unsigned row_ink)
{
	const struct source_state *state = widget->state;
	double share = number_at(widget, position, SHARE), number = number_at(widget, position, NUMBER);
	unsigned ink = row_ink | (share >= HOT_PCT || row_ink ? INK_PLAIN : INK_DIM);

	struct text text = {0};
	add_bar(&text, share / state->largest_share, state->bar_width);
	draw_write(&pos, text_str(&text), row_ink ? row_ink : INK_BAR);
	pos.x++;
	draw_to_right(&pos, isnan(share) ? "" : quantity_text(QUANTITY_PERCENT, share).text,
	              SHARE_WIDTH, ink);

	struct draw_pos stall = {.y = pos.y, .x = pos.x, .right = pos.x + state->stall_width};
	stall.right = MIN(stall.right, pos.right);
	if (text_at(widget, position, STALL))
		draw_write(&stall, text_at(widget, position, STALL), ink);
	pos.x += state->stall_width + 1;
	draw_to_right(&pos, isnan(number) ? "" : quantity_text(QUANTITY_ID, number).text,
	              state->number_width, row_ink ? row_ink : INK_DIM);
	text_free(&text);
}

static void draw_code(const struct widget *widget, const struct shown_line *line,
                      struct draw_pos pos, unsigned row_ink)
{
	const struct source_state *state = widget->state;
	struct draw_pos background = {.y = pos.y, .x = pos.x - 1, .right = pos.right + 1};
	draw_fill(&background, " ", background.right, row_ink);
	if (line->kind == LINE_CODE)
		draw_margin(widget, line->position, pos, row_ink);

	bool has_instructions = !isnan(number_at(widget, line->position, RANK));
	pos.x += state->margin;
	draw_write(&pos, line->text + utf8_head(span_of(line->text), state->shift).len,
	           has_instructions || row_ink ? row_ink : INK_DIM);
}

static void draw_line(const struct widget *widget, const struct shown_line *line,
                      struct draw_pos pos, bool focused)
{
	const struct source_state *state = widget->state;
	if (line->kind <= LINE_CODE_REST) {
		bool is_current = focused && line->position == widget->pane->cursor;
		draw_code(widget, line, pos, is_current ? INK_REVERSE : INK_PLAIN);
		return;
	}

	if (line->kind == LINE_HEADING) {
		struct text path = {0};
		utf8_add_fitted(&path, span_of(line->text), MAX(state->width - 4, 1), CUT_START);
		draw_writef(&pos, INK_ACCENT, "── %s ", text_str(&path));
		draw_fill(&pos, "─", pos.right, INK_ACCENT);
		text_free(&path);
		return;
	}

	pos.x += state->margin;
	if (line->kind == LINE_PROBLEM)
		draw_writef(&pos, INK_WARN | INK_BOLD, "▲ %s", line->text);
	else
		draw_writef(&pos, INK_WARN, "%s %s", line[-1].kind <= LINE_CODE_REST ? "▲" : " ",
		            line->text);
}

static void draw_titles(const struct source_state *state, struct draw_pos pos)
{
	draw_to_right(&pos, "Share", state->bar_width + 1 + SHARE_WIDTH, INK_BOLD);
	if (state->stall_width)
		draw_write(&pos, state->stall_width < (int)strlen("Top stall") ? "Stall" : "Top stall",
		           INK_BOLD);
}

/* The notes under the cursor's line come into view with it. */
static void scroll_to_cursor(struct source_state *state, size_t cursor, int height)
{
	size_t line = state->code_lines.items[cursor], last = line, count = state->lines.count;
	while (last + 1 < count && state->lines.items[last + 1].position == cursor)
		last++;

	if (state->centres)
		state->top = line - MIN(line, (size_t)height / 2);
	state->centres = false;
	state->top = MIN(state->top, count - MIN(count, (size_t)height));
	state->top = top_showing(top_showing(state->top, last, height), line, height);
	if (!cursor && height > 1)
		state->top = 0;
}

/* The caller frees it. */
static char *title_of(struct widget *widget)
{
	struct pane *pane = widget->pane;
	const struct source_state *state = widget->state;
	struct text title = {0};
	pane_write_name(pane, &title);
	if (!state->lines.count)
		return text_take(&title);

	if (text_at(widget, pane->cursor, PATH))
		text_addf(&title, " · %s", path_base(text_at(widget, pane->cursor, PATH)));
	text_add(&title, " · ");
	readable_cell(&pane->readable, state->columns[KERNEL], pane_row(pane), state->width / 3,
	              &title);
	if (pane->table->summary.len)
		text_addf(&title, " · %s", text_str(&pane->table->summary));
	return text_take(&title);
}

static void draw(struct widget *widget, bool focused)
{
	struct source_state *state = widget->state;
	const struct pane *pane = widget->pane;
	if (state->revision != pane->revision)
		forget_lines(state);

	char *title = title_of(widget);
	struct area box = paint_box(widget->area, title, state->shift ? "‹" : NULL, focused);
	struct area inside = inside_margins(box);
	free(title);
	if (!state->lines.count) {
		draw_paragraph(box, pane->table ? "No line passes the filter." : pane->error, INK_PLAIN);
		return;
	}

	struct strings remarks = {0};
	vec_each(remark, &pane->table->remarks)
		wrap_lines(&remarks, span_of(*remark), state->width);
	int remark_lines = MIN((int)remarks.count, inside.height / 4);
	for (int i = 0; i < remark_lines; i++) {
		struct draw_pos pos = draw_pos_at(inside, inside.height - remark_lines + i);
		draw_write(&pos, remarks.items[i], INK_DIM);
	}
	strings_free(&remarks);

	widget->visible_lines = MAX(inside.height - 1 - remark_lines, 1);
	scroll_to_cursor(state, pane->cursor, widget->visible_lines);
	draw_titles(state, draw_pos_at(inside, 0));
	for (int i = 0; i < widget->visible_lines && state->top + (size_t)i < state->lines.count; i++)
		draw_line(widget, &state->lines.items[state->top + (size_t)i], draw_pos_at(inside, i + 1),
		          focused);
}

static void draw_foot(const struct widget *widget, struct draw_pos pos)
{
	const struct pane *pane = widget->pane;
	if (pane_row(pane) == NOT_FOUND)
		return;

	const char *stall = pane_text(pane, "top_stall"), *meaning = pane_text(pane, "stall_meaning");
	if (isnan(pane_number(pane, "rank"))) {
		draw_write(&pos, " This line has no instructions. Enter lists the kernel's.", INK_DIM);
		return;
	}

	draw_writef(&pos, INK_BOLD, " #%.0Lf", pane_number(pane, "rank"));
	if (stall)
		draw_writef(&pos, INK_PLAIN, " · %s of its samples: %s",
		            quantity_text(QUANTITY_PERCENT, pane_number(pane, "top_stall_pct")).text,
		            meaning ? meaning : stall);
	else if (!isnan(pane_number(pane, "instructions")))
		draw_writef(&pos, INK_PLAIN, " · no samples · executions: %s",
		            quantity_text(QUANTITY_COUNT, pane_number(pane, "instructions")).text);
}

static void scroll(struct app *app, struct widget *widget, ptrdiff_t lines, bool by_page)
{
	struct source_state *state = widget->state;
	struct pane *pane = widget->pane;
	(void)app;

	pane->cursor = moved_within(pane->cursor, lines, pane->selection.rows.count);
	if (by_page)
		state->top = moved_within(state->top, lines, state->lines.count);
}

static void pan(struct widget *widget, int direction)
{
	struct source_state *state = widget->state;
	state->shift = MAX(state->shift + direction * PAN_STEP, 0);
	state->width = 0;
}

static bool search(struct app *app, struct widget *widget, const char *pattern, int direction,
                   struct error *err)
{
	struct source_state *state = widget->state;
	state->centres = true;
	return table_widget.search(app, widget, pattern, direction, err);
}

/* From a line without instructions, it starts again at the hottest. */
static void step_by_heat(struct app *app, int direction)
{
	struct widget *widget = app_widget(app);
	struct source_state *state = widget->state;
	struct pane *pane = widget->pane;
	if (!state->lines.count)
		return;

	double from = number_at(widget, pane->cursor, RANK), nearest = INFINITY;
	const char *kernel = text_at(widget, pane->cursor, KERNEL);
	size_t found = NOT_FOUND;
	for (size_t i = 0; i < pane->selection.rows.count; i++) {
		double rank = number_at(widget, i, RANK);
		double distance = isnan(from) ? rank : direction * (rank - from);
		if (text_at(widget, i, KERNEL) == kernel && distance > 0 && distance < nearest) {
			nearest = distance;
			found = i;
		}
	}

	if (found == NOT_FOUND) {
		app_say(app, direction > 0 ? "This is the coldest line." : "This is the hottest line.");
		return;
	}
	pane->cursor = found;
	state->centres = true;
}

static void start(struct widget *widget)
{
	widget->state = xcalloc(1, sizeof(struct source_state));
}

static void release(struct widget *widget)
{
	forget_lines(widget->state);
	free(widget->state);
}

static const struct binding bindings[] = {
	{.keys = {']'},
     .run_with = step_by_heat,
     .argument = 1,
     .needs_table = true,
     .hint = "]/[ next hottest",
     .label = "] [",
     .help = "The next hottest line, the one before"},
	{.keys = {'['}, .run_with = step_by_heat, .argument = -1, .needs_table = true},
	{.keys = {PRESS_ENTER},
     .run = act_open,
     .needs_table = true,
     .hint = "Enter instructions",
     .label = "Enter",
     .help = "The line's instructions"},
	{.keys = {'a'},
     .run = act_add_source_folder,
     .label = "a",
     .help = "Name a folder that has the source files"},
	SEARCH_BINDINGS,
};

const struct widget_type source_widget = {
	.name = "source",
	.keys = KEY_GROUP("Source", bindings),
	.hints = "]/[|Enter|/|h/l|e",
	.start = start,
	.refresh = refresh,
	.draw = draw,
	.draw_foot = draw_foot,
	.scroll = scroll,
	.pan = pan,
	.search = search,
	.release = release,
};
