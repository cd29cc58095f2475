/*
 * arguments.h - a command's arguments parsed by its tables, and its help written from them.
 */
#ifndef PROFSIFT_CLI_ARGUMENTS_H
#define PROFSIFT_CLI_ARGUMENTS_H

#include "cli/command.h"

/* Options and operands may come in any order. Sets *wants_help on --help. */
bool parse_arguments(struct invocation *invocation, int count, char **arguments, bool *wants_help,
                     struct error *err);
void invocation_free(struct invocation *invocation);

void describe_options(const struct command *command, struct text *out);

#endif
