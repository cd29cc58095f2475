/* The measurements of benchmarks. Its rows are no rivals, so none is the fastest. */
#include "views/compare/diff_logs.h"
#include "views/logs/log_lines.h"
#include "views/logs/problems.h"

enum { FILE_NAME, LINE, TOOL, NAME, TIME, VALUE, UNIT, SD, STATUS, BETTER, CONFIG, CASE, COLUMNS };
enum { VARYING_PRIORITY = 6, DETAIL_PRIORITY = 8 };

#define READING_ORDER "parameters,value,unit,sd,time_ns,status,file,tool,line"

static const struct column_spec columns[COLUMNS] = {
	[FILE_NAME] = FILE_COLUMN(4),
	[LINE] = LINE_COLUMN(7),
	[TOOL] = {.name = "tool", .title = "Tool", .flags = COLUMN_CONTEXT, .priority = 7},
	[NAME] = {.name = "name",
              .title = "Name",
              .flags = COLUMN_KEY | COLUMN_LABEL,
              .role = ROLE_IDENTITY,
              .priority = 1},
	[TIME] = {.name = "time_ns",
              .title = "Time",
              .quantity = QUANTITY_TIME,
              .same_as = "value",
              .priority = 3,
              .combine = COMBINE_MIN},
	[VALUE] = {.name = "value",
               .title = "Value",
               .quantity = QUANTITY_NUMBER,
               .flags = COLUMN_MEASURE,
               .priority = 1},
	[UNIT] = {.name = "unit", .title = "Unit", .priority = 1},
	[SD] = {.name = "sd",
            .title = "±",
            .quantity = QUANTITY_NUMBER,
            .spread_of = "value",
            .priority = 3},
	[STATUS] = {.name = "status", .title = "Status", .flags = COLUMN_STATUS | COLUMN_EXTRA},
	[BETTER] = {.name = "better", .title = "Better", .flags = COLUMN_EXTRA},
	[CONFIG] = {.name = "config", .title = "Config", .flags = COLUMN_EXTRA},
	[CASE] = {.name = "case", .title = "Case", .flags = COLUMN_EXTRA | COLUMN_LABEL},
};

struct placed_result {
	const struct report *report;
	const struct case_result *result;
	size_t entry, details_entry;
};

struct builder {
	struct table *table;
	VEC(struct placed_result) results;
	struct parameter_set cases, details;
	struct indexes telling; /* the parameters that tell the cases apart */
	bool mixes_tools, hides_names;
	size_t wrong;
};

static int compare_lines(const void *a, const void *b)
{
	const struct case_result *x = ((const struct placed_result *)a)->result;
	const struct case_result *y = ((const struct placed_result *)b)->result;

	return x->lines.last != y->lines.last ? COMPARE(x->lines.last, y->lines.last) : COMPARE(x, y);
}

static void gather(struct builder *builder, const struct report *report)
{
	size_t first = builder->results.count;

	vec_each(result, &report->results) {
		if (result->withdrawn)
			continue;

		struct parameter_source of_case = {.list = result->parameters, .texts = {result->name}};
		struct parameter_source of_details = {.list = result->details, .texts = {result->config}};
		vec_add(&builder->results,
		        (struct placed_result){.report = report,
		                               .result = result,
		                               .entry = parameter_set_add(&builder->cases, of_case),
		                               .details_entry =
		                                   parameter_set_add(&builder->details, of_details)});
		builder->mixes_tools |= strcmp(result->tool, builder->results.items[0].result->tool) != 0;
	}

	if (builder->results.count > first)
		qsort(builder->results.items + first, builder->results.count - first,
		      sizeof *builder->results.items, compare_lines);
}

static bool names_list_parameters(const struct builder *builder)
{
	vec_each(placed, &builder->results)
		if (!span_count(span_of(placed->result->name), '='))
			return false;
	return true;
}

/* A name that only lists parameters gives way to them. Another needs just those that it lacks. */
static void choose_telling(struct builder *builder)
{
	struct parameter_set *cases = &builder->cases;
	bool suffice = parameter_set_distinguish(cases, &builder->telling);

	builder->hides_names = suffice && builder->telling.count && names_list_parameters(builder);
	if (builder->hides_names) {
		builder->table->columns.items[NAME].spec.priority = DETAIL_PRIORITY + 1;
		return;
	}

	size_t kept = 0;
	vec_each(name, &builder->telling)
		if (parameter_set_adds_to_text(cases, *name))
			builder->telling.items[kept++] = *name;
	builder->telling.count = kept;
}

static void put_row(struct builder *builder, const struct placed_result *placed)
{
	const struct case_result *result = placed->result;
	struct table *table = builder->table;
	struct text words = {0};

	table_add_row(table);
	table_put_text(table, FILE_NAME, placed->report->path);
	table_put_number(table, LINE, result->lines.last);
	table_put_text(table, TOOL, result->tool);
	table_put_text(table, NAME, result->name);
	table_put_number(table, TIME, result->time_ns);
	table_put_number(table, VALUE, result->value);
	table_put_text(table, UNIT, result->unit);
	table_put_number(table, SD, result->sd);
	table_put_text(table, STATUS, result->wrong ? "wrong" : "ok");
	table_put_text(table, BETTER, result->lower_is_better ? "lower" : "higher");
	table_put_text(table, CONFIG, result->config);
	put_log_lines(table, COLUMNS, placed->report, &result->lines);
	builder->wrong += result->wrong;

	parameter_set_put(&builder->cases, table, placed->entry);
	parameter_set_put(&builder->details, table, placed->details_entry);

	if (!builder->hides_names)
		text_add_span(&words, span_of(result->name));
	parameter_set_describe(&builder->cases, placed->entry, &builder->telling, &words);
	table_put_span(table, CASE, text_span(&words));
	text_free(&words);
}

/* A rule's parameter `measure` says what the value is. */
static void name_values(struct table *table)
{
	size_t measure = table_column_named(table, "measure");
	if (measure == NOT_FOUND || table_column_varies(table, measure) ||
	    !table_text(table, measure, 0))
		return;

	table->columns.items[VALUE].spec.title = table_text(table, measure, 0);
}

/* Only values in one unit have a best, and a common scale for their bars. */
static void settle_values(struct table *table)
{
	struct column_spec *value = &table->columns.items[VALUE].spec;

	adopt_unit(table, VALUE, UNIT);
	if (table_column_varies(table, UNIT) || table_column_varies(table, BETTER))
		return;

	bool lower = same_string(table_text(table, BETTER, 0), "lower");
	value->combine = lower ? COMBINE_MIN : COMBINE_MAX;
	value->flags |= COLUMN_BAR;
	text_addf(&table->summary, " · %s is better", lower ? "lower" : "higher");
}

static struct table *build(const struct scope *scope, struct error *err)
{
	(void)err;
	struct table *table = table_new(scope->view->title, columns, COLUMNS);
	struct builder builder = {.table = table};

	table->chart = (struct chart_layout){.categories = "case", .series = "file", .sweeps = true};

	add_log_line_columns(table);

	vec_each(report, &scope->model->reports)
		gather(&builder, *report);
	parameter_set_add_columns(&builder.cases, table, "name", COLUMN_PARAMETER,
	                          builder.mixes_tools ? 0 : VARYING_PRIORITY);
	parameter_set_add_columns(&builder.details, table, NULL, 0,
	                          builder.mixes_tools ? 0 : DETAIL_PRIORITY);
	if (!builder.mixes_tools) {
		choose_telling(&builder);
		parameter_set_promote(&builder.cases, table, &builder.telling);
	}

	vec_each(placed, &builder.results)
		put_row(&builder, placed);

	text_addf(&table->summary, "%zu", table->row_count);
	table->reading_order = builder.hides_names ? READING_ORDER : "name," READING_ORDER;
	name_values(table);
	settle_values(table);
	parameter_set_add_constants(&builder.cases, &table->summary);
	if (builder.wrong) {
		table->columns.items[STATUS].spec.priority = 1;
		strings_addf(&table->remarks, "%zu measurement%s failed the benchmark's check: see status.",
		             builder.wrong, plural(builder.wrong));
	}

	vec_free(&builder.results);
	vec_free(&builder.telling);
	parameter_set_free(&builder.cases);
	parameter_set_free(&builder.details);
	return table;
}

static bool has_results(const struct report *report)
{
	return report->results.count;
}

static struct table *compare(struct comparison *comparison)
{
	static const struct log_diff diff = {.labels = {"name"}, .values = {"value"}, .noun = "case"};
	return compare_logs(comparison, &diff);
}

const struct view results_view = {
	.name = "results",
	.title = "Results",
	.summary = "each measurement of a benchmark",
	.options = OPTION_LIST(LOG_DIFF_OPTIONS),
	.hints = "Enter log|s|&|e|m|d diff|F",
	.report_has = has_results,
	.build = build,
	.compare = compare,
};
