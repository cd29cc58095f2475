/* A training log's throughput, iteration by iteration. */
#include "views/grouping.h"
#include "views/sparkline.h"

enum { SPARK_WIDTH = 16 };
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

static void summarise(struct text *summary, const struct report *report)
{
	struct doubles rates = {0}, times = {0}, all = {0};
	size_t warm_up = warm_up_length(report);
	vec_each(iteration, &report->iterations) {
		vec_add(&all, isnan(iteration->tflops) ? iteration->time_ns : iteration->tflops);
		if (all.count > warm_up && !isnan(iteration->tflops))
			vec_add(&rates, iteration->tflops);
		if (all.count > warm_up && !isnan(iteration->time_ns))
			vec_add(&times, iteration->time_ns);
	}
	struct number_text rate = quantity_text(QUANTITY_NUMBER, median_of_doubles(&rates)),
					   time = quantity_text(QUANTITY_TIME, median_of_doubles(&times));
	sparkline(summary, all.items, all.count, SPARK_WIDTH);
	text_add(summary, " · median");
	if (rates.count)
		text_addf(summary, " %s TFLOPS", rate.text);
	if (times.count)
		text_addf(summary, "%s %s", rates.count ? "," : "", time.text);
	if (warm_up)
		text_addf(summary, " after %zu warm-up", warm_up);
	vec_free(&rates);
	vec_free(&times);
	vec_free(&all);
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

	vec_each(report, &scope->model->reports) {
		logs += has_iterations(*report);
		vec_each(iteration, &(*report)->iterations) {
			table_add_row(table);
			table_put_text(table, FILE_NAME, (*report)->path);
			table_put_number(table, LINE, iteration->line);
			table_put_number(table, ITERATION, iteration->number);
			table_put_number(table, RATE, iteration->tflops);
			table_put_number(table, TIME, iteration->time_ns);
		}
	}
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

const struct view iterations_view = {
	.name = "iterations",
	.title = "Iterations",
	.summary = "TFLOPS and time of each training iteration",
	.hints = "Enter log|s|&|e|F",
	.report_has = has_iterations,
	.build = build,
};
