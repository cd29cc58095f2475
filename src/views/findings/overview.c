/* A set at a glance: its step, that step's phases, and how the GPU's time divides. */
#include "views/columns.h"
#include "views/findings/basis.h"

enum { SET, PART, NAME, TIME, SD, COUNT, SHARE, COLUMNS };

/* A phase is named if it has this much of the GPU's work. One that has nearly all is looked into.
 */
#define LEAST_PHASE_PCT 3.0
#define WRAPPER_PCT 90.0

static const struct column_spec columns[COLUMNS] = {
	[SET] = SET_COLUMN,
	[PART] = {.name = "part", .title = "Part", .priority = 1, .role = ROLE_IDENTITY},
	[NAME] = {.name = "name",
              .title = "Name",
              .flags = COLUMN_KEY | COLUMN_LABEL,
              .priority = 1,
              .role = ROLE_IDENTITY},
	[TIME] = {.name = "time_ns",
              .title = "Time",
              .quantity = QUANTITY_TIME,
              .flags = COLUMN_MEASURE,
              .priority = 1},
	[SD] = {.name = "sd_ns",
            .title = "±",
            .quantity = QUANTITY_TIME,
            .spread_of = "time_ns",
            .priority = 3},
	[COUNT] = {.name = "steps", .title = "Steps", .quantity = QUANTITY_COUNT, .priority = 4},
	[SHARE] = {.name = "share_pct",
               .title = "Share",
               .quantity = QUANTITY_PERCENT,
               .flags = COLUMN_BAR,
               .priority = 2},
};

static void add_row(struct table *table, const struct basis *basis, const char *part,
                    const char *name, double time, double share_pct)
{
	table_add_row(table);
	table_put_text(table, SET, basis->set->name);
	table_put_text(table, PART, part);
	table_put_text(table, NAME, name);
	table_put_number(table, TIME, time);
	table_put_number(table, SHARE, share_pct);
}

static void add_whole(struct table *table, const struct basis *basis)
{
	if (basis->steps) {
		add_row(table, basis, "whole", basis->is_guessed ? "guessed step" : "step",
		        basis->times.mean, NAN);
		table_put_number(table, SD, moments_sd(&basis->times));
		table_put_number(table, COUNT, basis->step_count);
	} else if (basis->devices) {
		add_row(table, basis, "whole", "span", basis->span, NAN);
	}
}

static bool is_large_span(const struct table *tree, size_t row)
{
	return same_string(text_at(tree, row, "kind"), "span") &&
	       number_at(tree, row, "share_pct") >= LEAST_PHASE_PCT;
}

/* A node of PyTorch's autograd graph. Older traces lack the engine's span around each. */
static bool is_autograd_node(const struct table *tree, size_t row)
{
	struct span name = span_of(text_at(tree, row, "name"));
	if (!same_string(text_at(tree, row, "kind"), "span"))
		return false;
	if (span_starts(name, "autograd::engine::") || span_starts(name, "torch::autograd::"))
		return true;

	while (name.len && is_digit(name.data[name.len - 1]))
		name.len--;
	return span_chop(&name, "Backward") && name.len && !span_contains(name, " ");
}

struct phase {
	const char *name;
	double time, share_pct;
};

static int compare_phases(const void *a, const void *b)
{
	const struct phase *x = a, *y = b;
	return x->time != y->time ? COMPARE(y->time, x->time) : strcmp(x->name, y->name);
}

/* Where no range holds the backward pass, its many nodes stand side by side, and are one phase. */
static void add_phases_at(struct table *table, const struct basis *basis, const struct table *tree,
                          size_t depth)
{
	VEC(struct phase) phases = {0};
	struct phase backward = {.name = "backward"};

	for (size_t row = depth; number_at(tree, row, "depth") >= (double)depth; row++) {
		if (number_at(tree, row, "depth") > (double)depth)
			continue;

		struct phase phase = {.name = text_at(tree, row, "name"),
		                      .time = number_at(tree, row, "gpu_ns"),
		                      .share_pct = number_at(tree, row, "share_pct")};
		if (is_autograd_node(tree, row)) {
			backward.time += phase.time;
			backward.share_pct += phase.share_pct;
		} else if (is_large_span(tree, row) && !same_string(phase.name, "ProfilerStep")) {
			vec_add(&phases, phase);
		}
	}
	if (backward.share_pct >= LEAST_PHASE_PCT)
		vec_add(&phases, backward);

	vec_sort(&phases, compare_phases);
	vec_each(phase, &phases)
		add_row(table, basis, "phase", phase->name, phase->time, phase->share_pct);
	vec_free(&phases);
}

/* The rows come depth first and largest first, so a wrapper's children follow it at once. */
static void add_phases(struct table *table, const struct basis *basis)
{
	struct link link = basis_link(basis, &tree_view);
	if (basis->steps)
		option_set(&link.options, &per_step_option, "");
	struct table *tree = basis->asker->answer(basis->asker, &link);
	link_free(&link);
	if (!tree)
		return;

	size_t depth = 0;
	while (is_large_span(tree, depth) && number_at(tree, depth, "share_pct") >= WRAPPER_PCT &&
	       number_at(tree, depth + 1, "depth") > (double)depth)
		depth++;

	add_phases_at(table, basis, tree, depth);
	table_free(tree);
}

static void add_split(struct table *table, const struct basis *basis)
{
	static const struct {
		const char *name, *column;
	} parts[] = {
		{"compute", "busy_compute_ns"},
		{"comm", "exposed_comm_ns"},
		{"copy", "exposed_copy_ns"},
		{"idle", "idle_ns"},
	};

	for (size_t i = 0; i < ARRAY_LEN(parts); i++) {
		struct moments times = column_moments(basis->devices, parts[i].column);
		double time = (double)moments_mean(&times);
		add_row(table, basis, "split", parts[i].name, time / fmax(basis->step_count, 1),
		        100 * time / basis->span);
	}
}

/* Without a timeline, nothing is known of overlap or of idle time. */
static void add_sums(struct table *table, const struct basis *basis)
{
	struct table *runs = basis_ask(basis, &runs_view);
	struct moments kernels = column_moments(runs, "kernel_ns");
	struct moments compute = column_moments(runs, "compute_ns");
	struct moments copies = column_moments(runs, "memory_ns");
	double comm = kernels.mean - compute.mean, whole = kernels.mean + copies.mean;
	table_free(runs);

	if (!kernels.count)
		return;
	add_row(table, basis, "sum", "compute", compute.mean, 100 * compute.mean / whole);
	if (comm >= 1)
		add_row(table, basis, "sum", "comm", comm, 100 * comm / whole);
	if (copies.count)
		add_row(table, basis, "sum", "copy", copies.mean, 100 * copies.mean / whole);
}

static void remark_on(struct table *table, const char *part, const char *remark)
{
	for (size_t row = 0; row < table->row_count; row++) {
		if (same_string(table_text(table, PART, row), part)) {
			strings_add(&table->remarks, remark);
			return;
		}
	}
}

static struct table *compose(struct asker *asker)
{
	struct table *table = table_new(overview_view.title, columns, COLUMNS);
	table->chart = (struct chart_layout){.categories = "name", .series = "set"};

	vec_each(set, &asker->sets) {
		struct basis basis;
		basis_find(&basis, asker, set);
		add_whole(table, &basis);
		if (basis.devices) {
			add_split(table, &basis);
			add_phases(table, &basis);
		} else {
			add_sums(table, &basis);
		}
		basis_free(&basis);
	}

	remark_on(table, "split",
	          "The split is of one GPU's time; comm and copy count where no "
	          "computing hides them.");
	remark_on(table, "phase", "A phase's time is the sum of the GPU work that it launched.");
	remark_on(table, "sum", "Sums say nothing of overlap or idle time, which take a timeline.");
	return table;
}

static bool open_part(const struct table *table, size_t row, struct link *link)
{
	const char *part = table_text(table, PART, row), *name = table_text(table, NAME, row);
	size_t whole = row;
	while (whole && !same_string(table_text(table, PART, whole), "whole"))
		whole--;
	bool has_steps = !same_string(part, "sum") && table_type(table, COUNT, whole) != CELL_MISSING;

	if (same_string(part, "phase"))
		link->view = &tree_view;
	else if (same_string(part, "whole"))
		link->view = has_steps ? &steps_view : &devices_view;
	else if (same_string(name, "idle"))
		link->view = &gaps_view;
	else
		link->view = same_string(name, "copy") ? &memory_view : &kernels_view;

	string_replace(&link->set, table_text(table, SET, row));
	if (link->view == &gaps_view)
		option_set(&link->options, &by_cause_option, "");
	if (has_steps && link->view == &tree_view)
		option_set(&link->options, &per_step_option, "");
	else if (has_steps && link->view != &steps_view)
		option_set(&link->options, &steps_option, "steady");
	return true;
}

static bool has_gpu_time(const struct set *set)
{
	return view_has_set(&kernels_view, set) || view_has_set(&steps_view, set);
}

const struct view overview_view = {
	.name = "overview",
	.title = "Overview",
	.summary = "the typical step, its phases, and the split of the GPU's time",
	.flags = VIEW_OF_SETS,
	.needs = NEED_EVENTS,
	.abilities = CAN_WINDOW | CAN_RANGE,
	.options = OPTION_LIST(EVENT_FILTERS),
	.set_has = has_gpu_time,
	.compose = compose,
	.open = open_part,
};
