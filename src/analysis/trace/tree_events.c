/* Where in the tree each of a trace's events belongs. */
#include "analysis/trace/tree.h"
#include "names/range_names.h"

#define OUTSIDE_NAME "(outside)"

struct placer {
	struct tree *tree;
	const struct trace *trace;
	uint32_t *nodes;      /* by event: its own node, or that of the span around it, or NO_INDEX */
	struct idmap markers; /* events */
	struct idmap known;   /* a parent and a label: that spares hashing the label's name */
	struct ids known_nodes;
	struct text base;
};

static enum node_kind node_kind_of(enum event_kind kind)
{
	switch (kind) {
	case EVENT_KERNEL:
		return NODE_KERNEL;
	case EVENT_COPY:
		return NODE_COPY;
	case EVENT_GRAPH:
		return NODE_GRAPH;
	default:
		return NODE_SPAN;
	}
}

static uint32_t node_for(struct placer *placer, uint32_t parent, uint32_t index)
{
	const struct label *label = label_of(placer->trace, &placer->trace->events.items[index]);
	bool is_marker =
		is_span(label->kind) && idmap_find(&placer->markers, KEY(index, 0, 0)) != NOT_FOUND;
	size_t id = idmap_add(&placer->known, KEY(parent, label, is_marker));
	if (id < placer->known_nodes.count)
		return placer->known_nodes.items[id];

	struct span name = span_of(label->name->text);
	if (is_marker) {
		range_base(&placer->base, label->name);
		name = text_span(&placer->base);
	} else if (is_span(label->kind)) {
		name = range_folded(label->name);
	}
	vec_add(&placer->known_nodes,
	        tree_child(placer->tree, parent, node_kind_of(label->kind), name));
	return placer->known_nodes.items[id];
}

static uint32_t node_around(const struct placer *placer, const struct trace_event *event)
{
	return parent_of(placer->trace, event) ? placer->nodes[event->parent] : NO_INDEX;
}

static void place_host_event(void *context, uint32_t index)
{
	struct placer *placer = context;
	const struct trace_event *event = &placer->trace->events.items[index];
	uint32_t around = node_around(placer, event);
	placer->nodes[index] = around;
	if (!is_span(event_kind(placer->trace, event)))
		return;

	if (around != NO_INDEX && placer->tree->nodes.items[around].depth + 1 >= TREE_DEPTH_LIMIT)
		placer->tree->too_deep = true;
	else
		placer->nodes[index] = node_for(placer, around, index);
}

/* Makes a node for every path, and returns each event's. The caller frees the array. */
static uint32_t *place_events(struct tree *tree, const struct trace *trace,
                              const struct markers *markers)
{
	struct placer placer = {.tree = tree, .trace = trace};
	placer.nodes = xreallocarray(NULL, trace->events.count + 1, sizeof *placer.nodes);
	memset(placer.nodes, 0xff, trace->events.count * sizeof *placer.nodes);
	vec_each(index, &markers->events)
		idmap_add(&placer.markers, KEY(*index, 0, 0));

	trace_walk_host(trace, place_host_event, &placer);
	uint32_t outside = tree_child(tree, NO_INDEX, NODE_OUTSIDE, span_of(OUTSIDE_NAME));
	for (uint32_t i = 0; i < trace->events.count; i++) {
		const struct trace_event *event = &trace->events.items[i];
		if (is_work(event_kind(trace, event)) && event->duration != UNKNOWN) {
			uint32_t around = node_around(&placer, event);
			placer.nodes[i] = node_for(&placer, around == NO_INDEX ? outside : around, i);
		}
	}

	idmap_free(&placer.markers);
	idmap_free(&placer.known);
	vec_free(&placer.known_nodes);
	text_free(&placer.base);
	return placer.nodes;
}

/* As opposed to a call, or a span that is too deep. */
static bool has_own_node(const struct trace *trace, const uint32_t *nodes, size_t index)
{
	const struct trace_event *event = &trace->events.items[index];
	enum event_kind kind = event_kind(trace, event);
	if (nodes[index] == NO_INDEX || (!is_work(kind) && !is_span(kind)))
		return false;
	return !parent_of(trace, event) || nodes[event->parent] != nodes[index];
}

static void count_event(struct tree_node *node, const struct trace_event *event)
{
	node->runs = 1;
	node_add(node, NODE_CALLS, 1);
	node_add(node, node_is_work(node) ? NODE_GPU : NODE_CPU, (double)event->duration);
	if (node_is_work(node))
		node_add(node, NODE_KERNELS, node->kind == NODE_KERNEL);
}

/* Children come after their parents, so a node is whole by the time that it is passed up. */
static void add_up(struct tree *tree, bool has_work)
{
	for (size_t i = tree->nodes.count; i-- > 0;) {
		struct tree_node *node = &tree->nodes.items[i];
		if (has_work && !node_is_work(node))
			for (enum node_figure figure = NODE_GPU; figure <= NODE_KERNELS; figure++)
				node_add(node, figure, 0);
		if (!node->runs || node->parent == NO_INDEX)
			continue;

		struct tree_node *parent = &tree->nodes.items[node->parent];
		parent->runs = 1;
		node_add(parent, NODE_GPU, node->figures[NODE_GPU]);
		node_add(parent, NODE_KERNELS, node->figures[NODE_KERNELS]);
		if (node_is_work(node))
			node_add(parent, NODE_SELF_GPU, node->figures[NODE_GPU]);
	}
}

void tree_of_trace(struct tree *tree, const struct trace *trace, const bool *kept,
                   const struct markers *markers)
{
	uint32_t *nodes = place_events(tree, trace, markers);
	for (size_t i = 0; i < trace->events.count; i++)
		if ((!kept || kept[i]) && has_own_node(trace, nodes, i))
			count_event(&tree->nodes.items[nodes[i]], &trace->events.items[i]);
	free(nodes);

	add_up(tree, trace->devices.count);
}

/* A node's path is the start of the one sought, up to this many bytes; NOT_FOUND if it is not. */
static size_t match_node(const struct tree_node *node, const size_t *matched, struct span path)
{
	struct span rest = path;
	if (node->parent != NO_INDEX) {
		if (matched[node->parent] == NOT_FOUND || matched[node->parent] == path.len)
			return matched[node->parent];
		rest = span_after(path, matched[node->parent]);
		if (!span_skip(&rest, PATH_SEPARATOR))
			return NOT_FOUND;
	}
	return span_skip(&rest, node->name) ? path.len - rest.len : NOT_FOUND;
}

bool *tree_path_holds(const struct trace *trace, const struct markers *markers, const char *path,
                      struct ids *spans)
{
	struct tree tree = {0};
	uint32_t *nodes = place_events(&tree, trace, markers);
	size_t *matched = xcalloc(tree.nodes.count, sizeof *matched), whole = strlen(path);
	for (size_t i = 0; i < tree.nodes.count; i++)
		matched[i] = match_node(&tree.nodes.items[i], matched, span_of(path));

	bool *holds = xcalloc(trace->events.count, sizeof *holds);
	for (uint32_t i = 0; i < trace->events.count; i++) {
		holds[i] = nodes[i] != NO_INDEX && matched[nodes[i]] == whole;
		if (holds[i] && is_span(event_kind(trace, &trace->events.items[i])))
			vec_add(spans, i);
	}

	free(matched);
	free(nodes);
	tree_free(&tree);
	return holds;
}
