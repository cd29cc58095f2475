/*
 * catalogue.h - every view. A row X(name) stands for the `struct view name_view` of some file.
 */
#ifndef PROFSIFT_VIEWS_CATALOGUE_H
#define PROFSIFT_VIEWS_CATALOGUE_H

#include "base/error.h"

/* In the order in which one is picked to open on. */
#define EACH_VIEW(X)                                                                               \
	X(kernels)                                                                                     \
	X(api)                                                                                         \
	X(memory)                                                                                      \
	X(metrics)                                                                                     \
	X(tuning)                                                                                      \
	X(ops)                                                                                         \
	X(nvtx)                                                                                        \
	X(osrt)                                                                                        \
	X(results)                                                                                     \
	X(iterations)                                                                                  \
	X(nvme)                                                                                        \
	X(history)                                                                                     \
	X(matches)                                                                                     \
	X(timeline)                                                                                    \
	X(launches)                                                                                    \
	X(steps)                                                                                       \
	X(devices)                                                                                     \
	X(gaps)                                                                                        \
	X(tree)                                                                                        \
	X(stalls)                                                                                      \
	X(source)                                                                                      \
	X(sass)                                                                                        \
	X(annotate)                                                                                    \
	X(roofline)                                                                                    \
	X(layers)                                                                                      \
	X(event_cost)                                                                                  \
	X(candidates)                                                                                  \
	X(runs)                                                                                        \
	X(sets)                                                                                        \
	X(overview)                                                                                    \
	X(findings)                                                                                    \
	X(notes)

#define DECLARE_VIEW(name) extern const struct view name##_view;
EACH_VIEW(DECLARE_VIEW)

/* A NULL ends them. */
extern const struct view *const all_views[];

/* NULL, with err naming the nearest ones, if there is no such view. */
const struct view *view_named(const char *name, struct error *err);

/* The first view that has this enum view_flag. */
const struct view *view_flagged(unsigned flag);

/* Any view's option of this name, or NULL. */
const struct view_option *view_option_named(const char *name);

#endif
