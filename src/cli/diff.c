#include "cli/diff.h"

#include "cli/batch.h"
#include "workspace/baseline.h"

static struct workspace *open_side(const struct invocation *invocation, char *const *paths,
                                   size_t count, struct names *names, struct error *err)
{
	struct settings settings;
	settings_copy(&settings, &invocation->settings);
	for (size_t i = 0; i < count; i++)
		strings_add(&settings.paths, paths[i]);
	struct workspace *workspace = workspace_open(&settings, names, err);
	settings_free(&settings);

	if (workspace && !batch_load(workspace, &invocation->query, err)) {
		workspace_close(workspace);
		return NULL;
	}
	if (workspace)
		batch_warn(workspace);
	return workspace;
}

static void aim_side(struct query *query, enum side side, const struct set *set)
{
	strings_free(&query->sides[side].sets);
	vec_add(&query->sides[side].sets, exact_pattern(set->name));
}

static void drop_set(struct sets *sets, const struct set *dropped)
{
	size_t kept = 0;
	vec_each(set, sets)
		if (strcmp((*set)->name, dropped->name) != 0)
			sets->items[kept++] = *set;
	sets->count = kept;
}

/* Settles what the options left open: by the rule for a base, or else of two sets, by their order.
 */
static bool choose_pair(struct query *query, struct sets *base, struct sets *new)
{
	const struct workspace *workspace = query->sides[BASE].workspace;
	bool was_open = base->count > 1 || new->count > 1;
	if (new->count == 1)
		drop_set(base, new->items[0]);

	const struct set *chosen = workspace_base_set(workspace, base);
	if (!chosen && base->count == SIDES && !query->sides[NEW].sets.count &&
	    !query->sides[BASE].sets.count)
		chosen = base->items[0];
	if (chosen)
		drop_set(new, chosen);
	if (!chosen || new->count != 1)
		return false;

	aim_side(query, BASE, chosen);
	aim_side(query, NEW, new->items[0]);
	if (was_open)
		complain("comparing set %s (base) with set %s (new)", chosen->name, new->items[0]->name);
	return true;
}

static bool split_one_folder(struct query *query, struct error *err)
{
	const struct workspace *workspace = query->sides[BASE].workspace;
	struct scope scopes[SIDES] = {0};
	bool found = true;
	for (enum side side = BASE; found && side < SIDES; side++)
		found = workspace_side_scope(workspace, query, side, &scopes[side], err);

	if (found && !choose_pair(query, &scopes[BASE].sets, &scopes[NEW].sets)) {
		char *names = sets_list(&workspace->model.sets);
		found = fail(err,
		             "with one path, --base-set and --new-set must each choose one of its sets: %s",
		             names);
		free(names);
	}

	scope_free(&scopes[BASE]);
	scope_free(&scopes[NEW]);
	return found;
}

static bool complete_query(struct invocation *invocation, struct error *err)
{
	struct query *query = &invocation->query;
	struct workspace *base = query->sides[BASE].workspace, *new = query->sides[NEW].workspace;
	if (!query->view)
		query->view = diff_default_view(&base->model, &new->model);
	query->needs = 0;

	return query_check(query, &invocation->settings, err) &&
	       workspace_may_write(base, invocation->output, err) &&
	       workspace_may_write(new, invocation->output, err) &&
	       (base != new || split_one_folder(query, err));
}

static int judge(const struct invocation *invocation, const struct table *table, struct error *err)
{
	const struct query *query = &invocation->query;
	if (invocation->strict && table->warnings.count) {
		error_set(err, "the sides differ, and --strict was given");
		return STATUS_ERROR;
	}
	if (batch_status(invocation, query->sides[NEW].workspace, err) != STATUS_OK ||
	    batch_status(invocation, query->sides[BASE].workspace, err) != STATUS_OK)
		return STATUS_ERROR;

	double limit_pct = (double)option_number(&query->options, &fail_above_option, NAN);
	return isnan(limit_pct) ? STATUS_OK : apply_gate(table, &query->select, limit_pct, err);
}

static int compare(const struct invocation *invocation, struct error *err)
{
	const struct query *query = &invocation->query;
	struct table *table = workspace_answer(query->sides[BASE].workspace, query, NULL, err);
	if (!table)
		return STATUS_ERROR;

	vec_each(warning, &table->warnings)
		complain("warning: %s", *warning);
	bool printed = batch_print(invocation, table, err);
	if (invocation->format != FORMAT_TEXT && invocation->format != FORMAT_MARKDOWN)
		complain("%s", text_str(&table->summary));

	int status = printed ? judge(invocation, table, err) : STATUS_ERROR;
	table_free(table);
	return status;
}

int run_diff(struct invocation *invocation, size_t first, struct error *err)
{
	struct query *query = &invocation->query;
	const char *view = invocation_value(invocation, "view");
	size_t paths = invocation->operands.count - first;
	query->is_diff = true;
	if (!view && invocation->settings.pattern)
		view = view_flagged(VIEW_OF_PATTERN)->name;
	if (view &&
	    (!(query->view = view_named(view, err)) || !query_check(query, &invocation->settings, err)))
		return STATUS_ERROR;
	bool has_one_workspace = paths == 1 || (paths && invocation_value(invocation, "together"));
	if (!has_one_workspace && paths != SIDES) {
		error_set(err, "diff takes two paths, or one that has two sets");
		return STATUS_ERROR;
	}

	/* So that the files are read once, although they decide the view. */
	if (!query->view)
		query->needs = diff_needs(NULL);

	struct names *names = names_new();
	char **path = invocation->operands.items + first;
	struct workspace *base = open_side(invocation, path, has_one_workspace ? paths : 1, names, err);
	struct workspace *new = base;
	if (base && !has_one_workspace)
		new = open_side(invocation, &path[NEW], 1, names, err);
	query->sides[BASE].workspace = base;
	query->sides[NEW].workspace = new;
	int status = new &&complete_query(invocation, err) ? compare(invocation, err) : STATUS_ERROR;

	if (new != base)
		workspace_close(new);
	workspace_close(base);
	names_free(names);
	return status;
}

static int run(struct invocation *invocation, struct error *err)
{
	return run_diff(invocation, 0, err);
}

static const struct option_spec side_specs[] = {
	{.name = "view", .argument = "VIEW", .help = "compare this view; the default is kernels"},
	{.name = "new-set",
     .argument = "REGEX",
     .help = "choose the new side's set",
     IN(STORE_EACH, query.sides[NEW].sets)},
	{.name = "together", .help = "read all the paths as one, and compare two of their sets"},
	{0},
};

static const struct option_spec pattern_specs[] = {
	{.name = "pattern",
     .argument = "REGEX",
     .help = "compare this pattern's captures, as the matches view",
     .is_pattern = true,
     IN(STORE_TEXT, settings.pattern)},
	{0},
};

static const struct option_group pattern_options = {.title = "Comparing", .options = pattern_specs};

/* A view's own options, as far as they mean something to its diff. */
static bool is_for_one_diff(const struct view *view, const struct view_option *option)
{
	return view->compare && !option->heading && !option->write &&
	       !(option->flags & OPTION_NOT_IN_DIFF);
}

const struct option_group side_options = {.title = "Comparing", .options = side_specs};
const struct option_group comparing_options = {.listed = diff_option_list,
                                               .takes = is_for_one_diff};

const struct command diff_command = {
	.name = "diff",
	.usage = "[OPTION]... BASE [NEW]",
	.summary = "Compare two paths, or two sets of one path.",
	.groups = (const struct option_group *const[]){&side_options, &comparing_options,
                                                   &destination_options, &select_flags,
                                                   &row_options, &shape_options, &run_options,
                                                   &shared_view_options, &rule_options,
                                                   &pattern_options, &loading_options, NULL},
	.run = run,
};
