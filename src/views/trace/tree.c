/* Time by path of ranges, operators and kernels: for a whole run or a step, top down or inverted.
 */
#include "analysis/trace/tree.h"

#include "views/compare/comparison.h"
#include "views/trace/shared.h"

const struct view_option per_step_option = {
	.name = "per-step",
	.help = "give the mean of one step: of --steps, or else of the steady ones",
};

const struct view_option invert_option = {
	.name = "invert",
	.help = "put kernels at the top, and below each what launched it",
};

enum {
	SET,
	RUN,
	PATH,
	NAME,
	DEPTH,
	CALLS,
	CPU,
	GPU,
	SELF_GPU,
	KERNELS,
	SHARE,
	KIND,
	STEPS,
	COLUMNS
};

/* A row holds those below it, so only the self times add up. */
static const struct column_spec columns[COLUMNS] = {
	[SET] = SET_COLUMN,
	[RUN] = RUN_COLUMN(COLUMN_EXTRA),
	[PATH] = {.name = "path",
              .title = "Path",
              .flags = COLUMN_PATH | COLUMN_UNSHOWN,
              .role = ROLE_IDENTITY},
	[NAME] = {.name = "name", .title = "Name", .flags = COLUMN_KEY | COLUMN_LABEL, .priority = 1},
	[DEPTH] = {.name = "depth",
               .title = "Depth",
               .quantity = QUANTITY_ID,
               .flags = COLUMN_UNSHOWN,
               .role = ROLE_DEPTH,
               .combine = COMBINE_SAME},
	[CALLS] = {.name = "calls",
               .title = "Calls",
               .quantity = QUANTITY_COUNT,
               .priority = 4,
               .combine = COMBINE_SUM},
	[CPU] = {.name = "cpu_ns",
             .title = "Host",
             .quantity = QUANTITY_TIME,
             .priority = 3,
             .combine = COMBINE_OVERLAP},
	[GPU] = {.name = "gpu_ns",
             .title = "GPU time",
             .quantity = QUANTITY_TIME,
             .flags = COLUMN_MEASURE,
             .priority = 1,
             .combine = COMBINE_OVERLAP},
	[SELF_GPU] = TIME_COLUMN("self_gpu_ns", "Own GPU", 6),
	[KERNELS] = {.name = "kernels",
                 .title = "Launches",
                 .quantity = QUANTITY_COUNT,
                 .priority = 5,
                 .combine = COMBINE_OVERLAP},
	[SHARE] = {.name = "share_pct",
               .title = "Share",
               .quantity = QUANTITY_PERCENT,
               .flags = COLUMN_EXTRA | COLUMN_BAR,
               .priority = 2},
	[KIND] = {.name = "kind", .title = "Kind", .flags = COLUMN_EXTRA},
	[STEPS] = {.name = "steps", .title = "Mean of steps", .flags = COLUMN_EXTRA},
};

static const char *const kind_names[] = {
	[NODE_SPAN] = "span", [NODE_OUTSIDE] = "outside", [NODE_KERNEL] = "kernel",
	[NODE_COPY] = "copy", [NODE_GRAPH] = "graph",
};

static const char inverted_title[] = "Inverted tree";

/* The tree of a set, or of one run. */
struct forest {
	struct tree tree;
	size_t runs;
	const char *step_list;     /* NULL unless its figures are those of one step */
	struct doubles step_times; /* of the steps that they are the mean of */
};

static bool add_run(struct forest *forest, struct table *table, const struct scope *scope,
                    const struct run *run, struct error *err)
{
	struct tree tree = {0}, inverted = {0};
	struct steps steps = {0};
	struct event_filter filter = scope->filter;
	bool valid;
	if (forest->step_list) {
		filter.steps = forest->step_list;
		valid = scope_find_steps(scope, run, &steps, table, err);
		if (valid)
			tree_of_steps(&tree, run, &filter, &steps);
	} else {
		valid = tree_of_run(&tree, run, filter.step, err);
	}
	vec_each(step, &steps)
		vec_add(&forest->step_times, (double)(step->time.end - step->time.start));

	bool inverts = option_given(scope->options, &invert_option);
	if (inverts)
		tree_invert(&inverted, &tree);
	tree_add_run(&forest->tree, inverts ? &inverted : &tree, (double)MAX(steps.count, 1));
	forest->runs += tree.nodes.count > 0;

	if (!run_has_spans(run))
		remark_on_missing_ranges(table, run);
	else
		remark_on_missing_calls(table, run, "it is all (outside)");

	tree_free(&inverted);
	tree_free(&tree);
	steps_free(&steps);
	return valid;
}

static void put_rows(struct table *table, const struct run_group *group,
                     const struct forest *forest)
{
	const struct tree *tree = &forest->tree;
	double whole = 0;
	vec_each(node, &tree->nodes)
		if (node->parent == NO_INDEX)
			whole += fmax(node->figures[NODE_GPU], 0);

	struct ids order = tree_order(tree);
	struct text path = {0};
	vec_each(index, &order) {
		const struct tree_node *node = &tree->nodes.items[*index];
		tree_path(tree, *index, &path);
		table_add_row(table);
		table_put_text(table, SET, group->set->name);
		table_put_text(table, RUN, group->run_name);
		table_put_span(table, PATH, text_span(&path));
		table_put_text(table, NAME, node->name);
		table_put_integer(table, DEPTH, node->depth);
		for (enum node_figure figure = 0; figure < NODE_FIGURES; figure++)
			table_put_number(table, CALLS + figure, node_mean(node, figure));
		table_put_number(table, SHARE, 100 * node->figures[NODE_GPU] / whole);
		table_put_text(table, KIND, kind_names[node->kind]);
		table_put_text(table, STEPS, forest->step_list);
	}

	if (tree->too_deep)
		strings_addf(&table->remarks,
		             "%s: what is nested over %d deep counts in the range around it",
		             group->set->name, TREE_DEPTH_LIMIT);
	text_free(&path);
	vec_free(&order);
}

/* As "step 182 ms ±0.3% × 10". */
static void describe_steps(struct text *summary, const struct forest *forest)
{
	struct moments times = {0};
	vec_each(time, &forest->step_times)
		moments_add(&times, *time);

	text_addf(summary, "step %s", quantity_text(QUANTITY_TIME, moments_mean(&times)).text);
	if (times.count > 1 && times.mean > 0)
		text_addf(summary, " ±%s",
		          quantity_text(QUANTITY_PERCENT, 100 * moments_sd(&times) / times.mean).text);
	text_addf(summary, " × %s",
	          quantity_text(QUANTITY_COUNT, (double)times.count / (double)forest->runs).text);
}

static bool add_group(struct table *table, const struct scope *scope, const struct run_group *group,
                      bool is_alone, struct error *err)
{
	struct forest forest = {0};
	if (option_given(scope->options, &per_step_option))
		forest.step_list = scope->filter.steps ? scope->filter.steps : "steady";

	bool valid = true;
	vec_each(run, &group->runs)
		if (valid && run_has_events_or_outline(*run) && !progress_cancelled(scope->progress))
			valid = add_run(&forest, table, scope, *run, err);
	put_rows(table, group, &forest);

	if (is_alone && forest.step_times.count)
		describe_steps(&table->summary, &forest);
	else if (forest.step_list && !forest.step_times.count)
		strings_addf(&table->remarks, "left out of %s: " NO_STEPS, group->set->name);

	tree_free(&forest.tree);
	vec_free(&forest.step_times);
	return valid;
}

static struct table *build(const struct scope *scope, struct error *err)
{
	bool inverts = option_given(scope->options, &invert_option);
	struct table *table =
		table_new(inverts ? inverted_title : scope->view->title, columns, COLUMNS);
	table->reading_order = "name,set,run,gpu_ns,share_pct,cpu_ns,calls,kernels,self_gpu_ns";
	table->chart = (struct chart_layout){.categories = "path", .series = "set,run"};
	if (option_given(scope->options, &per_run_option))
		show_column(table, RUN);

	struct run_groups groups = scope_run_groups(scope);
	bool valid = true;
	vec_each(group, &groups)
		valid = valid && add_group(table, scope, group, groups.count == 1, err);
	vec_free(&groups);

	bool per_step = option_given(scope->options, &per_step_option);
	if (!table->summary.len)
		text_addf(&table->summary, "%zu%s", table->row_count, per_step ? " · per step" : "");
	if (valid && per_step && !table->row_count) {
		error_set(err, "no data for a step's tree: " NO_STEPS);
		err->code = ERROR_NO_DATA;
		valid = false;
	}

	if (valid)
		return table_or_no_data(table, scope, err);
	table_free(table);
	return NULL;
}

/* An inverted path is only the inner end of a real one, so it leads nowhere. */
static bool open_work(const struct table *table, size_t row, struct link *link)
{
	const char *kind = table_text(table, KIND, row), *name = table_text(table, NAME, row);
	if (table->title == inverted_title || !(table_number(table, GPU, row) > 0) ||
	    same_string(kind, kind_names[NODE_GRAPH]))
		return false;

	bool has_kernels = table_number(table, KERNELS, row) > 0;
	link_to_run(link, has_kernels ? &kernels_view : &memory_view, table, row);
	option_set(&link->options, &path_option, table_text(table, PATH, row));
	if (table_text(table, STEPS, row))
		option_set(&link->options, &steps_option, table_text(table, STEPS, row));

	/* One kernel has more to tell by its shapes. */
	if (same_string(kind, kind_names[NODE_KERNEL]))
		option_set_number(&link->options, &group_option, GROUP_SHAPE);
	else
		string_replace(&link->caption, name);
	return true;
}

const struct view tree_view = {
	.name = "tree",
	.title = "Tree",
	.summary = "GPU and host time by path of ranges, operators and kernels",
	TIMELINE_VIEW,
	.options = OPTION_LIST(&per_step_option, &invert_option, &per_run_option, EVENT_FILTERS),
	.hints = "Enter kernels",
	.set_has = set_has_timeline,
	.build = build,
	.compare = compare_tree,
	.open = open_work,
};
