#include "views/source/source.h"

#include "views/ranking.h"

enum { SET, NAME };

/* With fewer, one sample is a whole percent. */
enum { FEW_SAMPLES = 100 };

const struct view_option listed_kernel_option = {
	.name = "listed-kernel", .type = OPTION_TEXT, .flags = OPTION_INTERNAL, .where = "name"};
const struct view_option listed_file_option = {
	.name = "listed-file", .type = OPTION_TEXT, .flags = OPTION_INTERNAL, .where = "file"};
const struct view_option listed_line_option = {
	.name = "listed-line", .type = OPTION_INDEX, .flags = OPTION_INTERNAL, .where = "line"};

#define SUM_COLUMN(called, shown, how, place)                                                      \
	{                                                                                              \
		.name = (called), .title = (shown), .quantity = QUANTITY_COUNT, .flags = (how),            \
		.priority = (place), .combine = COMBINE_SUM                                                \
	}

static const struct column_spec count_columns[COUNT_COLUMNS] = {
	[COUNT_SAMPLES] = SUM_COLUMN("samples", "Samples", 0, 8),
	[COUNT_SHARE] = {.name = "share_pct",
                     .title = "Share",
                     .quantity = QUANTITY_PERCENT,
                     .flags = COLUMN_BAR | COLUMN_MEASURE,
                     .priority = 1},
	[COUNT_TOP_STALL] = {.name = "top_stall",
                         .title = "Top stall",
                         .flags = COLUMN_UNCUT,
                         .priority = 3},
	[COUNT_EXECUTIONS] = SUM_COLUMN("instructions", "Executed", 0, 7),
	[COUNT_EXCESS_SECTORS] = SUM_COLUMN("excess_sectors", "Excess sectors", 0, 10),
	[COUNT_EXCESS_WAVEFRONTS] = SUM_COLUMN("excess_wavefronts", "Excess wavefronts", 0, 10),
	[COUNT_PROBLEM] = {.name = "problem",
                       .title = "Access",
                       .flags = COLUMN_EXTRA | COLUMN_UNCUT,
                       .priority = 2},
	[COUNT_STALL_SHARE] = {.name = "top_stall_pct",
                           .title = "Top stall's share",
                           .quantity = QUANTITY_PERCENT,
                           .flags = COLUMN_EXTRA},
	[COUNT_STALL_MEANING] = {.name = "stall_meaning", .title = "Meaning", .flags = COLUMN_EXTRA},
	[COUNT_THREADS] = {.name = "threads",
                       .title = "Active threads",
                       .quantity = QUANTITY_NUMBER,
                       .flags = COLUMN_EXTRA,
                       .combine = COMBINE_MEAN,
                       .weight = "instructions"},
	[COUNT_ADVICE] = {.name = "advice", .title = "Advice", .flags = COLUMN_EXTRA},
};

void code_table_add_columns(struct code_table *code, size_t first, size_t last)
{
	for (size_t column = first; column <= last; column++)
		code->counts[column] = table_add_column(code->table, &count_columns[column]);
}

void code_table_remark(const struct code_table *code, const char *format, ...)
{
	va_list values;
	va_start(values, format);
	char *remark = xvasprintf(format, values);
	va_end(values);

	if (!strings_contain(&code->table->remarks, remark))
		strings_add(&code->table->remarks, remark);
	free(remark);
}

static bool has_several_builds(const struct listing *listing)
{
	size_t builds = 0;
	vec_each(function, &listing->functions)
		builds += function->name && function->name->key == listing->name->key;
	return builds > 1;
}

static void remark_on_kernel(const struct code_table *code)
{
	const struct listing *listing = code->kernel->listing;
	const struct origin *origin = &code->kernel->part->origin;
	if (listing->launches[COUNTER_SAMPLES] == 0)
		code_table_remark(code, "warps were not sampled: profile again with ncu --set full");
	else if (code->samples < FEW_SAMPLES)
		code_table_remark(code, "a kernel with under %d samples was too short for sure shares",
		                  FEW_SAMPLES);

	if (has_several_builds(listing))
		code_table_remark(code, "several builds have one name; counts are means over them all");
	if (origin->form == FORM_CSV && code->kernel->part->listings.count > 1)
		code_table_remark(code, "an export lists a function that a kernel calls as a kernel");
}

void code_table_fill(struct code_table *code, void (*add_rows)(struct code_table *code))
{
	const char *wanted = option_text(code->scope->options, &listed_kernel_option);
	struct moments samples = {0};
	size_t count = 0;

	vec_each(set, &code->scope->sets) {
		struct listed_kernels kernels = listed_kernels_make(&(*set)->runs);
		struct ranking order = {0};
		for (size_t i = 0; i < kernels.count; i++)
			if (!wanted || strcmp(kernels.items[i].listing->name->text, wanted) == 0)
				vec_add(&order, (struct weighted){.index = i, .weight = kernels.items[i].total_ns});
		ranking_sort(&order);

		for (size_t i = 0; i < order.count && !progress_cancelled(code->scope->progress); i++) {
			code->set = *set;
			code->kernel = &kernels.items[order.items[i].index];
			code->samples = listing_total(code->kernel->listing, COUNTER_SAMPLES);
			add_rows(code);
			remark_on_kernel(code);

			double launches = code->kernel->listing->launches[COUNTER_SAMPLES];
			if (launches > 0)
				moments_add(&samples, code->samples / launches);
		}

		count += order.count;
		code->kernel = NULL;
		vec_free(&order);
		listed_kernels_free(&kernels);
	}

	struct text *summary = &code->table->summary;
	if (count != 1)
		text_addf(summary, "%zu kernels", count);
	if (samples.count) {
		text_separate(summary, " · ");
		text_addf(summary, "%s samples",
		          quantity_text(QUANTITY_COUNT, roundl(moments_sum(&samples))).text);
	}
}

void code_table_add_row(const struct code_table *code)
{
	table_add_row(code->table);
	table_put_text(code->table, SET, code->set->name);
	table_put_text(code->table, NAME, code->kernel->listing->name->text);
}

static void put_mean(const struct code_table *code, size_t column, const struct counts *counts,
                     enum counter counter)
{
	table_put_number(code->table, code->counts[column],
	                 listing_mean(code->kernel->listing, counts, counter));
}

void code_table_put_counts(const struct code_table *code, const struct counts *counts)
{
	struct table *table = code->table;
	const struct listing *listing = code->kernel->listing;
	put_mean(code, COUNT_SAMPLES, counts, COUNTER_SAMPLES);
	put_mean(code, COUNT_EXECUTIONS, counts, COUNTER_EXECUTIONS);
	put_mean(code, COUNT_EXCESS_SECTORS, counts, COUNTER_EXCESS_SECTORS);
	put_mean(code, COUNT_EXCESS_WAVEFRONTS, counts, COUNTER_EXCESS_WAVEFRONTS);

	double samples = counts->of[COUNTER_SAMPLES];
	if (code->samples > 0)
		table_put_number(table, code->counts[COUNT_SHARE], 100 * samples / code->samples);
	if (counts->of[COUNTER_EXECUTIONS] > 0)
		table_put_number(table, code->counts[COUNT_THREADS],
		                 listing_mean(listing, counts, COUNTER_THREADS) /
		                     listing_mean(listing, counts, COUNTER_EXECUTIONS));

	const struct stall_count *stall = top_stall(counts);
	if (stall && samples > 0) {
		table_put_text(table, code->counts[COUNT_TOP_STALL], stall->reason);
		table_put_number(table, code->counts[COUNT_STALL_SHARE], 100 * stall->samples / samples);
		table_put_text(table, code->counts[COUNT_STALL_MEANING], stall_meaning(stall->reason));
	}

	struct text problem = {0};
	write_access_problems(&problem, counts);
	if (problem.len)
		table_put_span(table, code->counts[COUNT_PROBLEM], text_span(&problem));
	text_free(&problem);
}

void fail_unprofiled(const struct scope *scope, const char *what, struct error *err)
{
	vec_each(set, &scope->asked) {
		if ((*set)->tool != TOOL_NCU || !(*set)->runs.count)
			continue;

		const struct run *run = (*set)->runs.items[0];
		const struct report *report = run->reports.items[0];
		const struct part *metrics = run->parts[PART_METRICS];
		if (report->digest)
			error_set(err, "this digest has no %s; open its source, %s", what, report->path);
		else if (metrics && metrics->origin.form == FORM_DATABASE)
			error_set(err, "%s has no %s; profile again with ncu --set full", report->path, what);
		else
			error_set(err, "%s has no %s; open the .ncu-rep that ncu --set full -o NAME writes",
			          report->path, what);
		err->code = ERROR_NO_DATA;
		return;
	}
}

void why_no_listings(const struct scope *scope, struct error *err)
{
	fail_unprofiled(scope, "counters of instructions", err);
}
