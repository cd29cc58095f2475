/*
 * bar_names.h - what a timeline's events are called where room is short.
 */
#ifndef PROFSIFT_VIEWS_TIMELINE_BAR_NAMES_H
#define PROFSIFT_VIEWS_TIMELINE_BAR_NAMES_H

#include "analysis/timeline/timeline.h"
#include "base/idmap.h"

/* The short names of its kernels, which it owns. */
struct bar_names {
	struct idmap ids;
	struct strings texts;
};

struct bar_names bar_names_make(const struct timeline *timeline);
void bar_names_free(struct bar_names *names);

/* The caller frees these. The second is for a bar, whose first letters must say what it is. */
char *bar_name(const struct bar_names *names, const struct label *label);
char *bar_text(const struct bar_names *names, const struct label *label);

#endif
