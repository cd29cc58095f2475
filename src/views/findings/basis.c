#include "views/findings/basis.h"

double number_at(const struct table *table, size_t row, const char *column)
{
	return (double)table_number(table, table_column_named(table, column), row);
}

const char *text_at(const struct table *table, size_t row, const char *column)
{
	return table_text(table, table_column_named(table, column), row);
}

struct moments column_moments(const struct table *table, const char *column)
{
	struct moments moments = {0};
	size_t index = table ? table_column_named(table, column) : NOT_FOUND;
	for (size_t row = 0; index != NOT_FOUND && row < table->row_count; row++)
		moments_add(&moments, table_number(table, index, row));
	return moments;
}

double column_sum(const struct table *table, const char *column)
{
	return (double)column_moments(table, column).sum;
}

size_t largest_row(const struct table *table, const char *column)
{
	size_t index = table ? table_column_named(table, column) : NOT_FOUND, best = NOT_FOUND;
	long double largest = -INFINITY;

	for (size_t row = 0; index != NOT_FOUND && row < table->row_count; row++) {
		if (table_number(table, index, row) > largest) {
			largest = table_number(table, index, row);
			best = row;
		}
	}
	return best;
}

struct link basis_link(const struct basis *basis, const struct view *view)
{
	struct link link = {.view = view, .set = xstrdup(basis->set->name)};
	if (basis->is_steady && view_takes(view, &steps_option))
		option_set(&link.options, &steps_option, "steady");
	return link;
}

struct table *basis_ask(const struct basis *basis, const struct view *view)
{
	struct link link = basis_link(basis, view);
	struct table *table = basis->asker->answer(basis->asker, &link);
	link_free(&link);
	/* cppcheck-suppress returnDanglingLifetime ; a table owns all that it holds */
	return table;
}

bool basis_has_step(const struct basis *basis, size_t row)
{
	return !basis->is_steady || !text_at(basis->steps, row, "status");
}

double basis_gpus(const struct basis *basis)
{
	const struct table *devices = basis->devices;
	double runs = 1;
	for (size_t row = 1; row < devices->row_count; row++)
		runs += text_at(devices, row, "run") != text_at(devices, row - 1, "run");
	return (double)devices->row_count / runs;
}

static double busy_time(const struct table *table)
{
	return column_sum(table, "busy_compute_ns") + column_sum(table, "exposed_comm_ns") +
	       column_sum(table, "exposed_copy_ns");
}

/* Kernels that repeat may be a small loop in a program that spends its time elsewhere. */
static bool steps_hold_the_work(const struct basis *basis)
{
	struct basis whole_run = {.asker = basis->asker, .set = basis->set};
	struct table *devices = basis_ask(&whole_run, &devices_view);
	bool hold = busy_time(basis->steps) >= busy_time(devices) / 2;
	table_free(devices);
	return hold;
}

static void count_steps(struct basis *basis)
{
	const struct table *steps = basis->steps;
	size_t run = table_column_named(steps, "run"), process = table_column_named(steps, "pid");
	struct idmap processes = {0};

	for (size_t row = 0; row < steps->row_count; row++) {
		if (!basis_has_step(basis, row))
			continue;
		moments_add(&basis->times, number_at(steps, row, "duration_ns"));
		idmap_add(&processes, KEY(table_hash_cell(0, steps, run, row),
		                          table_hash_cell(0, steps, process, row), 0));
	}

	if (processes.keys.count)
		basis->step_count = (double)basis->times.count / (double)processes.keys.count;
	idmap_free(&processes);
}

static void drop_steps(struct basis *basis)
{
	table_free(basis->steps);
	*basis = (struct basis){.asker = basis->asker, .set = basis->set};
}

/* A range or a window cuts through steps, so a time "a step" would be wrong. */
static void find_steps(struct basis *basis)
{
	const struct option_values *options = basis->asker->options;
	if (option_given(options, &range_option) || option_given(options, &path_option) ||
	    option_given(options, &from_option) || option_given(options, &to_option))
		return;

	basis->steps = basis_ask(basis, &steps_view);
	if (!basis->steps)
		return;

	basis->is_steady = !option_given(options, &steps_option);
	basis->is_guessed = same_string(text_at(basis->steps, 0, "source"), "guess");
	count_steps(basis);
	if (!basis->times.count ||
	    (basis->is_steady && basis->is_guessed && !steps_hold_the_work(basis)))
		drop_steps(basis);
}

void basis_find(struct basis *basis, struct asker *asker, const struct asked_set *set)
{
	*basis = (struct basis){.asker = asker, .set = set};
	find_steps(basis);

	basis->devices = basis_ask(basis, &devices_view);
	struct moments spans = column_moments(basis->devices, "span_ns");
	basis->span = (double)moments_mean(&spans);
}

void basis_free(struct basis *basis)
{
	table_free(basis->steps);
	table_free(basis->devices);
}
