/*
 * align.h - for timeline_make(): the runs of a set shifted onto one axis.
 *
 * The hosts' clocks differ by milliseconds, and ranks start to record far further apart. But a
 * collective ends on all its ranks within microseconds, so they are lined up on that if they can
 * be.
 */
#ifndef PROFSIFT_ANALYSIS_TIMELINE_ALIGN_H
#define PROFSIFT_ANALYSIS_TIMELINE_ALIGN_H

#include "analysis/timeline/timeline.h"

/* Sets each run's shift, and the alignment. Repeats, unlike ranks, go by their starts. */
void timeline_align(struct timeline *timeline, bool are_ranks);

/* As "lined up on their collectives", or NULL for a lone run. */
const char *alignment_words(enum alignment alignment);

#endif
