#include "table/group.h"

#include "base/idmap.h"

void groups_start(struct groups *groups, const struct table *table, const struct rows *rows)
{
	*groups = (struct groups){
		.table = table, .rows = rows, .ids = xcalloc(rows->count, sizeof(uint32_t))};
	if (rows->count)
		vec_add(&groups->firsts, rows->items[0]);
}

void groups_free(struct groups *groups)
{
	free(groups->ids);
	vec_free(&groups->firsts);
}

/* Within one table, equal cells have equal bits. */
static uint64_t cell_bits(const struct table *table, size_t column, size_t row)
{
	if (table_type(table, column, row) == CELL_MISSING)
		return 0;
	return (uint64_t)table_cell(table, column, row).integer;
}

static bool same_cells(const struct table *table, size_t column, size_t a, size_t b)
{
	return table_type(table, column, a) == table_type(table, column, b) &&
	       cell_bits(table, column, a) == cell_bits(table, column, b);
}

static void place_row(struct groups *groups, struct idmap *seen, size_t position, uint64_t a,
                      uint64_t b)
{
	size_t id = idmap_add(seen, (struct key){{groups->ids[position], a, b}});
	groups->ids[position] = (uint32_t)id;
	if (id == groups->firsts.count)
		vec_add(&groups->firsts, groups->rows->items[position]);
}

void groups_split_by_column(struct groups *groups, size_t column)
{
	struct idmap seen = {0};
	groups->firsts.count = 0;
	for (size_t i = 0; i < groups->rows->count; i++) {
		size_t row = groups->rows->items[i];
		place_row(groups, &seen, i, table_type(groups->table, column, row),
		          cell_bits(groups->table, column, row));
	}
	idmap_free(&seen);
}

void groups_split_by_key(struct groups *groups)
{
	struct idmap seen = {0};
	groups->firsts.count = 0;
	for (size_t i = 0; i < groups->rows->count; i++)
		place_row(groups, &seen, i, table_row_key(groups->table, groups->rows->items[i]), 0);
	idmap_free(&seen);
}

void groups_split_by_groups(struct groups *groups, const struct groups *other)
{
	struct idmap seen = {0};
	groups->firsts.count = 0;
	for (size_t i = 0; i < groups->rows->count; i++)
		place_row(groups, &seen, i, other->ids[i], 0);
	idmap_free(&seen);
}

bool groups_agree(const struct groups *groups, size_t column)
{
	for (size_t i = 0; i < groups->rows->count; i++)
		if (!same_cells(groups->table, column, groups->rows->items[i],
		                groups->firsts.items[groups->ids[i]]))
			return false;
	return true;
}

/* One group's cells of one column, so far. */
struct combined {
	long double value, weight;
	size_t rows, numbers;
	bool differs; /* some cell is unlike the first */
	bool refused; /* the rule cannot join these rows */
};

struct combiner {
	const struct table *table;
	size_t column, weight, set, run;
	enum combine rule;
};

static bool same_source(const struct combiner *combiner, size_t a, size_t b)
{
	const struct table *table = combiner->table;
	return (combiner->set == NOT_FOUND || same_cells(table, combiner->set, a, b)) &&
	       (combiner->run == NOT_FOUND || same_cells(table, combiner->run, a, b));
}

static void add_number(const struct combiner *combiner, struct combined *group, size_t row,
                       size_t first)
{
	const struct table *table = combiner->table;
	long double value = table_number(table, combiner->column, row), weight = 1;
	if (isnan(value))
		return;

	if (combiner->rule == COMBINE_MEAN && table_spec(table, combiner->column)->weight)
		weight = table_number(table, combiner->weight, row);
	else if (combiner->rule == COMBINE_SHARE)
		group->refused |= !same_source(combiner, row, first);
	else if (combiner->rule == COMBINE_OVERLAP)
		group->refused = group->refused || table_row_key(table, row) != table_row_key(table, first);

	if (combiner->rule == COMBINE_MIN)
		group->value = group->numbers ? MIN(group->value, value) : value;
	else if (combiner->rule == COMBINE_MAX)
		group->value = group->numbers ? MAX(group->value, value) : value;
	else
		group->value += value * weight;
	group->weight += weight;
	group->numbers++;
}

static void put_combined(const struct combiner *combiner, const struct combined *group,
                         size_t first, struct table *to, size_t column, size_t row)
{
	const struct column_spec *spec = table_spec(combiner->table, combiner->column);
	bool is_label = table_type(combiner->table, combiner->column, first) == CELL_TEXT ||
	                spec->combine == COMBINE_SAME || spec->quantity == QUANTITY_ID;

	if (group->rows == 1 || (is_label && !group->differs && !group->numbers))
		table_copy_cell(to, column, row, combiner->table, combiner->column, first);
	else if (group->numbers && !group->refused && combiner->rule == COMBINE_MEAN)
		table_set_number(to, column, row, group->value / group->weight);
	else if (group->numbers && !group->refused)
		table_set_number(to, column, row, group->value);
}

size_t groups_combine(const struct groups *groups, size_t column, struct table *to)
{
	const struct table *table = groups->table;
	const struct column_spec *spec = table_spec(table, column);
	size_t added = table_add_column(to, spec);
	if (table_column_is_empty(table, column))
		return added;

	struct combiner combiner = {
		.table = table,
		.column = column,
		.rule = spec->combine,
		.weight = spec->weight ? table_column_named(table, spec->weight) : NOT_FOUND,
		.set = table_column_in_role(table, ROLE_SET),
		.run = table_column_in_role(table, ROLE_RUN),
	};
	struct combined *combined = xcalloc(groups->firsts.count, sizeof *combined);
	for (size_t i = 0; i < groups->rows->count; i++) {
		struct combined *group = &combined[groups->ids[i]];
		size_t row = groups->rows->items[i], first = groups->firsts.items[groups->ids[i]];
		group->rows++;
		group->differs = group->differs || !same_cells(table, column, row, first);
		if (spec->combine != COMBINE_NONE && spec->combine != COMBINE_SAME)
			add_number(&combiner, group, row, first);
	}

	for (size_t id = 0; id < groups->firsts.count; id++)
		put_combined(&combiner, &combined[id], groups->firsts.items[id], to, added, id);
	free(combined);
	return added;
}

static void add_group_column(const struct groups *groups, size_t column, struct table *to)
{
	struct column_spec spec = *table_spec(groups->table, column);
	spec.flags &=
		~(unsigned)(COLUMN_EXTRA | COLUMN_CONTEXT | COLUMN_MEASURE | COLUMN_BAR | COLUMN_UNSHOWN);
	spec.flags |= COLUMN_KEY;
	spec.priority = 1;
	spec.combine = COMBINE_SAME;
	spec.spread_of = spec.part_of = spec.same_as = NULL;
	if (spec.role != ROLE_SET)
		spec.role = ROLE_IDENTITY;

	size_t added = table_add_column(to, &spec);
	for (size_t id = 0; id < groups->firsts.count; id++)
		table_copy_cell(to, added, id, groups->table, column, groups->firsts.items[id]);
}

static void add_counts(const struct groups *groups, struct table *to)
{
	size_t *counts = xcalloc(groups->firsts.count, sizeof *counts);
	for (size_t i = 0; i < groups->rows->count; i++)
		counts[groups->ids[i]]++;

	bool is_taken = table_column_named(groups->table, "rows") != NOT_FOUND;
	size_t column = table_add_column(to, &(struct column_spec){.name = is_taken ? "rows_" : "rows",
	                                                           .title = "Rows",
	                                                           .quantity = QUANTITY_COUNT,
	                                                           .combine = COMBINE_SUM,
	                                                           .priority = 2});
	for (size_t id = 0; id < groups->firsts.count; id++)
		table_set_number(to, column, id, counts[id]);
	free(counts);
}

/* A column that named the rows now has a value only where a group happens to agree. */
static void demote(struct column_spec *spec)
{
	if (spec->role != ROLE_NONE || spec->flags & (COLUMN_KEY | COLUMN_KERNEL))
		spec->priority = 0;
	spec->role = ROLE_NONE;
	spec->flags &= ~(unsigned)COLUMN_KEY;
}

/* A column that only groups of one row could fill is mostly dashes. */
static bool was_lost(const struct groups *groups, size_t column, const struct table *grouped,
                     size_t added)
{
	if (table_spec(groups->table, column)->combine != COMBINE_NONE)
		return false;

	for (size_t id = 0; id < groups->firsts.count; id++)
		if (table_type(grouped, added, id) == CELL_MISSING &&
		    table_type(groups->table, column, groups->firsts.items[id]) != CELL_MISSING)
			return true;
	return false;
}

static bool has_index(const struct indexes *indexes, size_t index)
{
	vec_each(each, indexes)
		if (*each == index)
			return true;
	return false;
}

/* The groups and their sizes come first, and the names of single rows last. */
static void order_for_reading(const struct table *table, size_t by_count, struct table *grouped)
{
	struct text order = {0};
	for (size_t column = 0; column <= by_count; column++)
		text_addf(&order, "%s,", table_spec(grouped, column)->name);

	for (struct span rest = span_of(table->reading_order); rest.len;) {
		char *name = span_dup(span_take_until(&rest, ","));
		size_t column = table_column_named(grouped, name);
		if (column != NOT_FOUND && table_spec(grouped, column)->priority)
			text_addf(&order, "%s,", name);
		free(name);
	}
	vec_each(column, &grouped->columns)
		if (column->spec.priority)
			text_addf(&order, "%s,", column->spec.name);

	grouped->reading_order = strpool_intern(&grouped->strings, text_span(&order));
	text_free(&order);
}

static void describe(const struct groups *groups, const struct indexes *by, struct table *grouped)
{
	const struct table *table = groups->table;
	text_addf(&grouped->summary, "%zu row%s in %zu group%s by ", groups->rows->count,
	          plural(groups->rows->count), grouped->row_count, plural(grouped->row_count));
	vec_each(column, by)
		text_addf(&grouped->summary, "%s%s", column > by->items ? ", " : "",
		          table_spec(table, *column)->name);

	size_t set = table_column_in_role(table, ROLE_SET);
	if (set != NOT_FOUND && !groups_agree(groups, set))
		strings_add(
			&grouped->remarks,
			"Some groups hold rows of several sets. Group by set too, to keep those apart.");
}

struct table *table_group(const struct table *table, const struct rows *rows,
                          const struct indexes *by, const struct progress *progress)
{
	struct groups groups;
	groups_start(&groups, table, rows);
	vec_each(column, by)
		groups_split_by_column(&groups, *column);

	struct table *grouped = table_derive(table, groups.firsts.count);
	vec_each(column, by)
		add_group_column(&groups, *column, grouped);
	add_counts(&groups, grouped);

	for (size_t column = 0; column < table->columns.count; column++) {
		if (has_index(by, column) || progress_cancelled(progress))
			continue;
		size_t added = groups_combine(&groups, column, grouped);
		demote(&grouped->columns.items[added].spec);
		if (was_lost(&groups, column, grouped, added))
			grouped->columns.items[added].spec.flags |= COLUMN_UNSHOWN;
	}

	if (table->extend_groups && !progress_cancelled(progress))
		table->extend_groups(&groups, grouped);
	order_for_reading(table, by->count, grouped);
	describe(&groups, by, grouped);
	groups_free(&groups);
	return grouped;
}
