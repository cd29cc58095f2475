/*
 * layer_pairs.h - benchmark files named fwd_X and bwd_X, paired by X, with one kernel standing for
 * each.
 */
#ifndef PROFSIFT_VIEWS_METRICS_LAYER_PAIRS_H
#define PROFSIFT_VIEWS_METRICS_LAYER_PAIRS_H

#include "views/metrics/metrics.h"

enum direction { FORWARD, BACKWARD, DIRECTIONS };

struct layer_side {
	const struct set *set; /* NULL for a missing partner */
	struct matching matching;
	struct measures measures;
	const struct measured_kernel *chosen; /* NULL if none matches the choice */
	const struct measured_kernel *busiest;
};

struct layer {
	char *benchmark;
	struct layer_side sides[DIRECTIONS];
};

struct layers {
	VEC_FIELDS(struct layer);
};

extern const struct view_option kernel_option;

/* "busiest", "last" or a pattern. */
const char *layers_choice(const struct scope *scope);

/* Whether a set's files are named that way, and hold metrics. */
bool set_is_layer(const struct set *set);

/* The scope's kernel option makes the choice. The layers borrow from its model. */
bool layers_find(struct layers *layers, const struct scope *scope, struct error *err);
void layers_free(struct layers *layers);

/* "fwd" or "bwd". */
const char *direction_name(enum direction direction);

#endif
