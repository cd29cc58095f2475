#include "jobs/bench/sweep.h"

#include <errno.h>
#include <unistd.h>

#include "base/os/outfile.h"
#include "base/os/path.h"
#include "base/os/signals.h"
#include "jobs/bench/git.h"
#include "jobs/bench/history.h"
#include "jobs/bench/pipeline.h"
#include "jobs/bench/step.h"
#include "jobs/bench/table.h"

struct sweep {
	const struct plan *plan;
	size_t total, measured, recorded, failed;
	char *folder;
	struct text rows;    /* of the history, measured now or earlier */
	struct table *costs; /* of a lone benchmark */
};

/* One benchmark's place in the sweep. */
struct point {
	size_t number;
	const char *commit, *architecture; /* either may be NULL */
	struct history_key key;
};

static bool is_lone(const struct plan *plan)
{
	const struct bench_options *options = &plan->options;
	return !options->commits && !options->history && options->architectures.count <= 1;
}

/* Always a new folder, so that cleaning up can never remove anything of the user's. */
static bool make_work_folder(struct sweep *sweep, struct error *err)
{
	const struct bench_options *options = &sweep->plan->options;
	const char *usual = options->wrapper.count ? "." : path_temporary_folder();
	char *parent = path_resolve(options->work_folder ? options->work_folder : usual);
	char *folder = path_join(parent, "profsift-bench-XXXXXX");
	bool made = sweep->plan->dry_run ||
	            (path_make_folders(parent, err) &&
	             (mkdtemp(folder) || fail(err, "cannot work in %s: %s", parent, strerror(errno))));
	string_replace(&sweep->folder, made ? folder : NULL);

	free(folder);
	free(parent);
	return made;
}

static bool write_in_work_folder(const struct sweep *sweep, const char *name, struct span content,
                                 struct error *err)
{
	char *path = path_join(sweep->folder, name);
	bool written = outfile_write(path, content, err);
	free(path);
	return written;
}

static bool prepare(struct sweep *sweep, struct error *err)
{
	const struct bench_options *options = &sweep->plan->options;
	char *log = path_join(sweep->folder, "check.log");

	/* The work folder may lie in the checkout, where it must not show as a change. */
	bool ready = write_in_work_folder(sweep, ".gitignore", span_of("*\n"), err) &&
	             (!options->history || history_check(options->history, err)) &&
	             pipeline_check_tools(options, log, err);
	if (ready || signals_stop())
		unlink(log);
	else if (path_exists(log))
		sweep->failed++;

	free(log);
	return ready;
}

static void announce(const struct sweep *sweep, const struct point *point, bool recorded)
{
	const struct plan *plan = sweep->plan;
	char *title = plan->options.commits
	                  ? git_answer(plan->repository, "log", "-1", "--format=%h %s",
	                               "--no-show-signature", point->commit, "--", NULL)
	                  : NULL;
	bench_say("[%zu/%zu] %s%s%s%s\n", point->number, sweep->total, title ? title : plan->source,
	          point->architecture ? ", cc " : "", point->key.cc,
	          recorded ? ": already in the history" : "");
	free(title);
}

static bool record(struct sweep *sweep, const struct point *point, struct table *costs,
                   struct error *err)
{
	const struct plan *plan = sweep->plan;
	vec_each(remark, &costs->remarks)
		bench_say("    %s\n", *remark);

	struct text rows = {0};
	bool recorded = history_add_rows(&rows, point->key, costs, err);
	text_add_span(&sweep->rows, text_span(&rows));
	if (recorded && plan->options.history) {
		struct strings later = {0};
		git_list_descendants(plan->repository, point->commit, *vec_last(&plan->commits), &later);
		recorded = history_store(plan->options.history, point->key, text_span(&rows), &later, err);
		strings_free(&later);
	}

	text_free(&rows);
	return recorded;
}

static enum benchmark_result run_pipeline(const struct sweep *sweep, const struct point *point,
                                          const struct bench_options *options, struct table **costs)
{
	const struct plan *plan = sweep->plan;
	const char *commit = options->commits ? point->commit : NULL;
	char *folder = xasprintf("%s/%.12s%s%s", sweep->folder, commit ? commit : "tree",
	                         point->architecture ? "-cc" : "", point->key.cc);
	struct benchmark benchmark = {
		.cost_view = plan->cost_view,
		.options = options,
		.source = plan->source,
		.repository = plan->repository,
		.commit = commit,
		.architecture = point->architecture,
		.folder = folder,
		.keep = plan->keep,
		.dry_run = plan->dry_run,
	};
	enum benchmark_result result = pipeline_run(&benchmark, costs);

	free(folder);
	return result;
}

/* False if the sweep cannot go on. */
static bool measure(struct sweep *sweep, const struct point *point, struct error *err)
{
	const struct plan *plan = sweep->plan;
	struct bench_options options = {0};
	struct table *costs = NULL;
	bool going = recipe_options(&plan->recipe, plan->repository, point->commit, &options, err);
	enum benchmark_result result =
		going ? run_pipeline(sweep, point, &options, &costs) : BENCHMARK_FAILED;
	bench_options_free(&options);
	sweep->measured += result == BENCHMARK_DONE;
	sweep->failed += result != BENCHMARK_DONE && !signals_stop();

	if (result == BENCHMARK_HOPELESS && point->number < sweep->total)
		return fail(err, "stopped, because the other benchmarks would fail in the same way");

	if (is_lone(plan)) {
		sweep->costs = costs;
	} else if (costs) {
		going = record(sweep, point, costs, err);
		table_free(costs);
	}
	return going;
}

static bool visit(struct sweep *sweep, size_t index, struct error *err)
{
	const struct plan *plan = sweep->plan;
	const struct strings *architectures = &plan->options.architectures;
	size_t per_commit = MAX(architectures->count, 1);
	struct point point = {
		.number = index + 1,
		.commit = plan->commits.count ? plan->commits.items[index / per_commit] : NULL,
		.architecture = architectures->count ? architectures->items[index % per_commit] : NULL,
	};
	char *label = xasprintf("%s%s", point.commit ? point.commit : "", plan->dirty ? "-dirty" : "");
	point.key.commit = label;
	point.key.cc = point.architecture ? point.architecture : "";

	/* Read anew each time, as another sweep may have got here first. Edits are never on record. */
	size_t known = sweep->rows.len;
	bool going = !plan->options.history || plan->dirty ||
	             history_find(plan->options.history, point.key, &sweep->rows, err);
	if (going) {
		bool recorded = sweep->rows.len > known;
		announce(sweep, &point, recorded);
		sweep->recorded += recorded;
		going = recorded || measure(sweep, &point, err);
	}

	free(label);
	return going && (!signals_stop() || fail(err, "interrupted"));
}

/* Goes through a file, so that the table is the very one that `show history` gives. */
static struct table *history_table(const struct sweep *sweep, struct error *err)
{
	struct text content = {0};
	history_add_header(&content);
	text_add_span(&content, text_span(&sweep->rows));

	char *path = path_join(sweep->folder, "results.csv");
	struct strings warnings = {0};
	struct query query = {.view = sweep->plan->results_view};
	struct table *table = outfile_write(path, text_span(&content), err)
	                          ? bench_table(path, &query, &warnings, err)
	                          : NULL;
	vec_each(warning, &warnings)
		bench_say("%s\n", *warning);

	strings_free(&warnings);
	unlink(path);
	free(path);
	text_free(&content);
	return table;
}

static bool run_all(struct sweep *sweep, struct error *err)
{
	bool going = true;
	for (size_t index = 0; going && index < sweep->total; index++)
		going = visit(sweep, index, err);
	if (sweep->total > 1 && !sweep->plan->dry_run)
		bench_say("%zu measured, %zu already in the history, %zu failed\n", sweep->measured,
		          sweep->recorded, sweep->failed);
	if (going && !sweep->measured && !sweep->recorded)
		return fail(err, "%s benchmark failed", sweep->total > 1 ? "every" : "the");

	return going;
}

bool sweep_run(const struct plan *plan, struct table **results, struct error *err)
{
	struct sweep sweep = {
		.plan = plan,
		.total = MAX(plan->commits.count, 1) * MAX(plan->options.architectures.count, 1),
	};
	*results = NULL;
	if (!make_work_folder(&sweep, err))
		return false;

	bool succeeded = (plan->dry_run || prepare(&sweep, err)) && run_all(&sweep, err);
	if (!plan->dry_run) {
		*results = sweep.rows.len ? history_table(&sweep, err) : sweep.costs;
		succeeded &= *results != NULL;
		if (plan->keep)
			bench_say("The work folder is kept: %s\n", sweep.folder);
		else if (!sweep.failed)
			path_remove_tree(sweep.folder);
	}

	text_free(&sweep.rows);
	free(sweep.folder);
	return succeeded;
}
