/*
 * diff.h - the diff command, which `plot diff` runs too.
 */
#ifndef PROFSIFT_CLI_DIFF_H
#define PROFSIFT_CLI_DIFF_H

#include "cli/command.h"

extern const struct option_group diff_options;

/* The paths start at operand `first`. Returns the exit status. */
int run_diff(struct invocation *invocation, size_t first, struct error *err);

#endif
