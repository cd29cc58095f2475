/* The diff of the tree: which phase, operator or kernel a change lies in. */
#include "base/text/utf8.h"
#include "names/signature.h"
#include "views/compare/timed_rows.h"

/* A row's time is on one of these clocks, and the other's is shown beside it. */
enum clock { ON_GPU, ON_HOST, CLOCKS };

static const char *const clock_names[CLOCKS] = {"gpu_ns", "cpu_ns"};
static const enum node_figure clock_figures[CLOCKS] = {NODE_GPU, NODE_CPU};

enum { PATH, DEPTH, BASE_HOST, NEW_HOST, HOST_DELTA, COLUMNS };

#define HOST_COLUMN(column_name, column_title, column_flags, place)                                \
	{                                                                                              \
		.name = (column_name), .title = (column_title), .quantity = QUANTITY_TIME,                 \
		.flags = (column_flags), .priority = (place), .combine = COMBINE_OVERLAP                   \
	}

static const struct column_spec columns[COLUMNS] = {
	[PATH] = {.name = "path", .title = "Path", .flags = COLUMN_PATH, .role = ROLE_IDENTITY},
	[DEPTH] = {.name = "depth",
               .title = "Depth",
               .quantity = QUANTITY_ID,
               .role = ROLE_DEPTH,
               .combine = COMBINE_SAME},
	[BASE_HOST] = HOST_COLUMN("base_cpu_ns", "Base host", 0, 12),
	[NEW_HOST] = HOST_COLUMN("new_cpu_ns", "New host", 0, 12),
	[HOST_DELTA] = HOST_COLUMN("delta_cpu_ns", "Δ host", COLUMN_SIGNED, 2),
};

struct path_times {
	struct moments sides[SIDES][CLOCKS];
	bool on_side[SIDES];
};

/* The paths of one pair of sets. Node n has the row first_row + n. */
struct merged {
	const struct set_pair *pair;
	struct tree tree;
	VEC(struct path_times) times;
	size_t first_row;
};

struct builder {
	struct timed_rows rows;
	VEC(struct merged) trees;
	size_t judged; /* an enum clock */
	bool per_step;
};

static void observe(struct builder *builder, struct merged *merged, enum side side, uint32_t place,
                    const struct tree_node *node, double steps)
{
	struct path_times *times = &merged->times.items[place];
	times->on_side[side] = true;
	for (enum clock clock = 0; clock < CLOCKS; clock++)
		moments_add(&times->sides[side][clock], node->figures[clock_figures[clock]] / steps);

	double total = node->figures[clock_figures[builder->judged]] / steps;
	double calls = node->figures[NODE_CALLS] / steps;
	if (total > 0)
		timed_rows_observe(&builder->rows, merged->first_row + place, side,
		                   &(struct run_share){.total = total,
		                                       .calls = calls,
		                                       .timed_total = total,
		                                       .timed_calls = isnan(calls) ? 1 : calls});
}

static void merge_run(struct builder *builder, struct merged *merged, enum side side,
                      const struct tree *tree, double steps)
{
	struct ids places = {0};
	vec_each(node, &tree->nodes) {
		uint32_t *place = vec_push(&places, NO_INDEX);
		if (!node->runs)
			continue;

		uint32_t parent = node->parent == NO_INDEX ? NO_INDEX : places.items[node->parent];
		*place = tree_child(&merged->tree, parent, node->kind, span_of(node->name));
		if (*place == merged->times.count) {
			vec_add(&merged->times, (struct path_times){0});
			timed_rows_add(&builder->rows, merged->pair, node->name);
		}
		observe(builder, merged, side, *place, node, steps);
	}
	vec_free(&places);
}

static void add_run(struct builder *builder, struct merged *merged, enum side side,
                    const struct run *run)
{
	const struct scope *scope = builder->rows.comparison->scopes[side];
	struct event_filter filter = scope->filter;
	struct tree tree = {0}, inverted = {0};
	struct steps steps = {0};
	struct error seen_before = {0};

	if (builder->per_step) {
		filter.steps = filter.steps ? filter.steps : "steady";
		if (run_find_steps(run, filter.step, &steps, &seen_before))
			tree_of_steps(&tree, run, &filter, &steps);
	} else {
		tree_of_run(&tree, run, filter.step, &seen_before);
	}

	bool inverts = option_given(scope->options, &invert_option);
	if (inverts)
		tree_invert(&inverted, &tree);
	merge_run(builder, merged, side, inverts ? &inverted : &tree, (double)MAX(steps.count, 1));

	tree_free(&inverted);
	tree_free(&tree);
	steps_free(&steps);
	error_clear(&seen_before);
}

static double delta_of(const struct merged *merged, uint32_t node, enum clock clock)
{
	const struct path_times *times = &merged->times.items[node];
	long double base = moments_mean(&times->sides[BASE][clock]);
	long double new = moments_mean(&times->sides[NEW][clock]);
	return (double)((times->on_side[NEW] ? new : 0) - (times->on_side[BASE] ? base : 0));
}

static void set_shares(struct builder *builder, const struct merged *merged)
{
	if (!merged->times.count)
		return;

	struct timed_row *rows = builder->rows.items + merged->first_row;
	for (enum side side = BASE; side < SIDES; side++) {
		struct moments whole = {0};
		for (size_t i = 0; i < merged->times.count; i++)
			if (merged->tree.nodes.items[i].parent == NO_INDEX)
				moments_add(&whole, moments_mean(&rows[i].sides[side].totals));

		for (size_t i = 0; i < merged->times.count; i++)
			rows[i].sides[side].share_pct =
				(double)(100 * moments_mean(&rows[i].sides[side].totals) / whole.sum);
	}
}

static void add_pair(struct builder *builder, const struct set_pair *pair)
{
	const struct progress *progress = builder->rows.comparison->scopes[BASE]->progress;
	struct merged *merged =
		vec_push(&builder->trees, (struct merged){.pair = pair, .first_row = builder->rows.count});

	for (enum side side = BASE; side < SIDES; side++)
		vec_each(run, &pair->sets[side]->runs)
			if (run_has_events_or_outline(*run) && !progress_cancelled(progress))
				add_run(builder, merged, side, *run);
	set_shares(builder, merged);

	/* tree_order() then puts first the siblings that changed most, on either clock. */
	for (uint32_t i = 0; i < merged->times.count; i++) {
		struct tree_node *node = &merged->tree.nodes.items[i];
		node->runs = 1;
		node->figures[NODE_GPU] =
			fmax(fabs(delta_of(merged, i, ON_GPU)), fabs(delta_of(merged, i, ON_HOST)));
	}
}

static double top_delta(const struct merged *merged, enum clock clock)
{
	struct moments sum = {0};
	for (uint32_t i = 0; i < merged->times.count; i++)
		if (merged->tree.nodes.items[i].parent == NO_INDEX)
			moments_add(&sum, delta_of(merged, i, clock));
	return (double)moments_sum(&sum);
}

/* The deepest path that holds over half of a change, and the most of those beside it. */
static uint32_t find_cause(const struct merged *merged, enum clock clock, double change)
{
	uint32_t cause = NO_INDEX;
	for (bool deeper = true; deeper;) {
		uint32_t parent = cause;
		double most = 0.5;
		for (uint32_t i = 0; i < merged->times.count; i++) {
			double part = delta_of(merged, i, clock) / change;
			if (merged->tree.nodes.items[i].parent == parent && part > most) {
				cause = i;
				most = part;
			}
		}
		deeper = cause != parent;
	}
	return cause;
}

/* Long names and long paths keep their ends. */
static void write_short_path(struct text *out, const struct tree *tree,
                             const struct tree_node *node)
{
	enum { LEVELS = 4, NAME_WIDTH = 40 };
	const struct tree_node *nodes[LEVELS];
	size_t count = 0;
	for (; node && count < LEVELS; node = node_parent(tree, node))
		nodes[count++] = node;

	text_add(out, node ? ELLIPSIS : "");
	while (count--) {
		struct span name = span_of(nodes[count]->name);
		if (nodes[count]->kind == NODE_KERNEL)
			name = signature_parse(name).base;

		struct span head = utf8_head(name, NAME_WIDTH);
		text_separate(out, PATH_SEPARATOR);
		text_addf(out, "%.*s%s", SPAN_ARG(head), head.len < name.len ? ELLIPSIS : "");
	}
}

/* The host's time also grows where it waits for the GPU, so it is blamed only if the GPU is not. */
static void name_cause(const struct builder *builder, const struct merged *merged)
{
	const struct comparison *comparison = builder->rows.comparison;
	const struct end_to_end *results = merged->pair->results;
	const struct moments *base = builder->per_step ? results[BASE].step : results[BASE].whole;
	const struct moments *new = builder->per_step ? results[NEW].step : results[NEW].whole;

	double before = (double)moments_mean(&base[STRETCH_TIME]);
	double change = (double)moments_mean(&new[STRETCH_TIME]) - before;
	double busy = (double)(moments_mean(&new[STRETCH_BUSY]) - moments_mean(&base[STRETCH_BUSY]));
	double threshold =
		fmin(comparison->options->threshold_pct, comparison->options->fail_above_pct);
	if (!(100 * fabs(change) / before > threshold))
		return;

	enum clock clock = busy / change > 0.5 ? ON_GPU : ON_HOST;
	uint32_t cause = find_cause(merged, clock, clock == ON_GPU ? top_delta(merged, clock) : change);
	if (cause == NO_INDEX)
		return;

	struct text path = {0};
	double delta = delta_of(merged, cause, clock);
	write_short_path(&path, &merged->tree, &merged->tree.nodes.items[cause]);
	strings_addf(&comparison->verdict->remarks, "Most of the change is in %s: %s %s %s time%s.",
	             text_str(&path), quantity_text(QUANTITY_TIME, fabs(delta)).text,
	             delta > 0 ? "more" : "less", clock == ON_GPU ? "GPU" : "host",
	             clock == ON_HOST && builder->judged == ON_GPU ? ", which --value cpu judges" : "");
	text_free(&path);
}

static void put_rows(struct builder *builder, const struct merged *merged, struct table *table,
                     size_t first)
{
	struct ids order = tree_order(&merged->tree);
	struct text path = {0};

	vec_each(node, &order) {
		const struct path_times *times = &merged->times.items[*node];
		timed_rows_put(&builder->rows, merged->first_row + *node, table);
		tree_path(&merged->tree, *node, &path);
		table_put_span(table, first + PATH, text_span(&path));
		table_put_integer(table, first + DEPTH, merged->tree.nodes.items[*node].depth);
		for (enum side side = BASE; side < SIDES; side++)
			table_put_number(table, first + BASE_HOST + side,
			                 moments_mean(&times->sides[side][ON_HOST]));
		table_put_number(table, first + HOST_DELTA, delta_of(merged, *node, ON_HOST));
	}

	text_free(&path);
	vec_free(&order);
}

static void fill_table(struct builder *builder, struct table *table)
{
	bool on_gpu = builder->judged == ON_GPU;
	size_t first = table->columns.count;

	/* A row holds those below it, and its path says which it is. */
	vec_each(column, &table->columns) {
		if (column->spec.combine == COMBINE_SUM && column->spec.quantity == QUANTITY_TIME)
			column->spec.combine = COMBINE_OVERLAP;
		if (column->spec.role == ROLE_IDENTITY)
			column->spec.role = ROLE_NONE;
	}
	for (size_t i = 0; i < COLUMNS; i++) {
		struct column_spec spec = columns[i];
		if (!on_gpu && spec.quantity == QUANTITY_TIME) {
			spec.flags |= COLUMN_UNSHOWN;
			spec.priority = 0;
		}
		table_add_column(table, &spec);
	}

	if (builder->rows.by_total)
		show_totals_only(table, on_gpu ? "Base GPU" : "Base host", on_gpu ? "New GPU" : "New host");
	spec_named(table, "delta_ns")->title = on_gpu ? "Δ GPU" : "Δ host";
	spec_named(table, "name")->flags = COLUMN_KEY | COLUMN_LABEL;
	table->chart.categories = "path";

	vec_each(merged, &builder->trees) {
		put_rows(builder, merged, table, first);
		if (!option_given(builder->rows.comparison->scopes[BASE]->options, &invert_option))
			name_cause(builder, merged);
	}
	if (builder->per_step)
		strings_add(&table->remarks, "Times and calls are those of a mean step.");
}

struct table *compare_tree(struct comparison *comparison)
{
	struct builder builder = {.per_step = all_have_steps(comparison)};
	if (!builder.per_step && option_given(comparison->scopes[BASE]->options, &per_step_option)) {
		error_set(comparison->err, "--per-step needs the same steps on both sides");
		return NULL;
	}

	builder.judged = comparison->pairs.items[0].results[BASE].gpus.count ? ON_GPU : ON_HOST;
	if (!comparison_choose_value(comparison, clock_names, CLOCKS, &builder.judged))
		return NULL;

	builder.rows =
		(struct timed_rows){.comparison = comparison,
	                        .by_total = builder.per_step || comparison->options->by_total,
	                        .adds_up_gpus = !builder.per_step && builder.judged == ON_GPU};
	vec_each(pair, &comparison->pairs)
		add_pair(&builder, pair);

	struct table *table = timed_rows_start_table(&builder.rows);
	if (table)
		fill_table(&builder, table);

	vec_each(merged, &builder.trees) {
		tree_free(&merged->tree);
		vec_free(&merged->times);
	}
	vec_free(&builder.trees);
	timed_rows_free(&builder.rows);
	return table;
}
