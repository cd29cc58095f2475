#include "views/grouping.h"

struct cohorts scope_cohorts(const struct scope *scope)
{
	struct cohorts cohorts = {0};
	vec_each(set, &scope->sets) {
		if (!scope->options->per_run)
			vec_add(&cohorts, (struct cohort){.set = *set, .runs = (*set)->runs});
		for (size_t i = 0; scope->options->per_run && i < (*set)->runs.count; i++) {
			struct run **run = &(*set)->runs.items[i];
			vec_add(&cohorts, (struct cohort){.set = *set,
			                                  .runs = {.items = run, .count = 1},
			                                  .run_name = (*run)->name});
		}
	}
	return cohorts;
}

struct matching scope_matching(const struct scope *scope, const struct runs *runs,
                               enum part_kind kind)
{
	struct matching matching = {.group = scope->options->group, .categories = scope->categories};
	tally_survey(&matching, runs, kind);
	return matching;
}

void show_column(struct table *table, size_t column)
{
	table->columns.items[column].spec.flags &= ~(unsigned)COLUMN_EXTRA;
}

size_t add_variant_columns(struct table *table, enum group_by group)
{
	size_t first = table->columns.count;
	if (group == GROUP_SHAPE) {
		table_add_column(table, &(struct column_spec){.name = "grid", .title = "Grid", .rank = 1});
		table_add_column(table,
		                 &(struct column_spec){.name = "block", .title = "Block", .rank = 1});
	} else if (group == GROUP_LAUNCH) {
		table_add_column(
			table, &(struct column_spec){
					   .name = "launch", .title = "Launch", .quantity = QUANTITY_ID, .rank = 1});
	}
	return first;
}

void put_variant(struct table *table, size_t first, enum group_by group, const char *variant)
{
	struct span rest = span_of(variant);
	int64_t number;
	if (group == GROUP_SHAPE) {
		table_put_span(table, first, span_take_until(&rest, " / "));
		table_put_span(table, first + 1, rest);
	} else if (group == GROUP_LAUNCH && number_parse_int(rest, &number)) {
		table_put_number(table, first, number);
	}
}

static int compare_weights(const void *a, const void *b)
{
	const struct weighted *x = a, *y = b;
	int order = isnan(x->weight) || isnan(y->weight) ? !!isnan(x->weight) - !!isnan(y->weight)
	                                                 : COMPARE(y->weight, x->weight);
	return order ? order : COMPARE(x->index, y->index);
}

void ranking_sort(struct ranking *ranking)
{
	vec_sort(ranking, compare_weights);
}
