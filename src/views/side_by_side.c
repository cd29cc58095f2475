#include "views/side_by_side.h"

#include "base/idmap.h"

static void mark_other_gpus(struct table *table, const struct sets *sets, const struct set *base,
                            bool as_columns)
{
	struct span own = set_device(base);
	struct text others = {0};
	vec_each(set, sets) {
		struct span device = set_device(*set);
		if (!own.len || !device.len || span_equal(device, own))
			continue;

		strings_add(&table->sets_on_other_gpus, (*set)->name);
		text_separate(&others, ", ");
		text_addf(&others, "%s on %.*s", (*set)->name, SPAN_ARG(device));
	}

	if (others.len)
		strings_addf(&table->remarks, "%sThe GPUs differ: %s ran on %.*s, but %s.",
		             as_columns ? OTHER_GPU_MARK " " : "", base->name, SPAN_ARG(own),
		             text_str(&others));
	text_free(&others);
}

/* The rows of the base by their keys, and how many rows each set has. */
struct base_rows {
	struct idmap keys;
	struct indexes rows; /* NOT_FOUND where several have one key */
	size_t *set_sizes;   /* by the id of the set's name */
	size_t count;
};

static void index_base(const struct table *table, size_t set, struct base_rows *base)
{
	base->set_sizes = xcalloc(strpool_count(&table->strings), sizeof *base->set_sizes);
	for (size_t row = 0; row < table->row_count; row++) {
		base->set_sizes[table_cell(table, set, row).string]++;
		if (table_text(table, set, row) != table->base_set)
			continue;

		size_t id = idmap_add(&base->keys, KEY(table_row_key(table, row), 0, 0));
		if (id == base->rows.count)
			vec_add(&base->rows, row);
		else
			base->rows.items[id] = NOT_FOUND;
		base->count++;
	}
}

/* Versions rename their kernel, so sets of one row each meet whatever it is called. */
static size_t partner_of(const struct table *table, size_t set, const struct base_rows *base,
                         size_t row)
{
	if (base->count == 1 && base->set_sizes[table_cell(table, set, row).string] == 1)
		return base->rows.items[0];

	size_t id = idmap_find(&base->keys, KEY(table_row_key(table, row), 0, 0));
	return id == NOT_FOUND ? NOT_FOUND : base->rows.items[id];
}

static void add_change(struct table *table, size_t measure, bool shown)
{
	size_t set = table_column_in_role(table, ROLE_SET);
	size_t column =
		table_add_column(table, &(struct column_spec){.name = "vs_base_pct",
	                                                  .title = "vs base",
	                                                  .quantity = QUANTITY_PERCENT,
	                                                  .flags = COLUMN_EXTRA | COLUMN_SIGNED,
	                                                  .priority = shown ? 2 : 0});
	struct base_rows base = {0};
	index_base(table, set, &base);

	for (size_t row = 0; row < table->row_count; row++) {
		size_t partner = partner_of(table, set, &base, row);
		long double before = partner == NOT_FOUND ? NAN : table_number(table, measure, partner);
		table_set_number(table, column, row,
		                 100 * (table_number(table, measure, row) - before) / fabsl(before));
	}

	idmap_free(&base.keys);
	vec_free(&base.rows);
	free(base.set_sizes);
}

/* Puts the change right after the number that it is of. */
static void show_change(struct table *table, size_t measure)
{
	struct text order = {0};
	for (struct span rest = span_of(table->reading_order); rest.len;) {
		struct span name = span_take_until(&rest, ",");
		text_addf(&order, "%.*s,", SPAN_ARG(name));
		if (span_is(name, table_spec(table, measure)->name))
			text_add(&order, "vs_base_pct,");
	}

	table->reading_order = strpool_intern(&table->strings, text_span(&order));
	if (!table_column_is_empty(table, table->columns.count - 1))
		text_addf(&table->summary, " · base %s", table->base_set);
	text_free(&order);
}

static bool names_change(const struct select_options *select)
{
	struct strings names = {0};
	bool named = false;
	select_options_names(select, &names);
	vec_each(name, &names)
		named |= span_starts_caseless(span_of(*name), "vs_base");
	strings_free(&names);
	return named;
}

void set_side_by_side(struct table *table, const struct scope *scope,
                      const struct select_options *select)
{
	if (scope->sets.count < 2 || table_column_in_role(table, ROLE_SET) == NOT_FOUND)
		return;

	bool as_rows = scope->view->flags & VIEW_SETS_AS_ROWS && !select->pivot;
	size_t measure = table_column_flagged(table, COLUMN_MEASURE);
	table->base_set = strpool_intern(&table->strings, span_of(scope->base->name));
	if (as_rows || select->pivot)
		mark_other_gpus(table, &scope->sets, scope->base, select->pivot);

	if (measure != NOT_FOUND && (as_rows || names_change(select)))
		add_change(table, measure, as_rows);
	if (measure != NOT_FOUND && as_rows)
		show_change(table, measure);
}
