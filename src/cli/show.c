#include "cli/show.h"

#include "base/os/outfile.h"
#include "cli/diff.h"
#include "views/timeline/timeline.h"

/* The given option that prints a document in place of the table, or NULL. */
static const struct view_option *document_option(const struct query *query)
{
	vec_each(value, &query->options)
		if (value->option->write)
			return value->option;
	return NULL;
}

static bool print_document(const struct invocation *invocation, const struct workspace *workspace,
                           struct error *err)
{
	struct text document = {0};
	struct strings remarks = {0};
	struct scope scope;
	bool printed = workspace_scope(workspace, &invocation->query, &scope, err) &&
	               document_option(&invocation->query)->write(&scope, &document, &remarks, err) &&
	               outfile_write(invocation->output, text_span(&document), err);
	vec_each(remark, &remarks)
		complain("%s", *remark);

	scope_free(&scope);
	strings_free(&remarks);
	text_free(&document);
	return printed;
}

static bool print_view(struct invocation *invocation, struct workspace *workspace,
                       struct error *err)
{
	struct query *query = &invocation->query;
	if (!query->view) {
		query->view = invocation->settings.pattern ? view_flagged(VIEW_OF_PATTERN)
		                                           : workspace_first_view(workspace);
		if (!query->view)
			return workspace_fail_empty(workspace, err);
		if (!query_check(query, &invocation->settings, err) || !batch_load(workspace, query, err))
			return false;
	}
	if (!workspace_may_write(workspace, invocation->output, err))
		return false;
	if (document_option(query))
		return print_document(invocation, workspace, err);
	if (!invocation->output && terminal_width())
		option_set_number(&query->options, &text_width_option, terminal_width());

	struct table *table = workspace_answer(workspace, query, NULL, err);
	bool printed = table && batch_print(invocation, table, err);
	table_free(table);
	return printed;
}

int show_view(struct invocation *invocation, size_t first, struct error *err)
{
	/* --strict vouches for every file. */
	invocation->settings.one_answer = !invocation->strict;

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
	const struct view_option *document = document_option(&invocation->query);
	char *not_of_runs = xasprintf("does not apply to the %s view", view->name);
	char *no_rows = xasprintf("does not go with --%s", document ? document->name : "");

	bool valid = refuse(invocation, &side_options, "applies only to a diff", err);
	if (!(view->flags & (VIEW_OF_SETS | VIEW_OF_NOTES)))
		valid = valid && refuse(invocation, &run_options, not_of_runs, err);
	if (document)
		valid = valid && refuse(invocation, &row_options, no_rows, err) &&
		        refuse(invocation, &shape_options, no_rows, err) &&
		        refuse(invocation, &select_flags, no_rows, err) &&
		        refuse(invocation, &log_options, no_rows, err) &&
		        (option_is_listed(view->options, document) ||
		         fail(err, "--%s %s", document->name, not_of_runs));

	free(not_of_runs);
	free(no_rows);
	return valid;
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

static bool writes_document(const struct view *view, const struct view_option *option)
{
	(void)view;
	return option->write;
}

static const struct option_group document_options = {.takes = writes_document};

const struct command show_command = {
	.name = "show",
	.usage = "VIEW [OPTION]... PATH...",
	.summary = "Print one view.",
	.groups =
		(const struct option_group *const[]){&destination_options, &select_flags, &row_options,
                                             &shape_options, &run_options, &shared_view_options,
                                             &rule_options, &log_options, &single_view_options,
                                             &document_options, &loading_options, NULL},
	.names_view = true,
	.run = run_show,
};
