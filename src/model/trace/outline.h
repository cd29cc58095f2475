/*
 * outline.h - what a digest keeps of a run's events: its steps, and for the whole run and for the
 * steady steps, its devices, the totals of its gaps and its tree.
 *
 * An outline owns its lists, and borrows its strings from the pool of names.h. Each `unsigned` is a
 * value of the enumeration in analysis/trace/ that its comment names.
 */
#ifndef PROFSIFT_MODEL_TRACE_OUTLINE_H
#define PROFSIFT_MODEL_TRACE_OUTLINE_H

#include "model/trace/trace.h"

struct outline_step {
	int64_t number;
	const char *name;
	int64_t process; /* counts from 0; UNKNOWN for a guessed step */
	int64_t pid;     /* UNKNOWN unless the run has several processes */
	unsigned status; /* step_status */
	struct period time, marker;
	size_t kernels, graphs, devices;
	struct time_split split;
};

struct outline_device {
	struct device device;
	struct time_split split;
	double compute_sum;
};

struct outline_gaps {
	unsigned cause; /* gap_cause */
	const char *host;
	double count, time, longest;
};

struct outline_node {
	int64_t parent; /* an earlier node, or UNKNOWN */
	size_t depth;
	unsigned kind; /* node_kind */
	const char *name;
	double calls, cpu, gpu, self_gpu, kernels;
};

enum extent_kind { EXTENT_WHOLE, EXTENT_STEADY, EXTENTS };

struct extent {
	double span; /* NAN without work */
	bool too_deep;
	VEC(struct outline_device) devices;
	VEC(struct outline_gaps) gaps;
	VEC(struct outline_node) nodes;
};

struct outline {
	unsigned step_rule; /* step_rule */
	bool has_spans, has_launch_calls;
	VEC(struct outline_step) steps;
	struct extent extents[EXTENTS];
};

void outline_free(struct outline *outline);

#endif
