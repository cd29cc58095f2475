/* Every kernel that a tuner tried. */
#include "table/group.h"
#include "views/compare/diff_logs.h"
#include "views/logs/log_lines.h"
#include "views/logs/problems.h"

enum {
	FILE_NAME,
	LINE,
	PROBLEM,
	NAME,
	TIME,
	RATE,
	VS_FASTEST,
	STATUS,
	CONFIG,
	ID,
	VALUE,
	UNIT,
	BETTER,
	ROLE,
	PROBLEM_LINE,
	RATE_SOURCE,
	COLUMNS
};

enum { KERNEL_PARAMETER_PRIORITY = 4 };

#define READING_ORDER "parameters,time_ns,value,unit,vs_fastest_pct,tflops,role,status"

static const struct column_spec columns[COLUMNS] = {
	[FILE_NAME] = FILE_COLUMN(8),
	[LINE] = LINE_COLUMN(6),
	[PROBLEM] = {.name = "problem",
                 .title = "Problem",
                 .flags = COLUMN_LABEL | COLUMN_CONTEXT,
                 .role = ROLE_IDENTITY,
                 .priority = 2},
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
                .priority = 2},
	[CONFIG] = CONFIG_COLUMN(13),
	[ID] = ID_COLUMN(5),
	[VALUE] = {.name = "value",
               .title = "Value",
               .quantity = QUANTITY_NUMBER,
               .flags = COLUMN_EXTRA,
               .priority = 1},
	[UNIT] = {.name = "unit", .title = "Unit", .flags = COLUMN_EXTRA, .priority = 2},
	[BETTER] = {.name = "better", .title = "Better", .flags = COLUMN_EXTRA},
	[RATE_SOURCE] = {.name = "tflops_source", .title = "TFLOPS source", .flags = COLUMN_EXTRA},
	[ROLE] = {.name = "role", .title = "Role", .flags = COLUMN_EXTRA, .priority = 3},
	[PROBLEM_LINE] = {.name = "problem_line",
                      .title = "Problem line",
                      .quantity = QUANTITY_ID,
                      .flags = COLUMN_EXTRA},
};

const struct view_option problem_option = {
	.name = "problem",
	.argument = "TEXT",
	.help = "keep those of the problem with exactly this text",
	.type = OPTION_TEXT,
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

struct placed_candidate {
	const struct report *report;
	const struct problem *problem;
	const struct candidate *candidate;
};

struct placed_candidates {
	VEC_FIELDS(struct placed_candidate);
};

static int compare_lines(const void *a, const void *b)
{
	const struct candidate *x = ((const struct placed_candidate *)a)->candidate;
	const struct candidate *y = ((const struct placed_candidate *)b)->candidate;

	if (x->outcome.line != y->outcome.line)
		return COMPARE(x->outcome.line, y->outcome.line);
	return COMPARE(x, y);
}

static struct placed_candidates gather(const struct scope *scope)
{
	const char *file = option_text(scope->options, &problem_file_option);
	const char *label = option_text(scope->options, &problem_option);
	long double line = option_number(scope->options, &problem_line_option, 0);
	struct placed_candidates placed = {0};

	vec_each(report, &scope->model->reports) {
		size_t first = placed.count;
		if (file && strcmp((*report)->path, file) != 0)
			continue;

		vec_each(candidate, &(*report)->candidates) {
			const struct problem *problem = &(*report)->problems.items[candidate->problem];
			if (label && !same_string(problem->label, label))
				continue;
			if (!problem->withdrawn && (!file || problem->line == line))
				vec_add(&placed, (struct placed_candidate){.report = *report,
				                                           .problem = problem,
				                                           .candidate = candidate});
		}

		if (placed.count > first)
			qsort(placed.items + first, placed.count - first, sizeof *placed.items, compare_lines);
	}
	return placed;
}

static const char *status_of(const struct candidate *candidate)
{
	if (candidate->failed)
		return "failed";
	return candidate->wrong ? "wrong" : "ok";
}

static void put_row(struct table *table, struct tuned_rows *rows,
                    const struct placed_candidate *placed)
{
	static const char *const roles[] = {NULL, "fastest", "selected", "both"};
	const struct problem *problem = placed->problem;
	const struct candidate *candidate = placed->candidate;
	const struct outcome *outcome = &candidate->outcome;
	bool derived = false;

	table_add_row(table);
	size_t entry = tuned_rows_put(rows, table, problem, outcome);

	table_put_text(table, FILE_NAME, placed->report->path);
	table_put_number(table, LINE, outcome->line);
	table_put_text(table, PROBLEM, problem->label);
	table_put_number(table, PROBLEM_LINE, problem->line);
	table_put_text(table, NAME, outcome->name);
	table_put_text(table, CONFIG, outcome->config);
	table_put_text(table, ID, outcome->id);
	put_log_lines(table, COLUMNS, placed->report, &outcome->lines);

	table_put_number(table, TIME, outcome->time_ns);
	table_put_number(table, RATE, tuned_rows_tflops(rows, entry, outcome, &derived));
	table_put_text(table, RATE_SOURCE, derived ? "derived" : NULL);
	table_put_number(table, VS_FASTEST, outcome_loss_pct(problem, outcome, &problem->fastest));
	table_put_text(table, STATUS, status_of(candidate));
	table_put_text(table, ROLE, roles[candidate->fastest + 2 * candidate->selected]);

	if (!isnan(outcome->value)) {
		table_put_number(table, VALUE, outcome->value);
		table_put_text(table, UNIT, problem->unit);
		table_put_text(table, BETTER, problem->lower_is_better ? "lower" : "higher");
	}
}

struct group_tally {
	size_t wins;
	struct doubles losses;
};

/* A kernel with wrong results is no rival, so its time says nothing for its group. */
static struct group_tally *tally_groups(const struct groups *groups)
{
	const struct table *table = groups->table;
	struct group_tally *tallies = xcalloc(groups->firsts.count, sizeof *tallies);

	for (size_t i = 0; i < groups->rows->count; i++) {
		struct group_tally *tally = &tallies[groups->ids[i]];
		size_t row = groups->rows->items[i];
		const char *role = table_text(table, ROLE, row);
		double loss = (double)table_number(table, VS_FASTEST, row);

		if (!same_string(table_text(table, STATUS, row), "ok"))
			continue;

		/* Where a tuner prints no figures, its pick is the winner. */
		bool is_measured = table_type(table, TIME, row) != CELL_MISSING || !isnan(loss);
		tally->wins += role && (!is_measured || !same_string(role, "selected"));
		if (!isnan(loss))
			vec_add(&tally->losses, loss);
	}
	return tallies;
}

static void add_wins(const struct groups *groups, struct table *grouped)
{
	enum { WINS, MEDIAN, WORST };
	static const struct column_spec specs[] = {
		[WINS] = {.name = "wins",
	              .title = "Wins",
	              .quantity = QUANTITY_COUNT,
	              .flags = COLUMN_BAR | COLUMN_MEASURE,
	              .combine = COMBINE_SUM,
	              .priority = 1},
		[MEDIAN] = {.name = "median_vs_fastest_pct",
	                .title = "Median loss",
	                .quantity = QUANTITY_PERCENT,
	                .priority = 1},
		[WORST] = {.name = "worst_vs_fastest_pct",
	               .title = "Worst loss",
	               .quantity = QUANTITY_PERCENT,
	               .priority = 2},
	};
	struct group_tally *tallies = tally_groups(groups);
	size_t first = grouped->columns.count;

	/* The best time over unlike problems is no measure of a group. */
	vec_each(column, &grouped->columns) {
		struct column_spec *spec = &column->spec;

		spec->flags &= ~(unsigned)(COLUMN_MEASURE | COLUMN_BAR);
		if (spec->role != ROLE_NONE)
			continue;
		if (same_string(spec->name, "rows"))
			spec->title = "Tries";
		if (same_string(spec->name, columns[TIME].name))
			spec->title = "Best time";
		if (same_string(spec->name, columns[RATE].name))
			spec->title = "Top TFLOPS";
		if (same_string(spec->name, columns[VS_FASTEST].name))
			spec->flags |= COLUMN_UNSHOWN;
	}
	for (size_t i = 0; i < ARRAY_LEN(specs); i++)
		table_add_column(grouped, &specs[i]);

	for (size_t row = 0; row < groups->firsts.count; row++) {
		struct doubles *losses = &tallies[row].losses;
		double worst = NAN;

		vec_each(loss, losses)
			worst = fmax(worst, *loss);
		table_set_number(grouped, first + WINS, row, tallies[row].wins);
		table_set_number(grouped, first + MEDIAN, row, median_of_doubles(losses));
		table_set_number(grouped, first + WORST, row, worst);
		vec_free(losses);
	}
	free(tallies);
}

static void tidy_columns(struct table *table)
{
	struct column *all = table->columns.items;

	all[CONFIG].spec.same_as = all[ID].spec.same_as = "name";
	adopt_unit(table, VALUE, UNIT);
	if (table_column_is_empty(table, TIME) && !table_column_is_empty(table, VALUE)) {
		all[TIME].spec.flags &= ~(unsigned)COLUMN_MEASURE;
		all[VALUE].spec.flags |= COLUMN_MEASURE;
		show_column(table, VALUE);
		show_column(table, UNIT);
	}
}

static struct table *build(const struct scope *scope, struct error *err)
{
	(void)err;
	struct table *table = table_new(scope->view->title, columns, COLUMNS);
	struct placed_candidates candidates = gather(scope);
	struct tuned_rows rows = {0};

	table->chart = (struct chart_layout){.categories = "problem,name", .summarised = true};
	table->extend_groups = add_wins;
	add_log_line_columns(table);

	vec_each(placed, &candidates)
		tuned_rows_add(&rows, placed->problem, &placed->candidate->outcome);
	tuned_rows_add_columns(&rows, table, PROBLEM, KERNEL_PARAMETER_PRIORITY);
	vec_each(placed, &candidates)
		if (!progress_cancelled(scope->progress))
			put_row(table, &rows, placed);

	text_addf(&table->summary, "%zu", table->row_count);
	table->reading_order =
		rows.telling.count ? "name," READING_ORDER : "name,problem," READING_ORDER;
	if (!option_given(scope->options, &problem_file_option))
		tuned_rows_add_constants(&rows, table);
	tuned_rows_finish(&rows, table, RATE);
	tidy_columns(table);

	tuned_rows_free(&rows);
	vec_free(&candidates);
	return table;
}

static struct table *compare(struct comparison *comparison)
{
	struct log_diff diff = {
		.labels = {"problem", "name", "config"},
		.values = {"time_ns", "value"},
		.noun = "candidate",
	};

	/* With one problem, its text would only crowd out the kernels' names. */
	if (option_given(comparison->scopes[BASE]->options, &problem_option))
		memmove(diff.labels, diff.labels + 1, sizeof diff.labels - sizeof *diff.labels);
	return compare_logs(comparison, &diff);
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
	.options =
		OPTION_LIST(&problem_option, &problem_file_option, &problem_line_option, LOG_DIFF_OPTIONS),
	.hints = "Enter log",
	.why_empty = why_empty,
	.report_has = has_candidates,
	.build = build,
	.compare = compare,
};
