#include "views/logs/problems.h"

/* A label this short is read at a glance, unless it only lists parameters. */
enum { SHORT_LABEL = 44, SIZE_PRIORITY = 5, REDUNDANT_PRIORITY = 12 };

static int compare_lines(const void *a, const void *b)
{
	const struct problem *x = ((const struct placed_problem *)a)->problem;
	const struct problem *y = ((const struct placed_problem *)b)->problem;

	if (x->line != y->line)
		return COMPARE(x->line, y->line);

	int by_tool = strcmp(x->tool, y->tool);
	return by_tool ? by_tool : COMPARE(x, y);
}

struct placed_problems problems_in_order(const struct model *model)
{
	struct placed_problems placed = {0};

	vec_each(report, &model->reports) {
		size_t first = placed.count;
		bool ordered = true;

		vec_each(problem, &(*report)->problems) {
			if (problem->withdrawn)
				continue;
			ordered &= placed.count == first || vec_last(&placed)->problem->line < problem->line;
			vec_add(&placed, (struct placed_problem){.report = *report, .problem = problem});
		}

		if (!ordered)
			qsort(placed.items + first, placed.count - first, sizeof *placed.items, compare_lines);
	}
	return placed;
}

void tuned_rows_free(struct tuned_rows *rows)
{
	parameter_set_free(&rows->problems);
	parameter_set_free(&rows->kernels);
	vec_free(&rows->flops);
	vec_free(&rows->telling);
}

static double gemm_flops(const struct parameter_set *set, size_t entry)
{
	static const char *const of_others[] = {"c", "h", "heads", "nhead"};
	static const char *const batches[] = {"batch", "batch_count", "batchcount", "batch_size", "b"};

	for (size_t i = 0; i < ARRAY_LEN(of_others); i++)
		if (!isnan(parameter_set_number(set, entry, of_others[i])))
			return NAN;

	double batch = NAN;
	for (size_t i = 0; i < ARRAY_LEN(batches) && isnan(batch); i++)
		batch = parameter_set_number(set, entry, batches[i]);

	double flops = 2 * parameter_set_number(set, entry, "m") *
	               parameter_set_number(set, entry, "n") * parameter_set_number(set, entry, "k") *
	               fmax(batch, 1);
	return flops > 0 ? flops : NAN;
}

static size_t problem_entry(struct tuned_rows *rows, const struct problem *problem)
{
	return parameter_set_add(&rows->problems, (struct parameter_source){.list = problem->parameters,
	                                                                    .texts = {problem->label}});
}

static size_t kernel_entry(struct tuned_rows *rows, const struct outcome *outcome)
{
	struct parameter_source source = {.list = outcome->parameters, .texts = {outcome->config}};

	/* Names are often numbered, and only one with a pair in it needs an entry of its own. */
	if (outcome->name && strpbrk(outcome->name, "=: "))
		source.texts[1] = outcome->name;
	return parameter_set_add(&rows->kernels, source);
}

size_t tuned_rows_add(struct tuned_rows *rows, const struct problem *problem,
                      const struct outcome *outcome)
{
	size_t entry = problem_entry(rows, problem);

	if (entry == rows->flops.count)
		vec_add(&rows->flops, gemm_flops(&rows->problems, entry));
	kernel_entry(rows, outcome);

	rows->mixes_tools |= rows->tool && strcmp(rows->tool, problem->tool) != 0;
	rows->tool = problem->tool;
	return entry;
}

static bool labels_are_short(const struct parameter_set *problems)
{
	vec_each(entry, &problems->entries) {
		struct span label = span_of(entry->source.texts[0]);
		if (label.len > SHORT_LABEL || span_count(label, '=') > 1 || span_contains(label, " -"))
			return false;
	}
	return true;
}

void tuned_rows_add_columns(struct tuned_rows *rows, struct table *table, size_t label_column,
                            int kernel_priority)
{
	/* The parameters of several tools would be a sparse table of dozens of columns. */
	parameter_set_add_columns(&rows->problems, table, "problem", COLUMN_PARAMETER,
	                          rows->mixes_tools ? 0 : REDUNDANT_PRIORITY);
	parameter_set_add_columns(&rows->kernels, table, "name", 0,
	                          rows->mixes_tools ? 0 : kernel_priority);

	if (rows->mixes_tools || labels_are_short(&rows->problems) ||
	    !parameter_set_distinguish(&rows->problems, &rows->telling))
		rows->telling.count = 0;
	if (!rows->telling.count)
		return;

	vec_each(column, &table->columns)
		if (column->spec.flags & COLUMN_PARAMETER && column->spec.quantity != QUANTITY_TEXT)
			column->spec.priority = SIZE_PRIORITY;
	parameter_set_promote(&rows->problems, table, &rows->telling);
	table->columns.items[label_column].spec.priority = REDUNDANT_PRIORITY + 1;
}

size_t tuned_rows_put(struct tuned_rows *rows, struct table *table, const struct problem *problem,
                      const struct outcome *outcome)
{
	size_t entry = problem_entry(rows, problem);

	parameter_set_put(&rows->problems, table, entry);
	parameter_set_put(&rows->kernels, table, kernel_entry(rows, outcome));
	if (problem->unfinished)
		vec_add(&table->unfinished_rows, table->row_count - 1);
	return entry;
}

double tuned_rows_tflops(struct tuned_rows *rows, size_t entry, const struct outcome *outcome,
                         bool *derived)
{
	if (!isnan(outcome->tflops) || !(outcome->time_ns > 0) || isnan(rows->flops.items[entry]))
		return outcome->tflops;

	*derived = rows->derived_any = true;
	return rows->flops.items[entry] / outcome->time_ns / 1e3;
}

void tuned_rows_add_constants(const struct tuned_rows *rows, struct table *table)
{
	if (!rows->mixes_tools)
		parameter_set_add_constants(&rows->problems, &table->summary);
}

void tuned_rows_finish(const struct tuned_rows *rows, struct table *table, size_t rate_column)
{
	if (!rows->derived_any)
		return;

	table->columns.items[rate_column].spec.title = "TFLOPS*";
	strings_add(&table->remarks, "* TFLOPS are derived where the log prints none: "
	                             "2·m·n·k·batch over the time.");
}

void adopt_unit(struct table *table, size_t value_column, size_t unit_column)
{
	struct unit unit;

	if (!table->row_count || table_column_varies(table, unit_column) ||
	    !unit_parse(span_of(table_text(table, unit_column, 0)), SIZES_DECIMAL, &unit))
		return;

	table->columns.items[value_column].spec.quantity = unit.quantity;
	table->columns.items[unit_column].spec.flags |= COLUMN_UNSHOWN;
}
