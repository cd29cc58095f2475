#include "views/ways.h"

#include "views/source/source.h"
#include "views/timeline/timeline.h"

static const char *cell(const struct way_start *start, const char *column)
{
	return table_text(start->table, table_column_named(start->table, column), start->row);
}

static struct way *add_way(struct ways *ways, const char *label, const struct view *view,
                           const struct set *set)
{
	return vec_push(
		ways, (struct way){.label = label, .link = {.view = view, .set = xstrdup(set->name)}});
}

/* Keeps to the row's own value in a column, if it has one. */
static void keep_same(struct link *link, const struct way_start *start, const char *column)
{
	if (cell(start, column))
		strings_addf(&link->select.where, "%s==%s", column, cell(start, column));
}

/* A row of one run leads to that run alone. */
static void keep_run(struct link *link, const struct way_start *start)
{
	if (cell(start, "run") && view_takes(link->view, &per_run_option))
		option_set(&link->options, &per_run_option, "");
	keep_same(link, start, "run");
}

static void add_members(struct ways *ways, const struct way_start *start, enum group_by group)
{
	struct way *way = add_way(ways, "Kernels", &kernels_view, start->set);
	way->to_members = true;
	strings_addf(&way->link.select.where, "%s==%s", group_name(group), cell(start, "name"));
	keep_run(&way->link, start);
}

static bool has_shapes(const struct set *set)
{
	vec_each(run, &set->runs) {
		const struct part *traced = (*run)->traces[PART_KERNELS];
		const struct part *part = traced ? traced : (*run)->parts[PART_KERNELS];
		if (part && part->origin.abilities & CAN_SHAPE)
			return true;
	}
	return false;
}

static void add_shapes(struct ways *ways, const struct way_start *start)
{
	const struct view *view = start->view == &metrics_view ? &metrics_view : &kernels_view;
	struct link *link = &add_way(ways, "Shapes", view, start->set)->link;
	option_set_number(&link->options, &group_option, GROUP_SHAPE);
	keep_same(link, start, "name");
	keep_run(link, start);
}

static void add_launches(struct ways *ways, const struct way_start *start)
{
	static const char *const columns[] = {"name", "grid", "block"};
	struct way *way = add_way(ways, "Launches", &launches_view, start->set);
	for (size_t i = 0; i < ARRAY_LEN(columns); i++)
		keep_same(&way->link, start, columns[i]);
	keep_run(&way->link, start);
	way->link.select.sort = xstrdup("duration_ns");
}

static void add_callers(struct ways *ways, const struct way_start *start)
{
	struct link *link = &add_way(ways, "Callers", &tree_view, start->set)->link;
	struct text pattern = {0};
	text_add(&pattern, "path~^");
	regex_quote(&pattern, span_of(cell(start, "name")));
	text_add(&pattern, "($| > )");

	option_set(&link->options, &invert_option, "");
	vec_add(&link->select.where, text_take(&pattern));
	keep_run(link, start);
}

/* The kernel as the set's profiler spells it, or NULL if that did not measure it. */
static const struct name *measured_name(const struct set *set, const struct name *name)
{
	static const enum part_kind kinds[] = {PART_METRICS, PART_COUNTERS};
	const struct name *alike = NULL;
	vec_each(run, &set->runs) {
		for (size_t i = 0; i < ARRAY_LEN(kinds); i++) {
			const struct part *part = (*run)->parts[kinds[i]];
			for (size_t k = 0; part && k < part->kernel_metrics.count; k++) {
				const struct name *other = part->kernel_metrics.items[k].name;
				if (other == name)
					return name;
				if (other->key == name->key)
					alike = other;
			}
		}
	}
	return alike;
}

/* Those of the row's own program if it has any, or else of the first set that does. */
static void add_metrics(struct ways *ways, const struct way_start *start, const struct name *name)
{
	const struct set *chosen = NULL;
	vec_each(set, &start->model->sets)
		if ((!chosen || same_string((*set)->name, start->set->name)) && measured_name(*set, name))
			chosen = *set;

	if (chosen)
		strings_addf(&add_way(ways, "Metrics", &metrics_view, chosen)->link.select.where,
		             "name==%s", measured_name(chosen, name)->text);
}

static void add_source(struct ways *ways, const struct way_start *start, const struct name *name)
{
	struct way way = {.label = "Source"};
	if (link_to_kernel_source(start->model, start->set->name, name, &way.link))
		vec_add(ways, way);
}

static bool is_of_kernels(const struct way_start *start)
{
	const struct table *table = start->table;
	size_t column = table_column_named(table, "name");
	return start->set && cell(start, "name") && table_spec(table, column)->flags & COLUMN_KERNEL &&
	       table_spec(table, column)->role == ROLE_IDENTITY &&
	       (start->view->kind == PART_KERNELS || start->view->kind == PART_METRICS);
}

void ways_find(struct ways *ways, const struct way_start *start)
{
	if (!is_of_kernels(start))
		return;

	enum group_by group = options_group(start->options);
	if (group == GROUP_BASE || group == GROUP_CATEGORY) {
		if (start->view == &kernels_view)
			add_members(ways, start, group);
		return;
	}

	const struct set *set = start->set;
	const struct name *name = names_intern(start->names, NAME_KERNEL, span_of(cell(start, "name")));

	/* From a kernel's metrics, the next step down is its source. */
	bool is_measured = start->view->kind == PART_METRICS;
	if (is_measured)
		add_source(ways, start, name);
	if (group == GROUP_NAME && !cell(start, "grid") && has_shapes(set))
		add_shapes(ways, start);
	if (start->view != &launches_view && view_has_set(&launches_view, set))
		add_launches(ways, start);
	if (view_has_set(&timeline_view, set) && start->view->kind == PART_KERNELS)
		link_to_timeline(start->table, start->row,
		                 &add_way(ways, "Timeline", &timeline_view, set)->link);
	if (view_has_set(&tree_view, set))
		add_callers(ways, start);
	if (start->view != &metrics_view)
		add_metrics(ways, start, name);
	if (!is_measured)
		add_source(ways, start, name);
}

void ways_free(struct ways *ways)
{
	vec_each(way, ways)
		link_free(&way->link);
	vec_free(ways);
}
