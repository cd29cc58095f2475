#include "jobs/bench/pipeline.h"

#include <inttypes.h>

#include "base/os/clock.h"
#include "base/os/path.h"
#include "base/os/process.h"
#include "base/os/signals.h"
#include "jobs/bench/checkout.h"
#include "jobs/bench/ncu.h"
#include "jobs/bench/program.h"
#include "jobs/bench/table.h"
#include "jobs/bench/words.h"

enum { DEFAULT_EVENTS = 10 };

/* A benchmark under way. */
struct pipeline {
	const struct benchmark *benchmark;
	const struct bench_options *options;
	char *copy, *source, *build, *reports;
	struct step step;
	struct strings warnings;
	struct table *costs;
};

static char *fill(const struct pipeline *pipeline, const char *word)
{
	const struct bench_options *options = pipeline->options;
	char *events = xasprintf("%" PRId64, options->events ? options->events : DEFAULT_EVENTS);
	const struct placeholder placeholders[] = {
		{.name = "{data}", .value = options->data},
		{.name = "{events}", .value = events},
		{.name = "{source}", .value = pipeline->source},
		{.name = "{build}", .value = pipeline->build},
		{0},
	};
	char *filled = word_fill(word, placeholders);

	free(events);
	return filled;
}

static bool check_out(struct pipeline *pipeline, struct error *err)
{
	const struct benchmark *benchmark = pipeline->benchmark;
	return checkout_copy(&pipeline->step, benchmark->repository, benchmark->commit, pipeline->copy,
	                     err);
}

static bool configure(struct pipeline *pipeline, struct error *err)
{
	struct strings command = {0};
	command_add(&command, "cmake", "-S", pipeline->source, "-B", pipeline->build,
	            "-DCMAKE_BUILD_TYPE=Release", NULL);

	vec_each(define, &pipeline->options->defines) {
		char *filled = fill(pipeline, *define);
		strings_addf(&command, "-D%s", filled);
		free(filled);
	}

	if (pipeline->benchmark->architecture)
		strings_addf(&command, "-DCMAKE_CUDA_ARCHITECTURES=%s", pipeline->benchmark->architecture);
	bool configured = step_run(&pipeline->step, &command, err);

	strings_free(&command);
	return configured;
}

static bool build(struct pipeline *pipeline, struct error *err)
{
	const struct bench_options *options = pipeline->options;
	struct strings command = {0};
	command_add(&command, "cmake", "--build", pipeline->build, "--config", "Release", "--parallel",
	            NULL);
	strings_addf(&command, "%" PRId64,
	             options->build_jobs ? options->build_jobs : workers_default_jobs());

	if (options->target)
		command_add(&command, "--target", options->target, NULL);
	bool built = step_run(&pipeline->step, &command, err);

	strings_free(&command);
	return built;
}

static bool spell_program(const struct pipeline *pipeline, struct strings *words, struct error *err)
{
	const struct bench_options *options = pipeline->options;
	vec_each(word, &options->program)
		vec_add(words, fill(pipeline, *word));
	if (!words->count)
		return fail(err, "the options name no program for this commit");

	vec_each(word, &options->arguments)
		vec_add(words, fill(pipeline, *word));
	char *name = words->items[0];
	char *path = pipeline->benchmark->dry_run ? path_join(pipeline->build, name)
	                                          : program_locate(name, pipeline->build, err);
	words->items[0] = path;

	free(name);
	return path != NULL;
}

static bool profile(struct pipeline *pipeline, struct error *err)
{
	struct strings program = {0};
	/* The current folder may be the user's checkout, and the program may write where it runs. */
	pipeline->step.folder = pipeline->build;
	bool profiled =
		spell_program(pipeline, &program, err) &&
		ncu_profile(&pipeline->step, pipeline->options, &program, pipeline->reports, err);
	strings_free(&program);
	return profiled;
}

static bool analyse(struct pipeline *pipeline, struct error *err)
{
	const struct bench_options *options = pipeline->options;
	struct query query = {.view = pipeline->benchmark->cost_view};
	option_set(&query.options, view_option_named("marker"), options->marker);
	if (options->sms)
		option_set_number(&query.options, view_option_named("sms"), options->sms);
	if (options->threads_per_sm)
		option_set_number(&query.options, view_option_named("threads-per-sm"),
		                  options->threads_per_sm);

	pipeline->costs = bench_table(pipeline->reports, &query, &pipeline->warnings, err);
	query_free(&query);
	return pipeline->costs ||
	       fail(err, "%s\n    The report is kept in %s", err->message, pipeline->reports);
}

static const struct stage {
	const char *name;
	bool (*run)(struct pipeline *pipeline, struct error *err);
	bool needs_commit, needs_report;
} stages[] = {
	{.name = "checkout", .run = check_out, .needs_commit = true},
	{.name = "configure", .run = configure},
	{.name = "build", .run = build},
	{.name = "profile", .run = profile},
	{.name = "analyse", .run = analyse, .needs_report = true},
};

static bool run_stage(struct pipeline *pipeline, const struct stage *stage)
{
	const struct benchmark *benchmark = pipeline->benchmark;
	if ((stage->needs_commit && !benchmark->commit) || (stage->needs_report && benchmark->dry_run))
		return true;

	char *log = xasprintf("%s/%s.log", benchmark->folder, stage->name);
	pipeline->step = (struct step){.log = log, .dry_run = benchmark->dry_run};
	if (!benchmark->dry_run)
		bench_say("  %-10s", stage->name);

	struct error err = {0};
	double start = clock_seconds();
	bool succeeded = (benchmark->dry_run || path_make_folders(benchmark->folder, &err)) &&
	                 stage->run(pipeline, &err);
	struct number_text took = quantity_text(QUANTITY_TIME, (clock_seconds() - start) * 1e9);
	if (!succeeded)
		bench_say("failed after %s: %s\n", took.text, err.message);
	else if (!benchmark->dry_run)
		bench_say("%s\n", took.text);

	error_clear(&err);
	free(log);
	return succeeded;
}

static char *source_in_copy(const struct benchmark *benchmark, const char *copy)
{
	struct span below = span_of(benchmark->source);
	span_skip(&below, benchmark->repository);
	return xasprintf("%s%.*s", copy, SPAN_ARG(below));
}

static void clean_up(const struct pipeline *pipeline, bool succeeded)
{
	if (succeeded || signals_stop()) {
		path_remove_tree(pipeline->benchmark->folder);
	} else {
		path_remove_tree(pipeline->copy);
		path_remove_tree(pipeline->build);
	}
}

bool pipeline_check_tools(const struct bench_options *options, const char *log, struct error *err)
{
	return process_is_installed("cmake") ? ncu_check(options, log, err)
	                                     : fail(err, "cmake is not on PATH");
}

enum benchmark_result pipeline_run(const struct benchmark *benchmark, struct table **costs)
{
	struct pipeline pipeline = {
		.benchmark = benchmark,
		.options = benchmark->options,
		.copy = path_join(benchmark->folder, "source"),
		.build = path_join(benchmark->folder, "build"),
		.reports = path_join(benchmark->folder, "report"),
	};
	pipeline.source =
		benchmark->commit ? source_in_copy(benchmark, pipeline.copy) : xstrdup(benchmark->source);

	bool succeeded = true;
	for (size_t i = 0; succeeded && i < ARRAY_LEN(stages); i++)
		succeeded = run_stage(&pipeline, &stages[i]);
	vec_each(warning, &pipeline.warnings)
		bench_say("    %s\n", *warning);
	if (!benchmark->keep && !benchmark->dry_run)
		clean_up(&pipeline, succeeded);
	strings_free(&pipeline.warnings);
	free(pipeline.copy);
	free(pipeline.source);
	free(pipeline.build);
	free(pipeline.reports);
	*costs = pipeline.costs;

	if (succeeded)
		return BENCHMARK_DONE;

	return pipeline.step.hopeless ? BENCHMARK_HOPELESS : BENCHMARK_FAILED;
}
