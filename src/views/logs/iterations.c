/* A training log's throughput, iteration by iteration. */
#include "views/compare/diff_logs.h"
#include "views/display/sparkline.h"
#include "views/logs/parameter_set.h"

enum { SPARK_WIDTH = 16, PARAMETER_PRIORITY = 2 };
enum { FILE_NAME, LINE, ITERATION, RATE, TIME, COLUMNS };

#define WARM_UP_FACTOR 1.1

static const struct column_spec columns[COLUMNS] = {
	[FILE_NAME] = {.name = "file",
                   .title = "File",
                   .flags = COLUMN_KEY | COLUMN_PATH | COLUMN_CONTEXT,
                   .priority = 2,
                   .role = ROLE_FILE},
	[LINE] = LINE_COLUMN(3),
	[ITERATION] = {.name = "iteration",
                   .title = "Iteration",
                   .quantity = QUANTITY_ID,
                   .priority = 1,
                   .role = ROLE_IDENTITY},
	[RATE] = {.name = "tflops",
              .title = "TFLOPS",
              .quantity = QUANTITY_NUMBER,
              .flags = COLUMN_BAR | COLUMN_MEASURE,
              .priority = 1,
              .combine = COMBINE_MEAN,
              .weight = "time_ns"},
	[TIME] = {.name = "time_ns",
              .title = "Time",
              .quantity = QUANTITY_TIME,
              .priority = 1,
              .combine = COMBINE_SUM},
};

/* Warm-up is the first iterations that are over a tenth slower than the later half's median. */
static size_t warm_up_length(const struct report *report)
{
	const struct iteration *iterations = report->iterations.items;
	size_t count = report->iterations.count, length = 0;
	bool rated = !isnan(iterations[count - 1].tflops);
	struct doubles later = {0};
	for (size_t i = count / 2; i < count; i++)
		if (!isnan(rated ? iterations[i].tflops : iterations[i].time_ns))
			vec_add(&later, rated ? iterations[i].tflops : iterations[i].time_ns);
	double steady = median_of_doubles(&later);
	vec_free(&later);
	while (length < count / 2 && (rated ? iterations[length].tflops * WARM_UP_FACTOR < steady
	                                    : iterations[length].time_ns > steady * WARM_UP_FACTOR))
		length++;
	return length;
}

/* The medians after the warm-up. */
struct steady_state {
	size_t warm_up;
	double tflops, time_ns;
};

static struct steady_state steady_state_of(const struct report *report)
{
	struct steady_state steady = {.warm_up = warm_up_length(report)};
	struct doubles rates = {0}, times = {0};

	for (size_t i = steady.warm_up; i < report->iterations.count; i++) {
		const struct iteration *iteration = &report->iterations.items[i];
		if (!isnan(iteration->tflops))
			vec_add(&rates, iteration->tflops);
		if (!isnan(iteration->time_ns))
			vec_add(&times, iteration->time_ns);
	}

	steady.tflops = median_of_doubles(&rates);
	steady.time_ns = median_of_doubles(&times);
	vec_free(&rates);
	vec_free(&times);
	return steady;
}

static void summarise(struct text *summary, const struct report *report)
{
	struct steady_state steady = steady_state_of(report);
	struct number_text rate = quantity_text(QUANTITY_NUMBER, steady.tflops);
	struct number_text time = quantity_text(QUANTITY_TIME, steady.time_ns);
	struct doubles all = {0};

	if (isnan(steady.tflops) && isnan(steady.time_ns)) {
		text_add(summary, "no times or TFLOPS");
		return;
	}

	vec_each(iteration, &report->iterations)
		vec_add(&all, isnan(iteration->tflops) ? iteration->time_ns : iteration->tflops);
	sparkline(summary, all.items, all.count, SPARK_WIDTH);
	vec_free(&all);

	text_add(summary, " · median");
	if (!isnan(steady.tflops))
		text_addf(summary, " %s TFLOPS", rate.text);
	if (!isnan(steady.time_ns))
		text_addf(summary, "%s %s", isnan(steady.tflops) ? "" : ",", time.text);
	if (steady.warm_up)
		text_addf(summary, " after %zu warm-up", steady.warm_up);
}

static size_t entry_of(struct parameter_set *parameters, const struct iteration *iteration)
{
	return parameter_set_add(parameters, (struct parameter_source){.list = iteration->parameters});
}

static bool has_iterations(const struct report *report)
{
	return report->iterations.count;
}

static struct table *build(const struct scope *scope, struct error *err)
{
	(void)err;
	struct table *table = table_new(scope->view->title, columns, COLUMNS);
	size_t logs = 0;
	table->reading_order = "iteration,tflops,time_ns";
	table->chart = (struct chart_layout){
		.kind = CHART_LINES, .categories = "iteration", .series = "file", .summarised = true};

	struct parameter_set parameters = {0};
	vec_each(report, &scope->model->reports)
		vec_each(iteration, &(*report)->iterations)
			entry_of(&parameters, iteration);
	parameter_set_add_columns(&parameters, table, NULL, 0, PARAMETER_PRIORITY);

	vec_each(report, &scope->model->reports) {
		logs += has_iterations(*report);
		vec_each(iteration, &(*report)->iterations) {
			table_add_row(table);
			table_put_text(table, FILE_NAME, (*report)->path);
			table_put_number(table, LINE, iteration->line);
			table_put_number(table, ITERATION, iteration->number);
			table_put_number(table, RATE, iteration->tflops);
			table_put_number(table, TIME, iteration->time_ns);
			parameter_set_put(&parameters, table, entry_of(&parameters, iteration));
		}
	}
	parameter_set_free(&parameters);

	/* Different logs may be different jobs, so each has its own median. */
	text_addf(&table->summary, logs > 1 ? "%zu in several logs" : "%zu · ", table->row_count);
	vec_each(report, &scope->model->reports) {
		struct text line = {0};
		if (has_iterations(*report))
			summarise(logs > 1 ? &line : &table->summary, *report);
		if (line.len)
			strings_addf(&table->remarks, "%s: %s", (*report)->path, text_str(&line));
		text_free(&line);
	}
	return table;
}

static double steady_number(const struct table *table, size_t column, size_t first, size_t end)
{
	struct doubles values = {0};

	for (size_t row = first; row < end; row++)
		if (!isnan(table_number(table, column, row)))
			vec_add(&values, (double)table_number(table, column, row));

	double median = median_of_doubles(&values);
	vec_free(&values);
	return median;
}

/* A log is one piece of evidence however many iterations it has: its medians after the warm-up. */
static struct table *build_medians(const struct scope *scope, struct error *err)
{
	struct table *all = build(scope, err), *medians = table_new(all->title, NULL, 0);
	size_t first = 0;

	vec_each(column, &all->columns)
		table_add_column(medians, &column->spec);
	size_t name = table_add_column(medians, &(struct column_spec){.name = "name", .priority = 1});

	vec_each(report, &scope->model->reports) {
		size_t end = first + (*report)->iterations.count;
		if (end == first)
			continue;

		table_add_row(medians);
		table_put_text(medians, FILE_NAME, (*report)->path);
		table_put_text(medians, name, "iteration");
		first += warm_up_length(*report);
		for (size_t column = RATE; column < name; column++)
			table_put_number(medians, column, steady_number(all, column, first, end));
		first = end;
	}

	table_free(all);
	return medians;
}

static struct table *compare(struct comparison *comparison)
{
	static const struct log_diff diff = {
		.labels = {"name"},
		.values = {"time_ns", "tflops", "tps"},
		.noun = "log",
		.build = build_medians,
	};
	return compare_logs(comparison, &diff);
}

const struct view iterations_view = {
	.name = "iterations",
	.title = "Iterations",
	.summary = "TFLOPS and time of each training iteration",
	.options = OPTION_LIST(LOG_DIFF_OPTIONS),
	.hints = "Enter log|s|&|e|F",
	.report_has = has_iterations,
	.build = build,
	.compare = compare,
};
