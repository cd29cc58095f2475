#include "workspace/query.h"

#include "base/workers.h"

void settings_copy(struct settings *to, const struct settings *from)
{
	*to = (struct settings){.set_rule = from->set_rule,
	                        .window = from->window,
	                        .convert = from->convert,
	                        .follow = from->follow,
	                        .jobs = from->jobs};
	strings_add_all(&to->paths, &from->paths);
	strings_add_all(&to->rule_files, &from->rule_files);
	strings_add_all(&to->excluded_runs, &from->excluded_runs);
	string_replace(&to->range, from->range);
	string_replace(&to->pattern, from->pattern);
	string_replace(&to->cache_folder, from->cache_folder);
}

void settings_free(struct settings *settings)
{
	strings_free(&settings->paths);
	strings_free(&settings->rule_files);
	strings_free(&settings->excluded_runs);
	free(settings->range);
	free(settings->pattern);
	free(settings->cache_folder);
	*settings = (struct settings){0};
}

int settings_jobs(const struct settings *settings)
{
	return settings->jobs ? settings->jobs : workers_default_jobs();
}

void query_copy(struct query *to, const struct query *from)
{
	*to = (struct query){.view = from->view, .options = from->options, .needs = from->needs};
	to->options.marker = to->options.kernel = to->options.problem_file = NULL;
	string_replace(&to->options.problem_file, from->options.problem_file);
	string_replace(&to->options.marker, from->options.marker);
	string_replace(&to->options.kernel, from->options.kernel);
	strings_add_all(&to->sets, &from->sets);
	select_options_copy(&to->select, &from->select);
}

void query_free(struct query *query)
{
	free(query->options.marker);
	free(query->options.kernel);
	free(query->options.problem_file);
	strings_free(&query->sets);
	select_options_free(&query->select);
	*query = (struct query){0};
}

bool query_check(const struct query *query, const struct settings *settings, struct error *err)
{
	const struct view_options *options = &query->options;
	const struct {
		bool given;
		const char *flag;
		enum accepts needs;
	} flags[] = {
		{query->sets.count, "--set", ACCEPTS_SETS},
		{options->group != GROUP_NAME, "--group", ACCEPTS_GROUP},
		{options->per_run, "--per-run", ACCEPTS_PER_RUN},
		{options->long_form, "--long", ACCEPTS_LONG},
		{options->marker, "--marker", ACCEPTS_MARKER},
		{options->sms > 0, "--sms", ACCEPTS_MARKER},
		{options->threads_per_sm > 0, "--threads-per-sm", ACCEPTS_MARKER},
		{options->kernel, "--kernel", ACCEPTS_KERNEL},
		{settings->range, "--range", ACCEPTS_WINDOW},
		{settings->window.has_from, "--from", ACCEPTS_WINDOW},
		{settings->window.has_to, "--to", ACCEPTS_WINDOW},
	};
	for (size_t i = 0; query->view != &notes_view && i < ARRAY_LEN(flags); i++)
		if (flags[i].given && !(query->view->accepts & flags[i].needs))
			return fail(err, "%s does not apply to the %s view", flags[i].flag, query->view->name);
	if (settings->pattern && query->view != &matches_view && query->view != &notes_view)
		return fail(err, "--pattern applies only to the matches view");
	return true;
}

char *exact_pattern(const char *name)
{
	struct text pattern = {0};
	text_add_char(&pattern, '^');
	regex_quote(&pattern, span_of(name));
	text_add_char(&pattern, '$');
	return text_take(&pattern);
}

static void spell_value(struct strings *words, const char *flag, const char *value)
{
	if (value) {
		strings_add(words, flag);
		strings_add(words, value);
	}
}

static void spell_each(struct strings *words, const char *flag, const struct strings *values)
{
	vec_each(value, values)
		spell_value(words, flag, *value);
}

static void spell_switch(struct strings *words, const char *flag, bool given)
{
	if (given)
		strings_add(words, flag);
}

static void spell_number(struct strings *words, const char *flag, bool given, long double number,
                         const char *unit)
{
	if (given) {
		strings_add(words, flag);
		strings_addf(words, "%.0Lf%s", number, unit);
	}
}

static void select_options_to_argv(const struct select_options *select, struct strings *words)
{
	struct text columns = {0};
	vec_each(column, &select->columns) {
		text_separate(&columns, ",");
		for (const char *c = *column; *c; c++)
			text_add_span(&columns, *c == ',' ? span_of("\\,") : span_at(c, 1));
	}
	spell_each(words, "--match", &select->match);
	spell_each(words, "--exclude", &select->exclude);
	spell_each(words, "--where", &select->where);
	spell_value(words, "--sort", select->sort);
	spell_number(words, "--top", select->top, select->top, "");
	spell_value(words, "--rows", select->rows);
	spell_value(words, "--columns", columns.len ? text_str(&columns) : NULL);
	text_free(&columns);
}

void query_to_argv(const struct query *query, const struct settings *settings,
                   struct strings *words)
{
	const struct view_options *options = &query->options;
	bool windowed = query->view->accepts & ACCEPTS_WINDOW;
	spell_each(words, "--set", &query->sets);
	spell_switch(words, settings->set_rule == SETS_MERGED ? "--merge" : "--split",
	             settings->set_rule != SETS_AUTOMATIC);
	spell_each(words, "--exclude-run", &settings->excluded_runs);
	spell_value(words, "--group", options->group == GROUP_NAME ? NULL : group_name(options->group));
	spell_switch(words, "--per-run", options->per_run);
	spell_switch(words, "--long", options->long_form);
	spell_value(words, "--marker", options->marker);
	spell_number(words, "--sms", options->sms > 0, options->sms, "");
	spell_number(words, "--threads-per-sm", options->threads_per_sm > 0, options->threads_per_sm,
	             "");
	spell_value(words, "--kernel", options->kernel);
	spell_value(words, "--range", windowed ? settings->range : NULL);
	spell_number(words, "--from", windowed && settings->window.has_from, settings->window.from,
	             "ns");
	spell_number(words, "--to", windowed && settings->window.has_to, settings->window.to, "ns");
	spell_each(words, "--rules", &settings->rule_files);
	spell_value(words, "--pattern", query->view == &matches_view ? settings->pattern : NULL);
	if (options->problem_file) {
		strings_addf(words, "--where=file=%s", options->problem_file);
		strings_addf(words, "--where=problem_line=%zu", options->problem_line);
	}
	select_options_to_argv(&query->select, words);
	spell_switch(words, "--convert", settings->convert);
	spell_value(words, "--cache-dir", settings->cache_folder);
	vec_each(path, &settings->paths)
		strings_addf(words, "%s%s", **path == '-' && (*path)[1] ? "./" : "", *path);
}
