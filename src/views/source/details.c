/* All the stall reasons of one line or instruction, and the profiler's advice on it. */
#include "views/ranking.h"
#include "views/source/source.h"

static const char *text_in(const struct table *table, const char *column, size_t row)
{
	return table_text(table, table_column_named(table, column), row);
}

static long double number_in(const struct table *table, const char *column, size_t row)
{
	return table_number(table, table_column_named(table, column), row);
}

static void add_stalls(const struct counts *counts, struct sheet *sheet)
{
	struct ranking order = {0};
	for (size_t i = 0; i < counts->stalls.count; i++)
		vec_add(&order, (struct weighted){.index = i, .weight = counts->stalls.items[i].samples});
	ranking_sort(&order);

	if (order.count)
		sheet_heading(sheet, "Stall reasons");
	vec_each(place, &order) {
		double fraction = place->weight / counts->of[COUNTER_SAMPLES];
		sheet_bar(sheet, counts->stalls.items[place->index].reason,
		          quantity_text(QUANTITY_PERCENT, 100 * fraction).text, fraction);
	}
	vec_free(&order);
}

static void explain_line(const struct listing *listing, const struct table *table, size_t row,
                         struct sheet *sheet)
{
	const char *path = text_in(table, "file", row);
	struct hot_lines lines = hot_lines_of(listing);
	vec_each(hot, &lines)
		if (same_string(hot->line.path, path) &&
		    (!path || hot->line.number == number_in(table, "line", row)))
			add_stalls(&hot->counts, sheet);
	hot_lines_free(&lines);
}

/* Where builds share a name, so do their offsets, and then the samples tell which is meant. */
static void explain_instruction(const struct listing *listing, const struct table *table,
                                size_t row, struct sheet *sheet)
{
	const char *function = text_in(table, "function", row);
	long double offset = number_in(table, "offset", row),
				samples = number_in(table, "samples", row);
	vec_each(instruction, &listing->instructions) {
		const struct name *name = listing->functions.items[instruction->function].name;
		if (instruction->offset == offset && name && same_string(name->text, function) &&
		    listing_mean(listing, &instruction->counts, COUNTER_SAMPLES) == samples) {
			add_stalls(&instruction->counts, sheet);
			return;
		}
	}
}

void explain_code(const struct scope *scope, const struct table *table, size_t row,
                  struct sheet *sheet)
{
	struct listed_kernels kernels = listed_kernels_make(&scope->sets.items[0]->runs);
	vec_each(kernel, &kernels) {
		if (!same_string(kernel->listing->name->text, text_in(table, "name", row)))
			continue;
		if (table_column_named(table, "offset") == NOT_FOUND)
			explain_line(kernel->listing, table, row, sheet);
		else
			explain_instruction(kernel->listing, table, row, sheet);
	}
	listed_kernels_free(&kernels);

	if (text_in(table, "stall_meaning", row))
		sheet_text(sheet, "%s: %s.", text_in(table, "top_stall", row),
		           text_in(table, "stall_meaning", row));
	if (text_in(table, "advice", row)) {
		sheet_heading(sheet, "Advice");
		sheet_text(sheet, "%s", text_in(table, "advice", row));
	}
}
