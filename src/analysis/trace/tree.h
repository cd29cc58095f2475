/*
 * tree.h - time by path of ranges, operators and modules, with the work they launched as leaves.
 */
#ifndef PROFSIFT_ANALYSIS_TRACE_TREE_H
#define PROFSIFT_ANALYSIS_TRACE_TREE_H

#include "analysis/steps/markers.h"
#include "base/idmap.h"
#include "base/text/text.h"

#define PATH_SEPARATOR " > "

/* A range that is pushed and never popped nests without end. Deeper spans get no node. */
enum { TREE_DEPTH_LIMIT = 200 };

enum node_kind {
	NODE_SPAN,
	NODE_OUTSIDE, /* stands over the work that no span launched */
	NODE_KERNEL,
	NODE_COPY,
	NODE_GRAPH,
};

enum node_figure {
	NODE_CALLS, /* spans, or a leaf's launches */
	NODE_CPU,
	NODE_GPU,      /* of all the work at or below it */
	NODE_SELF_GPU, /* of the leaves directly below it */
	NODE_KERNELS,
	NODE_FIGURES,
};

struct tree_node {
	uint32_t parent; /* an earlier node, or NO_INDEX */
	uint32_t depth;
	enum node_kind kind;
	const char *name;
	size_t runs;                  /* that have it; 0 if a filter left nothing at or below it */
	double figures[NODE_FIGURES]; /* summed over those; NAN where it has none */
};

/* A zeroed one is empty. It owns its names. */
struct tree {
	VEC(struct tree_node) nodes;
	struct strpool names;
	struct idmap ids;
	bool too_deep;
};

static inline bool node_is_work(const struct tree_node *node)
{
	return node->kind >= NODE_KERNEL;
}

/* NULL at the top. */
static inline const struct tree_node *node_parent(const struct tree *tree,
                                                  const struct tree_node *node)
{
	return node->parent == NO_INDEX ? NULL : &tree->nodes.items[node->parent];
}

/* NAN adds nothing. */
void node_add(struct tree_node *node, enum node_figure figure, double amount);

/* The child of this name and kind, made if it is new. */
uint32_t tree_child(struct tree *tree, uint32_t parent, enum node_kind kind, struct span name);

/*
 * Fills an empty tree with the events whose flag is set, or with NULL, all. The markers' names lose
 * their numbers.
 */
void tree_of_trace(struct tree *tree, const struct trace *trace, const bool *kept,
                   const struct markers *markers);

/* For each event, whether it is at or below this path. Lists those spans. The caller frees it. */
bool *tree_path_holds(const struct trace *trace, const struct markers *markers, const char *path,
                      struct ids *spans);

/* Adds one run's tree to that of a set, with its figures divided by a number of steps. */
void tree_add_run(struct tree *sum, const struct tree *run, double steps);

/* Fills an empty tree with the work at the top, and below each what launched it, inside out. */
void tree_invert(struct tree *inverted, const struct tree *run);

/* A node's figure as a mean over its runs. */
double node_mean(const struct tree_node *node, enum node_figure figure);

/* The nodes that any run has: depth first, and the heaviest siblings first. Use vec_free(). */
struct ids tree_order(const struct tree *tree);

/* Sets `path` to the names from the top down to this node. */
void tree_path(const struct tree *tree, uint32_t node, struct text *path);

void tree_free(struct tree *tree);

#endif
