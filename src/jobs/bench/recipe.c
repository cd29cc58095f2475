#include "jobs/bench/recipe.h"

#include "base/os/path.h"
#include "base/text/config_lines.h"
#include "jobs/bench/git.h"

static void start_section(struct recipe *recipe, const char *folder)
{
	vec_add(&recipe->sections, (struct recipe_section){.folder = path_resolve(folder)});
}

/* Tries the option out, so that a mistake shows now and not halfway through a sweep. */
static bool add_entry(struct recipe_section *section, const char *name, const char *value,
                      struct error *err)
{
	struct bench_options trial = {0};
	bool valid = bench_options_set(&trial, name, value, section->folder, err);
	bench_options_free(&trial);
	if (!valid)
		return false;
	if (section->condition != APPLIES_ALWAYS && !bench_option_may_vary(name))
		return fail(err, "%s cannot depend on the commit; move it above the first section", name);

	struct recipe_entry entry = {.name = xstrdup(name), .value = xstrdup(value)};
	vec_add(&section->entries, entry);
	return true;
}

static bool read_heading(struct recipe *recipe, struct span line, const char *place,
                         struct error *err)
{
	bool bracketed = span_skip(&line, "[") && span_chop(&line, "]");
	struct span word = span_take_word(&line), revision = span_trim(line);
	bool since = span_is(word, "since");
	if (!bracketed || !revision.len || !(since || span_is(word, "before")))
		return fail(err, "expected [since COMMIT] or [before COMMIT]");

	start_section(recipe, vec_last(&recipe->sections)->folder);
	struct recipe_section *section = vec_last(&recipe->sections);
	section->condition = since ? APPLIES_SINCE : APPLIES_BEFORE;
	section->revision = span_dup(revision);
	section->place = xstrdup(place);
	return true;
}

static bool read_entry(struct recipe *recipe, struct span line, struct error *err)
{
	if (!span_contains(line, ":"))
		return fail(err, "expected 'option: value'");
	char *name = span_dup(span_trim(span_take_until(&line, ":")));
	char *value = span_dup(span_trim(line));
	bool added = add_entry(vec_last(&recipe->sections), name, value, err);
	free(name);
	free(value);
	return added;
}

static bool read_version(struct span line, struct error *err)
{
	if (!span_skip(&line, "version:"))
		return fail(err, "the first line must be 'version: 1'");
	line = span_trim(line);
	return span_is(line, "1") ||
	       fail(err, "this profsift reads version 1, not '%.*s'", SPAN_ARG(line));
}

static bool read_lines(struct recipe *recipe, struct span content, const char *path,
                       struct error *err)
{
	struct config_lines lines = {.rest = content};
	bool valid = true, versioned = false;
	for (struct span line; valid && config_lines_next(&lines, &line);) {
		char *place = xasprintf("%s:%zu", path, lines.number);
		line = span_trim(line);
		if (!versioned)
			valid = versioned = read_version(line, err);
		else if (span_first(line) == '[')
			valid = read_heading(recipe, line, place, err);
		else
			valid = read_entry(recipe, line, err);
		if (!valid)
			error_set(err, "%s: %s", place, err->message);
		free(place);
	}
	return valid;
}

bool recipe_read(struct recipe *recipe, const char *path, struct error *err)
{
	struct text content = {0};
	char *folder = span_dup(path_folder(path));
	start_section(recipe, folder);
	bool read =
		path_read(path, &content, err) && read_lines(recipe, text_span(&content), path, err);
	free(folder);
	text_free(&content);
	return read;
}

bool recipe_add(struct recipe *recipe, const char *name, const char *value, struct error *err)
{
	start_section(recipe, ".");
	return add_entry(vec_last(&recipe->sections), name, value, err);
}

bool recipe_has(const struct recipe *recipe, const char *name)
{
	vec_each(section, &recipe->sections)
		vec_each(entry, &section->entries)
			if (strcmp(entry->name, name) == 0)
				return true;
	return false;
}

bool recipe_uses(const struct recipe *recipe, const char *placeholder)
{
	vec_each(section, &recipe->sections)
		vec_each(entry, &section->entries)
			if (strstr(entry->value, placeholder))
				return true;
	return false;
}

bool recipe_has_conditions(const struct recipe *recipe)
{
	vec_each(section, &recipe->sections)
		if (section->condition != APPLIES_ALWAYS)
			return true;
	return false;
}

bool recipe_check_conditions(const struct recipe *recipe, const char *repository, struct error *err)
{
	vec_each(section, &recipe->sections)
		if (section->revision && !git_has_commit(repository, section->revision))
			return fail(err, "%s: the repository has no commit '%s'", section->place,
			            section->revision);
	return true;
}

static bool applies(const struct recipe_section *section, const char *repository,
                    const char *commit)
{
	if (section->condition == APPLIES_ALWAYS)
		return true;
	return commit && git_is_ancestor(repository, section->revision, commit) ==
	                     (section->condition == APPLIES_SINCE);
}

bool recipe_options(const struct recipe *recipe, const char *repository, const char *commit,
                    struct bench_options *options, struct error *err)
{
	vec_each(section, &recipe->sections) {
		if (!applies(section, repository, commit))
			continue;
		vec_each(entry, &section->entries)
			if (!bench_options_set(options, entry->name, entry->value, section->folder, err))
				return false;
	}
	return true;
}

void recipe_free(struct recipe *recipe)
{
	vec_each(section, &recipe->sections) {
		vec_each(entry, &section->entries) {
			free(entry->name);
			free(entry->value);
		}
		vec_free(&section->entries);
		free(section->revision);
		free(section->place);
		free(section->folder);
	}
	vec_free(&recipe->sections);
}
