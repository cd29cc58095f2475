/*
 * prefix.h - the labels with which launchers number their ranks' lines.
 *
 * These state a rank even where one rank prints alone. Any other prefix is learnt: prefix_shape.h.
 */
#ifndef PROFSIFT_INPUT_TEXT_PREFIX_H
#define PROFSIFT_INPUT_TEXT_PREFIX_H

#include "base/text/span.h"

struct prefix {
	size_t len;
	struct span host; /* either of these may be empty */
	struct span rank;
	/* After "[1,3]<stdout>:" and its kin, some launchers add a blank and some do not. */
	bool blank_optional, took_blank;
};

/* Knows srun, torchrun, mpirun, pdsh and timestamps, stacked in any order. */
struct prefix prefix_of(struct span line);

/* Room for a label from prefix_rank(). */
struct rank_text {
	char text[80];
};

/* Who printed the line, as "3" or "node2/3", or an empty span. It points into *room. */
struct span prefix_rank(const struct prefix *prefix, struct rank_text *room);

/* A progress bar does not end its line, so the next output lands behind it. Returns that. */
struct span without_progress_bar(struct span line);

#endif
