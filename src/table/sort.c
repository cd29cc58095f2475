#include "table/sort.h"

#define SIGN_BIT (UINT64_C(1) << 63)

enum { RADIX_BITS = 11, RADIX = 1 << RADIX_BITS };

struct keyed {
	uint64_t key;
	uint32_t row;
};

struct keyed_rows {
	VEC_FIELDS(struct keyed);
};

/* A radix sort, which passes over the digits that all keys share. */
static void sort_keyed(struct keyed_rows *rows, const struct progress *progress)
{
	uint64_t varying = 0;
	vec_each(row, rows)
		varying |= row->key ^ rows->items[0].key;

	struct keyed *spare = xreallocarray(NULL, rows->count, sizeof *spare);
	for (int shift = 0; shift < 64 && !progress_cancelled(progress); shift += RADIX_BITS) {
		if ((varying >> shift) % RADIX == 0)
			continue;
		size_t starts[RADIX + 1] = {0};
		vec_each(row, rows)
			starts[(row->key >> shift) % RADIX + 1]++;
		for (size_t digit = 1; digit < RADIX; digit++)
			starts[digit] += starts[digit - 1];
		vec_each(row, rows)
			spare[starts[(row->key >> shift) % RADIX]++] = *row;
		struct keyed *sorted = spare;
		spare = rows->items;
		rows->items = sorted;
	}

	rows->capacity = rows->count;
	free(spare);
}

struct ranked_string {
	const char *text;
	size_t id;
};

static int compare_strings(const void *a, const void *b)
{
	return natural_compare(((const struct ranked_string *)a)->text,
	                       ((const struct ranked_string *)b)->text);
}

/* Replaces each key, a string id, with that string's place in natural order. */
static void rank_strings(const struct table *table, struct keyed_rows *rows)
{
	if (!rows->count)
		return;
	uint32_t *ranks = xcalloc(strpool_count(&table->strings), sizeof *ranks);
	VEC(struct ranked_string) used = {0};
	vec_each(row, rows)
		if (!ranks[row->key]++)
			vec_add(&used,
			        (struct ranked_string){.text = strpool_get(&table->strings, row->key).data,
			                               .id = row->key});
	vec_sort(&used, compare_strings);
	for (size_t i = 0; i < used.count; i++)
		ranks[used.items[i].id] = (uint32_t)i;
	vec_each(row, rows)
		row->key = ranks[row->key];
	vec_free(&used);
	free(ranks);
}

/* An unsigned key in the same order as the number. */
static uint64_t number_key(enum cell_type type, union cell cell, bool all_integers)
{
	if (all_integers)
		return (uint64_t)cell.integer ^ SIGN_BIT;
	double value = type == CELL_INTEGER ? (double)cell.integer : cell.real;
	uint64_t bits;
	memcpy(&bits, &value, sizeof bits);
	return bits & SIGN_BIT ? ~bits : bits | SIGN_BIT;
}

static void append_sorted(struct rows *rows, struct keyed_rows *keyed, bool descending,
                          const struct progress *progress)
{
	if (descending)
		vec_each(row, keyed)
			row->key = ~row->key;
	sort_keyed(keyed, progress);
	vec_each(row, keyed)
		vec_add(rows, row->row);
	vec_free(keyed);
}

void sort_rows(const struct table *table, struct rows *rows, size_t column, bool descending,
               const struct progress *progress)
{
	const struct column *of = &table->columns.items[column];
	bool all_integers = !of->filled || !memchr(of->types, CELL_REAL, of->filled);
	struct keyed_rows numbers = {0}, texts = {0}, missing = {0};
	vec_each(row, rows) {
		enum cell_type type = table_type(table, column, *row);
		if (type == CELL_MISSING)
			vec_add(&missing, (struct keyed){.row = *row});
		else if (type == CELL_TEXT)
			vec_add(&texts, (struct keyed){.key = of->cells[*row].string, .row = *row});
		else
			vec_add(&numbers, (struct keyed){.key = number_key(type, of->cells[*row], all_integers),
			                                 .row = *row});
	}

	rank_strings(table, &texts);
	rows->count = 0;
	append_sorted(rows, &numbers, descending, progress);
	append_sorted(rows, &texts, descending, progress);
	append_sorted(rows, &missing, false, progress);
}

bool sorts_descending_first(const struct table *table, size_t column)
{
	enum quantity quantity = table_spec(table, column)->quantity;
	return quantity != QUANTITY_TEXT && quantity != QUANTITY_ID;
}
