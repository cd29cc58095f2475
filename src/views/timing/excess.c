/* How much longer one run spends on a name than the median run of its set: what makes it slow. */
#include "views/timing/timing.h"
#include "views/trace/shared.h"

/* The rows are those of one set. A run that lacks a name spends no time on it. */
static void put_excesses(struct table *table, size_t column, size_t first, size_t end)
{
	size_t total = table_column_named(table, "total_ns"),
		   run = table_column_in_role(table, ROLE_RUN);
	struct idmap names = {0};
	VEC(struct doubles) times = {0};
	size_t runs = 0;
	for (size_t row = first; row < end; row++) {
		runs += row == first ||
		        !same_string(table_text(table, run, row), table_text(table, run, row - 1));
		size_t name = idmap_add(&names, (struct key){{table_row_key(table, row)}});
		if (name == times.count)
			vec_add(&times, (struct doubles){0});
		if (!isnan(table_number(table, total, row)))
			vec_add(&times.items[name], (double)table_number(table, total, row));
	}

	struct doubles medians = {0};
	vec_each(of_name, &times) {
		while (of_name->count < runs)
			vec_add(of_name, 0);
		vec_add(&medians, median_of_doubles(of_name));
		vec_free(of_name);
	}

	for (size_t row = first; runs > 1 && row < end; row++) {
		size_t name = idmap_find(&names, (struct key){{table_row_key(table, row)}});
		table_set_number(table, column, row, table_number(table, total, row) - medians.items[name]);
	}

	vec_free(&medians);
	vec_free(&times);
	idmap_free(&names);
}

void add_excess_column(struct table *table)
{
	size_t column = table_add_column(table, &(struct column_spec)EXCESS_COLUMN(7));
	size_t set = table_column_in_role(table, ROLE_SET), first = 0;
	for (size_t row = 1; row <= table->row_count; row++) {
		if (row == table->row_count ||
		    !same_string(table_text(table, set, row), table_text(table, set, first))) {
			put_excesses(table, column, first, row);
			first = row;
		}
	}
}

void link_to_excess(struct link *link, const char *set, const char *run)
{
	static const char *const shown[] = {"name", "excess_ns", "total_ns", "calls", "avg_ns"};
	link->view = &kernels_view;
	string_replace(&link->set, set);
	link->caption = xasprintf("%s against the median", run);

	option_set(&link->options, &per_run_option, "");
	link_where(link, "run", run);
	link->select.sort = xstrdup("excess_ns:desc");
	for (size_t i = 0; i < ARRAY_LEN(shown); i++)
		strings_add(&link->select.columns, shown[i]);
}
