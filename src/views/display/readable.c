#include "views/display/readable.h"

#include "base/text/utf8.h"
#include "names/shorten.h"

enum { WIDTH_SAMPLE = 2000, HASH_WIDTH = 8, SHORTENED_LIMIT = 20000 };

void readable_free(struct readable *readable)
{
	vec_each(set, &readable->label_sets)
		short_names_free(&set->names);
	vec_free(&readable->label_sets);
}

static size_t repeated_column(const struct table *table, size_t column)
{
	const char *name = table_spec(table, column)->same_as;
	return name ? table_column_named(table, name) : NOT_FOUND;
}

static bool repeats(const struct table *table, size_t column, size_t other, size_t row)
{
	const char *text = table_text(table, column, row);

	if (text)
		return text == table_text(table, other, row);
	return table_number(table, column, row) == table_number(table, other, row);
}

static bool only_repeats(const struct table *table, size_t column)
{
	size_t other = repeated_column(table, column);

	for (size_t row = 0; other != NOT_FOUND && row < table->row_count; row++)
		if (table_type(table, column, row) != CELL_MISSING && !repeats(table, column, other, row))
			return false;
	return other != NOT_FOUND;
}

static bool says_something(const struct table *table, size_t column)
{
	const struct column_spec *spec = table_spec(table, column);

	if (spec->flags & COLUMN_UNSHOWN || (spec->flags & COLUMN_EXTRA && !spec->priority))
		return false;
	if (!table->row_count)
		return !(spec->flags & (COLUMN_EXTRA | COLUMN_CONTEXT));

	return !table_column_is_empty(table, column) && !only_repeats(table, column) &&
	       (!(spec->flags & COLUMN_CONTEXT) || table_column_varies(table, column));
}

/* Appends the columns of the reading order, and then all columns. */
static void order_columns(const struct table *table, struct indexes *order)
{
	for (struct span rest = span_of(table->reading_order); rest.len;) {
		struct span name = span_take_until(&rest, ",");

		for (size_t column = 0; column < table->columns.count; column++) {
			const struct column_spec *spec = table_spec(table, column);
			if (span_is(name, spec->name) ||
			    (spec->flags & COLUMN_PARAMETER && span_is(name, "parameters")))
				vec_add(order, column);
		}
	}

	for (size_t column = 0; column < table->columns.count; column++)
		vec_add(order, column);
}

void readable_columns(const struct selection *selection, struct indexes *columns)
{
	const struct table *table = selection->table;
	if (selection->columns_chosen) {
		vec_each(column, &selection->columns)
			vec_add(columns, *column);
		return;
	}

	bool *placed = xcalloc(table->columns.count, sizeof *placed);
	struct indexes order = {0};

	order_columns(table, &order);
	vec_each(column, &order) {
		if (placed[*column])
			continue;

		placed[*column] = true;
		if (says_something(table, *column) ||
		    (*column == selection->sort_column && !table_column_is_empty(table, *column)))
			vec_add(columns, *column);
	}

	vec_free(&order);
	free(placed);
}

static bool is_varying_parameter(const struct table *table, size_t column)
{
	const struct column_spec *spec = table_spec(table, column);
	return (spec->flags & COLUMN_PARAMETER || spec->part_of) && table_column_varies(table, column);
}

void readable_choices(const struct table *table, struct indexes *columns)
{
	for (size_t column = 0; column < table->columns.count; column++)
		if (is_varying_parameter(table, column))
			vec_add(columns, column);

	for (size_t column = 0; column < table->columns.count; column++)
		if (!is_varying_parameter(table, column) && !table_column_is_empty(table, column))
			vec_add(columns, column);
}

static const struct short_names *short_names_for(struct readable *readable, size_t column,
                                                 int width)
{
	const struct table *table = readable->table;
	bool of_kernels = table_spec(table, column)->flags & COLUMN_KERNEL;
	struct label_set wanted = {.column = of_kernels ? NOT_FOUND : column, .width = width};
	vec_each(set, &readable->label_sets)
		if (set->column == wanted.column && set->width == width)
			return &set->names;

	struct indexes columns = {0};
	for (size_t each = 0; each < table->columns.count; each++)
		if (of_kernels ? table_spec(table, each)->flags & COLUMN_KERNEL : each == column)
			vec_add(&columns, each);
	wanted.names = short_names_make(table, &columns, width, SHORTENED_LIMIT);
	vec_free(&columns);
	return &vec_push(&readable->label_sets, wanted)->names;
}

static void add_number(const struct table *table, size_t column, size_t row, struct text *out)
{
	const struct column_spec *spec = table_spec(table, column);
	long double value = table_number(table, column, row);
	size_t whole = spec->spread_of ? table_column_named(table, spec->spread_of) : NOT_FOUND;
	if (whole != NOT_FOUND) {
		quantity_write(out, QUANTITY_PERCENT,
		               value == 0 ? 0 : 100 * value / table_number(table, whole, row));
		return;
	}
	if (spec->flags & COLUMN_BINARY && !isnan(value)) {
		binary_size_write(out, value);
		return;
	}
	if (spec->flags & COLUMN_INSTANT) {
		instant_write(out, value);
		return;
	}
	/* A change that rounds to nothing has no direction. */
	if (spec->flags & COLUMN_SIGNED && spec->quantity == QUANTITY_PERCENT && fabsl(value) < 0.05L)
		value = 0;
	if (spec->flags & COLUMN_SIGNED && isgreater(value, 0))
		text_add_char(out, '+');
	quantity_write(out, spec->quantity, value);
}

void readable_cell(struct readable *readable, size_t column, size_t row, int width,
                   struct text *out)
{
	const struct table *table = readable->table;
	unsigned flags = table_spec(table, column)->flags;
	const char *text = table_text(table, column, row);

	if (text && readable->marks_repeats &&
	    repeats(table, column, repeated_column(table, column), row)) {
		text_add_char(out, '=');
		return;
	}
	if (!text) {
		add_number(table, column, row, out);
		return;
	}

	if (holds_names(table_spec(table, column)) && !readable->full_names)
		text = short_name_at(short_names_for(readable, column, width), table, column, row);
	struct span shown = flags & COLUMN_HASH ? utf8_head(span_of(text), HASH_WIDTH) : span_of(text);
	utf8_add_fitted(out, shown, width, flags & COLUMN_PATH ? CUT_START : CUT_END);
}

int readable_width(struct readable *readable, size_t column, const struct rows *rows, int limit)
{
	struct text cell = {0};
	int width = 1;
	for (size_t i = 0; i < rows->count;
	     i += i < WIDTH_SAMPLE / 2 ? 1 : 1 + rows->count / WIDTH_SAMPLE) {
		text_truncate(&cell, 0);
		readable_cell(readable, column, rows->items[i], limit, &cell);
		width = MAX(width, utf8_width(text_span(&cell)));
	}
	text_free(&cell);
	/* A row outside the sample may have the widest form, such as "-1.23 ms". */
	return rows->count > WIDTH_SAMPLE / 2 && is_numeric(table_spec(readable->table, column))
	           ? MAX(width + 1, 7)
	           : width;
}

bool readable_is_prose(const struct selection *selection)
{
	return !selection->columns_chosen && !selection->table->is_derived &&
	       table_column_flagged(selection->table, COLUMN_PROSE) != NOT_FOUND;
}

struct passage readable_passage(const struct table *table, size_t row)
{
	size_t lead = table_column_flagged(table, COLUMN_PROSE);
	size_t set = table_column_in_role(table, ROLE_SET);
	struct passage passage = {
		.command = table_text(table, table_column_flagged(table, COLUMN_COMMAND), row)};

	if (table_text(table, set, row) && table_column_varies(table, set))
		passage.lead =
			xasprintf("%s: %s", table_text(table, set, row), table_text(table, lead, row));
	else
		passage.lead = xstrdup(table_text(table, lead, row));

	for (size_t column = lead + 1; column < table->columns.count; column++)
		if (table_spec(table, column)->flags & COLUMN_PROSE)
			passage.body = table_text(table, column, row);
	return passage;
}

const char *readable_source(const struct table *table)
{
	static const enum column_role sources[] = {ROLE_SET, ROLE_FILE};
	for (size_t i = 0; i < ARRAY_LEN(sources); i++) {
		size_t column = table_column_in_role(table, sources[i]);
		unsigned flags = column == NOT_FOUND ? 0 : table_spec(table, column)->flags;
		if (flags & COLUMN_CONTEXT && !(flags & COLUMN_EXTRA) &&
		    !table_column_varies(table, column) && table_text(table, column, 0))
			return table_text(table, column, 0);
	}
	return NULL;
}

void readable_caption(const struct selection *selection, struct text *out)
{
	const struct table *table = selection->table;
	const char *source = readable_source(table);
	text_add(out, table->title);
	if (source)
		text_addf(out, " · %s", source);
	if (table->summary.len)
		text_addf(out, " · %s", text_str(&table->summary));
	if (selection->rows.count < table->row_count)
		text_addf(out, " · %zu shown", selection->rows.count);
}

void add_bar(struct text *out, double fraction, int cells)
{
	static const char *const eighths[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
	int length = fraction > 0 ? (int)fmax(1, round(fmin(fraction, 1) * cells * 8)) : 0;
	text_repeat(out, "█", length / 8);
	text_add(out, eighths[length % 8]);
	text_repeat(out, " ", cells - (length + 7) / 8);
}
