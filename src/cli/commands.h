/*
 * commands.h - the list of commands: finding the one that is meant, and their help.
 */
#ifndef PROFSIFT_CLI_COMMANDS_H
#define PROFSIFT_CLI_COMMANDS_H

#include "cli/command.h"

/* All but the screen's. A NULL ends them. */
extern const struct command *const all_commands[];

/* Sets *words to how many arguments name the command. NULL, with err set, for a mistake. */
const struct command *find_command(int count, char **arguments, int *words, struct error *err);

/* Fails if a word that names no file looks like a mistyped command, or a view without "show". */
bool check_first_word(const char *word, struct error *err);

void write_help(const struct command *command, struct text *out);

/* For a shell: a line "WORD<tab>meaning" for each word that may stand in place of the last one. */
void write_completions(int count, char **arguments, struct text *out);

#endif
