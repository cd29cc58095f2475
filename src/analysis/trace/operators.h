/*
 * operators.h - PyTorch's operators added up from a trace, as its own table of them does.
 */
#ifndef PROFSIFT_ANALYSIS_TRACE_OPERATORS_H
#define PROFSIFT_ANALYSIS_TRACE_OPERATORS_H

#include "model/model.h"

/*
 * A PART_OPS with its op_times, from the events that the run keeps: a row for each name, or for
 * each name and input shapes. NULL if the run has no operators among its events. The caller frees
 * it.
 */
struct part *operators_summarise(const struct run *run, bool by_shape);

/* Copies of sets in which the runs with such events have that part. It borrows all else. */
struct operator_sets {
	VEC(struct set *) sets;
	VEC(struct part *) parts;
};

/* Adds the copy of a set, and returns it. */
struct set *operator_sets_add(struct operator_sets *copies, const struct set *set, bool by_shape);
void operator_sets_free(struct operator_sets *copies);

#endif
