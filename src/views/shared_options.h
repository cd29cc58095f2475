/*
 * shared_options.h - the options that several views list.
 */
#ifndef PROFSIFT_VIEWS_SHARED_OPTIONS_H
#define PROFSIFT_VIEWS_SHARED_OPTIONS_H

#include "analysis/matching.h"
#include "views/option.h"

extern const struct view_option group_option, per_run_option, range_option, from_option, to_option;
extern const struct view_option device_option, steps_option, step_option, path_option;

/* Of the views of gaps and of the tree, for the links and pages that lead to them. */
extern const struct view_option by_cause_option, per_step_option, invert_option;

/* The filters on events, for an OPTION_LIST. */
#define EVENT_FILTERS                                                                              \
	&range_option, &from_option, &to_option, &device_option, &steps_option, &step_option,          \
		&path_option

enum group_by options_group(const struct option_values *values);
struct window options_window(const struct option_values *values);

/* Removes the range and the window. */
void options_widen(struct option_values *values);

/* It borrows from the values. */
struct event_filter options_filter(const struct option_values *values);

#endif
