/* profsift bench: configure, build, profile and analyse, for one commit or many. */
#include "base/os/outfile.h"
#include "base/os/path.h"
#include "base/os/process.h"
#include "base/os/signals.h"
#include "cli/batch.h"
#include "jobs/bench/sweep.h"

static const struct option_spec specs[] = {
	{.name = "source", .argument = "DIR", .help = "the CMake project (default: .)"},
	{.name = "options",
     .argument = "FILE",
     .help = "read options from FILE (default: " RECIPE_FILE_NAME " in the project)"},
	{.name = "target", .argument = "NAME", .help = "build only this target"},
	{.name = "define", .letter = 'D', .argument = "VAR=VALUE", .help = "set a CMake variable"},
	{.name = "build-jobs", .argument = "N", .help = "compile N files at once"},
	{.name = "cc", .argument = "ARCH[,ARCH]...", .help = "benchmark each CUDA architecture"},
	{.name = "ncu", .argument = "PATH", .help = "the Nsight Compute to run"},
	{.name = "ncu-args", .argument = "WORDS", .help = "more options for ncu"},
	{.name = "wrapper", .argument = "WORDS", .help = "put these before ncu, as 'srun -G1'"},
	{.name = "events", .argument = "N", .help = "what {events} stands for (default: 10)"},
	{.name = "data", .argument = "DIR", .help = "what {data} stands for"},
	{.name = "commits", .argument = "A..B", .help = "benchmark each commit after A, up to B"},
	{.name = "history", .argument = "FILE", .help = "add results to FILE, and skip those it has"},
	{.name = "work-dir", .argument = "DIR", .help = "make the work folder in DIR"},
	{.name = "keep", .help = "keep the builds, logs and reports"},
	{.name = "dry-run", .help = "print the commands instead of running them"},
	{0},
};

static const struct option_group bench_option_group = {.title = "Benchmark", .options = specs};

static bool read_options_file(const struct invocation *invocation, const char *source,
                              struct recipe *recipe, struct error *err)
{
	const char *named = invocation_value(invocation, "options");
	if (named)
		return recipe_read(recipe, named, err);
	char *usual = path_join(source, RECIPE_FILE_NAME);
	bool read = !path_exists(usual) || recipe_read(recipe, usual, err);
	free(usual);
	return read;
}

static bool add_command_line(const struct invocation *invocation, struct recipe *recipe,
                             struct error *err)
{
	vec_each(given, &invocation->given)
		if (bench_option_exists(given->name) && !recipe_add(recipe, given->name, given->value, err))
			return fail(err, "--%s", err->message);
	if (!invocation->operands.count)
		return true;
	char *program = command_quote(&invocation->operands);
	bool added = recipe_add(recipe, "program", program, err);
	free(program);
	return added;
}

/* Finds out now what would otherwise show only after the last build. */
static bool check_output(const char *output, const char *history, struct error *err)
{
	if (!output)
		return true;
	char *ours = path_resolve(output), *theirs = history ? path_resolve(history) : NULL;
	bool clash = same_string(ours, theirs);
	free(ours);
	free(theirs);
	if (clash)
		return fail(err, "-o would overwrite the history %s", history);

	return outfile_check(output, err);
}

/* Hours of work should not be lost to a misspelt column or a full disk. */
static bool print_results(const struct invocation *invocation, const struct table *results,
                          struct error *err)
{
	if (batch_print(invocation, results, err))
		return true;
	struct invocation plain = {.format = invocation->format,
	                           .format_given = invocation->format_given};
	struct error ignored = {0};
	batch_print(&plain, results, &ignored);
	error_clear(&ignored);
	return false;
}

static int run_bench(struct invocation *invocation, struct error *err)
{
	const char *source = invocation_value(invocation, "source");
	source = source ? source : ".";
	struct plan plan = {.cost_view = bench_command.view,
	                    .results_view = bench_command.results_view,
	                    .keep = invocation_value(invocation, "keep") != NULL,
	                    .dry_run = invocation_value(invocation, "dry-run") != NULL};
	struct table *results = NULL;
	signals_catch_stop();
	bool succeeded = read_options_file(invocation, source, &plan.recipe, err) &&
	                 add_command_line(invocation, &plan.recipe, err) &&
	                 plan_settle(&plan, source, err) &&
	                 check_output(invocation->output, plan.options.history, err) &&
	                 sweep_run(&plan, &results, err);
	if (results)
		succeeded &= print_results(invocation, results, err);
	table_free(results);
	plan_free(&plan);
	signals_reraise();
	return succeeded ? STATUS_OK : STATUS_ERROR;
}

static bool is_of_costs(const struct view *view, const struct view_option *option)
{
	(void)option;
	return view == bench_command.view;
}

static const struct option_group cost_options = {.takes = is_of_costs};

static const struct option_group *const groups[] = {
	&bench_option_group, &cost_options, &destination_options, &select_flags, NULL,
};

const struct command bench_command = {
	.name = "bench",
	.usage = "[OPTION]... -- PROGRAM [ARG]...",
	.summary = "Configure, build, profile and analyse a CMake project.",
	.groups = groups,
	.view = &event_cost_view,
	.results_view = &history_view,
	.run = run_bench,
};
