/*
 * companions.h - the summaries that nsys stats writes beside that of a run's kernels.
 */
#ifndef PROFSIFT_LOAD_COMPANIONS_H
#define PROFSIFT_LOAD_COMPANIONS_H

#include "load/entry.h"

/*
 * Sets `passed_over` in the entries that by their names hold no kernels, and belong to a run whose
 * kernel summary is there too. Among few files it sets none, as reading them is then quick.
 */
void pass_over_companions(struct entry *entries, size_t count);

#endif
