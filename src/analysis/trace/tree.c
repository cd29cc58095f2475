/* Trees as such: their paths and order, and those made from other trees. */
#include "analysis/trace/tree.h"

uint32_t tree_child(struct tree *tree, uint32_t parent, enum node_kind kind, struct span name)
{
	const char *interned = strpool_intern(&tree->names, name);
	size_t id = idmap_add(&tree->ids, KEY(parent, interned, kind));
	if (id < tree->nodes.count)
		return (uint32_t)id;

	struct tree_node node = {.parent = parent, .kind = kind, .name = interned};
	if (parent != NO_INDEX)
		node.depth = tree->nodes.items[parent].depth + 1;
	for (size_t i = 0; i < NODE_FIGURES; i++)
		node.figures[i] = NAN;
	vec_add(&tree->nodes, node);
	return (uint32_t)id;
}

void node_add(struct tree_node *node, enum node_figure figure, double amount)
{
	if (isnan(node->figures[figure]))
		node->figures[figure] = amount;
	else if (!isnan(amount))
		node->figures[figure] += amount;
}

void tree_add_run(struct tree *sum, const struct tree *run, double steps)
{
	struct ids places = {0};
	vec_each(node, &run->nodes) {
		uint32_t *place = vec_push(&places, NO_INDEX);
		if (!node->runs)
			continue;

		uint32_t parent = node->parent == NO_INDEX ? NO_INDEX : places.items[node->parent];
		*place = tree_child(sum, parent, node->kind, span_of(node->name));
		sum->nodes.items[*place].runs++;
		for (enum node_figure figure = 0; figure < NODE_FIGURES; figure++)
			node_add(&sum->nodes.items[*place], figure, node->figures[figure] / steps);
	}
	sum->too_deep |= run->too_deep;
	vec_free(&places);
}

void tree_invert(struct tree *inverted, const struct tree *run)
{
	static const enum node_figure carried[] = {NODE_CALLS, NODE_GPU, NODE_KERNELS};
	vec_each(leaf, &run->nodes) {
		if (!leaf->runs || !node_is_work(leaf))
			continue;

		uint32_t place = NO_INDEX;
		for (const struct tree_node *node = leaf; node; node = node_parent(run, node)) {
			place = tree_child(inverted, place, node->kind, span_of(node->name));
			inverted->nodes.items[place].runs = 1;
			for (size_t i = 0; i < ARRAY_LEN(carried); i++)
				node_add(&inverted->nodes.items[place], carried[i], leaf->figures[carried[i]]);
		}
	}
	inverted->too_deep = run->too_deep;
}

double node_mean(const struct tree_node *node, enum node_figure figure)
{
	return node->figures[figure] / (double)node->runs;
}

/* Siblings end up together, in their order. */
static bool node_precedes(const void *context, uint32_t a, uint32_t b)
{
	static const enum node_figure weights[] = {NODE_GPU, NODE_CPU};
	const struct tree *tree = context;
	const struct tree_node *x = &tree->nodes.items[a], *y = &tree->nodes.items[b];
	if (x->parent != y->parent)
		return x->parent < y->parent;

	for (size_t i = 0; i < ARRAY_LEN(weights); i++) {
		double of_x = fmax(node_mean(x, weights[i]), 0), of_y = fmax(node_mean(y, weights[i]), 0);
		if (of_x != of_y)
			return of_x > of_y;
	}
	return strcmp(x->name, y->name) < 0;
}

/* `firsts` has the place of each node's first child among the sorted ones. */
static void add_children(const struct tree *tree, const struct ids *sorted, const size_t *firsts,
                         uint32_t parent, struct ids *order)
{
	for (size_t i = firsts[MIN(parent, tree->nodes.count)];
	     i < sorted->count && tree->nodes.items[sorted->items[i]].parent == parent; i++) {
		vec_add(order, sorted->items[i]);
		add_children(tree, sorted, firsts, sorted->items[i], order);
	}
}

struct ids tree_order(const struct tree *tree)
{
	struct ids sorted = {0}, order = {0};
	for (uint32_t i = 0; i < tree->nodes.count; i++)
		if (tree->nodes.items[i].runs)
			vec_add(&sorted, i);
	sort_ids(sorted.items, sorted.count, node_precedes, tree);

	size_t *firsts = xcalloc(tree->nodes.count + 1, sizeof *firsts);
	for (size_t i = sorted.count; i-- > 0;)
		firsts[MIN(tree->nodes.items[sorted.items[i]].parent, tree->nodes.count)] = i;
	add_children(tree, &sorted, firsts, NO_INDEX, &order);

	free(firsts);
	vec_free(&sorted);
	return order;
}

void tree_path(const struct tree *tree, uint32_t node, struct text *path)
{
	const struct tree_node *last = &tree->nodes.items[node];
	if (last->parent == NO_INDEX) {
		text_set(path, span_of(last->name));
		return;
	}
	tree_path(tree, last->parent, path);
	text_add(path, PATH_SEPARATOR);
	text_add(path, last->name);
}

void tree_free(struct tree *tree)
{
	vec_free(&tree->nodes);
	strpool_free(&tree->names);
	idmap_free(&tree->ids);
}
