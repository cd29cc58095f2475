/* The options that several commands share. */
#include "base/os/path.h"
#include "base/workers.h"
#include "cli/command.h"

static bool set_output(struct invocation *invocation, const char *value, struct error *err)
{
	(void)err;
	invocation->output = value;
	return true;
}

static bool set_format(struct invocation *invocation, const char *value, struct error *err)
{
	invocation->format_given = true;
	return format_named(value, &invocation->format, err);
}

static bool set_top(struct invocation *invocation, const char *value, struct error *err)
{
	int64_t count = 0;
	bool valid = parse_positive("--top", value, INT64_MAX, &count, err);
	invocation->query.select.top = (size_t)count;
	return valid;
}

static bool set_jobs(struct invocation *invocation, const char *value, struct error *err)
{
	int64_t count = 0;
	bool valid = parse_positive("--jobs", value, INT32_MAX, &count, err);
	invocation->settings.jobs = (int)MIN(count, JOBS_LIMIT);
	return valid;
}

static bool set_rule(struct settings *settings, enum set_rule rule, struct error *err)
{
	bool consistent = settings->set_rule == SETS_AUTOMATIC || settings->set_rule == rule;
	settings->set_rule = rule;
	return consistent || fail(err, "--merge and --split cannot be used together");
}

static bool set_merge(struct invocation *invocation, const char *value, struct error *err)
{
	(void)value;
	return set_rule(&invocation->settings, SETS_MERGED, err);
}

static bool set_split(struct invocation *invocation, const char *value, struct error *err)
{
	(void)value;
	return set_rule(&invocation->settings, SETS_SPLIT, err);
}

static bool add_join(struct invocation *invocation, const char *value, struct error *err)
{
	(void)err;
	set_edits_add(&invocation->settings.set_edits, EDIT_JOIN, value);
	return true;
}

static bool add_split(struct invocation *invocation, const char *value, struct error *err)
{
	(void)err;
	set_edits_add(&invocation->settings.set_edits, EDIT_SPLIT, value);
	return true;
}

static bool add_source_folder(struct invocation *invocation, const char *value, struct error *err)
{
	strings_add(&invocation->settings.source_folders, value);
	return path_is_folder(value) || fail(err, "--source-dir: %s is not a folder", value);
}

static const struct option_spec destination_specs[] = {
	{.name = "format",
     .argument = "FORMAT",
     .help = "text, csv, tsv, markdown, json, html, or a log's own lines",
     .choices = "text csv tsv markdown json lines",
     .apply = set_format},
	{.name = "output",
     .letter = 'o',
     .argument = "FILE",
     .help = "write to FILE; its extension sets the format",
     .apply = set_output},
	{0},
};

static const struct option_spec select_specs[] = {
	{.name = "columns",
     .argument = "A,B",
     .help = "show these columns, or native metrics",
     IN(STORE_LIST, query.select.columns)},
	{.name = "sort",
     .argument = "COLUMN[:asc|:desc]",
     .help = "sort; numbers go from the largest by default",
     IN(STORE_TEXT, query.select.sort)},
	{.name = "top", .argument = "N", .help = "keep the first N rows", .apply = set_top},
	{0},
};

static const struct option_spec row_specs[] = {
	{.name = "match",
     .argument = "REGEX",
     .help = "keep rows whose name matches",
     IN(STORE_EACH, query.select.match)},
	{.name = "exclude",
     .argument = "REGEX",
     .help = "drop rows whose name matches",
     IN(STORE_EACH, query.select.exclude)},
	{.name = "where",
     .argument = "'COLUMN OP VALUE'",
     .help = "keep rows such as 'total>5ms' or 'status=slower'",
     IN(STORE_EACH, query.select.where)},
	{.name = "rows",
     .argument = "LIST",
     .help = "keep the rows at these positions, such as 2,5-7",
     IN(STORE_TEXT, query.select.rows)},
	{0},
};

static const struct option_spec shape_specs[] = {
	{.name = "group-by",
     .argument = "A[,B]",
     .help = "give one row for each distinct value",
     IN(STORE_LIST, query.select.group_by)},
	{.name = "pivot",
     .argument = "COLUMN",
     .help = "give one column for each distinct value",
     IN(STORE_TEXT, query.select.pivot)},
	{.name = "value",
     .argument = "COLUMN",
     .help = "what those hold; the default is the main number",
     IN(STORE_TEXT, query.select.value)},
	{.name = "extract",
     .argument = "'COLUMN~REGEX'",
     .help = "make a column of each named group",
     IN(STORE_EACH, query.select.extract)},
	{0},
};

static const struct option_spec run_specs[] = {
	{.name = "set",
     .argument = "REGEX",
     .help = "show only the sets that match",
     .is_pattern = true,
     IN(STORE_EACH, query.sets)},
	{.name = "base-set",
     .argument = "REGEX",
     .help = "the set that others are compared with",
     .is_pattern = true,
     IN(STORE_EACH, query.sides[BASE].sets)},
	{.name = "exclude-run",
     .argument = "REGEX",
     .help = "leave matching runs out of the means",
     .is_pattern = true,
     IN(STORE_EACH, settings.excluded_runs)},
	{.name = "merge", .help = "make one set of all runs of a profiler", .apply = set_merge},
	{.name = "split", .help = "make each run a set", .apply = set_split},
	{.name = "join",
     .argument = "REGEX",
     .help = "make one set of those that match",
     .is_pattern = true,
     .apply = add_join},
	{.name = "split-set",
     .argument = "REGEX",
     .help = "make each run of the matching sets a set",
     .is_pattern = true,
     .apply = add_split},
	{0},
};

static const struct option_spec rule_specs[] = {
	{.name = "rules",
     .argument = "FILE",
     .help = "also use this rule file",
     IN(STORE_EACH, settings.rule_files)},
	{0},
};

static const struct option_spec log_specs[] = {
	{.name = "pattern",
     .argument = "REGEX",
     .help = "fill the matches view with this pattern's captures",
     .is_pattern = true,
     IN(STORE_TEXT, settings.pattern)},
	{.name = "follow",
     .help = "keep up with growing logs and new files",
     IN(STORE_TRUE, settings.follow)},
	{0},
};

static const struct option_spec loading_specs[] = {
	{.name = "jobs", .letter = 'j', .argument = "N", .help = "use N threads", .apply = set_jobs},
	{.name = "strict", .help = "exit with status 2 after any warning", IN(STORE_TRUE, strict)},
	{.name = "convert",
     .help = "export Nsight Systems reports of any size",
     IN(STORE_TRUE, settings.convert)},
	{.name = "cache-dir",
     .argument = "DIR",
     .help = "keep those exports in DIR",
     IN(STORE_TEXT, settings.cache_folder)},
	{.name = "source-dir",
     .argument = "DIR",
     .help = "take source text that a report lacks from under DIR",
     .apply = add_source_folder},
	{0},
};

static bool is_shared(const struct view *view, const struct view_option *option)
{
	(void)view;
	return option->heading;
}

static bool is_for_one_view(const struct view *view, const struct view_option *option)
{
	return !is_shared(view, option) && !option->write && !(option->flags & OPTION_ONLY_IN_DIFF);
}

const struct option_group destination_options = {.title = "Output", .options = destination_specs};
const struct option_group select_flags = {.title = "Output", .options = select_specs};
const struct option_group row_options = {.title = "Rows", .options = row_specs};
const struct option_group shape_options = {.title = "Shaping", .options = shape_specs};
const struct option_group run_options = {.title = "Runs", .options = run_specs};
const struct option_group shared_view_options = {.takes = is_shared};
const struct option_group rule_options = {.title = "Logs", .options = rule_specs};
const struct option_group log_options = {.title = "Logs", .options = log_specs};
const struct option_group single_view_options = {.takes = is_for_one_view};
const struct option_group loading_options = {.title = "General", .options = loading_specs};
