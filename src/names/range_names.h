/*
 * range_names.h - the names of ranges and operators, without the numbers that make each unique.
 */
#ifndef PROFSIFT_NAMES_RANGE_NAMES_H
#define PROFSIFT_NAMES_RANGE_NAMES_H

#include "base/text/text.h"
#include "names/names.h"

/* PyTorch's engine puts this before the name of each node of the backward pass. */
#define AUTOGRAD_PREFIX "autograd::engine::evaluate_function: "

/* Without nsys's leading colon, the N of "ProfilerStep#N", and what emit_nvtx appends. */
struct span range_folded(const struct name *name);

/* Sets `out` to the same, with each run of digits as "#". */
void range_base(struct text *out, const struct name *name);

/* Whether it is "ProfilerStep#N". */
bool range_is_profiler_step(const struct name *name, int64_t *number);

#endif
