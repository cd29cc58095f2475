/* From the words of a grid's header to the roles of its columns. */
#include "input/grid/grid_split.h"

static bool is_filler(char c)
{
	return is_one_of(c, " _*");
}

static bool same_heading(struct span text, const char *wanted)
{
	if (to_lower(span_first(text)) != to_lower(*wanted))
		return false;
	for (;; wanted++, text = span_after(text, 1)) {
		span_take_while(&text, is_filler);
		while (is_filler(*wanted))
			wanted++;
		if (!*wanted || !text.len || to_lower(*text.data) != to_lower(*wanted))
			return !*wanted && !text.len;
	}
}

/* Splits "Total Time (ns)". */
static struct span without_unit(const char *heading, struct span *unit)
{
	struct span text = span_of(heading);
	size_t open = span_last(text) == ')' ? span_find_last(text, "(") : NOT_FOUND;
	*unit = open == NOT_FOUND ? span_of("") : span_at(heading + open + 1, text.len - open - 2);
	return span_trim(span_head(text, open));
}

void grid_find_unit_columns(struct grid *grid)
{
	for (size_t column = 0; column < grid->header.count; column++) {
		struct span spelling;
		struct unit unit;
		without_unit(grid->header.items[column], &spelling);
		if (spelling.len && unit_parse(spelling, SIZES_DECIMAL, &unit))
			vec_add(&grid->unit_columns, column);
	}
}

void grid_map(const struct grid *grid, const struct heading *headings, size_t heading_count,
              struct field *fields, size_t role_count)
{
	for (size_t role = 0; role < role_count; role++)
		fields[role] =
			(struct field){.column = NOT_FOUND, .unit = {.quantity = QUANTITY_NUMBER, .scale = 1}};
	for (size_t column = 0; column < grid->header.count; column++) {
		struct span whole = span_of(grid->header.items[column]), spelling;
		struct span words = without_unit(whole.data, &spelling);
		for (const struct heading *heading = headings; heading < headings + heading_count;
		     heading++) {
			struct field field = {.column = column,
			                      .unit = {.quantity = heading->quantity, .scale = 1}};
			if (field_present(&fields[heading->role]))
				continue;
			if (!same_heading(whole, heading->text)) {
				field.unit_stated = spelling.len && same_heading(words, heading->text) &&
				                    unit_parse(spelling, grid->row.sizes, &field.unit);
				if (!field.unit_stated)
					continue;
			}
			if (field.unit.quantity == QUANTITY_TEXT)
				field.unit.quantity = QUANTITY_NUMBER;
			fields[heading->role] = field;
			break;
		}
	}
}

size_t grid_column(const struct grid *grid, const char *heading)
{
	struct field field;
	grid_map(grid, &(struct heading){.text = heading}, 1, &field, 1);
	return field.column;
}

static bool has_one_of(const struct grid *grid, struct span choices)
{
	bool found = false;
	while (choices.len && !found) {
		char *heading = span_dup(span_take_until(&choices, "|"));
		found = grid_column(grid, heading) != NOT_FOUND;
		free(heading);
	}
	return found;
}

struct span grid_lacks_one(const struct grid *grid, const char *columns)
{
	struct span lacking = span_of("");
	for (struct span rest = span_of(columns); rest.len;) {
		struct span choices = span_take_until(&rest, ",");
		if (has_one_of(grid, choices))
			continue;
		if (lacking.len)
			return span_of("");
		lacking = span_take_until(&choices, "|");
	}
	return lacking;
}
