#include "input/grid/grid_split.h"

#include "input/json/scanner.h"

bool grid_line_is_empty(const struct grid *grid, struct span text)
{
	for (size_t i = 0; i < text.len; i++)
		if (!is_blank(text.data[i]) &&
		    (grid->dialect != DIALECT_DELIMITED ||
		     (text.data[i] != grid->splitter.delimiter && text.data[i] != '"')))
			return grid->dialect == DIALECT_BARRED && is_ruler(text);
	return true;
}

bool cells_have_number(const struct cells *cells)
{
	vec_each(cell, cells) {
		struct span text = span_trim(*cell);
		span_skip(&text, "-");
		if (is_digit(span_first(text)))
			return true;
	}
	return false;
}

static bool has_right_count(const struct grid *grid, const struct cells *cells)
{
	for (size_t i = grid->header.count; i < cells->count; i++)
		if (cells->items[i].len)
			return false;
	return cells->count >= grid->fewest_cells;
}

bool grid_accepts(const struct grid *grid, const struct cells *cells)
{
	if (!has_right_count(grid, cells))
		return false;
	if (grid->dialect != DIALECT_RULED && grid->dialect != DIALECT_SPACED)
		return cells_have_number(cells);
	/* Any text can be sliced, so it takes more to be a row. */
	size_t numbers = 0;
	vec_each(cell, cells)
		numbers += is_digit(span_first(*cell)) && !span_contains(*cell, "  ");
	return numbers >= 2;
}

enum split grid_split(struct grid *grid, struct span text)
{
	struct cells *cells = &grid->row.cells;
	size_t count = grid->header.count ? grid->header.count : SIZE_MAX;
	if (grid->dialect == DIALECT_DELIMITED)
		return splitter_split(&grid->splitter, text, cells);
	if (grid->dialect == DIALECT_BARRED) {
		split_barred(text, count, cells);
	} else if (grid->first_cell_optional && is_digit(span_first(span_trim(text)))) {
		split_spaced(text, count - 1, cells);
		cells_insert(cells, 0, span_of(""));
	} else if (grid->dialect == DIALECT_SPACED || !split_ruled(text, &grid->ruler, cells)) {
		split_spaced(text, count, cells);
		/* After a gap, only its place under the ruler tells a row from one of another table. */
		if (grid->dialect == DIALECT_RULED && grid->interrupted)
			cells->count = 0;
	}
	return SPLIT_OK;
}

bool grid_line_fits(struct grid *grid, struct span text)
{
	return grid_split(grid, text) == SPLIT_OK && grid_accepts(grid, &grid->row.cells);
}

/* Removes an array's next object from *rest, and replaces keys and values with its members. */
static enum object_step take_object(struct span *rest, struct strings *keys, struct strings *values)
{
	struct json json = json_of(*rest);
	struct text room = {0};

	strings_free(keys);
	strings_free(values);
	if (json_peek(&json) == '[')
		json_enter(&json, '[');
	if (json_peek(&json) == ']')
		return OBJECTS_END;

	json_enter(&json, '{');
	for (struct json_value key = {.type = JSON_STRING}; json_next_key(&json, &key.text);) {
		vec_add(keys, span_dup(json_text(key, &room)));
		vec_add(values, span_dup(json_text(json_take(&json), &room)));
	}
	text_free(&room);

	if (json.status != JSON_OK)
		return json.status == JSON_CUT ? OBJECT_NEEDS_MORE : OBJECT_INVALID;
	*rest = span_between(json.at, json.end);
	return OBJECT_TAKEN;
}

enum object_step grid_peek_object(struct grid *grid, struct strings *keys, size_t *lines)
{
	for (struct line line;; ++*lines) {
		struct span rest = span_after(text_span(&grid->record), grid->record_used);
		enum object_step step = take_object(&rest, keys, &grid->values);
		grid->record_used = grid->record.len - rest.len;
		if (step != OBJECT_NEEDS_MORE || *lines > GAP_LIMIT ||
		    !scan_peek(grid->scan, *lines, &line))
			return step;
		if (!rest.len) {
			text_truncate(&grid->record, 0);
			grid->record_used = 0;
		}
		text_add_span(&grid->record, line.text);
		text_add_char(&grid->record, '\n');
		grid->line = line;
	}
}
