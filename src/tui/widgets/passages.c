/* The widget that shows a table of prose as a list: each lead, its body, and one command. */
#include "tui/actions/actions.h"
#include "tui/widgets/scroll.h"

enum { INDENT = 4, WIDEST_LINE = 110 };

struct list_line {
	char *text;
	size_t position; /* of its passage in the selection */
	unsigned ink;
	bool is_first;
};

struct list_lines {
	VEC_FIELDS(struct list_line);
};

static void add_lines(struct list_lines *lines, const char *text, int width, struct list_line like)
{
	struct strings wrapped = {0};
	wrap_lines(&wrapped, span_of(text), width);
	vec_each(piece, &wrapped) {
		like.text = *piece;
		vec_add(lines, like);
		like.is_first = false;
	}
	vec_free(&wrapped);
}

static void add_passage(struct list_lines *lines, const struct pane *pane, size_t position,
                        int width)
{
	struct passage passage = readable_passage(pane->table, pane->selection.rows.items[position]);
	add_lines(lines, passage.lead, width,
	          (struct list_line){.position = position, .ink = INK_BOLD, .is_first = true});
	add_lines(lines, passage.body, width, (struct list_line){.position = position});
	if (position == pane->cursor)
		add_lines(lines, passage.command, width,
		          (struct list_line){.position = position, .ink = INK_DIM});

	vec_add(lines, (struct list_line){.text = xstrdup(""), .position = position});
	free(passage.lead);
}

static void clear_lines(struct list_lines *lines)
{
	vec_each(line, lines)
		free(line->text);
	vec_free(lines);
}

/* From the top passage on, which moves down until the cursor's passage is whole. */
static struct list_lines visible_lines(struct pane *pane, int width, int height)
{
	struct list_lines lines = {0};
	for (pane->top = top_showing(pane->top, pane->cursor, height);; pane->top++) {
		size_t next = pane->top;
		while (next <= pane->cursor)
			add_passage(&lines, pane, next++, width);

		if (lines.count <= (size_t)height + 1 || pane->top == pane->cursor) {
			while (next < pane->selection.rows.count && lines.count < (size_t)height)
				add_passage(&lines, pane, next++, width);
			return lines;
		}
		clear_lines(&lines);
	}
}

static void draw_line(const struct pane *pane, const struct list_line *line, struct draw_pos pos)
{
	int left = pos.x;
	bool is_current = line->position == pane->cursor;
	if (line->is_first)
		draw_writef(&pos, is_current ? INK_ACCENT | INK_REVERSE : INK_DIM, "%s%zu",
		            is_current ? "▸" : " ", line->position + 1);

	pos.x = MAX(pos.x + 1, left + INDENT);
	draw_write(&pos, line->text,
	           line->ink | (is_current && line->ink == INK_BOLD ? INK_ACCENT : 0));
}

static void draw_remarks(const struct strings *remarks, struct area area, int first, unsigned ink)
{
	for (size_t i = 0; i < remarks->count; i++) {
		struct draw_pos pos = draw_pos_at(area, first + (int)i);
		draw_writef(&pos, ink, " %s", remarks->items[i]);
	}
}

static void draw(struct widget *widget, bool focused)
{
	struct pane *pane = widget->pane;
	if (!pane->table || !readable_is_prose(&pane->selection)) {
		table_widget.draw(widget, focused);
		return;
	}

	struct text title = {0};
	pane_write_name(pane, &title);
	text_addf(&title, " · %s", text_str(&pane->table->summary));
	struct area inside = paint_box(widget->area, text_str(&title), "", focused);
	text_free(&title);

	struct strings remarks = {0};
	int width = MIN(inside.width - INDENT - 1, WIDEST_LINE);
	vec_each(remark, &pane->table->remarks)
		wrap_lines(&remarks, span_of(*remark), inside.width - 2);

	if (!pane->selection.rows.count) {
		draw_remarks(&remarks, inside, 0, INK_PLAIN);
		strings_free(&remarks);
		return;
	}

	int height = inside.height - MIN((int)remarks.count, inside.height / 4);
	struct list_lines lines = visible_lines(pane, width, height);
	for (int i = 0; i < MIN((int)lines.count, height); i++)
		draw_line(pane, &lines.items[i], draw_pos_at(inside, i));
	draw_remarks(&remarks, inside, height, INK_DIM);

	widget->visible_lines = MAX(height / 4, 1);
	clear_lines(&lines);
	strings_free(&remarks);
}

static bool refresh(struct app *app, struct widget *widget)
{
	return table_widget.refresh(app, widget);
}

static void scroll(struct app *app, struct widget *widget, ptrdiff_t lines, bool by_page)
{
	table_widget.scroll(app, widget, lines, by_page);
}

static bool search(struct app *app, struct widget *widget, const char *pattern, int direction,
                   struct error *err)
{
	return table_widget.search(app, widget, pattern, direction, err);
}

static void draw_no_foot(const struct widget *widget, struct draw_pos pos)
{
	(void)widget;
	(void)pos;
}

static const struct binding bindings[] = {SEARCH_BINDINGS};

const struct widget_type passages_widget = {
	.name = "passages",
	.keys = KEY_GROUP("Findings", bindings),
	.refresh = refresh,
	.draw = draw,
	.draw_foot = draw_no_foot,
	.scroll = scroll,
	.search = search,
};
