#include "output/layout.h"

#include "base/text/utf8.h"
#include "names/shorten.h"

enum { TEXT_WIDTH_LIMIT = 400, PASTED_WIDTH_LIMIT = 4000, STREAMED_WIDTH = 8, DEEPEST_INDENT = 20 };

/* Whether a tree's rows come in their own order, each below its parent. */
static bool is_outline(const struct selection *selection, size_t depth_column)
{
	const struct table *table = selection->table;
	long double deepest = 0; /* that the next row can be without its parent missing */
	size_t next = 0;
	vec_each(row, &selection->rows) {
		if (*row < next)
			return false;
		for (; next < *row; next++)
			deepest = fminl(deepest, table_number(table, depth_column, next));

		long double depth = table_number(table, depth_column, next++);
		if (!(depth <= deepest))
			return false;
		deepest = depth + 1;
	}
	return true;
}

/* Rows that are taken out of their tree need their paths instead. */
static void place_tree(struct layout *layout, const struct selection *selection,
                       struct indexes *columns)
{
	size_t depth = table_column_in_role(selection->table, ROLE_DEPTH);
	size_t path = table_column_flagged(selection->table, COLUMN_PATH);
	layout->depth_column = NOT_FOUND;
	if (depth == NOT_FOUND)
		return;

	if (is_outline(selection, depth))
		layout->depth_column = depth;
	else if (path != NOT_FOUND && !selection->columns_chosen &&
	         table_spec(selection->table, path)->flags & COLUMN_UNSHOWN)
		vec_add(columns, path);
}

static int indent_of(const struct layout *layout, const struct shown_column *shown, size_t row)
{
	if (layout->depth_column == NOT_FOUND || !(layout_spec(layout, shown)->flags & COLUMN_KEY))
		return 0;
	return (int)fminl(table_number(layout->readable.table, layout->depth_column, row),
	                  DEEPEST_INDENT);
}

static int total_width(const struct layout *layout)
{
	int width = -COLUMN_GAP;
	vec_each(shown, &layout->columns)
		width += shown->width + COLUMN_GAP;
	return width;
}

/* Such as the two ends of an interval, of which one alone would mislead. */
static bool go_together(const struct column_spec *a, const struct column_spec *b)
{
	return a && a->priority == b->priority && a->flags & b->flags & COLUMN_SIGNED;
}

static void drop_until_fits(struct layout *layout, int room)
{
	for (const struct column_spec *dropped = NULL; layout->columns.count;) {
		struct shown_column *least = layout->columns.items;
		vec_each(shown, &layout->columns)
			if (yield_order(layout_spec(layout, shown)) >= yield_order(layout_spec(layout, least)))
				least = shown;

		const struct column_spec *spec = layout_spec(layout, least);
		if (spec->priority == 1 || (total_width(layout) <= room && !go_together(dropped, spec)))
			return;

		dropped = spec;
		strings_add(&layout->left_out, spec->name);
		memmove(least, least + 1, (size_t)(vec_last(&layout->columns) - least) * sizeof *least);
		layout->columns.count--;
	}
}

static void measure_column(struct layout *layout, struct shown_column *shown,
                           const struct rows *rows)
{
	shown->width = MAX(readable_width(&layout->readable, shown->column, rows, shown->limit),
	                   utf8_width(span_of(layout_spec(layout, shown)->title)));

	for (size_t i = 0; layout->depth_column != NOT_FOUND && i < rows->count; i++)
		if (indent_of(layout, shown, rows->items[i]))
			shown->width =
				MAX(shown->width, utf8_width(layout_cell(layout, shown, rows->items[i])));
}

/* The names get the room that the dropped columns left over. */
static void widen_names(struct layout *layout, const struct rows *rows, int room)
{
	int cramped = 0, spare = room - total_width(layout);
	vec_each(shown, &layout->columns)
		cramped += shown->width == shown->limit;
	vec_each(shown, &layout->columns) {
		if (spare > 0 && shown->width == shown->limit && holds_names(layout_spec(layout, shown))) {
			shown->limit = MIN(shown->limit + spare / MAX(cramped, 1), SHORT_NAME_WIDTH);
			measure_column(layout, shown, rows);
		}
	}
}

static int width_limit(const struct column_spec *spec, int room)
{
	if (!holds_names(spec))
		return TEXT_WIDTH_LIMIT;
	return room ? MIN(SHORT_NAME_WIDTH, MAX(room * 3 / 10, 16)) : SHORT_NAME_WIDTH;
}

void layout_start(struct layout *layout, const struct printer *printer)
{
	const struct selection *selection = printer->selection;
	int room = selection->columns_chosen ? 0 : printer->options->width;
	struct indexes columns = {0};

	*layout = (struct layout){
		.readable = {.table = selection->table, .marks_repeats = !selection->columns_chosen}};
	if (printer->options->streamed)
		vec_each(column, &selection->columns)
			vec_add(&columns, *column);
	else
		readable_columns(selection, &columns);
	place_tree(layout, selection, &columns);

	vec_each(column, &columns) {
		const struct column_spec *spec = table_spec(selection->table, *column);
		int limit = width_limit(spec, room);
		if (spec->flags & COLUMN_PASTED && selection->columns_chosen && !printer->options->streamed)
			limit = PASTED_WIDTH_LIMIT;

		struct shown_column *shown =
			vec_push(&layout->columns, (struct shown_column){.column = *column, .limit = limit});
		measure_column(layout, shown, &selection->rows);

		/* Rows that are printed as they come cannot know how wide later ones are. */
		if (printer->options->streamed)
			shown->width = MAX(shown->width, holds_names(spec) ? limit : STREAMED_WIDTH);
	}

	if (room && !printer->options->streamed) {
		drop_until_fits(layout, room);
		widen_names(layout, &selection->rows, room);
	}
	vec_free(&columns);
}

void layout_free(struct layout *layout)
{
	readable_free(&layout->readable);
	vec_free(&layout->columns);
	strings_free(&layout->left_out);
	text_free(&layout->cell);
}

struct span layout_cell(struct layout *layout, const struct shown_column *shown, size_t row)
{
	text_truncate(&layout->cell, 0);
	if (row == NOT_FOUND) {
		text_add(&layout->cell, layout_spec(layout, shown)->title);
	} else {
		/* Markdown and HTML would swallow blanks. */
		text_repeat(&layout->cell, "· ", indent_of(layout, shown, row));
		readable_cell(&layout->readable, shown->column, row, shown->limit, &layout->cell);
	}
	return text_span(&layout->cell);
}

void layout_preamble(const struct selection *selection, struct strings *lines)
{
	struct text caption = {0};
	readable_caption(selection, &caption);
	vec_add(lines, text_take(&caption));

	strings_add_all(lines, &selection->table->remarks);
	vec_each(warning, &selection->table->warnings)
		strings_addf(lines, "Warning: %s.", *warning);
}
