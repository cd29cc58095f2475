/* Every kernel that a tuner tried. */
#include "views/logs/tuning.h"

enum {
	FILE_NAME,
	LINE,
	PROBLEM,
	NAME,
	TIME,
	RATE,
	VS_FASTEST,
	STATUS,
	ROLE,
	PROBLEM_LINE,
	COLUMNS
};

static const struct column_spec columns[COLUMNS] = {
	[FILE_NAME] = FILE_COLUMN(8),
	[LINE] = LINE_COLUMN(6),
	[PROBLEM] = {.name = "problem",
                 .title = "Problem",
                 .flags = COLUMN_LABEL | COLUMN_CONTEXT,
                 .priority = 7},
	[NAME] = KERNEL_COLUMN,
	[TIME] = {.name = "time_ns",
              .title = "Time",
              .quantity = QUANTITY_TIME,
              .flags = COLUMN_BAR | COLUMN_MEASURE,
              .priority = 1,
              .combine = COMBINE_MIN},
	[RATE] = {.name = "tflops",
              .title = "TFLOPS",
              .quantity = QUANTITY_NUMBER,
              .priority = 3,
              .combine = COMBINE_MAX},
	[VS_FASTEST] = {.name = "vs_fastest_pct",
                    .title = "vs best",
                    .quantity = QUANTITY_PERCENT,
                    .flags = COLUMN_SIGNED,
                    .priority = 2,
                    .combine = COMBINE_MIN},
	[STATUS] = {.name = "status",
                .title = "Status",
                .flags = COLUMN_STATUS | COLUMN_CONTEXT,
                .priority = 4},
	[ROLE] = {.name = "role", .title = "Role", .flags = COLUMN_EXTRA, .priority = 5},
	[PROBLEM_LINE] = {.name = "problem_line",
                      .title = "Problem line",
                      .quantity = QUANTITY_ID,
                      .flags = COLUMN_EXTRA},
};

const struct view_option problem_file_option = {
	.name = "problem-file",
	.type = OPTION_TEXT,
	.flags = OPTION_INTERNAL,
	.where = "file",
};

const struct view_option problem_line_option = {
	.name = "problem-line",
	.type = OPTION_INDEX,
	.flags = OPTION_INTERNAL,
	.where = "problem_line",
};

static int compare_lines(const void *a, const void *b)
{
	const struct candidate *x = *(const struct candidate *const *)a,
						   *y = *(const struct candidate *const *)b;
	return x->line != y->line ? COMPARE(x->line, y->line) : COMPARE(x, y);
}

static void put_row(struct table *table, const struct report *report,
                    const struct candidate *candidate)
{
	static const char *const roles[] = {NULL, "fastest", "selected", "both"};
	const struct problem *problem = &report->problems.items[candidate->problem];
	double fastest = problem->fastest.time_ns;
	table_add_row(table);
	table_put_text(table, FILE_NAME, report->path);
	table_put_number(table, LINE, candidate->line);
	table_put_text(table, PROBLEM, problem->label);
	table_put_text(table, NAME, candidate->outcome.name);
	table_put_number(table, TIME, candidate->outcome.time_ns);
	table_put_number(table, RATE, candidate->outcome.tflops);
	table_put_number(table, VS_FASTEST, 100 * (candidate->outcome.time_ns - fastest) / fastest);
	table_put_text(table, STATUS, candidate->wrong ? "wrong" : "ok");
	table_put_text(table, ROLE, roles[candidate->fastest + 2 * candidate->selected]);
	table_put_number(table, PROBLEM_LINE, problem->line);
	if (problem->unfinished)
		vec_add(&table->unfinished_rows, table->row_count - 1);
}

static bool is_wanted(const struct option_values *options, const struct report *report,
                      const struct problem *problem)
{
	const char *file = option_text(options, &problem_file_option);
	if (problem->withdrawn)
		return false;
	return !file || (problem->line == option_number(options, &problem_line_option, 0) &&
	                 strcmp(report->path, file) == 0);
}

static struct table *build(const struct scope *scope, struct error *err)
{
	(void)err;
	struct table *table = table_new(scope->view->title, columns, COLUMNS);
	VEC(const struct candidate *) listed = {0};
	table->reading_order = "name,time_ns,vs_fastest_pct,tflops,role,status,line";
	table->chart = (struct chart_layout){.categories = "line,problem,name", .summarised = true};

	vec_each(report, &scope->model->reports) {
		listed.count = 0;
		vec_each(candidate, &(*report)->candidates)
			if (is_wanted(scope->options, *report, &(*report)->problems.items[candidate->problem]))
				vec_add(&listed, candidate);
		vec_sort(&listed, compare_lines);
		vec_each(candidate, &listed)
			if (!progress_cancelled(scope->progress))
				put_row(table, *report, *candidate);
	}
	vec_free(&listed);
	text_addf(&table->summary, "%zu", table->row_count);
	return table;
}

static bool has_candidates(const struct report *report)
{
	vec_each(problem, &report->problems)
		if (problem->candidates && !report->digest)
			return true;
	return false;
}

static void why_empty(const struct scope *scope, struct error *err)
{
	vec_each(report, &scope->model->reports)
		if ((*report)->digest && (*report)->problems.count && !err->message)
			fail_digested_log(scope->view, *report, err);
}

const struct view candidates_view = {
	.name = "candidates",
	.title = "Candidates",
	.summary = "every kernel that a tuner tried",
	.needs = NEED_CANDIDATES,
	.options = OPTION_LIST(&problem_file_option, &problem_line_option),
	.hints = "Enter log",
	.why_empty = why_empty,
	.report_has = has_candidates,
	.build = build,
};
