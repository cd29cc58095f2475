/* The options that several commands share. */
#include "base/text/fuzzy.h"
#include "cli/command.h"

bool parse_positive(const char *option, const char *value, int64_t limit, int64_t *number,
                    struct error *err)
{
	if (!number_parse_int(span_of(value), number) || *number < 1)
		return fail(err, "%s takes a whole number above zero, not '%s'", option, value);
	return *number <= limit || fail(err, "%s can be at most %lld", option, (long long)limit);
}

static bool check_pattern(const char *pattern, struct error *err)
{
	struct regex *regex = regex_compile(pattern, REGEX_SMART_CASE, err);
	bool valid = regex;
	regex_free(regex);
	return valid;
}

/* Options that do no more than store their value differ only in where. */
#define STORE(function, statement)                                                                 \
	static bool function(struct invocation *invocation, const char *value, struct error *err)      \
	{                                                                                              \
		(void)value, (void)err;                                                                    \
		statement;                                                                                 \
		return true;                                                                               \
	}

#define STORE_PATTERN(function, statement)                                                         \
	STORE(function, if (!check_pattern(value, err)) return false; statement)

STORE(set_output, invocation->output = value)
STORE(set_sort, string_replace(&invocation->query.select.sort, value))
STORE(set_rows, string_replace(&invocation->query.select.rows, value))
STORE(add_where, strings_add(&invocation->query.select.where, value))
STORE(set_per_run, invocation->query.options.per_run = true)
STORE(set_long, invocation->query.options.long_form = true)
STORE(set_marker, string_replace(&invocation->query.options.marker, value))
STORE(set_kernel, string_replace(&invocation->query.options.kernel, value))
STORE(add_rules, strings_add(&invocation->settings.rule_files, value))
STORE(set_follow, invocation->settings.follow = true)
STORE(set_strict, invocation->strict = true)
STORE(set_convert, invocation->settings.convert = true)
STORE(set_cache, string_replace(&invocation->settings.cache_folder, value))
STORE_PATTERN(add_match, strings_add(&invocation->query.select.match, value))
STORE_PATTERN(add_exclude, strings_add(&invocation->query.select.exclude, value))
STORE_PATTERN(add_set, strings_add(&invocation->query.sets, value))
STORE_PATTERN(add_excluded_run, strings_add(&invocation->settings.excluded_runs, value))
STORE_PATTERN(set_range, string_replace(&invocation->settings.range, value))
STORE_PATTERN(set_pattern, string_replace(&invocation->settings.pattern, value))

static bool set_format(struct invocation *invocation, const char *value, struct error *err)
{
	invocation->format_given = true;
	return format_named(value, &invocation->format, err);
}

/* A label that holds a comma writes it as "\,". */
static bool add_columns(struct invocation *invocation, const char *value, struct error *err)
{
	struct strings *columns = &invocation->query.select.columns;
	struct text name = {0};
	for (struct span rest = span_of(value); rest.len;) {
		struct span piece = span_take_until(&rest, ",");
		bool escaped = span_chop(&piece, "\\");
		text_addf(&name, "%.*s%s", SPAN_ARG(piece), escaped ? "," : "");
		if (!escaped && span_trim(text_span(&name)).len)
			vec_add(columns, span_dup(span_trim(text_span(&name))));
		text_truncate(&name, escaped ? name.len : 0);
	}
	text_free(&name);
	return columns->count || fail(err, "--columns needs at least one name");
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

static bool set_size(double *size, const char *option, const char *value, struct error *err)
{
	int64_t count = 0;
	bool valid = parse_positive(option, value, INT32_MAX, &count, err);
	*size = (double)count;
	return valid;
}

static bool set_sms(struct invocation *invocation, const char *value, struct error *err)
{
	return set_size(&invocation->query.options.sms, "--sms", value, err);
}

static bool set_threads(struct invocation *invocation, const char *value, struct error *err)
{
	return set_size(&invocation->query.options.threads_per_sm, "--threads-per-sm", value, err);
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

static bool set_group(struct invocation *invocation, const char *value, struct error *err)
{
	size_t group;
	if (!find_word("grouping", span_of(value), group_names, GROUP_KINDS, &group, err))
		return false;
	invocation->query.options.group = (enum group_by)group;
	return true;
}

static bool set_bound(struct window *window, int64_t *bound, const char *value, struct error *err)
{
	long double ns;
	enum quantity quantity;
	if (quantity_parse(span_of(value), STYLE_POINT, SIZES_DECIMAL, &ns, &quantity) != NUMBER_OK ||
	    ns < 0 || ns >= 0x1p63L - 1 || (quantity != QUANTITY_TIME && quantity != QUANTITY_NUMBER))
		return fail(err, "'%s' is not a time such as 1.5s or 200ms", value);
	*bound = llroundl(ns);
	return !window->has_from || !window->has_to || window->from < window->to ||
	       fail(err, "--from must come before --to");
}

static bool set_from(struct invocation *invocation, const char *value, struct error *err)
{
	struct window *window = &invocation->settings.window;
	window->has_from = true;
	return set_bound(window, &window->from, value, err);
}

static bool set_to(struct invocation *invocation, const char *value, struct error *err)
{
	struct window *window = &invocation->settings.window;
	window->has_to = true;
	return set_bound(window, &window->to, value, err);
}

const struct option_group destination_options = {
	"Output",
	(const struct option_spec[]){
		{"format", 0, "FORMAT", "text, csv, tsv, markdown or json", set_format},
		{"output", 'o', "FILE", "write to FILE; its extension sets the format", set_output},
		{0}}};

const struct option_group select_flags = {
	"Output",
	(const struct option_spec[]){
		{"columns", 0, "A,B", "show these columns, or native metrics", add_columns},
		{"sort", 0, "COLUMN[:asc|:desc]", "sort; numbers go from the largest by default", set_sort},
		{"top", 0, "N", "keep the first N rows", set_top},
		{0}}};

const struct option_group row_options = {
	"Rows", (const struct option_spec[]){
				{"match", 0, "REGEX", "keep rows whose name matches", add_match},
				{"exclude", 0, "REGEX", "drop rows whose name matches", add_exclude},
				{"where", 0, "'COLUMN OP VALUE'",
                 "keep rows such as 'total>5ms' or 'status=slower'", add_where},
				{"rows", 0, "LIST", "keep the rows at these positions, such as 2,5-7", set_rows},
				{0}}};

const struct option_group run_options = {
	"Runs",
	(const struct option_spec[]){
		{"set", 0, "REGEX", "show only the sets that match", add_set},
		{"exclude-run", 0, "REGEX", "leave matching runs out of the means", add_excluded_run},
		{"merge", 0, NULL, "make one set of all runs of a profiler", set_merge},
		{"split", 0, NULL, "make each run a set", set_split},
		{"per-run", 0, NULL, "give one row for each run and name", set_per_run},
		{0}}};

const struct option_group grouping_options = {
	"Runs",
	(const struct option_spec[]){
		{"group", 0, "BY", "group kernels by name, base, category, shape or launch", set_group},
		{0}}};

const struct option_group trace_options = {
	"Traces",
	(const struct option_spec[]){
		{"range", 0, "REGEX", "count only work launched inside matching NVTX ranges", set_range},
		{"from", 0, "TIME", "count only events that start at TIME or later", set_from},
		{"to", 0, "TIME", "count only events that start before TIME", set_to},
		{0}}};

const struct option_group rule_options = {
	"Logs",
	(const struct option_spec[]){{"rules", 0, "FILE", "also use this rule file", add_rules}, {0}}};

const struct option_group log_options = {
	"Logs",
	(const struct option_spec[]){
		{"pattern", 0, "REGEX", "fill the matches view with this pattern's captures", set_pattern},
		{"follow", 0, NULL, "keep up with growing logs and new files", set_follow},
		{0}}};

const struct option_group single_view_options = {
	"For one view", (const struct option_spec[]){
						{"long", 0, NULL, "metrics: one row for each kernel and metric", set_long},
						{"kernel", 0, "CHOICE", "layers: busiest, last or a regex", set_kernel},
						{0}}};

const struct option_group event_cost_options = {
	"For one view",
	(const struct option_spec[]){
		{"marker", 0, "NAME", "event-cost: the kernel that opens an event", set_marker},
		{"sms", 0, "N", "event-cost: the GPU's multiprocessors", set_sms},
		{"threads-per-sm", 0, "N", "event-cost: the threads that each can hold", set_threads},
		{0}}};

const struct option_group loading_options = {
	"General", (const struct option_spec[]){
				   {"jobs", 'j', "N", "use N threads", set_jobs},
				   {"strict", 0, NULL, "exit with status 2 after any warning", set_strict},
				   {"convert", 0, NULL, "export Nsight Systems reports of any size", set_convert},
				   {"cache-dir", 0, "DIR", "keep those exports in DIR", set_cache},
				   {0}}};
