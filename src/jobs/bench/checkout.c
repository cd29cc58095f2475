#include "jobs/bench/checkout.h"

#include "base/os/path.h"
#include "jobs/bench/git.h"

struct submodule {
	const char *repository, *copy; /* of the project that holds it */
	char *name, *path;
};

/* NULL where .gitmodules lists a path that is no longer a submodule. */
static char *pinned_commit(const struct submodule *module)
{
	char *entry = git_answer(module->copy, "ls-tree", "HEAD", "--", module->path, NULL);
	struct span rest = span_of(entry);
	char *commit = span_skip(&rest, "160000 commit ") ? span_dup(span_take_word(&rest)) : NULL;
	free(entry);
	return commit;
}

/*
 * Git keeps the clone of a submodule that has since been moved or removed. That clone may still
 * name a work tree that is gone, and git refuses to read it unless it is given another.
 */
static char *stored_clone(const struct submodule *module, const char *commit)
{
	char *git_folder =
		git_answer(module->repository, "--work-tree=.", "rev-parse", "--absolute-git-dir", NULL);
	if (!git_folder)
		return NULL;

	char *stored = xasprintf("%s/modules/%s", git_folder, module->name);
	char *type = git_answer(stored, "--work-tree=.", "cat-file", "-t", commit, NULL);
	if (!type)
		string_replace(&stored, NULL);

	free(type);
	free(git_folder);
	return stored;
}

/* The user's own clone of a submodule, if it has the commit. */
static char *local_clone(const struct submodule *module, const char *commit)
{
	char *checked_out = path_join(module->repository, module->path);
	char *marker = path_join(checked_out, ".git");
	bool usable = path_exists(marker) && git_has_commit(checked_out, commit);
	free(marker);
	if (usable)
		return checked_out;
	free(checked_out);
	return stored_clone(module, commit);
}

static bool fetch_submodule(struct step *step, const struct submodule *module, struct error *err)
{
	/* A relative address in .gitmodules starts from where the user's clone came from. */
	char *origin = git_answer(module->repository, "config", "remote.origin.url", NULL);
	bool fetched = (!origin || step_run_words(step, err, "git", "-C", module->copy, "config",
	                                          "remote.origin.url", origin, NULL)) &&
	               step_run_words(step, err, "git", "-C", module->copy, "submodule", "update",
	                              "--init", "--recursive", "--", module->path, NULL);
	free(origin);
	return fetched;
}

static bool copy_submodule(struct step *step, const struct submodule *module, struct error *err)
{
	char *commit = pinned_commit(module);
	if (!commit)
		return true;

	char *clone = local_clone(module, commit), *place = path_join(module->copy, module->path);
	bool copied =
		clone ? checkout_copy(step, clone, commit, place, err) : fetch_submodule(step, module, err);

	free(place);
	free(clone);
	free(commit);
	return copied;
}

static bool copy_submodules(struct step *step, const char *repository, const char *copy,
                            struct error *err)
{
	struct text listing = {0};
	struct error none_listed = {0};
	git_read(copy, &listing, &none_listed, "config", "--null", "--file", ".gitmodules",
	         "--get-regexp", "^submodule\\..*\\.path$", NULL);
	error_clear(&none_listed);

	bool copied = true;
	/* Each entry is "submodule.NAME.path", a newline, the path and a NUL. */
	for (size_t at = 0; copied && at < listing.len; at += strlen(listing.data + at) + 1) {
		struct span path = span_of(listing.data + at), name = span_take_until(&path, "\n");
		span_skip(&name, "submodule.");
		span_chop(&name, ".path");
		struct submodule module = {
			.repository = repository, .copy = copy, .name = span_dup(name), .path = span_dup(path)};
		copied = copy_submodule(step, &module, err);
		free(module.name);
		free(module.path);
	}

	text_free(&listing);
	return copied;
}

bool checkout_copy(struct step *step, const char *repository, const char *commit, const char *copy,
                   struct error *err)
{
	return step_run_words(step, err, "git", "clone", "--quiet", "--shared", "--no-checkout",
	                      repository, copy, NULL) &&
	       step_run_words(step, err, "git", "-C", copy, "checkout", "--quiet", "--detach", commit,
	                      NULL) &&
	       (step->dry_run || copy_submodules(step, repository, copy, err));
}
