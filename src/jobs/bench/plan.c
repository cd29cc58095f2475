#include "jobs/bench/plan.h"

#include "base/os/path.h"
#include "base/os/process.h"
#include "jobs/bench/git.h"

static bool check_recipe(const struct plan *plan, struct error *err)
{
	if (!recipe_has(&plan->recipe, "program"))
		return fail(err, "no program to profile; name it after '--', or in " RECIPE_FILE_NAME);
	if (recipe_uses(&plan->recipe, "{data}") && !plan->options.data)
		return fail(err, "{data} needs --data");
	return true;
}

static bool check_source(const struct plan *plan, struct error *err)
{
	if (!path_is_folder(plan->source))
		return fail(err, "%s: no such folder", plan->source);
	char *project = path_join(plan->source, "CMakeLists.txt");
	/* Other commits may have the file that this one lacks. */
	bool buildable = plan->options.commits || path_exists(project);
	free(project);
	return buildable ||
	       fail(err, "%s has no CMakeLists.txt; name the project with --source", plan->source);
}

static bool find_repository(struct plan *plan, struct error *err)
{
	if (!process_is_installed("git"))
		return fail(err, "git is not on PATH");

	struct text output = {0};
	if (git_read(plan->source, &output, err, "rev-parse", "--show-toplevel", NULL)) {
		struct span top = text_span(&output);
		span_chop(&top, "\n");
		plan->repository = span_dup(top);
	}

	text_free(&output);
	return plan->repository != NULL;
}

static bool find_commits(struct plan *plan, struct error *err)
{
	const char *range = plan->options.commits;
	if (!range && !plan->options.history && !recipe_has_conditions(&plan->recipe))
		return true;
	if (!find_repository(plan, err))
		return false;
	plan->dirty = !range && git_is_dirty(plan->repository);
	return recipe_check_conditions(&plan->recipe, plan->repository, err) &&
	       git_list_commits(plan->repository, range ? range : "HEAD", &plan->commits, err);
}

bool plan_settle(struct plan *plan, const char *source, struct error *err)
{
	git_isolate_environment();
	plan->source = path_resolve(source);
	return recipe_options(&plan->recipe, NULL, NULL, &plan->options, err) &&
	       check_recipe(plan, err) && check_source(plan, err) && find_commits(plan, err);
}

void plan_free(struct plan *plan)
{
	recipe_free(&plan->recipe);
	bench_options_free(&plan->options);
	free(plan->source);
	free(plan->repository);
	strings_free(&plan->commits);
}
