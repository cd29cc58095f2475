#include "chart/glyphs.h"

#include <math.h>

#include "base/text/utf8.h"

enum { LOWEST_BLOCK = 0x2581, EIGHTHS = 8 };

static uint32_t character_of(const char *text)
{
	struct span span = span_of(text);
	return utf8_take(&span);
}

/* Anything at all shows, and nothing short of full looks full. */
static uint32_t height_of(const struct picture_cell *cell)
{
	if (cell->fill <= 0)
		return ' ';

	int eighths = (int)lroundf(cell->fill * EIGHTHS);
	if (eighths == EIGHTHS && cell->hue == HUE_COMMUNICATION)
		return character_of(COMMUNICATION_GLYPH);
	if (cell->fill < 1)
		eighths = MIN(MAX(eighths, 1), EIGHTHS - 1);
	return (uint32_t)(LOWEST_BLOCK + eighths - 1);
}

/* As much of the text as fits before `end`. */
static void put_text(struct glyph *glyphs, int first, int end, const char *text)
{
	struct text safe = {0};
	utf8_add_printable(&safe, span_of(text));

	struct span rest = text_span(&safe);
	for (int x = first; x < end && rest.len; x++) {
		const char *start = rest.data;
		glyphs[x].character = utf8_take(&rest);
		if (utf8_width(span_between(start, rest.data)) != 1)
			glyphs[x].character = '?';
	}
	text_free(&safe);
}

static void fill(struct glyph *glyphs, struct cell_range range, struct glyph with)
{
	for (int x = range.first; x < range.end; x++)
		glyphs[x] = with;
}

static void put_bar(struct glyph *glyphs, const struct picture_bar *bar)
{
	int first = bar->cells.first, end = bar->cells.end;
	fill(glyphs, bar->cells,
	     (struct glyph){character_of("·"), bar->hue, bar->dimmed, bar->selected});

	if (!bar->cut_right)
		glyphs[--end].character = character_of(bar->selected ? "›" : "]");
	if (!bar->cut_left && first < bar->cells.end)
		glyphs[first++].character = character_of(bar->selected ? "‹" : "[");
	put_text(glyphs, first, end, bar->text);
}

static void put_mark(struct glyph *glyphs, const struct picture_line *line)
{
	int first = line->mark.first, end = line->mark.end;
	bool is_wide_gap = line->mark_text && end - first >= 2;
	struct glyph with = {character_of(is_wide_gap ? "─" : "◆"), HUE_HOST, false, true};
	fill(glyphs, line->mark, with);
	if (!is_wide_gap)
		return;

	if (!line->mark_cut_left)
		glyphs[first].character = character_of("├");
	if (!line->mark_cut_right)
		glyphs[end - 1].character = character_of("┤");

	char *spaced = xasprintf(" %s ", line->mark_text);
	int spare = end - first - 2 - utf8_width(span_of(spaced));
	if (spare >= 0)
		put_text(glyphs, first + 1 + spare / 2, end, spaced);
	free(spaced);
}

struct glyph *line_glyphs(const struct picture *picture, const struct picture_line *line)
{
	struct glyph *glyphs = xcalloc((size_t)picture->cell_count, sizeof *glyphs);
	for (int x = 0; x < picture->cell_count; x++) {
		const struct picture_cell *cell = &line->cells[x];
		glyphs[x] = (struct glyph){height_of(cell), cell->hue, cell->dimmed, false};
	}

	vec_each(bar, &line->bars)
		put_bar(glyphs, bar);
	put_mark(glyphs, line);
	return glyphs;
}

static void write_indented(struct text *out, const struct picture_line *line)
{
	static const char *const signs[] = {[FOLD_NONE] = " ", [FOLD_OPEN] = "▾", [FOLD_CLOSED] = "▸"};
	text_repeat(out, " ", line->depth);
	text_addf(out, "%s ", signs[line->fold]);
}

void line_write_label(struct text *out, const struct picture_line *line, int width)
{
	struct text label = {0};
	write_indented(&label, line);

	/* Labels differ at their ends: in a rank's number, or a thread's. */
	int room = width - 1 - utf8_width(text_span(&label));
	utf8_add_fitted(&label, span_of(line->label), MAX(room, 0), CUT_START);

	struct span fitted = utf8_head(text_span(&label), width);
	text_add_span(out, fitted);
	text_repeat(out, " ", width - utf8_width(fitted));
	text_free(&label);
}

void picture_write_ruler(struct text *out, const struct picture *picture)
{
	int x = 0;
	vec_each(tick, &picture->ticks) {
		int at = (int)tick->cell, end = at + 1 + utf8_width(span_of(tick->text));
		if (at < x || end > picture->cell_count)
			continue;
		text_repeat(out, " ", at - x);
		text_addf(out, "│%s", tick->text);
		x = end;
	}
	text_repeat(out, " ", picture->cell_count - x);
}

void line_write_busy(struct text *out, const struct picture_line *line)
{
	double pct = line->busy_pct;
	if (isnan(pct))
		text_repeat(out, " ", PICTURE_BUSY_WIDTH);
	else if (pct > 0 && pct < 1)
		text_addf(out, "%*s", PICTURE_BUSY_WIDTH, "<1%");
	else
		text_addf(out, "%*.0f%%", PICTURE_BUSY_WIDTH - 1, pct < 100 ? fmin(pct, 99) : pct);
}

static void add_trimmed(struct strings *lines, struct text *line)
{
	while (line->len && line->data[line->len - 1] == ' ')
		text_truncate(line, line->len - 1);
	vec_add(lines, text_take(line));
}

void picture_to_lines(const struct picture *picture, struct strings *lines)
{
	/* The width that picture_cells_in() took these cells from. */
	int width = picture->cell_count;
	while (picture_cells_in(width) < picture->cell_count || width < 4 * PICTURE_BUSY_WIDTH)
		width++;
	int label_width = picture_label_width(width);

	struct text text = {0};
	strings_add(lines, picture->title);
	strings_add(lines, picture->subtitle);
	text_repeat(&text, " ", label_width);
	picture_write_ruler(&text, picture);
	text_addf(&text, "%*s", PICTURE_BUSY_WIDTH, "busy");
	add_trimmed(lines, &text);

	vec_each(line, &picture->lines) {
		struct glyph *glyphs = line_glyphs(picture, line);
		line_write_label(&text, line, label_width);
		for (int x = 0; x < picture->cell_count; x++)
			utf8_put(&text, glyphs[x].character);
		line_write_busy(&text, line);
		add_trimmed(lines, &text);
		free(glyphs);
	}

	strings_addf(lines, "▁▄█ how busy a cell is   [name] one event%s",
	             picture_hues(picture) >> HUE_COMMUNICATION & 1 ? "   " COMMUNICATION_GLYPH
	                                                              " busy, but only communicating"
	                                                            : "");
}
