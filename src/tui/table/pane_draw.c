#include "base/text/utf8.h"
#include "tui/table/pane.h"
#include "tui/widgets/scroll.h"

static const struct {
	const char *status;
	unsigned ink;
} status_inks[] = {
	{"slower", INK_BAD | INK_BOLD},
	{"wrong", INK_BAD | INK_BOLD},
	{"failed", INK_BAD | INK_BOLD},
	{"slow", INK_BAD | INK_BOLD},
	{"faster", INK_GOOD | INK_BOLD},
	{"fast", INK_GOOD | INK_BOLD},
	{"warning", INK_WARN},
	{"cut", INK_WARN},
	{"none", INK_WARN},
	{"unsure", INK_WARN},
	{"new", INK_ACCENT},
	{"gone", INK_ACCENT},
	{"ok", INK_DIM},
	{"same", INK_DIM},
	{"info", INK_DIM},
};

/* The place after the last column that fits when scrolling starts at `first`. */
static size_t end_of_visible(const struct pane *pane, size_t first, int width)
{
	int used = pane->columns.items[0].width;
	size_t end = first;
	while (end < pane->columns.count &&
	       (used += pane->gap + pane->columns.items[end].width) <= width)
		end++;
	return MIN(MAX(end, first + 1), pane->columns.count);
}

static void scroll_to_cursor(struct pane *pane, int width)
{
	size_t place = pane_column_place(pane), height = (size_t)MAX(pane->visible_rows, 1),
		   count = pane->selection.rows.count;
	pane->first_scrolled = MAX(MIN(pane->first_scrolled, place), 1);
	while (place >= end_of_visible(pane, pane->first_scrolled, width))
		pane->first_scrolled++;
	pane->top = top_showing(MIN(pane->top, count - MIN(count, height)), pane->cursor, (int)height);
}

static unsigned ink_of(const struct table *table, size_t column, size_t row)
{
	if (table_type(table, column, row) == CELL_MISSING)
		return INK_DIM;
	for (size_t i = 0;
	     table_spec(table, column)->flags & COLUMN_STATUS && i < ARRAY_LEN(status_inks); i++)
		if (same_string(table_text(table, column, row), status_inks[i].status))
			return status_inks[i].ink;
	return INK_PLAIN;
}

static void draw_aligned(struct draw_pos *pos, const char *text, bool to_right, unsigned ink,
                         unsigned blank_ink)
{
	if (to_right)
		draw_fill(pos, " ", pos->right - utf8_width(span_of(text)), blank_ink);
	draw_write(pos, text, ink);
}

static void draw_title(const struct pane *pane, const struct placed_column *placed,
                       struct draw_pos *pos, bool focused)
{
	const struct column_spec *spec = table_spec(pane->table, placed->column);
	bool current = focused && placed->column == pane->column;
	/* The arrow takes the gap after its column, unless that would leave none. */
	if (pane->gap == 1 && placed->column == pane->selection.sort_column &&
	    utf8_width(span_of(spec->title)) < placed->width)
		pos->right--;

	/* The titles of a pivot are names, which tend to differ at their ends. */
	struct text title = {0};
	utf8_add_fitted(&title, span_of(spec->title), MAX(pos->right - pos->x, 1),
	                pane->table->chart.wide ? CUT_START : CUT_END);
	draw_aligned(pos, text_str(&title), is_numeric(spec),
	             current ? INK_ACCENT | INK_BOLD | INK_UNDERLINE : INK_BOLD, INK_PLAIN);
	text_free(&title);

	pos->right++;
	if (placed->column == pane->selection.sort_column)
		draw_write(pos, pane->selection.descending ? "▼" : "▲", INK_ACCENT);
}

/* A deep tree indents by less, and then no further, so that its names keep some room. */
static void draw_branch(const struct branch *branch, struct draw_pos *pos, unsigned ink)
{
	int indent = branch->depth + MIN(branch->depth, 3);
	pos->x += MIN(indent, (pos->right - pos->x) / 2);

	const char *mark = branch->is_open ? "▾ " : "▸ ";
	draw_write(pos, branch->has_children ? mark : "  ", ink);
}

/* The end of a short name is what tells it from the others. */
static void cut_in_middle(struct text *name, int width)
{
	struct text fitted = {0};
	struct span rest = text_span(name);
	bool has_lost_its_end = span_chop(&rest, ELLIPSIS);
	utf8_add_fitted(&fitted, text_span(name), MAX(width, 1),
	                has_lost_its_end ? CUT_END : CUT_MIDDLE);
	text_free(name);
	*name = fitted;
}

static void draw_cell(struct pane *pane, const struct placed_column *placed, size_t row,
                      struct draw_pos *pos, unsigned row_ink)
{
	const struct table *table = pane->table;
	struct text text = {0};
	unsigned ink = row_ink ? row_ink : ink_of(table, placed->column, row);
	bool is_indented = pane->folds.branches && placed == pane->columns.items;
	if (is_indented)
		draw_branch(&pane->folds.branches[row], pos, row_ink);
	if (placed->bar_cells) {
		add_bar(&text, (double)table_number(table, placed->column, row) / placed->bar_full,
		        placed->bar_cells);
		draw_write(pos, text_str(&text), row_ink & INK_REVERSE ? INK_REVERSE : INK_BAR);
		text_truncate(&text, 0);
	}
	readable_cell(&pane->readable, placed->column, row, placed->label_width, &text);
	if (is_indented)
		cut_in_middle(&text, pos->right - pos->x);
	draw_aligned(pos, text_str(&text), is_numeric(table_spec(table, placed->column)), ink, row_ink);
	text_free(&text);
}

/* NOT_FOUND stands for the line of titles. */
static void draw_line(struct pane *pane, size_t position, struct draw_pos line, size_t end,
                      bool focused)
{
	size_t row = position == NOT_FOUND ? NOT_FOUND : pane->selection.rows.items[position];
	bool marked = row != NOT_FOUND && pane->marks[row];
	unsigned ink =
		(position == pane->cursor && focused ? INK_REVERSE : 0U) | (marked ? INK_BOLD : 0U);
	struct draw_pos background = line;
	draw_fill(&background, " ", line.right, ink);
	draw_write(&line, marked ? "•" : " ", ink);
	for (size_t place = 0; place < end; place = place ? place + 1 : pane->first_scrolled) {
		const struct placed_column *placed = &pane->columns.items[place];
		struct draw_pos pos = {
			.y = line.y, .x = line.x, .right = MIN(line.x + placed->width, line.right - 1)};
		if (row == NOT_FOUND)
			draw_title(pane, placed, &pos, focused);
		else
			draw_cell(pane, placed, row, &pos, ink);
		line.x += placed->width + pane->gap;
	}
}

/* Without the folders that they have in common. */
static void add_both_logs(struct text *title, const char *base, const char *new)
{
	size_t common = 0;
	for (size_t i = 0; base[i] && base[i] == new[i]; i++)
		common = base[i] == '/' ? i + 1 : common;
	text_addf(title, "%s vs %s", new + common, base + common);
}

void pane_write_name(const struct pane *pane, struct text *title)
{
	const struct query *query = &pane->query;
	if (query->sides[BASE].files.count)
		add_both_logs(title, query->sides[BASE].files.items[0], query->sides[NEW].files.items[0]);
	else if (pane->base)
		text_addf(title, "%s vs %s", query->view->title, pane->base);
	else
		text_add(title, pane->table ? pane->table->title : query->view->title);

	if (options_group(&query->options) != GROUP_NAME)
		text_addf(title, " by %s", option_text(&query->options, &group_option));
}

/* A summary is of the whole table, so it must not seem to be of the rows that are left. */
static void write_summary(const struct pane *pane, struct text *title)
{
	const struct table *table = pane->table;
	size_t shown = pane->folds.branches ? pane->folds.flat.count : pane->selection.rows.count;
	bool has_filter = pane->filter && *pane->filter;
	if (has_filter)
		text_addf(title, " · & %s: %zu of ", pane->filter, shown);
	else if (shown < table->row_count)
		text_addf(title, " · %zu of ", shown);
	else if (table->summary.len)
		text_add(title, " · ");

	char *count = xasprintf("%zu", table->row_count);
	struct span rest = text_span(&table->summary);
	if ((has_filter || shown < table->row_count) && !span_is(span_take_until(&rest, " "), count))
		text_addf(title, "%s%s", count, table->summary.len ? " · " : "");
	text_add(title, text_str(&table->summary));
	free(count);
}

static void write_title(const struct pane *pane, struct text *title)
{
	pane_write_name(pane, title);
	if (pane->table)
		write_summary(pane, title);
	if (pane->mark_count)
		text_addf(title, " · %zu selected", pane->mark_count);
	if (pane->caption)
		text_addf(title, " · %s", pane->caption);
	if (same_string(option_text(&pane->query.options, &steps_option), "steady"))
		text_add(title, " · all steady steps");
}

static void write_position(const struct pane *pane, size_t end, struct text *note)
{
	if (pane->selection.rows.count > (size_t)pane->visible_rows)
		text_addf(note, "%zu/%zu", pane->cursor + 1, pane->selection.rows.count);
	if (pane->first_scrolled > 1 || end < pane->columns.count) {
		text_separate(note, " ");
		text_addf(note, "%s%s", pane->first_scrolled > 1 ? "‹" : "",
		          end < pane->columns.count ? "›" : "");
	}
}

static void draw_lines(struct area area, const struct strings *lines, int first_line, unsigned ink)
{
	area = inside_margins(area);
	for (int i = 0; (size_t)i < lines->count && first_line + i < area.height; i++) {
		struct draw_pos pos = draw_pos_at(area, first_line + i);
		draw_write(&pos, lines->items[i], ink);
	}
}

static void draw_rows(struct pane *pane, struct area inside, size_t end, bool focused)
{
	size_t count = MIN((size_t)pane->visible_rows, pane->selection.rows.count - pane->top);
	draw_line(pane, NOT_FOUND, draw_pos_at(inside, 0), end, focused);
	for (size_t i = 0; i < count; i++)
		draw_line(pane, pane->top + i, draw_pos_at(inside, (int)i + 1), end, focused);
}

static void draw_why_empty(const struct pane *pane, struct area inside)
{
	const char *why = pane->error;
	if (pane->table)
		why = pane->table->row_count ? "No row passes the filter." : "Nothing here.";

	draw_paragraph(inside, why, INK_PLAIN);
}

void pane_draw(struct pane *pane, struct area area, bool focused)
{
	struct text title = {0}, note = {0};
	struct strings remarks = {0};
	struct area inside = inside_box(area);
	int width = pane_width_in(area), rows = MAX(inside.height - 1, 0);
	for (size_t i = 0; pane->table && i < pane->table->remarks.count; i++)
		wrap_lines(&remarks, span_of(pane->table->remarks.items[i]), width);
	for (size_t i = 0; pane->table && i < pane->table->warnings.count; i++) {
		char *line = xasprintf("Warning: %s.", pane->table->warnings.items[i]);
		wrap_lines(&remarks, span_of(line), width);
		free(line);
	}

	/* Remarks take the lines that the rows leave, or failing those, a few of theirs. */
	size_t spare = (size_t)rows - MIN((size_t)rows, pane->selection.rows.count);
	int remark_lines = (int)MIN(remarks.count, MAX(spare, (size_t)rows / 4));
	pane->visible_rows = rows - remark_lines;

	size_t end = 0;
	if (pane->columns.count) {
		scroll_to_cursor(pane, width);
		end = end_of_visible(pane, pane->first_scrolled, width);
		write_position(pane, end, &note);
	}

	write_title(pane, &title);
	paint_box(area, text_str(&title), text_str(&note), focused);
	if (pane->laid_out_for && pane->columns.count && pane->selection.rows.count)
		draw_rows(pane, inside, end, focused);
	else if (!pane->table || pane->laid_out_for)
		draw_why_empty(pane, inside);
	draw_lines(inside, &remarks, inside.height - remark_lines,
	           pane->query.is_diff ? INK_WARN : INK_DIM);

	strings_free(&remarks);
	text_free(&title);
	text_free(&note);
}
