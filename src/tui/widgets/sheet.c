#include "tui/widgets/sheet.h"

#include "base/text/utf8.h"
#include "tui/actions/actions.h"
#include "tui/widgets/scroll.h"

enum { BAR_LIMIT = 60, PAIRS_COLUMN = 38, WIDEST_ALIGNED_LABEL = 32, LINES_ABOVE_MATCH = 2 };

/* A line shows one item, two short pairs side by side, or a piece of wrapped text. */
struct sheet_line {
	const struct item *item, *beside;
	char *text;
	int label_width, value_width;
};

struct sheet_state {
	char *title;
	struct sheet sheet;
	VEC(struct sheet_line) lines;
	int width, aligned_width; /* the second is that of most labels */
	int bar_value_width;
	size_t top;
	size_t found; /* the line of the last match, or NOT_FOUND */
};

static void forget_lines(struct sheet_state *state)
{
	vec_each(line, &state->lines)
		free(line->text);
	vec_free(&state->lines);
}

static void add_wrapped(struct sheet_state *state, struct sheet_line line, int width)
{
	struct strings pieces = {0};
	utf8_wrap(&pieces, span_of(line.item->value), width);
	vec_each(piece, &pieces) {
		line.text = *piece;
		vec_add(&state->lines, line);
		line.item = line.item && line.item->kind == ITEM_PAIR ? NULL : line.item;
	}
	vec_free(&pieces);
}

/* Pairs and bars line up with their neighbours of the same kind. Returns the end of those. */
static const struct item *add_run(struct sheet_state *state, const struct item *first, int width)
{
	const struct item *end = first, *limit = state->sheet.items + state->sheet.count;
	struct sheet_line line = {0};
	for (; end < limit && (end->kind == ITEM_PAIR || end->kind == ITEM_BAR); end++) {
		line.label_width = MAX(line.label_width, utf8_width(span_of(end->label)));
		line.value_width = MAX(line.value_width, utf8_width(span_of(end->value)));
	}

	bool doubled = first->kind == ITEM_PAIR && end - first > 6 &&
	               line.label_width + line.value_width + 4 <= PAIRS_COLUMN &&
	               width >= 2 * PAIRS_COLUMN;
	/* Groups of bars share a scale, so they must start in the same column. */
	if (first->kind == ITEM_BAR)
		line.value_width = MAX(line.value_width, state->bar_value_width);
	int beside_values = first->kind == ITEM_PAIR ? width - line.value_width - COLUMN_GAP : 0;
	line.label_width = MIN(line.label_width, MAX(width * 3 / 5, beside_values));
	if (first->kind == ITEM_PAIR && !doubled)
		line.label_width = MAX(line.label_width, state->aligned_width);

	ptrdiff_t height = doubled ? (end - first + 1) / 2 : end - first;
	for (line.item = first; line.item < first + height; line.item++) {
		line.beside = doubled && line.item + height < end ? line.item + height : NULL;
		if (line.item->kind == ITEM_PAIR && !doubled)
			add_wrapped(state, line, width - line.label_width - COLUMN_GAP);
		else
			vec_add(&state->lines, line);
	}
	return end;
}

static void lay_out(struct sheet_state *state, int width)
{
	forget_lines(state);
	state->width = width;
	state->found = NOT_FOUND;
	state->aligned_width = 0;
	vec_each(item, &state->sheet) {
		if (item->kind == ITEM_BAR)
			state->bar_value_width = MAX(state->bar_value_width, utf8_width(span_of(item->value)));

		int label = item->kind == ITEM_PAIR ? utf8_width(span_of(item->label)) : 0;
		if (label <= MIN(WIDEST_ALIGNED_LABEL, width * 2 / 5))
			state->aligned_width = MAX(state->aligned_width, label);
	}

	for (const struct item *item = state->sheet.items;
	     item && item < state->sheet.items + state->sheet.count;) {
		if (item->kind == ITEM_PAIR || item->kind == ITEM_BAR) {
			item = add_run(state, item, width);
			continue;
		}
		if (item->kind == ITEM_HEADING && state->lines.count)
			vec_add(&state->lines, (struct sheet_line){0});
		add_wrapped(state, (struct sheet_line){.item = item++}, width);
	}
}

static void draw_labelled(const struct sheet_line *line, const struct item *item,
                          struct draw_pos *pos)
{
	int start = pos->x;
	struct draw_pos label = {
		.y = pos->y, .x = start, .right = MIN(start + line->label_width, pos->right)};
	draw_write(&label, item ? item->label : "",
	           item && item->kind == ITEM_PAIR ? INK_DIM : INK_PLAIN);
	pos->x = start + line->label_width + COLUMN_GAP;
	if (!item || item->kind == ITEM_PAIR) {
		const char *value = item ? item->value : "";
		draw_write(pos, line->text ? line->text : value, INK_PLAIN);
		return;
	}

	struct text bar = {0};
	pos->x += line->value_width - utf8_width(span_of(item->value));
	draw_writef(pos, item->marked ? INK_BOLD : INK_PLAIN, "%s ", item->value);
	add_bar(&bar, fabs(item->fraction), MIN(pos->right - pos->x, BAR_LIMIT));
	unsigned ink = item->fraction < 0 ? INK_GOOD : INK_BAR;
	draw_write(pos, text_str(&bar), item->marked ? INK_WARN : ink);
	text_free(&bar);
}

void sheet_widget_draw_as(struct widget *widget, struct area area, const char *title, bool focused)
{
	struct sheet_state *state = widget->state;
	if (state->width != MAX(area.width - 4, 1))
		lay_out(state, MAX(area.width - 4, 1));
	widget->visible_lines = MAX(area.height - 2, 1);
	state->top = MIN(state->top,
	                 state->lines.count - MIN(state->lines.count, (size_t)widget->visible_lines));
	size_t end = MIN(state->top + (size_t)widget->visible_lines, state->lines.count);
	char *position = end - state->top < state->lines.count
	                     ? xasprintf("%zu-%zu/%zu", state->top + 1, end, state->lines.count)
	                     : NULL;

	struct area inside = inside_margins(paint_box(area, title, position, focused));
	for (size_t i = state->top; i < end; i++) {
		const struct sheet_line *line = &state->lines.items[i];
		struct draw_pos pos = draw_pos_at(inside, (int)(i - state->top));
		if (i == state->found)
			draw_write(&(struct draw_pos){.y = pos.y, .x = pos.x - 1, .right = pos.x}, "›",
			           INK_REVERSE | INK_BOLD);
		if (line->item && (line->item->kind == ITEM_HEADING || line->item->kind == ITEM_TEXT))
			draw_write(&pos, line->text,
			           line->item->kind == ITEM_HEADING ? INK_ACCENT | INK_BOLD : INK_PLAIN);
		else
			draw_labelled(line, line->item, &pos);
		pos.x = inside.left + PAIRS_COLUMN;
		if (line->beside)
			draw_labelled(line, line->beside, &pos);
	}
	free(position);
}

static void draw(struct widget *widget, bool focused)
{
	const struct sheet_state *state = widget->state;
	sheet_widget_draw_as(widget, widget->area, state->title, focused);
}

static void scroll(struct app *app, struct widget *widget, ptrdiff_t lines, bool by_page)
{
	struct sheet_state *state = widget->state;
	(void)app;
	(void)by_page;

	state->top = moved_within(state->top, lines, state->lines.count);
	state->found = NOT_FOUND;
}

static bool line_matches(const struct sheet_line *line, const struct regex *regex,
                         struct matcher *matcher)
{
	const struct item *item = line->item, *beside = line->beside;
	const char *texts[] = {item ? item->label : NULL,
	                       line->text || !item ? line->text : item->value,
	                       beside ? beside->label : NULL, beside ? beside->value : NULL};
	for (size_t i = 0; i < ARRAY_LEN(texts); i++)
		if (texts[i] && matcher_run(matcher, regex, span_of(texts[i])) == MATCH_YES)
			return true;
	return false;
}

static bool search(struct app *app, struct widget *widget, const char *pattern, int direction,
                   struct error *err)
{
	struct regex *regex = regex_compile(pattern, REGEX_SMART_CASE, err);
	if (!regex)
		return false;

	struct sheet_state *state = widget->state;
	struct matcher *matcher = matcher_new();
	size_t count = state->lines.count, from = state->found == NOT_FOUND ? state->top : state->found;
	size_t step = direction && state->found != NOT_FOUND;
	(void)app;
	for (state->found = NOT_FOUND; count && step <= count && state->found == NOT_FOUND; step++) {
		size_t place = stepped_round(from, step, direction, count);
		if (line_matches(&state->lines.items[place], regex, matcher))
			state->found = place;
	}
	matcher_free(matcher);
	regex_free(regex);
	if (state->found == NOT_FOUND)
		return fail(err, "No line matches %s.", pattern);

	size_t above = (size_t)MIN(LINES_ABOVE_MATCH, widget->visible_lines - 1);
	state->top = state->found - MIN(state->found, above);
	return true;
}

static void release(struct widget *widget)
{
	struct sheet_state *state = widget->state;
	forget_lines(state);
	sheet_free(&state->sheet);
	free(state->title);
	free(state);
}

static const struct binding bindings[] = {SEARCH_BINDINGS};

static const struct widget_type sheet_widget = {
	.keys = KEY_GROUP(NULL, bindings),
	.hints = "j/k|PgDn|/|n",
	.draw = draw,
	.scroll = scroll,
	.search = search,
	.release = release,
};

struct widget *sheet_widget_new(const char *title, struct sheet *sheet)
{
	struct sheet_state *state = xcalloc(1, sizeof *state);
	state->title = xstrdup(title);
	state->sheet = *sheet;
	state->found = NOT_FOUND;
	*sheet = (struct sheet){0};
	return widget_new(&sheet_widget, state);
}
