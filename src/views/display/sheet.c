#include "views/display/sheet.h"

#include "base/text/utf8.h"
#include "views/display/column_words.h"

/* Three lines of a small terminal. A template's name can fill several screens. */
enum { LONGEST_NAME_ON_TOP = 200 };

static void add_item(struct sheet *sheet, enum item_kind kind, const char *label,
                     const char *format, va_list values) PRINTF_LIKE(4, 0);

static void add_item(struct sheet *sheet, enum item_kind kind, const char *label,
                     const char *format, va_list values)
{
	vec_add(sheet, (struct item){
					   .kind = kind, .label = xstrdup(label), .value = xvasprintf(format, values)});
}

void sheet_heading(struct sheet *sheet, const char *format, ...)
{
	va_list values;
	va_start(values, format);
	add_item(sheet, ITEM_HEADING, "", format, values);
	va_end(values);
}

void sheet_text(struct sheet *sheet, const char *format, ...)
{
	va_list values;
	va_start(values, format);
	add_item(sheet, ITEM_TEXT, "", format, values);
	va_end(values);
}

void sheet_pair(struct sheet *sheet, const char *label, const char *format, ...)
{
	va_list values;
	va_start(values, format);
	add_item(sheet, ITEM_PAIR, label, format, values);
	va_end(values);
}

void sheet_source(struct sheet *sheet, const char *path, size_t line)
{
	if (line)
		sheet_text(sheet, "%s:%zu", path, line);
	else
		sheet_text(sheet, "%s", path);
}

struct item *sheet_bar(struct sheet *sheet, const char *label, const char *value, double fraction)
{
	return vec_push(sheet, (struct item){.kind = ITEM_BAR,
	                                     .label = xstrdup(label),
	                                     .value = xstrdup(value),
	                                     .fraction = isfinite(fraction) ? fraction : 0});
}

static void add_cell(struct sheet *sheet, const struct table *table, size_t column, size_t row)
{
	const struct column_spec *spec = table_spec(table, column);
	struct text value = {0};
	if (table_text(table, column, row))
		text_add(&value, table_text(table, column, row));
	else if (spec->flags & COLUMN_INSTANT)
		instant_write(&value, table_number(table, column, row));
	else if (spec->flags & COLUMN_BINARY)
		binary_size_write(&value, table_number(table, column, row));
	else
		quantity_write(&value, spec->quantity, table_number(table, column, row));

	sheet_pair(sheet, column_words(spec), "%s", text_str(&value));
	text_free(&value);
}

void sheet_add_row(struct sheet *sheet, const struct table *table, size_t row)
{
	size_t key = table_column_flagged(table, COLUMN_KEY);
	struct text name = {0};
	utf8_add_fitted(&name, span_of(table_text(table, key, row)), LONGEST_NAME_ON_TOP, CUT_END);
	if (name.len)
		sheet_text(sheet, "%s", text_str(&name));
	text_free(&name);

	sheet_heading(sheet, "%s", table->title);
	for (size_t column = 0; column < table->columns.count; column++) {
		const struct column_spec *spec = table_spec(table, column);
		bool wanted =
			column != key && !spec->alias && (spec->priority || !(spec->flags & COLUMN_EXTRA));
		if (wanted && table_type(table, column, row) != CELL_MISSING)
			add_cell(sheet, table, column, row);
	}
}

void sheet_add_long_name(struct sheet *sheet, const struct table *table, size_t row)
{
	const char *name = table_text(table, table_column_flagged(table, COLUMN_KEY), row);
	if (utf8_width(span_of(name)) > LONGEST_NAME_ON_TOP) {
		sheet_heading(sheet, "Full name");
		sheet_text(sheet, "%s", name);
	}
}

void sheet_free(struct sheet *sheet)
{
	vec_each(item, sheet) {
		free(item->label);
		free(item->value);
	}
	vec_free(sheet);
}
