/*
 * copies.h - the many spellings of a memory operation.
 */
#ifndef PROFSIFT_NAMES_COPIES_H
#define PROFSIFT_NAMES_COPIES_H

#include "base/text/text.h"

/* Whether a name in a list of GPU activities is a copy or a fill, as opposed to a kernel. */
bool is_copy_name(struct span name);

/*
 * Appends one short spelling, such as "Host→Device" for both "[CUDA memcpy HtoD]" and
 * "MEMORY_COPY_HOST_TO_DEVICE". Returns false, adding nothing, for a name that it does not know.
 */
bool copy_label(struct text *label, struct span name);

#endif
