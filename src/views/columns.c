#include "views/columns.h"

void show_column(struct table *table, size_t column)
{
	table->columns.items[column].spec.flags &= ~(unsigned)COLUMN_EXTRA;
}

size_t add_variant_columns(struct table *table, enum group_by group)
{
	size_t first = table->columns.count;
	if (group == GROUP_SHAPE) {
		table_add_column(
			table, &(struct column_spec){
					   .name = "grid", .title = "Grid", .priority = 1, .role = ROLE_IDENTITY});
		table_add_column(
			table, &(struct column_spec){
					   .name = "block", .title = "Block", .priority = 1, .role = ROLE_IDENTITY});
	} else if (group == GROUP_LAUNCH) {
		table_add_column(table, &(struct column_spec){.name = "launch",
		                                              .title = "Launch",
		                                              .quantity = QUANTITY_ID,
		                                              .priority = 1,
		                                              .role = ROLE_IDENTITY});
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
