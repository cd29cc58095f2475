/* The fastest and the selected kernel for each problem. */
#include "table/group.h"
#include "views/compare/diff_logs.h"
#include "views/logs/log_lines.h"
#include "views/logs/problems.h"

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
	CONFIG,
	ID,
	LOST,
	FASTEST_VALUE,
	SELECTED_VALUE,
	UNIT,
	BETTER,
	SELECTED_CONFIG,
	SELECTED_ID,
	RATE_SOURCE,
	WRONG,
	WRONG_TIME,
	CASE,
	COLUMNS,
};

enum { KERNEL_PARAMETER_PRIORITY = 11 };

#define READING_ORDER                                                                              \
	"parameters,fastest,fastest_ns,fastest_tflops,fastest_value,unit,selected,selected_ns,selected_tflops,selected_value,loss_pct,lost_ns,status,candidates,id,line,tool,file"

static const struct column_spec columns[COLUMNS] = {
	[FILE_NAME] = FILE_COLUMN(10),
	[LINE] = LINE_COLUMN(8),
	[TOOL] = {.name = "tool", .title = "Tool", .flags = COLUMN_CONTEXT, .priority = 9},
	[PROBLEM] = {.name = "problem",
                 .title = "Problem",
                 .flags = COLUMN_KEY | COLUMN_LABEL,
                 .role = ROLE_IDENTITY,
                 .priority = 1},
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
                      .priority = 3,
                      .combine = COMBINE_SUM},
	[FASTEST_RATE] = {.name = "fastest_tflops",
                      .title = "TFLOPS",
                      .quantity = QUANTITY_NUMBER,
                      .combine = COMBINE_MEAN,
                      .weight = "fastest_ns",
                      .priority = 2},
	[SELECTED] = {.name = "selected",
                  .title = "Selected",
                  .flags = TUNED_KERNEL,
                  .same_as = "fastest",
                  .priority = 4},
	[SELECTED_TIME] = {.name = "selected_ns",
                       .caption = "selected",
                       .title = "Sel. time",
                       .quantity = QUANTITY_TIME,
                       .same_as = "fastest_ns",
                       .priority = 7,
                       .combine = COMBINE_SUM},
	[SELECTED_RATE] = {.name = "selected_tflops",
                       .title = "Sel. TFLOPS",
                       .quantity = QUANTITY_NUMBER,
                       .same_as = "fastest_tflops",
                       .combine = COMBINE_MEAN,
                       .weight = "selected_ns",
                       .priority = 7},
	[LOSS] = {.name = "loss_pct",
              .title = "Loss",
              .quantity = QUANTITY_PERCENT,
              .combine = COMBINE_MEAN,
              .weight = "fastest_ns",
              .priority = 2},
	[STATUS] = {.name = "status", .title = "Status", .flags = COLUMN_STATUS, .priority = 2},
	[CONFIG] = CONFIG_COLUMN(13),
	[ID] = ID_COLUMN(7),
	[LOST] = {.name = "lost_ns",
              .title = "Lost",
              .quantity = QUANTITY_TIME,
              .flags = COLUMN_EXTRA,
              .priority = 6,
              .combine = COMBINE_SUM},
	[FASTEST_VALUE] = {.name = "fastest_value",
                       .title = "Value",
                       .quantity = QUANTITY_NUMBER,
                       .flags = COLUMN_EXTRA,
                       .priority = 2},
	[SELECTED_VALUE] = {.name = "selected_value",
                        .title = "Sel. value",
                        .quantity = QUANTITY_NUMBER,
                        .flags = COLUMN_EXTRA,
                        .same_as = "fastest_value",
                        .priority = 7},
	[UNIT] = {.name = "unit", .title = "Unit", .flags = COLUMN_EXTRA, .priority = 3},
	[BETTER] = {.name = "better", .title = "Better", .flags = COLUMN_EXTRA},
	[SELECTED_CONFIG] = {.name = "selected_config", .title = "Sel. config", .flags = COLUMN_EXTRA},
	[SELECTED_ID] = {.name = "selected_id", .title = "Sel. id", .flags = COLUMN_EXTRA},
	[RATE_SOURCE] = {.name = "tflops_source", .title = "TFLOPS source", .flags = COLUMN_EXTRA},
	[WRONG] = {.name = "wrong", .title = "Faster but wrong", .flags = COLUMN_EXTRA | COLUMN_LABEL},
	[WRONG_TIME] = {.name = "wrong_ns",
                    .title = "Its time",
                    .quantity = QUANTITY_TIME,
                    .flags = COLUMN_EXTRA},
	[CASE] = {.name = "case", .title = "Problem", .flags = COLUMN_EXTRA | COLUMN_LABEL},
};

static const struct view_option baseline_option = {
	.name = "baseline",
	.argument = "REGEX|first",
	.help = "count the first such candidate as selected",
	.prompt = "Baseline (a name, a pattern, or first)",
	.type = OPTION_PATTERN,
	.flags = OPTION_NOT_IN_DIFF,
	.needs = NEED_CANDIDATES,
};

/* Finds the candidates that --baseline names. Zeroed, it leaves the tuners' own picks. */
struct baseline {
	struct regex *pattern;
	struct matcher *matcher;
	bool takes_first;
	const char *name; /* if some candidate is called just what was given */
	const struct report *report;
	const struct outcome **picks; /* by problem of that report */
	size_t missing;
};

static bool is_baseline(const struct baseline *baseline, const struct outcome *outcome)
{
	const char *texts[] = {outcome->name, outcome->config, outcome->id};
	if (baseline->name)
		return same_string(outcome->name, baseline->name);

	for (size_t i = 0; i < ARRAY_LEN(texts) && !baseline->takes_first; i++)
		if (texts[i] &&
		    matcher_run(baseline->matcher, baseline->pattern, span_of(texts[i])) == MATCH_YES)
			return true;
	return baseline->takes_first;
}

static const struct outcome *selected_of(struct baseline *baseline,
                                         const struct placed_problem *placed)
{
	static const struct outcome none = {.time_ns = NAN, .tflops = NAN, .value = NAN};
	const struct report *report = placed->report;

	if (!baseline->pattern)
		return &placed->problem->selected;

	if (baseline->report != report) {
		free((void *)baseline->picks);
		baseline->picks = xcalloc(report->problems.count, sizeof(const struct outcome *));
		baseline->report = report;
		vec_each(candidate, &report->candidates)
			if (!baseline->picks[candidate->problem] && is_baseline(baseline, &candidate->outcome))
				baseline->picks[candidate->problem] = &candidate->outcome;
	}

	const struct outcome *pick = baseline->picks[placed->problem - report->problems.items];
	baseline->missing += !pick;
	return pick ? pick : &none;
}

/* The kernel whose configuration is the answer. Some tuners name a pick, but print no times. */
static const struct outcome *winner_of(const struct problem *problem)
{
	return problem->fastest.name || problem->fastest.line ? &problem->fastest : &problem->selected;
}

struct builder {
	struct table *table;
	struct tuned_rows rows;
	struct baseline baseline;
	struct text words;
	struct indexes first_rows; /* by problem entry */
	size_t compared, slower;
	bool lacks_labels;
	double picks_ns, fastest_ns;
};

/* What a chart calls the problem. */
static void put_case(struct builder *builder, const struct problem *problem, size_t entry)
{
	struct text *words = &builder->words;

	if (entry < builder->first_rows.count && problem->label) {
		table_put_same(builder->table, CASE, builder->first_rows.items[entry]);
		return;
	}
	if (entry == builder->first_rows.count)
		vec_add(&builder->first_rows, builder->table->row_count - 1);

	text_truncate(words, 0);
	parameter_set_describe(&builder->rows.problems, entry, &builder->rows.telling, words);
	if (!words->len)
		text_add_span(words, span_of(problem->label));
	if (!words->len)
		text_addf(words, "%s, line %zu", problem->tool, problem->line);
	table_put_span(builder->table, CASE, text_span(words));
}

static void put_outcomes(struct builder *builder, const struct problem *problem,
                         const struct outcome *selected, size_t entry)
{
	struct table *table = builder->table;
	const struct outcome *fastest = &problem->fastest;
	bool derived = false;

	table_put_text(table, FASTEST, fastest->name);
	table_put_number(table, FASTEST_TIME, fastest->time_ns);
	table_put_number(table, FASTEST_RATE,
	                 tuned_rows_tflops(&builder->rows, entry, fastest, &derived));

	table_put_text(table, SELECTED, selected->name);
	table_put_number(table, SELECTED_TIME, selected->time_ns);
	table_put_number(table, SELECTED_RATE,
	                 tuned_rows_tflops(&builder->rows, entry, selected, &derived));
	table_put_text(table, SELECTED_CONFIG, selected->config);
	table_put_text(table, SELECTED_ID, selected->id);

	table_put_text(table, WRONG, problem->wrong_name);
	if (problem->status == PROBLEM_WRONG)
		table_put_number(table, WRONG_TIME, problem->wrong_ns);

	if (derived)
		table_put_text(table, RATE_SOURCE, "derived");
	if (isnan(fastest->value))
		return;

	table_put_number(table, FASTEST_VALUE, fastest->value);
	table_put_number(table, SELECTED_VALUE, selected->value);
	table_put_text(table, UNIT, problem->unit);
	table_put_text(table, BETTER, problem->lower_is_better ? "lower" : "higher");
}

static void put_loss(struct builder *builder, const struct problem *problem,
                     const struct outcome *selected)
{
	double loss = outcome_loss_pct(problem, selected, &problem->fastest);
	double lost_ns = selected->time_ns - problem->fastest.time_ns;

	table_put_number(builder->table, LOSS, loss);
	if (isnan(loss) || isnan(lost_ns))
		return;

	table_put_number(builder->table, LOST, lost_ns);
	builder->compared++;
	builder->slower += loss > 0;
	builder->picks_ns += selected->time_ns;
	builder->fastest_ns += problem->fastest.time_ns;
}

static void put_row(struct builder *builder, const struct placed_problem *placed)
{
	struct table *table = builder->table;
	const struct problem *problem = placed->problem;
	const struct outcome *winner = winner_of(problem);
	const struct outcome *selected = selected_of(&builder->baseline, placed);

	table_add_row(table);
	table_put_text(table, FILE_NAME, placed->report->path);
	table_put_number(table, LINE, problem->line);
	table_put_text(table, TOOL, problem->tool);
	table_put_text(table, PROBLEM, problem->label);
	builder->lacks_labels |= !problem->label;
	table_put_number(table, CANDIDATES, problem->candidates);
	table_put_text(table, STATUS, problem_status_name(problem->status));
	table_put_text(table, CONFIG, winner->config);
	table_put_text(table, ID, winner->id);
	if (problem->status != PROBLEM_NONE)
		put_log_lines(table, COLUMNS, placed->report, &winner->lines);

	size_t entry = tuned_rows_put(&builder->rows, table, problem, winner);
	put_case(builder, problem, entry);
	put_outcomes(builder, problem, selected, entry);
	put_loss(builder, problem, selected);
}

static void summarise(const struct builder *builder)
{
	struct table *table = builder->table;
	struct number_text picks = quantity_text(QUANTITY_TIME, builder->picks_ns);
	struct number_text fastest = quantity_text(QUANTITY_TIME, builder->fastest_ns);
	size_t missing = builder->baseline.missing;

	text_addf(&table->summary, "%zu problem%s", table->row_count, plural(table->row_count));
	if (builder->compared && builder->baseline.pattern)
		text_addf(&table->summary, " · tuning won %zu of %zu · baseline %s, fastest %s (%.3gx)",
		          builder->slower, builder->compared, picks.text, fastest.text,
		          builder->picks_ns / builder->fastest_ns);
	else if (builder->compared)
		text_addf(&table->summary, " · %zu slower pick%s · picks %s, fastest %s", builder->slower,
		          plural(builder->slower), picks.text, fastest.text);

	if (missing)
		strings_addf(
			&table->remarks,
			"No listed candidate is the baseline of %zu problem%s, which the totals leave out.",
			missing, plural(missing));
}

/* Grouped by something of the winning kernel's, a group's problems are its wins. */
static void count_wins(const struct groups *groups, struct table *grouped)
{
	const struct table *table = groups->table;
	const struct column_spec *key =
		table_spec(table, table_column_named(table, table_spec(grouped, 0)->name));
	size_t rows = table_column_named(grouped, "rows");
	bool of_kernel = same_string(key->part_of, "name") || same_string(key->name, "fastest") ||
	                 same_string(key->name, "config") || same_string(key->name, "id");

	/* A group's times are sums, of which none is "the fastest". */
	vec_each(column, &grouped->columns) {
		column->spec.caption = NULL;
		if (same_string(column->spec.name, columns[FASTEST_TIME].name) &&
		    column->spec.combine == COMBINE_SUM)
			column->spec.title = "Total time";
	}
	if (!of_kernel || rows != 1)
		return;

	vec_each(column, &grouped->columns) {
		column->spec.flags &= ~(unsigned)COLUMN_MEASURE;
		if (column->spec.flags & COLUMN_PARAMETER)
			column->spec.priority = 0;
	}
	grouped->columns.items[rows].spec.title = "Wins";
	grouped->columns.items[rows].spec.flags |= COLUMN_MEASURE | COLUMN_BAR;
}

/* On a narrow screen, what is the same in every row gives way to what is not. */
static void tidy_columns(const struct builder *builder)
{
	struct table *table = builder->table;
	struct column *all = table->columns.items;

	table->reading_order = builder->rows.telling.count ? READING_ORDER : "problem," READING_ORDER;
	all[CONFIG].spec.same_as = table_column_is_empty(table, FASTEST) ? "selected" : "fastest";
	all[ID].spec.same_as = "fastest";
	if (table_column_is_empty(table, FASTEST) || builder->slower)
		all[SELECTED].spec.priority = 1;
	if (builder->baseline.pattern) {
		all[SELECTED].spec.title = "Baseline";
		all[SELECTED_TIME].spec.title = "Base time";
		all[SELECTED_TIME].spec.caption = "baseline";
		all[SELECTED_RATE].spec.title = "Base TFLOPS";
	}
	if (builder->baseline.name)
		all[SELECTED].spec.priority = 9;
	if (builder->lacks_labels && !builder->rows.mixes_tools)
		all[LINE].spec.priority = 1;
	if (!builder->slower) {
		all[LOST].spec.priority = 0;
		all[LOSS].spec.priority = 7;
	}
	if (!table_column_varies(table, STATUS) && same_string(table_text(table, STATUS, 0), "ok"))
		all[STATUS].spec.priority = 9;

	adopt_unit(table, FASTEST_VALUE, UNIT);
	adopt_unit(table, SELECTED_VALUE, UNIT);
	if (table_column_is_empty(table, FASTEST_TIME) &&
	    !table_column_is_empty(table, FASTEST_VALUE)) {
		all[FASTEST_TIME].spec.flags &= ~(unsigned)COLUMN_MEASURE;
		all[FASTEST_VALUE].spec.flags |= COLUMN_MEASURE;
		show_column(table, FASTEST_VALUE);
		show_column(table, SELECTED_VALUE);
		show_column(table, UNIT);
	}
}

static bool start_baseline(struct baseline *baseline, const struct scope *scope, struct error *err)
{
	const char *text = option_text(scope->options, &baseline_option);
	if (!text)
		return true;

	vec_each(report, &scope->model->reports)
		if ((*report)->digest && (*report)->problems.count)
			return fail(err,
			            "--baseline needs the candidates, which a digest does not keep; open %s",
			            (*report)->path);

	/* As a pattern, "mm" would find triton_mm_1 too. */
	vec_each(report, &scope->model->reports)
		vec_each(candidate, &(*report)->candidates)
			if (same_string(candidate->outcome.name, text))
				baseline->name = text;

	baseline->takes_first = strcmp(text, "first") == 0;
	baseline->pattern = regex_compile(text, REGEX_SMART_CASE, err);
	baseline->matcher = baseline->pattern ? matcher_new() : NULL;
	return baseline->pattern;
}

static struct table *build(const struct scope *scope, struct error *err)
{
	struct builder builder = {0};
	if (!start_baseline(&builder.baseline, scope, err))
		return NULL;

	struct table *table = builder.table = table_new(scope->view->title, columns, COLUMNS);
	table->chart = (struct chart_layout){.categories = "case",
	                                     .companion = "selected_ns",
	                                     .legend = {"Fastest", "Selected"},
	                                     .summarised = true};

	table->extend_groups = count_wins;
	add_log_line_columns(table);

	struct placed_problems problems = problems_in_order(scope->model);
	vec_each(placed, &problems)
		tuned_rows_add(&builder.rows, placed->problem, winner_of(placed->problem));
	tuned_rows_add_columns(&builder.rows, table, PROBLEM, KERNEL_PARAMETER_PRIORITY);
	vec_each(placed, &problems)
		if (!progress_cancelled(scope->progress))
			put_row(&builder, placed);

	summarise(&builder);
	if (table_column_varies(table, PROBLEM))
		tuned_rows_add_constants(&builder.rows, table);
	tuned_rows_finish(&builder.rows, table, FASTEST_RATE);
	tidy_columns(&builder);

	vec_free(&problems);
	tuned_rows_free(&builder.rows);
	text_free(&builder.words);
	vec_free(&builder.first_rows);
	regex_free(builder.baseline.pattern);
	matcher_free(builder.baseline.matcher);
	free((void *)builder.baseline.picks);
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

/* What runs in the end is the tool's pick if that was measured, else the fastest. */
static struct table *compare(struct comparison *comparison)
{
	static const struct log_diff diff = {
		.labels = {"problem"},
		.values = {"selected_ns", "fastest_ns", "selected_value", "fastest_value"},
		.kernels = {"selected", "fastest", "selected", "fastest"},
		.noun = "problem",
		.adds_up = true,
	};
	return compare_logs(comparison, &diff);
}

const struct view tuning_view = {
	.name = "tuning",
	.title = "Tuning",
	.summary = "the fastest and the selected kernel for each problem",
	.flags = VIEW_FOLLOWED,
	.options = OPTION_LIST(&baseline_option, LOG_DIFF_OPTIONS),
	.hints = "Enter candidates|s|&|a baseline|d diff|e|m|F",
	.screen_sort = "loss_pct",
	.report_has = has_problems,
	.build = build,
	.compare = compare,
	.open = open_candidates,
};
