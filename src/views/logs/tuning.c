#include "views/logs/tuning.h"

#include "views/compare/comparison.h"

enum {
	FILE_NAME,
	LINE,
	TOOL,
	PROBLEM,
	CANDIDATES,
	FASTEST,
	FASTEST_TIME,
	FASTEST_RATE,
	SELECTED,
	SELECTED_TIME,
	SELECTED_RATE,
	LOSS,
	STATUS,
	COLUMNS,
};

static const struct column_spec columns[COLUMNS] = {
	[FILE_NAME] = FILE_COLUMN(10),
	[LINE] = LINE_COLUMN(1),
	[TOOL] = {.name = "tool", .title = "Tool", .flags = COLUMN_CONTEXT, .priority = 9},
	[PROBLEM] = {.name = "problem",
                 .title = "Problem",
                 .flags = COLUMN_KEY | COLUMN_LABEL,
                 .priority = 6},
	[CANDIDATES] = {.name = "candidates",
                    .title = "Tried",
                    .quantity = QUANTITY_COUNT,
                    .priority = 8,
                    .combine = COMBINE_SUM},
	[FASTEST] = {.name = "fastest", .title = "Fastest", .flags = TUNED_KERNEL, .priority = 1},
	[FASTEST_TIME] = {.name = "fastest_ns",
                      .caption = "fastest",
                      .title = "Time",
                      .quantity = QUANTITY_TIME,
                      .flags = COLUMN_MEASURE,
                      .priority = 4,
                      .combine = COMBINE_SUM},
	[FASTEST_RATE] = {.name = "fastest_tflops",
                      .title = "TFLOPS",
                      .quantity = QUANTITY_NUMBER,
                      .priority = 2},
	[SELECTED] = {.name = "selected", .title = "Selected", .flags = TUNED_KERNEL, .priority = 1},
	[SELECTED_TIME] = {.name = "selected_ns",
                       .caption = "selected",
                       .title = "Time",
                       .quantity = QUANTITY_TIME,
                       .priority = 7,
                       .combine = COMBINE_SUM},
	[SELECTED_RATE] = {.name = "selected_tflops",
                       .title = "TFLOPS",
                       .quantity = QUANTITY_NUMBER,
                       .priority = 2},
	[LOSS] = {.name = "loss_pct", .title = "Loss", .quantity = QUANTITY_PERCENT, .priority = 2},
	[STATUS] = {.name = "status", .title = "Status", .flags = COLUMN_STATUS, .priority = 3},
};

static int compare_lines(const void *a, const void *b)
{
	const struct problem *x = ((const struct placed_problem *)a)->problem,
						 *y = ((const struct placed_problem *)b)->problem;
	return x->line != y->line         ? COMPARE(x->line, y->line)
	       : strcmp(x->tool, y->tool) ? strcmp(x->tool, y->tool)
	                                  : COMPARE(x, y);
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

const struct outcome *outcome_in_use(const struct problem *problem)
{
	return isnan(problem->selected.time_ns) ? &problem->fastest : &problem->selected;
}

static void put_outcome(struct table *table, size_t first, const struct outcome *outcome)
{
	table_put_text(table, first, outcome->name);
	table_put_number(table, first + 1, outcome->time_ns);
	table_put_number(table, first + 2, outcome->tflops);
}

static void summarise(struct table *table, const struct placed_problems *problems)
{
	size_t compared = 0, slower = 0;
	double picks = 0, best = 0;
	vec_each(placed, problems) {
		double loss = problem_loss_pct(placed->problem);
		if (isnan(loss))
			continue;
		compared++;
		slower += loss > 0;
		picks += placed->problem->selected.time_ns;
		best += placed->problem->fastest.time_ns;
	}
	struct number_text picked = quantity_text(QUANTITY_TIME, picks),
					   fastest = quantity_text(QUANTITY_TIME, best);
	text_addf(&table->summary, "%zu problem%s", problems->count, plural(problems->count));
	if (compared)
		text_addf(&table->summary, " · %zu slower pick%s · picks %s, fastest %s", slower,
		          plural(slower), picked.text, fastest.text);
}

static struct table *build(const struct scope *scope, struct error *err)
{
	(void)err;
	struct table *table = table_new(scope->view->title, columns, COLUMNS);
	struct placed_problems problems = problems_in_order(scope->model);
	table->reading_order =
		"line,file,tool,problem,fastest,fastest_ns,fastest_tflops,selected,selected_ns,selected_tflops,loss_pct,status";
	table->chart = (struct chart_layout){.categories = "line,problem",
	                                     .companion = "selected_ns",
	                                     .legend = {"Fastest", "Selected"},
	                                     .summarised = true};

	vec_each(placed, &problems) {
		const struct problem *problem = placed->problem;
		table_add_row(table);
		table_put_text(table, FILE_NAME, placed->report->path);
		table_put_number(table, LINE, problem->line);
		table_put_text(table, TOOL, problem->tool);
		table_put_text(table, PROBLEM, problem->label);
		table_put_number(table, CANDIDATES, problem->candidates);
		put_outcome(table, FASTEST, &problem->fastest);
		put_outcome(table, SELECTED, &problem->selected);
		table_put_number(table, LOSS, problem_loss_pct(problem));
		table_put_text(table, STATUS, problem_status_name(problem->status));
		if (problem->unfinished)
			vec_add(&table->unfinished_rows, table->row_count - 1);
	}
	summarise(table, &problems);
	vec_free(&problems);
	return table;
}

static bool has_problems(const struct report *report)
{
	return report->problems.count;
}

static bool open_candidates(const struct table *table, size_t row, struct link *link)
{
	if (!(table_number(table, CANDIDATES, row) > 0))
		return false;

	link->view = &candidates_view;
	option_set(&link->options, &problem_file_option, table_text(table, FILE_NAME, row));
	option_set_number(&link->options, &problem_line_option,
	                  (int64_t)table_number(table, LINE, row));
	string_replace(&link->select.sort, "time_ns:asc");
	string_replace(&link->caption, table_text(table, PROBLEM, row));
	return true;
}

const struct view tuning_view = {
	.name = "tuning",
	.title = "Tuning",
	.summary = "the fastest and the selected kernel for each problem",
	.flags = VIEW_FOLLOWED,
	.hints = "Enter candidates|s|&|e|m|d diff|F",
	.screen_sort = "loss_pct",
	.report_has = has_problems,
	.build = build,
	.compare = compare_tuning,
	.open = open_candidates,
};
