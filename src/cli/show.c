#include "cli/show.h"

#include "base/os/outfile.h"
#include "cli/diff.h"
#include "views/logs/nvme_recommend.h"

static bool print_recommendation(const struct invocation *invocation,
                                 const struct workspace *workspace, struct error *err)
{
	struct text json = {0};
	struct strings remarks = {0};
	struct scope scope;
	bool printed = workspace_scope(workspace, &invocation->query, &scope, err) &&
	               nvme_recommend(&workspace->model, &json, &remarks, err) &&
	               outfile_write(invocation->output, text_span(&json), err);
	vec_each(remark, &remarks)
		complain("%s", *remark);
	scope_free(&scope);
	strings_free(&remarks);
	text_free(&json);
	return printed;
}

static bool print_view(struct invocation *invocation, struct workspace *workspace,
                       struct error *err)
{
	struct query *query = &invocation->query;
	if (!query->view) {
		query->view =
			invocation->settings.pattern ? &matches_view : workspace_first_view(workspace);
		if (!query->view)
			return workspace_fail_empty(workspace, err);
		if (!query_check(query, &invocation->settings, err) || !batch_load(workspace, query, err))
			return false;
	}
	if (!workspace_may_write(workspace, invocation->output, err))
		return false;
	if (invocation_value(invocation, "recommend"))
		return print_recommendation(invocation, workspace, err);
	struct table *table = workspace_table(workspace, query, err);
	bool printed = table && batch_print(invocation, table, err);
	table_free(table);
	return printed;
}

int show_view(struct invocation *invocation, size_t first, struct error *err)
{
	struct workspace *workspace = batch_open(invocation, first, err);
	int status = STATUS_ERROR;
	if (workspace && invocation->settings.follow)
		status = show_following(invocation, workspace, err);
	else if (workspace && print_view(invocation, workspace, err))
		status = batch_status(invocation, workspace, err);
	workspace_close(workspace);
	return status;
}

static bool refuse(const struct invocation *invocation, const struct option_group *group,
                   const char *why, struct error *err)
{
	for (const struct option_spec *option = group->options; option->name; option++)
		if (invocation_value(invocation, option->name))
			return fail(err, "--%s %s", option->name, why);
	return true;
}

/* Options that the query does not carry, so that query_check() cannot judge them. */
static bool check_options(const struct invocation *invocation, struct error *err)
{
	const struct view *view = invocation->query.view;
	bool of_runs = view->accepts & ACCEPTS_SETS || view == &notes_view;
	const struct {
		const char *name;
		bool applies;
	} options[] = {{"recommend", view == &nvme_view},
	               {"merge", of_runs},
	               {"split", of_runs},
	               {"exclude-run", of_runs}};
	for (size_t i = 0; i < ARRAY_LEN(options); i++)
		if (!options[i].applies && invocation_value(invocation, options[i].name))
			return fail(err, "--%s does not apply to the %s view", options[i].name, view->name);
	if (invocation_value(invocation, "recommend") &&
	    !(refuse(invocation, &row_options, "does not go with --recommend", err) &&
	      refuse(invocation, &select_flags, "does not go with --recommend", err) &&
	      refuse(invocation, &log_options, "does not go with --recommend", err)))
		return false;
	return refuse(invocation, &comparing_options, "applies only to a diff", err);
}

int run_show(struct invocation *invocation, struct error *err)
{
	struct query *query = &invocation->query;
	if (!invocation->operands.count) {
		error_set(err, "name a view, as in 'profsift %s kernels DIR'; --help lists them",
		          invocation->command->name);
		return STATUS_ERROR;
	}
	query->view = view_named(invocation->operands.items[0], err);
	if (!query->view || !query_check(query, &invocation->settings, err) ||
	    !check_options(invocation, err))
		return STATUS_ERROR;
	return show_view(invocation, 1, err);
}

static const struct option_group nvme_options = {
	"For one view",
	(const struct option_spec[]){
		{"recommend", 0, NULL, "nvme: print DeepSpeed's aio block for the best pair", NULL}, {0}}};

const struct command show_command = {
	.name = "show",
	.usage = "VIEW [OPTION]... PATH...",
	.summary = "Print one view.",
	.groups = (const struct option_group *const[]){&destination_options, &select_flags,
                                                   &row_options, &run_options, &grouping_options,
                                                   &trace_options, &rule_options, &log_options,
                                                   &single_view_options, &event_cost_options,
                                                   &nvme_options, &loading_options, NULL},
	.run = run_show,
};
