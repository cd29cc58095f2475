#include "input/grid/grid_split.h"

#include "base/text/utf8.h"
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

static bool could_be_number(struct span cell)
{
	long double value;
	if (!cell.len || is_digit(*cell.data))
		return true;
	return number_parse(cell, STYLE_UNGROUPED, 1, &value) != NUMBER_INVALID ||
	       is_digit(span_first(span_trim(cell))) || utf8_chop_ellipsis(&cell);
}

/* One cell too many pushes the last number into the name. */
static bool has_shifted_name(const struct grid *grid, const struct cells *cells)
{
	bool was_split_at_gaps = grid->dialect == DIALECT_SPACED || grid->row_is_unaligned;
	if (!was_split_at_gaps || grid->cells_have_gaps || !cells->count)
		return false;

	struct span name = *vec_last(cells);
	return is_digit(span_first(span_take_word(&name))) && span_starts(name, "  ");
}

size_t grid_misfit_column(const struct grid *grid, const struct cells *cells)
{
	vec_each(column, &grid->unit_columns)
		if (!could_be_number(cell_at(cells, *column)))
			return *column;
	return has_shifted_name(grid, cells) ? cells->count - 1 : NOT_FOUND;
}

bool grid_accepts(const struct grid *grid, const struct cells *cells)
{
	if (!has_right_count(grid, cells) || grid_misfit_column(grid, cells) != NOT_FOUND)
		return false;
	if (grid->dialect != DIALECT_RULED && grid->dialect != DIALECT_SPACED)
		return cells_have_number(cells);

	/* Any text can be sliced, so it takes more to be a row. */
	size_t numbers = 0;
	vec_each(cell, cells)
		numbers += is_digit(span_first(*cell)) && !span_contains(*cell, "  ");
	return numbers >= 2;
}

static void split_under_ruler(struct grid *grid, struct span text, size_t count)
{
	struct cells *cells = &grid->row.cells;
	grid->row_is_unaligned = !split_ruled(text, &grid->ruler, cells);

	/* A row that lost its indent can pull a short name into the column before. */
	if (!grid->row_is_unaligned && count > 1 && cells->count == count && !vec_last(cells)->len)
		grid->row_is_unaligned = span_contains(cells->items[count - 2], "  ");
	if (!grid->row_is_unaligned)
		return;

	/* After a gap, only its place under the ruler tells a row from one of another table. */
	split_spaced(text, count, cells);
	if (grid->interrupted)
		cells->count = 0;
}

enum split grid_split(struct grid *grid, struct span text)
{
	struct cells *cells = &grid->row.cells;
	size_t count = grid->header.count ? grid->header.count : SIZE_MAX;
	if (grid->dialect == DIALECT_DELIMITED)
		return splitter_split(&grid->splitter, text, cells);

	if (grid->dialect == DIALECT_BARRED) {
		split_barred(text, count, cells);
	} else if (grid->dialect == DIALECT_RULED) {
		split_under_ruler(grid, text, count);
	} else if (grid->first_cell_optional && is_digit(span_first(span_trim(text)))) {
		split_spaced(text, count - 1, cells);
		cells_insert(cells, 0, span_of(""));
	} else {
		split_spaced(text, count, cells);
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

		struct span start = span_trim(line.text);
		if (start.len && !is_one_of(*start.data, "{}],\"") && !span_is(start, "[") &&
		    !span_starts(start, "[{")) {
			if (grid->scan->is_boundary(start))
				return step;
			grid->scan->saw_other_lines = true;
			continue;
		}

		if (!rest.len) {
			text_truncate(&grid->record, 0);
			grid->record_used = 0;
		}
		text_add_span(&grid->record, line.text);
		text_add_char(&grid->record, '\n');
		grid->line = line;
	}
}
