#include "cli/diff.h"

#include "cli/batch.h"
#include "views/short_names.h"

enum { SIDE_COUNT = 2 };

struct diff_side {
	struct workspace *workspace;
	struct query query;
	struct scope scope;
};

static bool read_percent(const struct invocation *invocation, const char *option, double *percent,
                         struct error *err)
{
	const char *text = invocation_value(invocation, option);
	struct span digits = span_of(text);
	long double value;
	span_chop(&digits, "%");
	if (!text)
		return true;
	if (number_parse(digits, STYLE_UNGROUPED, 1, &value) != NUMBER_OK || value < 0)
		return fail(err, "--%s takes a percentage such as 5, not '%s'", option, text);
	*percent = (double)value;
	return true;
}

static bool read_options(struct invocation *invocation, struct diff_options *options,
                         struct error *err)
{
	const char *by = invocation_value(invocation, "by"),
			   *view = invocation_value(invocation, "view");
	struct query *query = &invocation->query;
	*options = (struct diff_options){.by_total = same_string(by, "total"),
	                                 .threshold_pct = DEFAULT_THRESHOLD_PCT,
	                                 .fail_above_pct = NAN};
	if (by && !options->by_total && strcmp(by, "avg") != 0)
		return fail(err, "--by takes avg or total, not '%s'", by);
	if (query->options.per_run)
		return fail(err, "--per-run does not apply to a diff");
	if (view && !(query->view = view_named(view, err)))
		return false;
	if (view && !view_can_diff(query->view))
		return fail(err, "the %s view has no diff; choose a timing view, metrics or tuning", view);
	return read_percent(invocation, "threshold", &options->threshold_pct, err) &&
	       read_percent(invocation, "min-share", &options->min_share_pct, err) &&
	       read_percent(invocation, "fail-above", &options->fail_above_pct, err);
}

static bool open_side(struct diff_side *side, const struct invocation *invocation, const char *path,
                      struct names *names, struct error *err)
{
	struct settings settings;
	settings_copy(&settings, &invocation->settings);
	strings_add(&settings.paths, path);
	side->workspace = workspace_open(&settings, names, err);
	settings_free(&settings);
	return side->workspace && batch_load(side->workspace, &invocation->query, err);
}

static bool has_times(const struct model *model)
{
	vec_each(run, &model->runs)
		if (!isnan(run_total(*run, PART_KERNELS)))
			return true;
	return false;
}

/* If one side has lost its kernels, that is the thing to say, so the other's are enough. */
static const struct view *default_view(const struct diff_side *sides)
{
	const struct model *base = &sides[0].workspace->model, *new = &sides[1].workspace->model;
	if (has_times(base) || has_times(new))
		return &kernels_view;
	for (const struct view *const *view = all_views; *view; view++)
		if (*view != &kernels_view && view_can_diff(*view) && view_has_data(*view, base) &&
		    view_has_data(*view, new))
			return *view;
	return &kernels_view;
}

static bool find_scopes(struct diff_side *sides, struct invocation *invocation, struct error *err)
{
	static const char *const set_options[SIDE_COUNT] = {"base-set", "new-set"},
							 *const side_names[SIDE_COUNT] = {"base", "new"};
	struct query *query = &invocation->query;
	if (!query->view)
		query->view = default_view(sides);
	if (!query_check(query, &invocation->settings, err))
		return false;
	if (query->view == &metrics_view && invocation_value(invocation, "fail-above"))
		return fail(err, "--fail-above does not apply to metrics, which have no slower or faster");
	for (size_t i = 0; i < SIDE_COUNT; i++) {
		query_copy(&sides[i].query, query);
		if (invocation_value(invocation, set_options[i]))
			strings_free(&sides[i].query.sets);
		invocation_values(invocation, set_options[i], &sides[i].query.sets);
		if (!workspace_scope(sides[i].workspace, &sides[i].query, &sides[i].scope, err))
			return fail(err, "the %s side cannot be compared: %s", side_names[i], err->message);
	}
	return workspace_may_write(sides[0].workspace, invocation->output, err) &&
	       workspace_may_write(sides[1].workspace, invocation->output, err);
}

/* A folder with just two sets needs no choosing. */
static bool split_one_folder(struct diff_side *sides, const struct invocation *invocation,
                             struct error *err)
{
	struct sets *base = &sides[0].scope.sets, *new = &sides[1].scope.sets;
	if (!invocation_value(invocation, "base-set") && !invocation_value(invocation, "new-set") &&
	    base->count == 2) {
		base->count = new->count = 1;
		new->items[0] = new->items[1];
		complain("comparing set %s (base) with set %s (new)", base->items[0]->name,
		         new->items[0]->name);
	}
	if (base->count == 1 && new->count == 1 && base->items[0] != new->items[0])
		return true;
	char *names = sets_list(&sides[0].workspace->model.sets);
	error_set(err, "with one path, --base-set and --new-set must each choose one of its sets: %s",
	          names);
	free(names);
	return false;
}

static int compare(const struct diff_side *sides, struct invocation *invocation,
                   const struct diff_options *options, struct error *err)
{
	struct verdict verdict = {0};
	struct table *table = diff_build(&sides[0].scope, &sides[1].scope, options, &verdict, err);
	bool for_people = invocation->format == FORMAT_TEXT || invocation->format == FORMAT_MARKDOWN;
	int status = STATUS_ERROR;
	vec_each(warning, &verdict.warnings) {
		complain("warning: %s", *warning);
		if (table && for_people)
			strings_addf(&table->remarks, "Warning: %s.", *warning);
	}
	if (table)
		offer_short_names(table, &invocation->query.select);
	if (table && batch_print(invocation, table, err)) {
		status = batch_status(invocation, sides[1].workspace, err);
		if (status == STATUS_OK)
			status = batch_status(invocation, sides[0].workspace, err);
		if (invocation->strict && verdict.warnings.count) {
			error_set(err, "the sides differ, and --strict was given");
			status = STATUS_ERROR;
		}
	}
	if (table && !for_people)
		complain("%s", text_str(&table->summary));
	if (status == STATUS_OK && !isnan(options->fail_above_pct))
		status = apply_gate(table, &verdict.failing, &invocation->query.select,
		                    options->fail_above_pct, err);
	vec_free(&verdict.failing);
	strings_free(&verdict.warnings);
	table_free(table);
	return status;
}

int run_diff(struct invocation *invocation, size_t first, struct error *err)
{
	size_t paths = invocation->operands.count - first;
	struct diff_side sides[SIDE_COUNT] = {0};
	struct diff_options options;
	struct names *names = names_new();
	bool ready =
		read_options(invocation, &options, err) &&
		(paths == 1 || paths == 2 || fail(err, "diff takes two paths, or one that has two sets"));
	for (size_t i = 0; ready && i < paths; i++) {
		ready = open_side(&sides[i], invocation, invocation->operands.items[first + i], names, err);
		if (ready)
			batch_warn(sides[i].workspace);
	}
	if (paths == 1)
		sides[1].workspace = sides[0].workspace;
	ready = ready && find_scopes(sides, invocation, err) &&
	        (paths == 2 || split_one_folder(sides, invocation, err));
	int status = ready ? compare(sides, invocation, &options, err) : STATUS_ERROR;
	for (size_t i = 0; i < SIDE_COUNT; i++) {
		scope_free(&sides[i].scope);
		query_free(&sides[i].query);
		workspace_close(i < paths ? sides[i].workspace : NULL);
	}
	names_free(names);
	return status;
}

static int run(struct invocation *invocation, struct error *err)
{
	return run_diff(invocation, 0, err);
}

const struct option_group comparing_options = {
	"Comparing",
	(const struct option_spec[]){
		{"view", 0, "VIEW", "compare this view; the default is kernels", NULL},
		{"by", 0, "avg|total", "judge time per call (the default), or total time", NULL},
		{"threshold", 0, "PCT", "a smaller change is the same; the default is 5", NULL},
		{"fail-above", 0, "PCT", "exit with status 1 if a row is slower by more", NULL},
		{"min-share", 0, "PCT", "rows with a smaller share of the time cannot fail", NULL},
		{"base-set", 0, "REGEX", "choose the base side's set", NULL},
		{"new-set", 0, "REGEX", "choose the new side's set", NULL},
		{0}}};

const struct command diff_command = {
	.name = "diff",
	.usage = "[OPTION]... BASE [NEW]",
	.summary = "Compare two paths, or two sets of one path.",
	.groups = (const struct option_group *const[]){&comparing_options, &destination_options,
                                                   &select_flags, &row_options, &run_options,
                                                   &grouping_options, &trace_options, &rule_options,
                                                   &loading_options, NULL},
	.run = run,
};
