/*
 * diff.h - the diff command, which `plot diff` runs too.
 */
#ifndef PROFSIFT_CLI_DIFF_H
#define PROFSIFT_CLI_DIFF_H

#include "cli/command.h"

extern const struct option_group comparing_options, side_options;

/* The paths start at operand `first`. Returns the exit status. */
int run_diff(struct invocation *invocation, size_t first, struct error *err);

/*
 * The exit status for the table's failing rows. The shaping's --match and --exclude say which rows
 * the gate is about; its other filters only shape the print.
 */
int apply_gate(const struct table *table, const struct select_options *select, double limit_pct,
               struct error *err);

#endif
